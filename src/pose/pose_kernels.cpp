// Runs a rig's steps over one block. This file is compiled for each instruction set and width of block.
#include "simd/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pose/pose_kernels.cpp"
#include <hwy/foreach_target.h>

#include "pose/classic-inl.hpp"
#include "pose/ik-inl.hpp"
#include "pose/ik_group-inl.hpp"
#include "pose/mapping-inl.hpp"
#include "pose/path-inl.hpp"
#include "pose/physics-inl.hpp"
#include "pose/transform-inl.hpp"

#if MARROW_HAS_BLOCKS
HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {
namespace {

using rig::Shortcut;
using rig::StepKind;

void aim_classic(const BlockView& block, Index bone, const Vec2& target, Float weight, Mask mask) {
  classic_bone(block, bone, mask);
  const Vec2 unplaced = (target - block.origin) * sizes_of(block.unscale);
  const Classic own = classic_of(block, bone);
  const Index rotation = rig::bone_channels(bone) + BoneChannel::rotation;
  const Float animated = block.get(rotation);
  const Float aimed = classic_aim(block, bone, own, unplaced) + half_turn_if(own.scale.x < 0);
  block.set(rotation, select(weight == 1, aimed, mul_add(weight, wrap_once(aimed - animated), animated)), mask);
}

/// Unlike IK, which keeps each version's quirks, this points the bone at the target whatever it inherits.
void aim(const BlockView& block, Index bone, const Vec2& target, Float weight, Mask mask) {
  const Affine parent = block.parent_world(bone);
  const Mat2 inherited =
      block.rig.bones[bone].parent != none ? inherited_matrix(block, bone, parent.axes) : parent.axes;
  // Only its direction counts, so nothing is divided by the determinant, which is tiny in a world measured in metres.
  const Vec2 offset =
      adjugate(inherited) * (target - parent * block.local(bone).position) * minus_if(det(inherited) < 0);
  turn_to(block, bone, {offset, 0}, weight, mask);
}

/// Moves and turns a bone as its `rig::WorldOverrideChannel`s say.
HWY_NOINLINE void apply_world_override(const BlockView& block, Index bone, Mask mask) {
  using Channel = rig::WorldOverrideChannel;
  const Index channel = block.rig.channels.world_override(bone);
  const Index own = rig::bone_channels(bone);
  const auto lanes_using = [&](Channel field) HWY_ATTR {
    return mask & (block.get(channel + field) < std::numeric_limits<float>::infinity());
  };
  if (const Mask placed = lanes_using(Channel::kept); any(placed)) {
    const Float kept = block.get(channel + Channel::kept);
    Affine parent = block.parent_world(bone);
    // Nested IK can pose a classic bone before its parent, and only the classic rows last from frame to frame.
    if (const Index above = block.rig.bones[bone].parent; block.rules.classic && above != none) {
      parent = scaled(sizes_of(block.scale), classic_of(block, above).world);
      parent.origin = parent.origin + block.origin;
    }
    const Vec2 added =
        to_local(Affine{parent.axes, parent.origin * (1 - kept)}, block.get_vec2(channel + Channel::position_x));
    block.set(own + BoneChannel::x, block.get_vec2(own + BoneChannel::x) * kept + added, placed);
  }
  const Mask aimed = lanes_using(Channel::aim_weight);
  if (!any(aimed)) return;
  const Vec2 target = block.get_vec2(channel + Channel::aim_x);
  const Float weight = block.get(channel + Channel::aim_weight);
  block.rules.classic ? aim_classic(block, bone, target, weight, aimed) : aim(block, bone, target, weight, aimed);
  const Index rotation = own + BoneChannel::rotation;
  block.set(rotation, block.get(rotation) + block.get(channel + Channel::turn), aimed);
}

/// What a bone step does first in the rare case that the game has given world points, or that steps reset their bones.
HWY_NOINLINE void prepare_bone(const BlockView& block, const rig::Step& step, Mask mask) {
  const Index saved = block.rig.bones[step.target].saved_local;
  if (step.edited) {
    if (block.rules.steps_reset) reset_bone(block, step.target, mask);
  } else if (block.job.has_world_overrides) {
    apply_world_override(block, step.target, mask);
    if (saved != none) copy_local(block, rig::bone_channels(step.target), saved, mask);
  }
}

void run_constraint(const BlockView& block, const rig::Step& step, Mask mask) {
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

/// An inactive bone is all zeros, whatever it was before, so that a pose does not depend on the skins worn earlier.
void clear_inactive(const BlockView& block, Mask lanes) {
  for (const Index bone : block.rig.skin_only_bones) {
    if (const Mask inactive = lanes & !block.is_active(bone); any(inactive))
      block.set_world(bone, Paired{{0, 0}, {0, 0}, {0, 0}}, inactive);
  }
}

/// Applies what the steps have left out of the root transform: its rotation, and perhaps the size of its scale.
void finish_root_transform(const BlockView& block) {
  const Vec2 size = block.rules.flips_only ? sizes_of(block.whole_scale()) : Vec2{1, 1};
  const Mask mask = mask_of(block.job.lanes) & (mask_of(block.job.block.rotated()) | (size.x != 1) | (size.y != 1));
  if (!any(mask)) return;
  const float* const rows = block.state(index_of(pose::RootRow::rotation));
  const Affine about_origin{{load_vec2(rows) * size.x, load_vec2(rows + 2 * width) * size.y}, block.origin};
  for (Index bone = 0; bone < block.rig.bones.size(); ++bone) {
    const Affine world = block.world(bone);
    block.set_world(bone, about_origin * Affine{world.axes, world.origin - block.origin}, mask);
  }
}

HWY_INLINE bool is_idle(const BlockView& block, const rig::Step& step) {
  return step.shortcut == Shortcut::idle &&
         block.local_pose.written[block.rig.channels.constraint(step.target) / rig::target_channels] == 0;
}

/// The common case: bones that inherit everything, in every lane at once. Returns the first step that has other work.
HWY_NOINLINE const rig::Step* run_plain_bones(const BlockView& block, const rig::Step* step) {
  // Copies, which the compiler knows that no store changes.
  const animate::LocalPose local = block.local_pose;
  const float* const axes = block.job.axes;
  const auto rows_of = [transforms = block.transform(0)](std::size_t bone) {
    return transforms + bone * pose::transform_rows * width;
  };

  // Bones come parents first, and often straight after their parents.
  Index bone = none;
  Paired world{{0, 0}, {0, 0}, {0, 0}};
  for (;; ++step) {
    const std::size_t target = step->target;
    if (HWY_UNLIKELY(step->shortcut != Shortcut::plain_bone)) {
      if (is_idle(block, *step)) continue;
      if (step->shortcut != Shortcut::guarded_bone) break;
      const Lanes active = step->optional ? lanes_of(block.is_active(*step)) & block.job.lanes : block.job.lanes;
      if (active == 0) continue;
      if (active != block.job.lanes || (narrow && local.written[target] != 0)) break;
    }
    if constexpr (narrow) {
      compose_in_pairs(rows_of(step->parent), axes_in(axes, target),
                       local.values + target * rig::target_channels * width, rows_of(target));
    } else {
      if (step->parent != bone) world = load_paired(rows_of(step->parent));
      bone = step->target;
      world = compose(world, local, axes, bone);
      store(world, rows_of(bone));
    }
  }
  return step;
}

void run_step(const BlockView& block, const rig::Step& step, Mask mask) {
  if (step.optional) mask = mask & block.is_active(step);
  if (!any(mask)) return;
  if (!step.is_bone()) return run_constraint(block, step, mask);
  if (block.job.has_world_overrides || block.rules.steps_reset) prepare_bone(block, step, mask);
  step.kind == StepKind::bone ? compute_bone(block, step.target, mask) : classic_bone(block, step.target, mask);
}

/// Runs one or more steps by the first one's shortcut, if it has one that applies. Returns the next step to run.
HWY_INLINE const rig::Step* take_shortcut(const BlockView& block, const rig::Step* step, bool plain_bones) {
  switch (step->shortcut) {
    case Shortcut::plain_bone:
    case Shortcut::guarded_bone: return plain_bones ? run_plain_bones(block, step) : step;
    case Shortcut::idle: return is_idle(block, *step) ? step + 1 : step;
    case Shortcut::ik_group:
      if constexpr (width == 1 && HWY_TARGET != HWY_EMU128) {
        const Index count = block.rig.constraints[step->target].ik_group_size;
        simd::kernels_for<pose::Kernels>(block.job.simd, rig::max_ik_group).solve_ik_group(block.job, step, count);
        return step + count;
      }
      break;
    case Shortcut::none: break;
  }
  return step;
}

void run_steps(const pose::Job& job) {
  const BlockView block(job);
  const Mask lanes = mask_of(job.lanes);
  const bool plain_bones = (job.lanes | job.vacant) == all_lanes && !job.has_world_overrides;
  for (const Index first : job.rig.first_physics) {
    if (!narrow && first != none) prefetch_physics(block, job.rig.constraints[first]);
  }
  if (job.rig.has_skin_dependents) clear_inactive(block, lanes);
  for (const Index bone : job.rig.saved_bones)
    copy_local(block, rig::bone_channels(bone), job.rig.bones[bone].saved_local, lanes);

  const rig::Step* const end = job.rig.steps.data() + job.rig.steps.size();
  for (const rig::Step* step = job.rig.steps.data(); step != end;) {
    const rig::Step* const first = std::exchange(step, job.shortcuts ? take_shortcut(block, step, plain_bones) : step);
    if (step == first) run_step(block, *step++, lanes);
  }
  if (block.rules.flips_only || job.block.rotated() != 0) finish_root_transform(block);
  if (block.rules.origin_after_skinning)
    block.set_world(count_of(job.rig.bones), Affine{{{0, 0}, {0, 0}}, block.origin}, lanes);
}

constexpr pose::Kernels pose_kernels{run_steps, solve_ik_group};

}  // namespace
}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
template <>
const marrow::pose::Kernels& marrow::simd::compiled<marrow::pose::Kernels, MARROW_LANES>(Simd simd) {
  return pick<pose::Kernels>(MARROW_PER_BLOCK_TARGET(pose_kernels), simd);
}
#endif
