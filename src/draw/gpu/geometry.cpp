#include "draw/gpu/geometry.hpp"

#include <algorithm>
#include <bit>

namespace marrow::draw::gpu {
namespace {

/// Use is counted over periods of this many frames, so that a list can serve several passes in turn.
constexpr Index period_frames = 256;
/// So few unused texels are not worth uploading the rest again.
constexpr std::size_t spare_texels = 16 * gpu_texture_width;

void order_palette(const rig::RigData& rig, const slots::SlotStates& shown, Geometry::RigEntry& entry) {
  const Index bones = pose::Layout(rig).transforms;
  entry.position_of.assign(bones, none);
  const auto append = [&entry](Index bone) {
    if (entry.position_of[bone] != none) return;
    entry.position_of[bone] = count_of(entry.palette);
    entry.palette.push_back(bone);
  };
  for (const Index slot : shown.drawn) {
    const rig::Attachment& attachment = *shown.slots[slot].drawable->attachment;
    if (&attachment != &rig::quad_attachment()) for_each_bone(attachment, append);
  }
  std::ranges::for_each(rig.drawn_bones, append);
  for (Index bone = 0; bone < bones; ++bone) append(bone);
}

/// Calls `visit(influence)` for each bone that pulls on a vertex. `first_block` is that of the vertex's group.
/// Returns the block after the group's last.
template <class Visit>
Index for_each_influence(const rig::Mesh& mesh, Index vertex, Index first_block, Visit visit) {
  if (mesh.weights == nullptr) {
    visit({mesh.points[2 * vertex], mesh.points[2 * vertex + 1], 1, mesh.bone});
    return 0;
  }
  for (Index block = first_block;; ++block) {
    const Index at = block * rig::influence_block_floats + 2 * (vertex % rig::influence_block_vertices);
    const StaticInfluence influence{mesh.points[at], mesh.points[at + 1], mesh.weights[rig::weight_position(at)],
                                    mesh.bones[block] & ~rig::Mesh::last_block};
    if (influence.weight != 0 || influence.x != 0 || influence.y != 0) visit(influence);
    if ((mesh.bones[block] & rig::Mesh::last_block) != 0) return block + 1;
  }
}

}  // namespace

void Geometry::begin_frame() {
  if (++frames_ % period_frames != 0) return;
  if (texels_.size() > 2 * std::exchange(used_texels_, 0) + spare_texels) clear();
}

void Geometry::clear() {
  texels_.clear();
  meshes_.clear();
  rigs_.clear();
  used_texels_ = 0;
  ++generation_;
}

void Geometry::note_use(Entry& entry) {
  const Index period = frames_ / period_frames;
  if (std::exchange(entry.period, period) != period) used_texels_ += entry.texels;
}

Geometry::RigEntry& Geometry::find(const rig::RigData& rig, const slots::SlotStates& shown) {
  const auto [found, is_new] = rigs_.try_emplace(rig.serial, rigs_.get_allocator().resource());
  RigEntry& entry = found->second;
  if (is_new) {
    const Index before = count_of(texels_);
    order_palette(rig, shown, entry);
    for (const rig::Attachment& attachment : rig.attachments) {
      entry.first_mesh_of.push_back(count_of(meshes_));
      add(attachment, entry);
    }
    entry.texels = count_of(texels_) - before;
  }
  note_use(entry);
  return entry;
}

Geometry::Mesh Geometry::find(RigEntry& rig, const rig::Drawable& drawable) {
  const rig::Attachment& attachment = *drawable.attachment;
  const auto frame = static_cast<Index>(&drawable - attachment.frames.data());
  if (attachment.index != none) return meshes_[rig.first_mesh_of[attachment.index] + frame];

  const auto [found, is_new] = rig.made.try_emplace(attachment.made_serial, Entry{count_of(meshes_)});
  Entry& entry = found->second;
  if (is_new) {
    const Index before = count_of(texels_);
    add(attachment, rig);
    entry.texels = count_of(texels_) - before;
  }
  note_use(entry);
  return meshes_[entry.first_mesh + frame];
}

void Geometry::add(const rig::Attachment& attachment, const RigEntry& rig) {
  for (const rig::Drawable& drawable : attachment.frames)
    meshes_.push_back(drawable.indices != 0 && drawable.page != nullptr && fits() ? add(drawable, rig) : Mesh{});
}

Geometry::Mesh Geometry::add(const rig::Drawable& drawable, const RigEntry& rig) {
  Mesh added{count_of(texels_)};
  const Index vertices = added.triangles + drawable.indices / 3;
  for (const std::uint16_t* corner = drawable.triangles; count_of(texels_) < vertices; corner += 3)
    texels_.push_back(std::bit_cast<Texel>(StaticTriangle{{corner[0], corner[1], corner[2]}, vertices}));

  texels_.extend(drawable.mesh.vertices);
  for (Index vertex = 0, first_block = 0; vertex < drawable.mesh.vertices; ++vertex) {
    const Index influences = count_of(texels_);
    const Index end_block = for_each_influence(drawable.mesh, vertex, first_block, [&](StaticInfluence influence) {
      influence.bone = rig.position_of[influence.bone];
      added.bones = std::max(added.bones, influence.bone + 1);
      texels_.push_back(std::bit_cast<Texel>(influence));
    });
    if ((vertex + 1) % rig::influence_block_vertices == 0) first_block = end_block;
    texels_[vertices + vertex] = std::bit_cast<Texel>(StaticVertex{
        drawable.uvs[2 * vertex], drawable.uvs[2 * vertex + 1], influences, count_of(texels_) - influences});
  }
  return added;
}

}  // namespace marrow::draw::gpu
