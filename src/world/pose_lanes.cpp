#include "world/pose_lanes.hpp"

#include "simd/prefetch.hpp"
#include "world/placement.hpp"

namespace marrow::world {
namespace {

using rig::operator+;

/// One call of `pose_lanes`.
class BlockPoser {
 public:
  BlockPoser(const WorldData& data, ThreadScratch& scratch, BlockRef target, Lanes lanes, bool simulate)
      : data_(data),
        scratch_(scratch),
        animator_(scratch.animator),
        pool_(*target.pool),
        block_(*target.block),
        rig_(block_.rig()),
        features_(block_.features()),
        lanes_(lanes),
        simulate_(simulate) {
    MARROW_ASSERT((lanes & ~block_.occupied()) == 0);
  }

  void run() {
    apply_commands();
    const Lanes stale_slots = animate();
    const bool has_world_overrides = apply_overrides();
    scratch_.stopwatch.record(Stage::animate);

    pose::run({.simd = data_.options.simd,
               .rig = rig_,
               .axes = pool_.setup_axes.data(),
               .animator = animator_,
               .skins = block_.skins(),
               .block = block_.pose,
               .scratch = scratch_.pose,
               .lanes = lanes_,
               .vacant = first_lanes(block_.width()) & ~block_.occupied(),
               .y_down = data_.options.y_down,
               .has_world_overrides = has_world_overrides,
               .simulate = simulate_,
               .shortcuts = data_.shortcuts});
    if (simulate_) for_each_lane(with(Feature::root_motion), [this](Index lane) { root_motion_to_world(lane); });
    scratch_.stopwatch.record(Stage::pose);

    if (stale_slots != 0) update_slots(stale_slots);
    block_.posed_unmeasured =
        (block_.posed_unmeasured & ~lanes_) | with(Feature::unmeasured_bones) | with(Feature::unmeasured_images);
    for (const Dirty what : {Dirty::pose, Dirty::root, Dirty::skins, Dirty::slots}) block_.validate(lanes_, what);
    scratch_.stopwatch.posed += static_cast<std::size_t>(std::popcount(lanes_));
    scratch_.stopwatch.bones += static_cast<std::size_t>(std::popcount(lanes_)) * rig_.bones.size();
    scratch_.stopwatch.record(Stage::slots);
  }

 private:
  [[nodiscard]] Lanes with(Feature feature) const { return lanes_ & features_[feature]; }
  [[nodiscard]] Lanes with(Dirty what) const { return data_.shortcuts ? lanes_ & block_.dirty(what) : lanes_; }

  /// Brings the rows up to date with placements and skins.
  void apply_commands() {
    for_each_lane(with(Dirty::root) & ~features_[Feature::parent], [this](Index lane) {
      block_.pose.set_root(lane, root_of(block_.update_headers[lane].placement, data_.options.y_down));
    });
    // A parent's is used up when its children are placed.
    for_each_lane(with(Feature::teleported) & ~features_[Feature::children], [this](Index lane) {
      block_.edit_instance(lane).hierarchy.teleport = {0, 0};
    });
    for_each_lane(rig_.has_skin_dependents ? with(Dirty::skins) : 0, [this](Index lane) {
      block_.pose.set_active_bits(lane, scratch_.pose.active_set.find(rig_, block_.skins()[lane]));
    });
  }

  /// Fills the local pose from the tracks. Returns the lanes whose slots may have changed.
  Lanes animate() {
    animator_.begin(rig_, block_.width(), lanes_);
    animator_.prefetch_meanwhile(block_.pose.transforms(), std::size_t{block_.pose.layout().transforms} *
                                                               pose::transform_rows * block_.width() * sizeof(float));
    // Only the mixer works out root motion.
    const Lanes unmixed =
        animator_.find_unmixed(block_.tracks, data_.shortcuts ? lanes_ & ~features_[Feature::root_motion] : 0);
    if (!data_.shortcuts) animator_.write_all_channels();

    Lanes stale_slots = with(Dirty::slots) | (lanes_ & ~unmixed);
    for_each_lane(unmixed, [&](Index lane) {
      stale_slots |= Lanes{!block_.slot_validities[lane].is_unchanged(animator_.unmixed_clips(lane))} << lane;
    });
    // In a crowd, the slots stage would wait for memory. These two steps fetch it while the stages before it work.
    const bool in_crowd = !simd::is_narrow(block_.width(), data_.options.simd);
    const Lanes prefetched = in_crowd ? stale_slots : 0;
    const Lanes reading_skins = in_crowd && rig_.scratch_sizes.path_rows > 0 ? lanes_ : prefetched;
    for_each_lane(reading_skins, [this](Index lane) { simd::prefetch(&block_.skins()[lane].pinned); });
    for_each_lane(prefetched, [this](Index lane) {
      simd::prefetch_all(std::span<const slots::SlotStates>{&block_.slot_states[lane], 1});
    });
    animator_.sample_unmixed(stale_slots);
    if (unmixed != lanes_) mix(lanes_ & ~unmixed);
    for_each_lane(reading_skins, [this](Index lane) { simd::prefetch(block_.skins()[lane].skins.data()); });
    for_each_lane(prefetched, [this](Index lane) {
      const slots::SlotStates& states = block_.slot_states[lane];
      simd::prefetch_all(std::span{states.slots});
      simd::prefetch(states.deforms.data());
      simd::prefetch_all(std::span{states.drawn});
      simd::prefetch_all(std::span{states.later_runs});
      simd::prefetch(&block_.draw_headers[lane]);
    });
    return stale_slots;
  }

