// Solves several IK constraints of one character at once, one in each lane. It gives the very bits that solving them
// one by one would.
#if defined(MARROW_POSE_IK_GROUP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_POSE_IK_GROUP_INL
#undef MARROW_POSE_IK_GROUP_INL
#else
#define MARROW_POSE_IK_GROUP_INL
#endif

#include "pose/ik-inl.hpp"
#if MARROW_LANES != 1
#include "simd/transpose-inl.hpp"
#endif

#if MARROW_LANES == 4 || (MARROW_LANES > 4 && HWY_MAX_BYTES == 16 && HWY_TARGET != HWY_EMU128)
HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

/// Stands in for a `BlockView` of a skeleton that is nothing but one IK chain: bone 0, its child if there is one, and
/// the parent above them. Each lane is a copy of one constraint's chain, taken from a block of one lane.
template <Index Bones>
class IkChains {
 public:
  HWY_INLINE IkChains(const pose::Job& job, const rig::Step* steps, Index count)
      : rules(job.rig.rules), transforms_(job.block.transforms()), job_(job), local_(job.animator.pose()) {
    // Lanes beyond the last constraint repeat it.
    for_each_of<width>([&](Index lane) {
      constraints_[lane] = &job.rig.constraints[steps[std::min(lane, count - 1)].target];
      for_each_of<Bones>([&](Index bone) { bones_[bone][lane] = constraints_[lane]->bones[bone].bone; });
    });
  }

  [[nodiscard]] HWY_INLINE IkGoal goal() const {
    std::array<Float, width> first_four;
    std::array<Float, width> rest;
    for_each_of<width>([&](Index lane) HWY_ATTR {
      const std::size_t channel = constraints_[lane]->channel;
      const Lanes written = local_.written[channel / rig::target_channels];
      const auto load_four = [&](Index first, Float& four) HWY_ATTR {
        four = load_unaligned(local_.setup + channel + first);
        if (const Lanes keyed = written >> first & all_lanes; keyed != 0)
          four = select(mask_of(keyed), load_unaligned(local_.values + channel + first), four);
      };
      load_four(0, first_four[lane]);
      load_four(index_of(IkChannel::stretch), rest[lane]);
    });
    const auto [mix, softness, bend, compress] = transposed(first_four);
    return {.target = origins([this](Index lane) { return constraints_[lane]->template as<rig::Ik>().target; }),
            .mix = mix,
            .softness = softness,
            .bend = bend,
            .compress = compress != 0,
            .stretch = transposed(rest)[0] != 0,
            .scale_y = constraints_[0]->template as<rig::Ik>().scale_y};
  }

  HWY_INLINE void gather() {
    for_each_of<Bones>([&](Index bone) HWY_ATTR {
      for_each_of<2>([&](Index half) HWY_ATTR {
        const auto four = load_transposed([&](Index lane) { return channels_of(bone, lane) + 4 * half; });
        for_each_of<4>([&](Index i) HWY_ATTR { channels_[rig::bone_channels(bone) + 4 * half + i] = four[i]; });
      });
      lengths_[bone] = load_transposed([&](Index lane) { return &job_.rig.bones[bone_in(bone, lane)].length; })[0];
    });
    parent_ = transforms([this](Index lane) { return job_.rig.bones[bone_in(0, lane)].parent; });
    first_ = transforms([this](Index lane) { return bone_in(0, lane); });
  }

  /// Writes the lanes' local values back, and their world transforms if the version's constraints compute those.
  HWY_INLINE void scatter(Lanes lanes) const {
    Affine world = parent_;
    for_each_of<Bones>([&](Index bone) HWY_ATTR {
      const Local own = local(bone);
      world = world * Affine{axes_of(own.rotation, own.scale, own.shear), own.position};
      const auto axes = transposed({world.axes.x.x, world.axes.x.y, world.axes.y.x, world.axes.y.y});
      const auto origins = transposed({world.origin.x, world.origin.y, 0, 0});
      const auto low = transposed({own.position.x, own.position.y, own.rotation, own.scale.x});
      const auto high = transposed({own.scale.y, own.shear.x, own.shear.y, get(bone, BoneChannel::inherit)});
      for_each_of<width>([&](Index lane) HWY_ATTR {
        if (!has_lane(lanes, lane)) return;
        store(low[lane], channels_of(bone, lane));
        store(high[lane], channels_of(bone, lane) + 4);
        local_.written[bone_in(bone, lane)] = UINT8_MAX;
        if (!rules.recompute) return;
        float* const transform = transform_of(bone_in(bone, lane));
        hn::StoreU(axes[lane].raw, Floats{}, transform);
        hn::StoreU(hn::LowerHalf(origins[lane].raw), hn::Half<Floats>{}, transform + 4);
      });
    });
  }

