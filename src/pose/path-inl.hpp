// Path constraints: bones laid along a curve.
#if defined(MARROW_POSE_PATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_PATH_INL
#undef MARROW_POSE_PATH_INL
#else
#define MARROW_POSE_PATH_INL
#endif

#include <bit>

#include "pose/bone-placer-inl.hpp"
#include "pose/decompose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

using rig::PathChannel;
using rig::Spacing;

/// A bone's length in the world.
HWY_INLINE Float world_length(const BlockView& block, Index bone) {
  return world_length(block.world(bone).axes.x, block.rig.bones[bone].length);
}

/// The distances between the points of a constraint's bones.
class Gaps {
 public:
  HWY_INLINE Gaps(const BlockView& block, const rig::Constraint& constraint, Float total)
      : spacing_(block.get(constraint, PathChannel::spacing)),
        total_(total),
        block_(block),
        settings_(constraint.as<rig::Path>()) {
    if (settings_.spacing_mode != Spacing::proportional) return;
    const Index points = count_of(constraint.bones) + (settings_.rotation_mode == PathRotation::tangent ? 0 : 1);
    for (const rig::ConstrainedBone moved : constraint.bones.first(points - 1))
      sum_ = sum_ + world_length(block, moved.bone);
    points_ = static_cast<float>(points);
  }

  [[nodiscard]] HWY_INLINE Float after(Index bone) const {
    const float own = block_.rig.bones[bone].length;
    const bool has_no_length = own < min_bone_length;
    const Spacing mode = settings_.spacing_mode;
    if (block_.rules.path_gaps != rig::PathGaps::scaled) return partly_scaled_after(bone);
    if (has_no_length && block_.rules.path_stubs_touch &&
        (mode != Spacing::percent || settings_.rotation_mode == PathRotation::chain_scale))
      return 0;
    if (mode == Spacing::percent) return spacing_ * total_;
    if (mode == Spacing::proportional) {
      return spacing_ * total_ *
             select(sum_ > 0, (has_no_length ? spacing_ : world_length(block_, bone)) / sum_,
                    has_no_length ? 1 / points_ : 0);
    }
    if (has_no_length) return spacing_;
    const Float gap = mode == Spacing::fixed         ? spacing_
                      : block_.rules.path_gaps_clamp ? max(0, spacing_ + own)
                                                     : spacing_ + own;
    return gap * world_length(block_, bone) / own;
  }

 private:
  [[nodiscard]] HWY_NOINLINE Float partly_scaled_after(Index bone) const {
    const Spacing mode = settings_.spacing_mode;
    const Float spacing = mode == Spacing::percent ? spacing_ * total_ : spacing_;
    if (block_.rules.path_gaps == rig::PathGaps::bare)
      return mode == Spacing::length ? max(0, world_length(block_, bone) + spacing) : spacing;
    if (mode != Spacing::length && settings_.rotation_mode != PathRotation::chain_scale) return spacing;
    const float own = block_.rig.bones[bone].length;
    if (own < min_bone_length) return 0;
    return (mode == Spacing::length ? spacing + own : spacing) * world_length(block_, bone) / own;
  }

  Float spacing_;
  Float total_;
  Float sum_ = 0;
  const BlockView& block_;
  const rig::Path& settings_;
  float points_ = 1;
};

HWY_INLINE Float start_of(const BlockView& block, const rig::Constraint& constraint, const rig::Attachment& path,
                          const Curve& curve) {
  const Float position = block.get(constraint, PathChannel::position);
  if (constraint.as<rig::Path>().percent_position) return position * curve.total();
  return block.rules.path_position_scales && path.constant_speed ? position * ratio(curve.total(), curve.stored_total())
                                                                 : position;
}

HWY_INLINE BonePlacer placer_of(const BlockView& block, const rig::Constraint& constraint) {
  const auto& settings = constraint.as<rig::Path>();
  return {settings,
          block.get(constraint, PathChannel::mix_rotation),
          {block.get(constraint, PathChannel::mix_x), block.get(constraint, PathChannel::mix_y)},
          offset_sign(block, block.world(constraint.anchor).axes) * settings.rotation};
}

