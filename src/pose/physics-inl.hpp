// Physics constraints: damped springs on a bone's position, angle and length. Springs' angles are in radians.
#if defined(MARROW_POSE_PHYSICS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_PHYSICS_INL
#undef MARROW_POSE_PHYSICS_INL
#else
#define MARROW_POSE_PHYSICS_INL
#endif

#include <algorithm>
#include <cmath>

#include "pose/decompose-inl.hpp"
#include "simd/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

using pose::PhysicsRow;
using rig::PhysicsChannel;

/// The time that one constraint simulates in this update, and how many fixed steps that comes to.
struct TimeStep {
  Float elapsed;
  Float steps;
  Float trail_before;  ///< How far the shown state trails the latest step, 0..1, before and after this update.
  Float trail;
  Mask just_reset;
  int most_steps;
};

/// Clocks are doubles that are counted down step by step, since rounding decides in which frame a step falls.
HWY_INLINE TimeStep take_time(const BlockView& block, Index number, double seconds, Mask mask) {
  constexpr int max_steps = 600;
  const Double step = double_of(seconds);
  const Double zero = double_of(0);
  double* const clocks = block.job.block.clocks();
  double* const last_row = clocks + (pose::Layout::clocks(number) + pose::ClockRow::last) * width;
  double* const remainder_row = clocks + (pose::Layout::clocks(number) + pose::ClockRow::remainder) * width;
  float* const started = block.state(block.layout.physics(number) + PhysicsRow::started);
  const Mask just_reset = mask & (load(started) == 0);
  const Lanes running = block.job.simulate ? lanes_of(mask) : 0;
  store(select(mask_of(running), 1, load(started)), started);

  const Double now = load(clocks);
  const Double last = load(last_row);
  const Double before = load(remainder_row);
  const Double elapsed = select(running & lanes_at_least(now, last), now - last, zero);
  Double remainder = before + elapsed;
  Float steps = 0;
  int count = 0;
  for (Lanes due = running & ~lanes_of(just_reset); (due &= lanes_at_least(remainder, step)) != 0;) {
    steps = select(mask_of(due), static_cast<float>(++count), steps);
    remainder = select(due, count < max_steps ? remainder - step : zero, remainder);
  }
  store(select(running, now, last), last_row);
  store(remainder, remainder_row);

  const auto trail = [&](Double left) HWY_ATTR {
    return block.rules.physics_interpolates ? max(0, mul_sub(to_float(left), static_cast<float>(1 / seconds), 1)) : 1;
  };
  return {to_float(elapsed), steps, trail(before), trail(remainder), just_reset, count};
}

struct Spring {
  Float offset;
  Float velocity;
  Float lag;  ///< How far its latest steps took it. It stays 0 where physics does not interpolate.
};

enum class Axis : Index { x, y, angle, length };

/// One constraint in one update.
class PhysicsSolver {
 public:
  HWY_INLINE PhysicsSolver(const BlockView& block, const rig::Constraint& constraint, Mask mask)
      : block_(block),
        settings_(constraint.as<rig::Physics>()),
        constraint_(constraint),
        state_(block.layout.physics(constraint.physics)),
        length_(block.rig.bones[constraint.bones[0].bone].length),
        step_(1.F / static_cast<float>(settings_.steps_per_second)),
        mask_(mask),
        time_(take_time(block, constraint.physics, 1.0 / settings_.steps_per_second, mask)),
        moving_(everywhere(block.job.simulate) & !time_.just_reset),
        mix_(value(PhysicsChannel::mix)),
        inertia_(only(moving_, value(PhysicsChannel::inertia))),
        strength_(value(PhysicsChannel::strength)),
        impulse_(ratio(step_, value(PhysicsChannel::mass))),
        damping_(damping()),
        force_(force_direction(pose::RootRow::wind_x) * value(PhysicsChannel::wind) +
               force_direction(pose::RootRow::gravity_x) * value(PhysicsChannel::gravity)),
        limit_(sizes_of(block.scale) * (time_.elapsed * settings_.limit)) {}

  HWY_INLINE Affine apply(Affine world) const {
    const Vec2 rest = world.origin;
    if (settings_.x > 0 || settings_.y > 0) {
      const Vec2 pull = limited((load_point(PhysicsRow::rest_x) - rest) * inertia_);
      const Vec2 push = block_.scale * force_ * block_.rig.reference_scale;
      if (settings_.x > 0)
        world.origin.x = mul_add(simulate_position(Axis::x, pull.x, push.x), mix_ * settings_.x, rest.x);
      if (settings_.y > 0)
        world.origin.y = mul_add(simulate_position(Axis::y, pull.y, push.y), mix_ * settings_.y, rest.y);
      store_point(PhysicsRow::rest_x, rest);
    }
    if (settings_.rotation > 0 || settings_.shear_x > 0 || settings_.scale_x > 0) {
      world.axes = simulate_axes(world.axes, limited(load_point(PhysicsRow::moved_x) - world.origin));
      store_point(PhysicsRow::moved_x, world.origin);
      store_point(PhysicsRow::tip_x, world.axes.x * length_);
    }
    return world;
  }

