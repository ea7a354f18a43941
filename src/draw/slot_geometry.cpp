#include "draw/slot_geometry.hpp"

#include "rig/packing.hpp"
#include "scene/sprite.hpp"

namespace marrow::draw {

void SlotGeometry::reserve(const rig::ScratchSizes& sizes) {
  positions_.resize(std::max<std::size_t>({positions_.size(), sizes.mesh_floats / 2, rig::influence_block_vertices}));
}

std::span<const glm::vec2> SlotGeometry::skin(const slots::PosedInstance& instance, const rig::Drawable& drawable) {
  MARROW_ASSERT(drawable.attachment->floats <= 2 * positions_.size());
  const float* const points = deformed_points(drawable, instance.states.deforms, &positions_.data()->x);
  kernels_->skin(drawable.mesh, points, {instance.pose.transforms(), instance.pose.width(), instance.lane},
                 positions_.data());
  return {positions_.data(), drawable.mesh.vertices};
}

Triangles SlotGeometry::quad(const Transform& bone, const slots::AdjustedSlot& adjusted) {
  if (adjusted.quad == nullptr) return {};
  const Image& image = *adjusted.image;
  const Transform to_page = rig::page_map(image.packing, image.page_size);
  uvs_.clear();
  for (const glm::vec2 corner : rig::kept_quad(image.packing)) uvs_.push_back(to_world(to_page, corner));
  std::ranges::transform(scene::corners_of(*adjusted.quad, image), positions_.begin(),
                         [&bone](glm::vec2 corner) { return to_world(bone, corner); });
  return {{positions_.data(), uvs_.size()}, uvs_, rig::quad_triangles};
}

Triangles SlotGeometry::triangles(const slots::PosedInstance& instance, Index slot) {
  const rig::Drawable& drawable = *instance.states.slots[slot].drawable;
  const slots::AdjustedSlot adjusted = instance.states.adjusted(slot);
  if (drawable.attachment == &rig::quad_attachment())
    return quad(instance.pose.bone(instance.rig.slots[slot].bone, instance.lane), adjusted);
  return adjusted.image != nullptr ? with_image(instance, drawable, *adjusted.image)
                                   : with_own_image(instance, drawable);
}

Triangles SlotGeometry::with_own_image(const slots::PosedInstance& instance, const rig::Drawable& drawable) {
  return {skin(instance, drawable),
          {reinterpret_cast<const glm::vec2*>(drawable.uvs), drawable.mesh.vertices},
          {drawable.triangles, drawable.indices}};
}

/// The new image is stretched over the old one's whole size, whatever the atlases stripped from either.
Triangles SlotGeometry::with_image(const slots::PosedInstance& instance, const rig::Drawable& drawable,
                                   const Image& image) {
  const Triangles own = with_own_image(instance, drawable);
  const rig::Attachment& attachment = *drawable.attachment;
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
