#include "pose/pose.hpp"

namespace marrow::pose {

void Scratch::reserve(const rig::RigData& rig, Index width) {
  path_rows.grow(std::size_t{rig.scratch_sizes.path_rows} * width);
  if (rig.scratch_sizes.path_rows > 0) points.grow(rig.scratch_sizes.mesh_floats);
  if (rig.has_skin_dependents) active_set.find(rig, rig::WornSkins(std::pmr::null_memory_resource()));
}

const rig::Attachment* shown_path(const Job& job, Index lane, Index slot) {
  const float name = job.animator.pose().get(job.rig.channels.slot(slot) + rig::SlotChannel::name, lane);
  const rig::Attachment* const shown = job.skins[lane].find(job.rig, static_cast<Index>(name));
  return shown != nullptr && shown->kind == AttachmentKind::path ? shown : nullptr;
}

}  // namespace marrow::pose
