#include "pose/pose.hpp"

namespace marrow::pose {

void Scratch::reserve(const rig::ScratchSizes& sizes, Index width) {
  path_rows.grow(std::size_t{sizes.path_rows} * width);
  points.grow(sizes.path_floats);
}

void Scratch::reserve(const rig::RigData& rig, Index width, Simd simd) {
  reserve(rig.scratch_sizes, width);
  const Index widest_narrow = simd::is_narrow(4, simd) ? std::min(width, Index{4}) : 1;
  axes.grow(padded_bones(rig) * axes_rows * widest_narrow);
  if (rig.has_skin_dependents) active_set.find(rig, rig::WornSkins(std::pmr::null_memory_resource()));
}

void run(Job&& job) {
  const Simd simd = job.simd;
  // After this, a step of a narrow block needs trigonometry only if a constraint has written to its bone.
  if (simd::is_narrow(job.block.width(), simd) && !job.rig.rules.classic) {
    const animate::LocalPose& local = job.animator.pose();
    across_bones(simd).find_local_axes(local.values, count_of(job.rig.bones), local.width, job.scratch.axes.data());
    if (job.shortcuts) std::fill_n(local.written, job.rig.bones.size(), 0);
    job.axes = job.scratch.axes.data();
  }
  simd::kernels_for<Kernels>(simd, job.block.width()).run_steps(job);
}

void find_shown_paths(const Job& job, Lanes lanes, Index slot, std::span<const rig::Attachment*> paths) {
  const auto name_in = [&job, channel = job.rig.channels.slot(slot) + rig::SlotChannel::name](Index lane) {
    return static_cast<Index>(job.animator.pose().get(channel, lane));
  };
  Index searched = none;  // Neighbours often wear the same skins, and a search may go through all of the rig's.
  for_each_lane(lanes, [&](Index lane) {
    if (searched != none && name_in(lane) == name_in(searched) && job.skins[lane].shows_same_as(job.skins[searched])) {
      paths[lane] = paths[searched];
      return;
    }
    const rig::Attachment* const shown = job.skins[lane].shown(job.rig, slot, name_in(lane));
    paths[lane] = shown != nullptr && shown->kind == AttachmentKind::path ? shown : nullptr;
    if (job.shortcuts) searched = lane;
  });
}

}  // namespace marrow::pose