 private:
  [[nodiscard]] HWY_INLINE Float value(PhysicsChannel field) const { return block_.get(constraint_, field); }
  [[nodiscard]] HWY_INLINE Vec2 force_direction(pose::RootRow row) const {
    return load_vec2(block_.state(index_of(row)));
  }
  [[nodiscard]] HWY_INLINE Vec2 limited(Vec2 v) const {
    return {clamp(v.x, -limit_.x, limit_.x), clamp(v.y, -limit_.y, limit_.y)};
  }
  [[nodiscard]] HWY_INLINE Vec2 load_point(PhysicsRow row) const { return load_vec2(block_.state(state_ + row)); }

  HWY_INLINE void store_point(PhysicsRow row, Vec2 point) const {
    if (block_.job.simulate) store(select(mask_, point, load_point(row)), block_.state(state_ + row));
  }

  /// The factor for one step. Files give it for a sixtieth of a second.
  [[nodiscard]] HWY_INLINE Float damping() const {
    if (settings_.steps_per_second == 60) return value(PhysicsChannel::damping);
    PerLane<> lanes = per_lane(max(value(PhysicsChannel::damping), 0));
    if (!block_.local_pose.is_written(constraint_.channel + PhysicsChannel::damping))
      return std::pow(lanes[0], 60 * step_);
    for (float& lane : lanes) lane = std::pow(lane, 60 * step_);
    return load(lanes.data());
  }

  [[nodiscard]] HWY_INLINE float* row_of(PhysicsRow row, Axis axis) const { return block_.state(state_ + row + axis); }

  [[nodiscard]] HWY_INLINE Spring fetch(Axis axis) const {
    const Mask live = !time_.just_reset;
    return {only(live, load(row_of(PhysicsRow::offsets, axis))), only(live, load(row_of(PhysicsRow::velocities, axis))),
            block_.rules.physics_interpolates ? only(live, load(row_of(PhysicsRow::lags, axis))) : 0};
  }

  /// Semi-implicit Euler, in the lanes that have this step to take.
  HWY_INLINE void advance(Spring& spring, Float force, int step) const {
    const Mask due = time_.steps > static_cast<float>(step);
    const Float velocity = mul_add(mul_sub(strength_, spring.offset, force), impulse_, spring.velocity);
    spring.offset = select(due, mul_add(velocity, step_, spring.offset), spring.offset);
    spring.velocity = select(due, velocity * damping_, spring.velocity);
  }

  /// Keeps the state, and gives the offset to show. A spring too stiff for its step starts again from rest.
  HWY_INLINE Float finish(Axis axis, Spring spring, Float start) const {
    const Mask stable = abs(spring.offset) + abs(spring.velocity) < 1e9F;
    const auto keep = [&](PhysicsRow row, Float state) HWY_ATTR {
      if (block_.job.simulate) store(select(mask_, only(stable, state), load(row_of(row, axis))), row_of(row, axis));
    };
    keep(PhysicsRow::offsets, spring.offset);
    keep(PhysicsRow::velocities, spring.velocity);
    if (!block_.rules.physics_interpolates) return only(stable, spring.offset);
    spring.lag = select(time_.steps > 0, spring.offset - start, spring.lag);
    keep(PhysicsRow::lags, spring.lag);
    return only(stable, mul_sub(spring.lag, time_.trail, spring.offset));
  }

  [[nodiscard]] HWY_INLINE Float simulate_position(Axis axis, Float pull, Float push) const {
    Spring spring = fetch(axis);
    const Float start = spring.offset = spring.offset + pull;
    for (int step = 0; step < time_.most_steps; ++step) advance(spring, push, step);
    return finish(axis, spring, start);
  }

