#include "pose/pose.hpp"

namespace marrow::pose {

void Scratch::reserve(const rig::ScratchSizes& sizes, Index width) {
  path_rows.grow(std::size_t{sizes.path_rows} * width);
  if (sizes.path_rows > 0) points.grow(sizes.mesh_floats);
}

void Scratch::reserve(const rig::RigData& rig, Index width) {
  reserve(rig.scratch_sizes, width);
  if (rig.has_skin_dependents) active_set.find(rig, rig::WornSkins(std::pmr::null_memory_resource()));
}

const rig::Attachment* shown_path(const Job& job, Index lane, Index slot) {
  const float name = job.animator.pose().get(job.rig.channels.slot(slot) + rig::SlotChannel::name, lane);
  const rig::Attachment* const shown = job.skins[lane].shown(job.rig, slot, static_cast<Index>(name));
  return shown != nullptr && shown->kind == AttachmentKind::path ? shown : nullptr;
}

}  // namespace marrow::pose
