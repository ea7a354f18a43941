#include "compare.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <glm/common.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>
#include <iomanip>
#include <sstream>
#include <vector>

namespace marrow::test {
namespace {

using Json = nlohmann::json;

constexpr double uv_tolerance = 2e-4;
constexpr double color_tolerance = 1.5;

std::string differs(const std::string& what, const Json& expected, const Json& traced) {
  return what + ": expected " + expected.dump() + ", got " + traced.dump();
}

/// Four numbers of an array.
glm::dvec4 four(const Json& numbers, std::size_t first = 0) {
  const auto at = [&](std::size_t i) { return numbers.at(first + i).get<double>(); };
  return {at(0), at(1), at(2), at(3)};
}

/// False for NaN.
bool is_near(const glm::dvec4& a, const glm::dvec4& b, const glm::dvec4& tolerance) {
  return glm::all(glm::lessThanEqual(glm::abs(a - b), tolerance));
}

bool is_near(const Json& a, const Json& b, std::size_t first, std::size_t end, double tolerance) {
  for (std::size_t i = first; i < end; ++i) {
    if (!(std::abs(a.at(i).get<double>() - b.at(i).get<double>()) <= tolerance)) return false;
  }
  return true;
}

/// What a draw covers, however it is cut into triangles.
struct Coverage {
  std::vector<glm::dvec4> vertices;  ///< (x, y, u, v)
  double area = 0;                   ///< Unsigned.
  glm::dvec4 mean{0};                ///< Of the vertices, weighted by area.
};

Coverage coverage_of(const Json& draw) {
  Coverage coverage;
  const Json& numbers = draw.at("vertices");
  for (std::size_t i = 0; i < numbers.size(); i += 4) coverage.vertices.push_back(four(numbers, i));
  const Json& triangles = draw.at("triangles");
  const auto corner = [&](std::size_t i) { return coverage.vertices.at(triangles.at(i).get<std::size_t>()); };
  for (std::size_t i = 0; i < triangles.size(); i += 3) {
    const glm::dvec4 a = corner(i);
    const glm::dvec4 b = corner(i + 1);
    const glm::dvec4 c = corner(i + 2);
    const double area = std::abs((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2;
    coverage.area += area;
    coverage.mean += area * (a + b + c) / 3.0;
  }
  if (coverage.area > 0) coverage.mean /= coverage.area;
  return coverage;
}

Difference compare_bones(const Json& expected, const Json& traced) {
  for (const auto& [name, bone] : expected.at("bones").items()) {
    const Json& mine = traced.at("bones").at(name);
    const glm::dvec4 axes = glm::abs(four(bone));
    const double scale = std::max({1.0, axes.x, axes.y, axes.z, axes.w});
    if (!is_near(bone, mine, 0, 4, expected.at("matrix_tolerance").get<double>() * scale) ||
        !is_near(bone, mine, 4, 6, expected.at("tolerance").get<double>())) {
      return differs("bone " + name, bone, mine);
    }
  }
  return {};
}

Difference compare_draw(const Json& expected, const Json& traced, double tolerance) {
  for (const char* const key : {"page", "blend"}) {
    if (expected.at(key) != traced.at(key)) return differs(key, expected.at(key), traced.at(key));
  }
  for (const char* const key : {"color", "dark"}) {
    const Json& color = expected.at(key);
    if (!is_near(color, traced.at(key), 0, color.size(), color_tolerance)) return differs(key, color, traced.at(key));
  }

  const Coverage coverage = coverage_of(traced);
  const glm::dvec4 tolerances{tolerance, tolerance, uv_tolerance, uv_tolerance};
  for (const Json& vertex : expected.value("vertices", Json())) {
    const auto matches = [&, wanted = four(vertex)](const glm::dvec4& mine) {
      return is_near(wanted, mine, tolerances);
    };
    if (std::ranges::none_of(coverage.vertices, matches)) return "no vertex near (x, y, u, v) = " + vertex.dump();
  }

  const auto area = expected.at("area").get<double>();
  const auto area_tolerance = expected.at("area_tolerance").get<double>();
  if (!(std::abs(area - coverage.area) <= area_tolerance)) return differs("area", area, coverage.area);

  const Json mean = expected.value("mean", Json());
  if (mean.is_null()) return {};
  // Area that is gained or lost at the edge moves the mean by up to that share of the draw's span.
  const auto span = expected.at("span").get<std::vector<double>>();
  const glm::dvec4 shift = glm::dvec4{span.at(0), span.at(0), span.at(1), span.at(1)} * (2 * area_tolerance / area);
  if (is_near(four(mean), coverage.mean, tolerances + shift)) return {};
  return differs("mean (x, y, u, v)", mean, {coverage.mean.x, coverage.mean.y, coverage.mean.z, coverage.mean.w});
}

bool holds(const Json& list, const Json& item) { return std::find(list.begin(), list.end(), item) != list.end(); }

Difference compare_draws(const Json& expected, const Json& traced) {
  std::vector<const Json*> shown;
  Json slots = Json::array();
  for (const Json& draw : traced.at("draws")) {
    if (holds(expected.value("faint", Json()), draw.at("slot"))) continue;
    if (draw.at("color").at(3) == 0 || coverage_of(draw).area == 0) continue;
    shown.push_back(&draw);
    slots.push_back(draw.at("slot"));
  }
  const Json& draws = expected.at("draws");
  Json expected_slots = Json::array();
  for (const Json& draw : draws) expected_slots.push_back(draw.at("slot"));
  if (slots != expected_slots) return differs("drawn slots", expected_slots, slots);

  for (std::size_t i = 0; i < draws.size(); ++i) {
    const Difference difference = compare_draw(draws[i], *shown[i], expected.at("tolerance").get<double>());
    if (difference) return "slot " + slots[i].dump() + ": " + *difference;
  }
  return {};
}

/// One line for each event of those kinds, with its float to three decimals.
Json event_lines(const Json& events, const Json& kinds) {
  Json lines = Json::array();
  for (const Json& event : events) {
    if (!holds(kinds, event.at("kind"))) continue;
    std::ostringstream line;
    for (const char* const key : {"frame", "kind", "track", "animation", "name", "int", "string"}) {
      if (event.contains(key)) line << event.at(key) << ' ';
    }
    if (event.contains("float")) line << std::fixed << std::setprecision(3) << event.at("float").get<double>();
    lines.push_back(line.str());
  }
  return lines;
}

Difference compare_events(const Json& expected, const Json& traced) {
  if (!expected.contains("events")) return {};
  const Json theirs = event_lines(expected.at("events"), expected.at("event_kinds"));
  const Json mine = event_lines(traced.at("events"), expected.at("event_kinds"));
  if (theirs != mine) return differs("events", theirs, mine);
  return {};
}

}  // namespace

Difference compare_sample(const Json& expected, const Json& traced) {
  if (Difference difference = compare_bones(expected, traced)) return difference;
  if (Difference difference = compare_draws(expected, traced)) return difference;
  return compare_events(expected, traced);
}

}  // namespace marrow::test
