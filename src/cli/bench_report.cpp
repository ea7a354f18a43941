#include "bench_report.hpp"

#include <array>
#include <ostream>
#include <string>
#include <utility>

#include "json_writer.hpp"
#include "text.hpp"

namespace marrow::cli {
namespace {

double nanoseconds_each(double seconds, const BenchReport& report) { return seconds * 1e9 / report.count; }

Row time_row(std::string_view name, double seconds, const BenchReport& report) {
  return {std::string(name), decimal(seconds * 1e3, 3), decimal(nanoseconds_each(seconds, report), 1)};
}

auto breaks_of(const Profile& profile) {
  return std::to_array<std::pair<std::string, std::uint32_t>>({{"material", profile.breaks.material},
                                                               {"blend", profile.breaks.blend},
                                                               {"texture", profile.breaks.texture},
                                                               {"index_range", profile.breaks.index_range}});
}

void print_profile(std::ostream& out, const Profile& profile, const BenchReport& report) {
  std::vector<Row> stages{{"stage", "ms", "ns a character", "share", "allocations"}};
  for (const StageProfile& stage : profile.stages) {
    Row& row = stages.emplace_back(time_row(stage.name, stage.seconds, report));
    row.insert(row.end(), {percent(stage.share), std::to_string(stage.allocations)});
  }
  stages.push_back(time_row("all", profile.seconds, report));
  print_table(out << '\n', stages);

  std::vector<Row> counts{{"characters posed", std::to_string(profile.posed)},
                          {"bones", std::to_string(profile.bones)}};
  for (const auto& [reason, count] : breaks_of(profile)) {
    counts.push_back({"batches broken by " + reason, std::to_string(count)});
  }
  print_table(out << '\n', counts);
}

void write_profile(JsonWriter& json, const Profile& profile, const BenchReport& report) {
  json.key("stages").objects(profile.stages, [&](const StageProfile& stage) {
    json.member("name", stage.name);
    json.member("ns", nanoseconds_each(stage.seconds, report));
    json.member("share", stage.share);
    json.member("allocations", stage.allocations);
  });
  json.member("posed", profile.posed);
  json.member("bones", profile.bones);
  json.key("breaks").object([&] {
    for (const auto& [reason, count] : breaks_of(profile)) json.member(reason, count);
  });
}

}  // namespace

void print_text(std::ostream& out, const BenchReport& report) {
  print_table(out, {{"time", "ms", "ns a character"},
                    time_row("median frame", report.frame.median, report),
                    time_row("worst frame", report.frame.worst, report),
                    time_row("median update alone", report.update.median, report),
                    {"median load", decimal(report.load.median * 1e3, 3)}});
  print_table(out << '\n', {{"instruction set", std::string(name_of(report.simd))},
                            {"threads", std::to_string(report.threads)},
                            {"characters", std::to_string(report.count)},
                            {"vertices", std::to_string(report.vertices)},
                            {"triangles", std::to_string(report.triangles)},
                            {"draw calls", std::to_string(report.draw_calls)},
                            {"bytes for a character", std::to_string(report.character_bytes)},
                            {"bytes for the rig", std::to_string(report.rig_bytes)}});
  if (report.profile) print_profile(out, *report.profile, report);
}

void print_json(std::ostream& out, const BenchReport& report) {
  JsonWriter json;
  json.object([&] {
    json.member("simd", name_of(report.simd));
    json.member("threads", report.threads);
    json.member("count", report.count);
    json.member("frame_ns", nanoseconds_each(report.frame.median, report));
    json.member("worst_frame_ns", nanoseconds_each(report.frame.worst, report));
    json.member("update_ns", nanoseconds_each(report.update.median, report));
    json.member("vertices", report.vertices);
    json.member("triangles", report.triangles);
    json.member("draw_calls", report.draw_calls);
    json.member("reach", report.reach);
    json.member("character_bytes", report.character_bytes);
    json.member("rig_bytes", report.rig_bytes);
    json.member("load_ms", report.load.median * 1e3);
    if (report.profile) json.key("profile").object([&] { write_profile(json, *report.profile, report); });
  });
  out << json.text() << '\n';
}

}  // namespace marrow::cli