  // What the solvers ask of a `BlockView`.
  [[nodiscard]] HWY_INLINE Float get(Index bone, BoneChannel field) const {
    return channels_[rig::bone_channels(bone) + field];
  }
  HWY_INLINE void set(Index channel, Float value, Mask mask) {
    channels_[channel] = select(mask, value, channels_[channel]);
  }
  [[nodiscard]] HWY_INLINE Local local(Index bone) const { return local_of(*this, bone); }
  [[nodiscard]] HWY_INLINE Float length(Index bone) const { return lengths_[bone]; }
  [[nodiscard]] HWY_INLINE Affine world(Index /*first*/) const { return first_; }
  [[nodiscard]] HWY_INLINE Affine parent_world(Index /*first*/) const { return parent_; }

  static constexpr bool has_inherit_modes = false;
  const rig::Rules& rules;

 private:
  [[nodiscard]] HWY_INLINE std::size_t bone_in(Index bone, Index lane) const { return bones_[bone][lane]; }
  [[nodiscard]] HWY_INLINE float* channels_of(Index bone, Index lane) const {
    return local_.values + bone_in(bone, lane) * rig::target_channels;
  }
  [[nodiscard]] HWY_INLINE float* transform_of(std::size_t bone) const {
    return transforms_ + bone * pose::transform_rows;
  }

  /// It loads no more than was stored at once, or else the load would wait for the stores to reach the cache.
  template <class BoneOf>
  [[nodiscard]] HWY_INLINE Vec2 origins(const BoneOf& bone_of) const {
    const auto pair = [&](Index lane)
                          HWY_ATTR { return Float{repeat_pair(Floats{}, transform_of(bone_of(lane)) + 4)}; };
    return pair_up({interleave_lower(pair(0), pair(2)), interleave_lower(pair(1), pair(3))});
  }

  template <class BoneOf>
  [[nodiscard]] HWY_INLINE Affine transforms(const BoneOf& bone_of) const {
    const auto axes = load_transposed([&](Index lane) { return transform_of(bone_of(lane)); });
    return {{{axes[0], axes[1]}, {axes[2], axes[3]}}, origins(bone_of)};
  }

  std::array<Float, rig::bone_channels(Bones)> channels_;
  std::array<Float, Bones> lengths_;
  Affine parent_;
  Affine first_;
  std::array<const rig::Constraint*, width> constraints_;
  std::array<std::array<Index, width>, Bones> bones_;
  float* transforms_;
  const pose::Job& job_;
  const animate::LocalPose local_;
};

template <Index Bones>
HWY_NOINLINE HWY_FLATTEN void solve_ik_chains(const pose::Job& job, const rig::Step* steps, Index count) {
  IkChains<Bones> chains(job, steps, count);
  const IkGoal goal = chains.goal();
  const Mask mixed = mask_of(first_lanes(count)) & (goal.mix != 0);
  if (!any(mixed)) return;
  chains.gather();
  if constexpr (Bones == 1) solve_one_bone(chains, 0, goal, mixed);
  if constexpr (Bones == 2) solve_two_bones(chains, 0, 1, goal, mixed);
  chains.scatter(lanes_of(mixed));
}

/// See `pose::Kernels::solve_ik_group`.
inline void solve_ik_group(const pose::Job& job, const rig::Step* steps, Index count) {
  steps->kind == rig::StepKind::one_bone_ik ? solve_ik_chains<1>(job, steps, count)
                                            : solve_ik_chains<2>(job, steps, count);
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();
#else
namespace MARROW_NAMESPACE {
inline constexpr std::nullptr_t solve_ik_group = nullptr;
}
#endif

#endif
