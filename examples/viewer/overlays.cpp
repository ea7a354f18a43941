#include "overlays.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <span>

namespace viewer {
namespace {

struct Pen {
  std::vector<Line>& lines;
  std::uint32_t rgb;
  float pixel;

  void line(glm::vec2 from, glm::vec2 to) const { lines.push_back({from, to, rgb}); }

  void polygon(std::span<const glm::vec2> corners) const {
    for (std::size_t i = 0; i < corners.size(); ++i) line(corners[i], corners[(i + 1) % corners.size()]);
  }

  void marker(glm::vec2 at) const {
    const glm::vec2 x{3 * pixel, 0};
    const glm::vec2 y{0, 3 * pixel};
    polygon(std::array{at + x, at + y, at - x, at - y});
  }
};

// A kite that is widest near the joint, as editors draw bones.
void trace_bone(const Pen& pen, const marrow::Transform& bone, float length) {
  const glm::vec2 joint = marrow::position_of(bone);
  const glm::vec2 along = bone[0] * length;
  const float reach = glm::length(along);
  pen.marker(joint);
  if (reach < pen.pixel) return;
  const glm::vec2 across = glm::vec2(-along.y, along.x) * std::min(0.1F, 5 * pen.pixel / reach);
  const glm::vec2 waist = joint + 0.2F * along;
  pen.polygon(std::array{joint, waist + across, joint + along, waist - across});
}

void trace_triangles(const Pen& pen, const marrow::Shape& mesh) {
  for (std::size_t i = 0; i + 2 < mesh.triangles.size(); i += 3) {
    const auto corner = [&](std::size_t n) { return mesh.points[mesh.triangles[i + n]]; };
    pen.polygon(std::array{corner(0), corner(1), corner(2)});
  }
}

void trace_bezier(const Pen& pen, const std::array<glm::vec2, 4>& p) {
  constexpr int pieces = 16;
  glm::vec2 from = p[0];
  for (int piece = 1; piece <= pieces; ++piece) {
    const float t = static_cast<float>(piece) / pieces;
    const float s = 1 - t;
    const glm::vec2 to = s * s * s * p[0] + 3 * s * s * t * p[1] + 3 * s * t * t * p[2] + t * t * t * p[3];
    pen.line(from, to);
    from = to;
  }
}

// Each knot comes between its two handles.
void trace_path(const Pen& pen, const marrow::Shape& path) {
  const std::span<const glm::vec2> points = path.points;
  for (std::size_t knot = 1; knot + 1 < points.size(); knot += 3) {
    pen.marker(points[knot]);
    const std::size_t next = (knot + 3) % points.size();
    if (next > knot || path.closed) trace_bezier(pen, {points[knot], points[knot + 1], points[next - 1], points[next]});
  }
}

void trace_point(const Pen& pen, const marrow::Shape& point) {
  const glm::vec2 at = point.points.front();
  const float angle = glm::radians(point.rotation);
  pen.marker(at);
  pen.line(at, at + 16 * pen.pixel * glm::vec2(std::cos(angle), std::sin(angle)));
}

void trace_shape(const marrow::Shape& shape, const Overlays& overlays, float pixel, std::vector<Line>& lines) {
  const auto pen = [&](std::uint32_t rgb) { return Pen{lines, rgb, pixel}; };
  switch (shape.kind) {
    case marrow::AttachmentKind::region:
    case marrow::AttachmentKind::mesh:
      if (overlays.meshes) trace_triangles(pen(overlay_color::meshes), shape);
      break;
    case marrow::AttachmentKind::path:
      if (overlays.paths) trace_path(pen(overlay_color::paths), shape);
      break;
    case marrow::AttachmentKind::clipping:
      if (overlays.clipping) pen(overlay_color::clipping).polygon(shape.points);
      break;
    case marrow::AttachmentKind::hit_box:
      if (overlays.hit_boxes) pen(overlay_color::hit_boxes).polygon(shape.points);
      break;
    case marrow::AttachmentKind::point:
      if (overlays.points) trace_point(pen(overlay_color::points), shape);
      break;
  }
}

}  // namespace

void trace_overlays(marrow::Character character, const Overlays& overlays, float pixel, std::vector<Line>& lines) {
  const marrow::Query<marrow::Rig> rig = character.rig();
  if (!rig) return;
  for (const marrow::SlotInfo& slot : rig->slots()) {
    if (const auto shape = character.shape(slot.id)) trace_shape(*shape, overlays, pixel, lines);
  }
  if (!overlays.bones) return;
  for (const marrow::BoneInfo& info : rig->bones()) {
    if (const auto bone = character.bone(info.id)) trace_bone({lines, overlay_color::bones, pixel}, *bone, info.length);
  }
}

}  // namespace viewer
