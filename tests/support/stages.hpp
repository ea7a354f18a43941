// The memory of the animate, pose and slots stages for one block, so that a test can run each without a world.
#pragma once

#include <vector>

#include "pose/pose.hpp"
#include "slots/update_slots.hpp"
#include "support/checks.hpp"

namespace marrow::test {

/// The portable code has blocks of one lane, and gives way here to the best instruction set.
inline Simd each_simd_with_lanes() {
  const Simd simd = each_simd();
  return simd::width_of(simd) > 1 ? simd : simd::choose(Simd::best);
}

/// Two characters, in lanes 0 and 1, on each instruction set in turn, in a full block and in a narrow one.
struct Stages {
  static constexpr Lanes both = 0b11;

  explicit Stages(const Rig& its_rig)
      : owner(its_rig), rig(rig::data_of(owner)), setup_axes(pose::padded_bones(rig) * pose::axes_rows) {
    tracks.set_width(width);
    block.reset(rig, width);
    for (const Index lane : {0U, 1U}) {
      tracks.add(rig);
      block.reset_lane(lane);
      block.set_root(lane, {});
      skins.emplace_back(memory);
    }
    animator.reserve(rig, width);
    animator.reserve_key_table(rig);
    animator.reserve_world_overrides();
    scratch.reserve(rig, width, simd);
    animator.begin(rig, 1, 0);
    pose::across_bones(simd).find_local_axes(animator.pose().values, count_of(rig.bones), 1, setup_axes.data());
    animator.begin(rig, width, both);
  }

  /// Returns the lanes that are unmixed.
  Lanes sample(Lanes lanes) {
    const Lanes unmixed = animator.find_unmixed(tracks, lanes);
    animator.sample_unmixed(unmixed);
    return unmixed;
  }

  [[nodiscard]] animate::TrackEntry entry(std::string_view name, double time) const {
    const rig::Clip& clip = rig.clips[owner.find_clip(name).index];
    animate::TrackEntry made{.clip = &clip, .to = clip.duration};
    made.seek(time);
    return made;
  }

  void play(Index lane, const animate::TrackEntry& entry) { tracks.edit(lane).play(entry, {}, events); }

  void run_pose(Lanes lanes) {
    pose::run({simd, rig, setup_axes.data(), animator, skins.data(), block, scratch, lanes});
  }

  template <class Field>
  [[nodiscard]] float bone_channel(std::string_view bone, Field field, Index lane) const {
    return animator.pose().get(rig::bone_channels(owner.find_bone(bone).index) + field, lane);
  }

  std::pmr::memory_resource* memory = std::pmr::get_default_resource();
  Simd simd = each_simd_with_lanes();
  Index width = GENERATE(true, false) ? simd::width_of(simd) : 4;
  Rig owner;
  const rig::RigData& rig;
  animate::TrackBlock tracks{memory};
  animate::TrackEvents events{memory};
  animate::Animator animator{simd, memory};
  pose::PoseBlock block{memory};
  pose::Scratch scratch{memory};
  std::vector<float> setup_axes;
  std::vector<rig::WornSkins> skins;
};

}  // namespace marrow::test
