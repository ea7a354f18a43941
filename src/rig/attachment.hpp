// Attachments, laid out for skinning across their own vertices.
#pragma once

#include <cstdint>
#include <glm/mat3x2.hpp>
#include <glm/vec4.hpp>
#include <span>

#include "base/index.hpp"
#include "base/serial.hpp"
#include "marrow/geometry.hpp"
#include "marrow/rig.hpp"

namespace marrow::rig {

inline constexpr Index influence_block_vertices = 8;
inline constexpr Index influence_block_floats = 2 * influence_block_vertices;

/// Vertices come in groups of eight. A group has one *influence block* for each bone that pulls on any of them, and a
/// block has an (x, y) pair for each vertex, so skinning needs no gather. A rigid mesh has one block to a group.
struct Mesh {
  static constexpr Index last_block = 1U << 31U;

  const float* points = nullptr;   ///< In the block's bone, times the weight.
  const float* weights = nullptr;  ///< Eight for each block: see `weight_position`. Null for a rigid mesh.
  const Index* bones = nullptr;    ///< One for each block. A group's last has `last_block` set.
  Index bone = none;               ///< The slot's.
  Index vertices = 0;
};

/// Where in `Mesh::weights` the weight is for the point at that position in `Mesh::points`. A block's first four
/// vertices take the even places and the rest the odd ones, since a load can repeat either into pairs at no cost.
constexpr Index weight_position(Index point) {
  const Index vertex = point % influence_block_floats / 2;
  return point / influence_block_floats * influence_block_vertices + vertex % 4 * 2 + vertex / 4;
}

struct Attachment;

/// What a slot shows: an attachment, or one frame of its sequence. It holds all that writing vertices reads.
struct Drawable {
  static constexpr Index most_indices = (1U << 27U) - 1;

  [[nodiscard]] Blend blend() const { return static_cast<Blend>(blend_number); }
  void set_blend(Blend mode) { blend_number = index_of(mode) & 0xFU; }

  Mesh mesh;
  const float* uvs = nullptr;
  const std::uint16_t* triangles = nullptr;
  Index indices : 27 = 0;
  Index blend_number : 4 = 0;
  /// The light colour that it has in the setup pose, as a `slots::Color`. Any other value here is only slower.
  std::uint32_t setup_color = UINT32_MAX;
  const Attachment* attachment = nullptr;
  const Page* page = nullptr;  ///< Null if it has no image.
};

/// The box, in a bone's space, of the points of an attachment that the bone moves.
struct BoneReach {
  Index bone = none;
  Box box;
};

struct Attachment {
  [[nodiscard]] const Drawable& setup_drawable() const { return frames[setup_frame]; }
  [[nodiscard]] bool has_image() const { return kind == AttachmentKind::region || kind == AttachmentKind::mesh; }

  glm::vec4 color{1};
  std::span<const Drawable> frames;  ///< One, unless it has a sequence.
  /// For each frame of a region or mesh: from its whole image, 0..1 from the top left, to texture coordinates.
  const glm::mat3x2* page_maps = nullptr;
  /// What it takes to give it another image. For a mesh, each vertex's (x, y) in the whole image. For a region, the
  /// (x, y) of its centre in its bone and then of its size.
  const float* image_layout = nullptr;
  /// Of a region or mesh, for culling. A region's includes the border that the atlas stripped.
  std::span<const BoneReach> reach;
  std::span<const float> lengths;   ///< Of a path, to the end of each curve.
  const char* made_name = nullptr;  ///< Its name, if it belongs to a `SkinData` and so is not in the rig's list.
  Serial made_serial{};             ///< Only if it has that name.
  Index index = none;               ///< In the rig's list.
  Index source = none;              ///< The attachment whose deform and sequence keys it plays.
  Index slot = none;
  Index name = 0;  ///< See `RigData::name_id`.
  Index skin = none;
  Index setup_frame = 0;
  Index floats = 0;  ///< In its mesh's points.
  Index end_slot = none;
  float rotation = 0;  ///< Of a point or region.
  /// How far its vertices' weights are from being positive and summing to 1. A vertex can leave the hull of its bones'
  /// points by this fraction of their distance from the world's origin.
  float weight_error = 0;
  std::int32_t sequence_start = 0;   ///< The number that ends the name of its first frame's region.
  std::int8_t sequence_digits = -1;  ///< The least digits in that number. Negative if it has no sequence.
  bool ignores_stripping = false;    ///< A mesh's `image_layout` spans only what the atlas kept of the image.
  AttachmentKind kind = AttachmentKind::region;
  bool closed = true;
  bool constant_speed = false;
  bool convex = false;
  bool inverse = false;
  bool linked_elsewhere = false;  ///< A linked mesh in another slot plays its keys.
};

/// Calls `visit(bone)` for each bone that moves the vertices, maybe more than once. In a rig with
/// `Rules::origin_after_skinning`, one may be the number after the last bone's.
template <class Visit>
void for_each_bone(const Attachment& attachment, Visit visit) {
  const Mesh& mesh = attachment.frames[0].mesh;
  if (mesh.weights == nullptr) return visit(mesh.bone);
  for (const Index block : std::span{mesh.bones, attachment.floats / influence_block_floats})
    visit(block & ~Mesh::last_block);
}

/// Stands for a `SlotOverride::quad` among the attachments. Its geometry comes from the override.
const Attachment& quad_attachment();

}  // namespace marrow::rig
