#include "draw/slot_geometry.hpp"

#include "rig/packing.hpp"

namespace marrow::draw {

void SlotGeometry::reserve(const rig::RigData& rig) {
  points_.grow(rig.scratch_sizes.mesh_floats);
  positions_.resize(std::max<std::size_t>(positions_.size(), rig.scratch_sizes.mesh_floats / 2));
}

std::span<const glm::vec2> SlotGeometry::skin(const slots::PosedInstance& instance, const rig::Drawable& drawable) {
  MARROW_ASSERT(drawable.attachment->floats <= 2 * positions_.size());
  const float* const points = deformed_points(drawable, instance.states.deforms, points_.data());
  kernels_->skin(drawable.mesh, points, instance.pose.transforms(), instance.lane, positions_.data());
  return {positions_.data(), drawable.mesh.vertices};
}

Triangles SlotGeometry::triangles(const slots::PosedInstance& instance, Index slot) {
  const rig::Drawable& drawable = *instance.states.slots[slot].drawable;
  const Triangles own{skin(instance, drawable),
                      {reinterpret_cast<const glm::vec2*>(drawable.uvs), drawable.mesh.vertices},
                      {drawable.triangles, drawable.indices}};
  const slots::ImageOverride* const other = instance.states.image(slot);
  if (other == nullptr) return own;

  // The new image is stretched over the old one's whole size, whatever the atlases stripped from either.
  const rig::Attachment& attachment = *drawable.attachment;
  const Image& image = other->image;
  uvs_.clear();
  for (const glm::vec2 uv : own.uvs)
    uvs_.push_back(to_local(attachment.page_maps[&drawable - attachment.frames.data()], uv));
  if (attachment.kind == AttachmentKind::region) {
    const Transform in_image{uvs_[2] - uvs_[1], uvs_[0] - uvs_[1], uvs_[1]};
    const Transform in_world{positions_[2] - positions_[1], positions_[0] - positions_[1], positions_[1]};
    std::ranges::copy(rig::kept_quad(image.packing), uvs_.begin());
    for (std::size_t i = 0; i < uvs_.size(); ++i) positions_[i] = to_world(in_world, to_local(in_image, uvs_[i]));
  }
  const Transform to_page = rig::page_map(image.packing, image.page_size);
  for (glm::vec2& uv : uvs_) uv = to_page * glm::vec3(uv, 1);
  return {own.positions, uvs_, own.indices};
}

}  // namespace marrow::draw
