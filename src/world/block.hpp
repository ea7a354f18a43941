// A block: characters of one rig side by side, up to as many as a vector has lanes.
#pragma once

#include <array>

#include "animate/track_block.hpp"
#include "base/recycling_vector.hpp"
#include "draw/vertex_colors.hpp"
#include "pose/pose_block.hpp"
#include "rig/worn_skins.hpp"
#include "slots/update_slots.hpp"
#include "world/instance.hpp"

namespace marrow::world {

/// What is out of date about a character. `Block::invalidate` sets these, and whoever brings the thing up to date
/// clears them: `Block::features` the last, and `pose_lanes` the rest.
enum class Dirty : std::uint8_t {
  pose,      ///< Time has passed since it was posed. Its world transforms and slots must not be read.
  root,      ///< Its placement has changed since it was posed.
  skins,     ///< Its skins have changed since its active bits were worked out.
  slots,     ///< Any of its slots may have changed, and not only those that clips key.
  features,  ///< What its `Feature`s follow from has changed since they were worked out.
  count,
};

/// What a character needs beyond playing its clips. These follow from its instance, skins and pose interval, and are
/// kept as lane masks so that an update need not read those.
enum class Feature : std::uint8_t {
  pose_overrides,  ///< Of bones or constraints.
  slot_overrides,
  root_motion,
  parent,
  children,
  teleported,         ///< It has a `Hierarchy::teleport`.
  physics_speed,      ///< Other than 1.
  pose_interval,      ///< Other than 1.
  unmeasured_bones,   ///< They may go where `measure_bounds` never saw them, even when it plays a single clip.
  unmeasured_images,  ///< It may show some that `measure_bounds` never saw.
  count,
};

/// For each flag, the lanes that have it.
template <class Flag>
struct LaneFlags {
  [[nodiscard]] Lanes& operator[](Flag flag) { return lanes[index_of(flag)]; }
  [[nodiscard]] Lanes operator[](Flag flag) const { return lanes[index_of(flag)]; }

  std::array<Lanes, count_in<Flag>> lanes{};
};

/// Where a character is to be posed, and when.
struct UpdateHeader {
  Placement placement;  ///< As the game gave it. `PoseBlock::root` has where it was last posed.
  std::uint16_t pose_interval = 1;
  std::uint16_t updates_to_pose = 0;  ///< How many more leave its pose as it is.
};

/// What every draw reads of a character, besides its world transforms.
struct DrawHeader {
  slots::SlotSummary summary;
  draw::StyleSummary style;  ///< `Block::set_style` keeps it in step.
};

/// Each member is an array by lane, and each stage owns its own, so a frame of a large crowd reads only the few small
/// arrays that it needs. Characters fill the lanes from 0 with no gaps.
///
/// One thread at a time works on a block. To add a member, also add it to `visit_lanes`, which is the one place that
/// moves or copies a character.
class alignas(cache_line_bytes) Block {
 public:
  explicit Block(std::pmr::memory_resource* memory);

  /// Drops every character.
  void reset(const rig::RigData& rig, Index width);
  /// Its characters must fit, and keep their lanes.
  void set_width(Index width);
  /// Adds a character with nothing playing, which has yet to be posed. Returns its lane.
  Index add();
  void drop_last();

  [[nodiscard]] const rig::RigData& rig() const { return *rig_; }
  [[nodiscard]] Index width() const { return pose.width(); }
  [[nodiscard]] Index size() const { return instances_.size(); }
  [[nodiscard]] Lanes occupied() const { return first_lanes(size()); }

  void invalidate(Lanes lanes, Dirty what) { dirty_[what] |= lanes; }
  void validate(Lanes lanes, Dirty what) { dirty_[what] &= ~lanes; }
  [[nodiscard]] Lanes dirty(Dirty what) const { return dirty_[what]; }
  [[nodiscard]] bool is_posed(Index lane) const { return !has_lane(dirty_[Dirty::pose], lane); }

  [[nodiscard]] const Instance& instance(Index lane) const { return instances_[lane]; }
  [[nodiscard]] Instance& edit_instance(Index lane) {
    invalidate(lane_bit(lane), Dirty::features);
    return instances_[lane];
  }

  /// Games change these in every frame, and no `Feature` follows from their values.
  [[nodiscard]] BoneOverride& bone_override(Index lane, std::ptrdiff_t position) {
    return instances_[lane].overrides.bones.begin()[position].values;
  }

  [[nodiscard]] const Style& style(Index lane) const { return styles_[lane]; }
  void set_style(Index lane, const Style& style) {
    styles_[lane] = style;
    draw_headers[lane].style = draw::StyleSummary::of(style);
  }

  /// One for each character.
  [[nodiscard]] const rig::WornSkins* skins() const { return skins_.begin(); }
  [[nodiscard]] rig::WornSkins& edit_skins(Index lane);

  [[nodiscard]] const LaneFlags<Feature>& features() {
    if (dirty_[Dirty::features] != 0) refresh_features();
    return features_;
  }
  /// Works one lane's out afresh, in the order of `Feature`.
  [[nodiscard]] std::array<bool, count_in<Feature>> features_of(Index lane) const;

  /// The largest `scene::reach_of` among the quads and made skins that it may show.
  [[nodiscard]] float added_reach(Index lane) const;

  [[nodiscard]] slots::PosedInstance posed(Index lane) const {
    MARROW_ASSERT(is_posed(lane));
    return {*rig_, pose, lane, slot_states.begin()[lane]};
  }

  void prefetch_for_batching() const {
    simd::prefetch_bytes(this, 2 * cache_line_bytes);
    simd::prefetch(&pose);
  }

  /// Characters with equal sort keys run faster side by side. See `regroup`.
  [[nodiscard]] Index sort_key(Index lane) const { return sort_keys_[lane]; }
  void set_sort_key(Index lane, Index key) {
    if (std::exchange(sort_keys_[lane], key) != key) sort_keys_changed = true;
  }

  /// Exchanges two characters of one rig.
  static void swap(Block& one, Index lane, Block& other, Index other_lane);
  /// Overwrites a character with a copy of another of the same rig, handle and hierarchy included.
  static void copy(Block& from, Index lane, Block& to, Index to_lane);

 private:
  // Batching reads these five, so they share the first cache lines.
  const rig::RigData* rig_ = nullptr;
  std::pmr::vector<Style> styles_;
  RecyclingVector<Instance> instances_;

 public:
  std::pmr::vector<DrawHeader> draw_headers;
  RecyclingVector<slots::SlotStates> slot_states;

  Index number = 0;                ///< Its position in `WorldData::blocks`.
  bool sort_keys_changed = false;  ///< Since `regroup` last looked.
  bool one_sort_key = false;       ///< All its characters had the same then.
  Lanes posed_unmeasured = 0;      ///< Those that were unmeasured in either way when they were last posed.

 private:
  LaneFlags<Dirty> dirty_;
  LaneFlags<Feature> features_;

 public:
  std::pmr::vector<UpdateHeader> update_headers;
  std::pmr::vector<slots::SlotValidity> slot_validities;
  pose::PoseBlock pose;
  animate::TrackBlock tracks;

 private:
  template <class Visit>
  static void visit_lanes(Block& one, Index lane, Block& other, Index other_lane, Visit visit);
  void reserve_lanes();
  void refresh_features();

  RecyclingVector<rig::WornSkins> skins_;
  std::array<Index, max_lanes> sort_keys_{};
};

}  // namespace marrow::world