  /// The tip tries to stay where it was, while the origin has come `drag` away from there.
  [[nodiscard]] HWY_INLINE Mat2 simulate_axes(Mat2 axes, Vec2 drag) const {
    const bool turns = settings_.rotation > 0 || settings_.shear_x > 0;
    const bool stretches = settings_.scale_x > 0;
    const Float degrees_per_offset = mix_ * ((settings_.rotation + settings_.shear_x) * degrees_per_radian);
    const Vec2 x_axis = nonzero(axes.x);
    Spring angle = turns ? fetch(Axis::angle) : Spring{0, 0, 0};
    Spring stretch = stretches ? fetch(Axis::length) : Spring{0, 0, 0};
    const auto shown_turn = [&]() HWY_ATTR {
      return mul_sub(angle.lag, time_.trail_before, angle.offset) * degrees_per_offset;
    };

    if (turns) {
      const Float to_tip = angle_of(turn_between(x_axis, nonzero(drag + load_point(PhysicsRow::tip_x))));
      angle.offset = mul_add(wrap(to_tip - shown_turn()), inertia_ * radians_per_degree, angle.offset);
    }
    // Without wind or gravity, a spring that only turns need not know which way its bone points.
    const Vec2 force{force_.x, block_.job.y_down ? -force_.y : force_.y};
    const Mask forced = (force.x != 0) | (force.y != 0);
    const bool directed = stretches || any(forced);
    const Vec2 heading = directed ? unit(x_axis) : Vec2{0, 0};
    Vec2 along = directed ? turn(heading, direction(shown_turn())) : heading;
    if (stretches) {
      const Float span = length(axes.x) * length_ - (turns ? 0 : stretch.lag * time_.trail_before);
      stretch.offset = stretch.offset + only(span > 1e-18F, inertia_ * dot(drag, along) / span);
    }

    const Vec2 start{angle.offset, stretch.offset};
    for (int step = 0; step < time_.most_steps; ++step) {
      if (step > 0 && directed) along = turn(heading, direction(angle.offset * degrees_per_offset));
      if (stretches) advance(stretch, dot(force, along), step);
      if (turns) advance(angle, only(forced, cross(along, force) * ratio(length_, block_.rig.reference_scale)), step);
    }

    if (turns) {
      const Float shown = finish(Axis::angle, angle, start.x);
      const Vec2 x_turn = direction(shown * degrees_per_offset);
      axes = {turn(axes.x, x_turn),
              turn(axes.y, settings_.shear_x > 0 ? direction(shown * mix_ * (settings_.rotation * degrees_per_radian))
                                                 : x_turn)};
    }
    return stretches ? stretched(axes, mul_add(finish(Axis::length, stretch, start.y), mix_ * settings_.scale_x, 1))
                     : axes;
  }

  [[nodiscard]] HWY_INLINE Mat2 stretched(const Mat2& axes, Float factor) const {
    if (settings_.scale_y == rig::ScaleY::unchanged) return {axes.x * factor, axes.y};
    const Float thinning = select(abs(factor) >= 0.7F, 1 / abs(factor), 4 - 3.67347F * abs(factor));
    return {axes.x * factor, axes.y * (settings_.scale_y == rig::ScaleY::uniform ? factor : thinning)};
  }

  const BlockView& block_;
  const rig::Physics& settings_;
  const rig::Constraint& constraint_;
  Index state_;  ///< Its first row.
  float length_;
  float step_;
  Mask mask_;
  TimeStep time_;
  Mask moving_;
  Float mix_;
  Float inertia_;
  Float strength_;
  Float impulse_;  ///< The velocity that a unit of force adds in one step.
  Float damping_;
  Vec2 force_;
  Vec2 limit_;  ///< The most movement that is felt in this update.
};

/// A large crowd's springs have left the cache since the last update. This asks for the rows that a constraint uses.
HWY_INLINE void prefetch_physics(const BlockView& block, const rig::Constraint& constraint) {
  const auto& settings = constraint.as<rig::Physics>();
  const auto fetch = [first = block.state(block.layout.physics(constraint.physics))](Index row, Index count) {
    simd::prefetch_bytes(first + row * width, count * width * sizeof(float));
  };
  const auto fetch_springs = [&](Axis axis, Index count) {
    fetch(index_of(PhysicsRow::offsets) + axis, count);
    fetch(index_of(PhysicsRow::velocities) + axis, count);
  };
  if (settings.x > 0 || settings.y > 0) {
    fetch(index_of(PhysicsRow::rest_x), 2);
    fetch_springs(Axis::x, 2);
  }
  fetch(index_of(PhysicsRow::moved_x), index_of(PhysicsRow::offsets) - index_of(PhysicsRow::moved_x));
  fetch_springs(Axis::angle, settings.scale_x > 0 ? 2 : 1);
  simd::prefetch_bytes(block.job.block.clocks() + pose::Layout::clocks(constraint.physics) * width,
                       count_in<pose::ClockRow> * width * sizeof(double));
}

HWY_NOINLINE inline void physics_constraint(const BlockView& block, const rig::Constraint& constraint, Mask mask) {
  mask = mask & mask_of(block.job.lanes) & (block.get(constraint, PhysicsChannel::mix) != 0);
  if (!any(mask)) return;
  if (!narrow && constraint.later_physics != none)
    prefetch_physics(block, block.rig.constraints[constraint.later_physics]);
  const rig::ConstrainedBone moved = constraint.bones[0];
  edit_world(block, moved, PhysicsSolver(block, constraint, mask).apply(block.world(moved.bone)), mask);
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