  void mix(Lanes lanes) {
    animate::MixInput input;
    input.lanes = lanes;
    input.simulate = simulate_;
    for_each_lane(lanes, [&](Index lane) {
      input.tracks[lane] = &block_.tracks.edit(lane);
      input.root_motions[lane] = nullptr;
    });
    for_each_lane(simulate_ ? with(Feature::root_motion) : 0, [&](Index lane) {
      input.root_motions[lane] = &block_.edit_instance(lane).root_motion;
      input.root_motions[lane]->delta = {0, 0};
    });
    animator_.mix(input);
  }

  /// Returns whether any of them is given in world space.
  bool apply_overrides() {
    const animate::LocalPose& local = animator_.pose();
    for_each_lane(with(Feature::root_motion), [&](Index lane) {
      const Instance& instance = block_.instance(lane);
      const auto hold = [&](rig::BoneChannel field) {
        const Index channel = rig::bone_channels(instance.root_motion.bone) + field;
        local.at(channel, lane) = local.setup[channel];
      };
      if (instance.root_motion_axes.x) hold(rig::BoneChannel::x);
      if (instance.root_motion_axes.y) hold(rig::BoneChannel::y);
    });
    bool in_world = false;
    for_each_lane(with(Feature::pose_overrides) | with(Feature::slot_overrides), [&](Index lane) {
      in_world |= block_.instance(lane).overrides.apply(rig_, local, block_.pose, lane);
    });
    return in_world;
  }

  void root_motion_to_world(Index lane) {
    Instance& instance = block_.edit_instance(lane);
    animate::RootMotion& motion = instance.root_motion;
    const Index parent = rig_.bones[motion.bone].parent;
    const glm::mat2 axes = parent != none ? glm::mat2(block_.pose.bone(parent, lane)) : block_.pose.root(lane).axes();
    motion.delta = axes * (motion.delta * glm::vec2{instance.root_motion_axes.x, instance.root_motion_axes.y});
  }

  void update_slots(Lanes lanes) {
    const slots::BlockInput input(rig_, animator_, block_.pose);
    const Lanes every_slot = with(Dirty::slots);
    for_each_lane(lanes, [&](Index lane) {
      slots::update_slots(input, lane, block_.skins()[lane], has_lane(every_slot, lane),
                          {block_.slot_states[lane], block_.draw_headers[lane].summary, block_.slot_validities[lane]},
                          scratch_.draw_order);
    });
  }

  const WorldData& data_;
  ThreadScratch& scratch_;
  animate::Animator& animator_;
  const InstancePool& pool_;
  Block& block_;
  const rig::RigData& rig_;
  const LaneFlags<Feature>& features_;
  Lanes lanes_;
  bool simulate_;
};

}  // namespace

void pose_lanes(const WorldData& data, ThreadScratch& scratch, BlockRef target, Lanes lanes, bool simulate) {
  BlockPoser(data, scratch, target, lanes, simulate).run();
}

void pose_lanes(WorldData& data, const LaneSet& set, bool simulate) {
  const std::span<const BlockRef> blocks = data.blocks();
  data.threads.run(set.blocks().size(), [&](ThreadScratch& scratch, std::size_t index) {
    const Index number = set.blocks()[index];
    pose_lanes(data, scratch, blocks[number], set.lanes(number), simulate);
  });
}

void pose_now(const InstanceRef& ref) {
  const DefaultFloatEnvironment environment;
  ThreadScratch& scratch = ref.world->threads.main();
  scratch.stopwatch.start();
  pose_lanes(*ref.world, scratch, {ref.pool, ref.block}, lane_bit(ref.lane), false);
}

InstanceRef preview_of(const InstanceRef& ref) {
  Block& preview = ref.world->preview;
  preview.reset(ref.rig(), 1);
  const InstanceRef copy{ref.world, ref.pool, &preview, preview.add()};
  Block::copy(*ref.block, ref.lane, preview, copy.lane);
  pose_now(copy);
  return copy;
}

}  // namespace marrow::world
