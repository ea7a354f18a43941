// Attachments, laid out for skinning across their own vertices.
#pragma once

#include <cstdint>
#include <glm/mat3x2.hpp>
#include <glm/vec4.hpp>
#include <span>

#include "marrow/rig.hpp"
#include "rig/rows.hpp"

namespace marrow::rig {

inline constexpr Index cell_vertices = 8;
inline constexpr Index cell_floats = 2 * cell_vertices;

/// Vertices come in groups of eight. A group has one *cell* for each bone that pulls on any of them, and a cell
/// has an (x, y) pair for each vertex, so skinning needs no gather. A rigid mesh has one cell to a group.
struct Mesh {
  static constexpr Index last_cell = 1U << 31U;

  const float* points = nullptr;   ///< In the cell's bone, times the weight.
  const float* weights = nullptr;  ///< Each twice, to match. Null for a rigid mesh.
  const Index* bones = nullptr;    ///< One for each cell; a group's last has `last_cell` set.
  Index bone = none;               ///< The slot's.
  Index vertices = 0;
};

/// A page and a blend mode, as one number.
enum class Paint : Index { nothing = none };

constexpr Paint paint_of(Index page, Blend blend) { return Paint{page * 4 + blend}; }
constexpr Index page_of(Paint paint) { return static_cast<Index>(paint) / 4; }
constexpr Blend blend_of(Paint paint) { return static_cast<Blend>(static_cast<Index>(paint) % 4); }

/// What a slot can show: an attachment, or one frame of its sequence. It holds all that drawing reads.
struct Piece {
  Mesh mesh;
  const float* uvs = nullptr;
  const std::uint16_t* triangles = nullptr;
  Index indices = 0;
  Index attachment = none;
  Index source = none;  ///< The attachment whose deform and sequence keys it plays.
  Paint paint = Paint::nothing;
};

struct Attachment {
  glm::vec4 color{1};
  std::span<const float> lengths;  ///< Of a path, to the end of each curve.
  Index name = 0;                  ///< See `RigData::by_name`.
  Index skin = none;
  Index first_piece = 0;
  Index frames = 1;
  Index setup_frame = 0;
  Index floats = 0;  ///< In its mesh's points.
  Index end_slot = none;
  float rotation = 0;  ///< Of a point.
  AttachmentKind kind = AttachmentKind::region;
  bool closed = true;
  bool constant_speed = false;
  bool convex = false;
  bool inverse = false;
  bool has_heirs = false;  ///< Linked meshes play its keys.
};

}  // namespace marrow::rig