/// Finding a stop and placing a bone are both long chains of dependent instructions, so several bones go through each
/// together. Moving a bone changes no other's world transform, so gaps can be measured before or after.
HWY_NOINLINE inline void place_bones(const BlockView& block, const rig::Constraint& constraint,
                                     const rig::Attachment& path, Curve& curve, Mask mask) {
  constexpr std::size_t together = 12;
  const Gaps gaps(block, constraint, curve.total());
  Float distance = start_of(block, constraint, path, curve);
  std::array<PathStop, together + 1> stops;
  stops[0] = {curve.at(distance), 0};
  const BonePlacer placer = placer_of(block, constraint);
  Vec2 cursor = stops[0].on_path.point;
  for (std::span<const rig::ConstrainedBone> rest = constraint.bones; !rest.empty();) {
    const std::size_t count = std::min(rest.size(), together);
    for (std::size_t i = 0; i < count; ++i) {
      const Float gap = gaps.after(rest[i].bone);
      distance = distance + gap;
      stops[i + 1] = {curve.at(distance), gap};
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Index bone = rest[i].bone;
      edit_world(block, rest[i],
                 placer.place(block.world(bone), block.rig.bones[bone].length, stops[i], stops[i + 1], cursor), mask);
    }
    rest = rest.subspan(count);
    if (!rest.empty()) stops[0] = stops[count];
  }
}

/// The same for a narrow block, with several bones in each whole vector. Returns false, having done nothing, if
/// any bone must wait for the one before it.
HWY_INLINE bool place_bones_at_once(const BlockView& block, const rig::Constraint& constraint,
                                    const rig::Attachment& path, const Curve& curve, const float* vertices, float* ends,
                                    Lanes lanes) {
  const std::span<const rig::ConstrainedBone> bones = constraint.bones;
  const BonePlacer placer = placer_of(block, constraint);
  if (path.closed || !constraint.independent_bones || placer.follows_tips() ||
      bones.size() > pose::PathDistances::most_bones)
    return false;

  const Gaps gaps(block, constraint, curve.total());
  pose::PathDistances stops;
  Float distance = start_of(block, constraint, path, curve);
  store(distance, stops.distances.data());
  for (std::size_t i = 0; i < bones.size(); ++i) {
    const Float gap = gaps.after(bones[i].bone);
    if (any(mask_of(lanes) & !(gap >= 0))) return false;
    distance = distance + gap;
    store(gap, &stops.gaps[i * width]);
    store(distance, &stops.distances[(i + 1) * width]);
  }
  alignas(cache_line_bytes) std::array<float, 4 * width> mixes;
  store(placer.mix, mixes.data());
  store(placer.mix_position, &mixes[width]);
  store(placer.offset, &mixes[3 * width]);
  pose::across_bones(block.job.simd)
      .place_along_path(
          {block.rig, constraint, path, vertices, ends, stops, mixes.data(), block.transform(0), width, lanes});
  for (const rig::ConstrainedBone moved : bones) note_edited_world(block, moved, mask_of(lanes));
  return true;
}

inline void follow_path(const BlockView& block, const rig::Constraint& constraint, const rig::Attachment& path,
                        Lanes lanes) {
  const rig::Drawable& drawable = path.frames[0];
  const rig::Mesh& mesh = drawable.mesh;
  float* const vertices = block.job.scratch.path_rows.data();
  float* const ends = vertices + std::size_t{2} * mesh.vertices * width;
  skin_lanes(block, mesh, mesh.points, vertices, everywhere(true));
  for (Lanes rest = block.rig.scratch_sizes.deforms > 0 ? lanes : 0; rest != 0; rest &= rest - 1) {
    const Index lane = lowest_lane(rest);
    const float* const points =
        deformed_points(drawable, block.job.animator.attachment_state(lane).deforms, block.job.scratch.points.data());
    if (points != mesh.points) skin_lanes(block, mesh, points, vertices, mask_of(lane_bit(lane)));
  }
  Curve curve(block.rules, path, vertices, ends);
  if constexpr (narrow && HWY_TARGET != HWY_EMU128) {
    if (block.job.shortcuts && place_bones_at_once(block, constraint, path, curve, vertices, ends, lanes)) return;
  }
  place_bones(block, constraint, path, curve, mask_of(lanes));
}

HWY_NOINLINE inline void path_constraint(const BlockView& block, const rig::Constraint& constraint, Mask mask) {
  const auto acts = [&](PathChannel channel) HWY_ATTR {
    const Float mix = block.get(constraint, channel);
    return block.rules.positive_only ? mix > 0 : mix != 0;
  };
  Lanes waiting =
      block.job.lanes &
      lanes_of(mask & (acts(PathChannel::mix_rotation) | acts(PathChannel::mix_x) | acts(PathChannel::mix_y)));

  std::array<const rig::Attachment*, width> shown{};
  pose::find_shown_paths(block.job, waiting, constraint.as<rig::Path>().slot, shown);

  // Lanes that show the same path go together.
  while (waiting != 0) {
    const rig::Attachment* const path = shown[lowest_lane(waiting)];
    Lanes alike = 0;
    for (Index lane = 0; lane < width; ++lane) alike |= Lanes{shown[lane] == path} << lane;
    if (path != nullptr) follow_path(block, constraint, *path, alike & waiting);
    waiting &= ~alike;
  }
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
