// Runs a rig's steps over one block. This file is compiled once for each instruction set.
#include "simd/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pose/pose_kernels.cpp"
#include <hwy/foreach_target.h>

#include "pose/classic-inl.hpp"
#include "pose/ik-inl.hpp"
#include "pose/mapping-inl.hpp"
#include "pose/path-inl.hpp"
#include "pose/physics-inl.hpp"
#include "pose/transform-inl.hpp"
#include "rig/outfit.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {
namespace {

using rig::StepKind;

void measure_rest(const rig::RigData& rig, pose::RestAxes* rest) {
  for (Index bone = 0; bone < rig.bones.size(); ++bone) {
    const Index row = rig::bone_row(bone);
    const auto get = [&](BoneRow field) { return rig.setup[row + field]; };
    const Mat2 axes = axes_of(
        get(BoneRow::rotation),
        {{0, 0}, 0, {get(BoneRow::scale_x), get(BoneRow::scale_y)}, {get(BoneRow::shear_x), get(BoneRow::shear_y)}});
    const auto first_lane = [](Vec2 axis) HWY_ATTR {
      return glm::vec2{hn::GetLane(axis.x.raw), hn::GetLane(axis.y.raw)};
    };
    rest[bone] = {first_lane(axes.x), first_lane(axes.y)};
  }
}

/// Puts a bone on, or points it at, the world points that the game has given.
HWY_NOINLINE void steer(const Block& block, Index bone, Mask mask) {
  const Index row = block.rig.rows.steer(bone);
  const Vec2 place = block.get_vec2(row + rig::SteerRow::place_x);
  const Vec2 target = block.get_vec2(row + rig::SteerRow::aim_x);
  constexpr float unused = std::numeric_limits<float>::infinity();
  if (const Mask placed = mask & (place.x < unused); any(placed)) {
    block.set(rig::bone_row(bone) + BoneRow::x, to_local(block.parent_world(bone), place), placed);
  }
  const Mask aimed = mask & (target.x < unused);
  if (!any(aimed)) return;
  if (!block.rules.classic) return static_cast<void>(aim(block, bone, target, 1, aimed));

  classic_bone(block, bone, aimed);
  const Vec2 unplaced = (target - block.origin) * Vec2{abs(block.unscale.x), abs(block.unscale.y)};
  const Classic own = classic_of(block, bone);
  block.set(rig::bone_row(bone) + BoneRow::rotation,
            classic_aim(block, bone, own, unplaced) + half_turn_if(own.scale.x < 0), aimed);
}

/// What a bone step does first in the rare case that it is steered or has a spare part.
HWY_NOINLINE void prepare_bone(const Block& block, const rig::Step& step, Mask mask) {
  const Index spare = block.rig.bones[step.target].spare;
  if (step.edited) {
    if (block.rules.steps_reset) reset_bone(block, step.target, mask);
  } else if (block.job.steered) {
    steer(block, step.target, mask);
    if (spare != none) copy_local(block, rig::bone_row(step.target), spare, mask);
  }
}

void run_constraint(const Block& block, const rig::Step& step, Mask mask) {
  const rig::Constraint& constraint = block.rig.constraints[step.target];
  switch (step.kind) {
    case StepKind::one_bone_ik: return one_bone_ik(block, constraint, mask);
    case StepKind::two_bone_ik: return two_bone_ik(block, constraint, mask);
    case StepKind::world_transform: return world_transform_constraint(block, constraint, mask);
    case StepKind::local_transform: return local_transform_constraint(block, constraint, mask);
    case StepKind::mapped_transform: return mapped_transform_constraint(block, constraint, mask);
    case StepKind::path: return path_constraint(block, constraint, mask);
    case StepKind::physics: return physics_constraint(block, constraint, mask);
    case StepKind::slider: return slider(block, constraint, mask);
    case StepKind::classic_ik: return classic_ik(block, constraint, mask);
    case StepKind::bone:
    case StepKind::classic_bone: break;
  }
}

/// An inactive bone is all zeros, whatever it was before, so that a pose does not depend on earlier outfits.
void clear_inactive(const Block& block, Mask lanes) {
  for (Index bone = 0; bone < block.rig.bones.size(); ++bone) {
    if (block.rig.bones[bone].skin_only)
      block.set_world(bone, Paired{{0, 0}, {0, 0}, {0, 0}}, lanes & !block.switched_on(bone));
  }
}

void turn_finished(const Block& block) {
  const auto& turns = block.job.turns;
  const Mat2 axes{{load(turns[0].data()), load(turns[1].data())}, {load(turns[2].data()), load(turns[3].data())}};
  const Affine about{axes, block.origin};
  for (Index bone = 0; bone < block.rig.bones.size(); ++bone) {
    const Affine world = block.world(bone);
    block.set_world(bone, about * Affine{world.axes, world.origin - block.origin}, mask_of(block.job.turned));
  }
}

HWY_INLINE bool is_plain(const rig::LocalPose& local, const rig::Step& step) {
  return step.plain && !local.is_open(rig::bone_row(step.target) + BoneRow::inherit);
}

/// The common case, for every lane at once. Bones come parents first, and often straight after their parents.
HWY_NOINLINE const rig::Step* run_plain_bones(const pose::Job& job, const rig::Step* step, const rig::Step* end) {
  // Copies, which the compiler knows that no store changes.
  const rig::LocalPose local = job.local;
  const pose::RestAxes* const rest = job.rest;
  const auto rows_of = [block = job.block](Index bone) { return block + std::size_t{rig::world_row(bone)} * width; };

  Index bone = step->parent;
  Paired world = load_paired(rows_of(bone));
  do {
    if (step->parent != bone) world = load_paired(rows_of(step->parent));
    bone = step->target;
    world = compose(world, local, rest, bone);
    store(world, rows_of(bone));
  } while (++step != end && is_plain(local, *step));
  return step;
}

void run_step(const Block& block, const rig::Step& step, Mask mask) {
  if (step.optional)
    mask = mask & block.switched_on(rig::step_switch(block.rig, static_cast<Index>(&step - block.rig.steps.data())));
  if (!any(mask)) return;
  if (!step.is_bone()) return run_constraint(block, step, mask);
  if (block.job.steered || block.rules.steps_reset) prepare_bone(block, step, mask);
  step.kind == StepKind::bone ? compute_bone(block, step.target, mask) : classic_bone(block, step.target, mask);
}

void pose_block(const pose::Job& job) {
  const Block block(job);
  const Mask lanes = mask_of(job.lanes);
  const bool plain = (job.lanes | job.spare) == all_lanes && !job.steered && !block.rules.steps_reset;
  if (job.rig.has_switches) clear_inactive(block, lanes);
  for (const Index bone : job.rig.spared) copy_local(block, rig::bone_row(bone), job.rig.bones[bone].spare, lanes);

  const rig::Step* const end = job.rig.steps.data() + job.rig.steps.size();
  for (const rig::Step* step = job.rig.steps.data(); step != end;) {
    if (plain && is_plain(job.local, *step)) {
      step = run_plain_bones(job, step, end);
    } else {
      run_step(block, *step++, lanes);
    }
  }
  if (job.turned != 0) turn_finished(block);
}

constexpr pose::Kernels pose_kernels{measure_rest, pose_block};

}  // namespace
}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const marrow::pose::Kernels& marrow::pose::kernels(Simd simd) {
  return simd::pick<Kernels>(MARROW_PER_TARGET(pose_kernels), simd);
}
#endif
