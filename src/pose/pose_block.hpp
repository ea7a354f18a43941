// The world poses of the characters of one block, and the state that posing carries from frame to frame.
#pragma once

#include <array>
#include <cstdint>
#include <glm/mat2x2.hpp>
#include <span>

#include "base/aligned_array.hpp"
#include "base/assert.hpp"
#include "marrow/geometry.hpp"
#include "pose/layout.hpp"
#include "simd/prefetch.hpp"

namespace marrow::pose {

/// Where a character is in the world. Its bones are posed at `origin` with `scale`, and the finished pose is then
/// turned about the origin, so physics does not feel the rotation.
struct RootTransform {
  [[nodiscard]] bool is_rotated() const { return rotation != glm::mat2{1}; }
  [[nodiscard]] glm::mat2 axes() const { return {rotation[0] * scale.x, rotation[1] * scale.y}; }
  friend bool operator==(const RootTransform&, const RootTransform&) = default;

  glm::vec2 origin{0};
  glm::vec2 scale{1};     ///< With y negated in a y-down world.
  glm::mat2 rotation{1};  ///< For an attached character, it also has its parent bone's scale and shear.
};

/// Four arrays of rows, one for each type of number, laid out as `Layout` says. A kernel reads a row as one vector.
/// The pose kernel writes the transforms and the state of physics. The world sets the rest, through the calls here.
class PoseBlock {
 public:
  explicit PoseBlock(std::pmr::memory_resource* memory)
      : transforms_(memory), state_(memory), clocks_(memory), active_(memory) {}

  void reset(const rig::RigData& rig, Index width);
  /// Changes the width, and keeps the first `count` lanes. It never frees memory.
  void set_width(Index width, Index count);
  /// Gives a lane the state of a new character.
  void reset_lane(Index lane);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] Index width() const { return width_; }

  // Whole rows, for kernels.
  [[nodiscard]] float* transforms() { return transforms_.data(); }
  [[nodiscard]] const float* transforms() const { return transforms_.data(); }
  [[nodiscard]] float* state() { return state_.data(); }
  [[nodiscard]] double* clocks() { return clocks_.data(); }
  [[nodiscard]] const std::uint32_t* active_bits() const { return active_.data(); }

  [[nodiscard]] Transform bone(Index bone, Index lane) const {
    MARROW_ASSERT(bone < layout_.transforms && lane < width_);
    const float* const x = transforms() + std::size_t{bone} * transform_rows * width_ + pair_offset(lane, width_);
    const float* const y = x + 2 * width_;
    const float* const origin = y + 2 * width_;
    return {x[0], x[1], y[0], y[1], origin[0], origin[1]};
  }

  /// Whether the skins that the lane was last posed with make a bone or step active. See `step_bit`.
  [[nodiscard]] bool is_active(Index bit, Index lane) const {
    return layout_.active_rows == 0 ||
           (active_.data()[bit / bits_per_row * width_ + lane] >> bit % bits_per_row & 1U) != 0;
  }
  void set_active_bits(Index lane, std::span<const std::uint32_t> words);

  [[nodiscard]] glm::vec2 origin(Index lane) const { return pair(index_of(RootRow::x), lane); }
  void prefetch_y(Index lane) const { simd::prefetch(state_.data() + index_of(RootRow::y) * width_ + lane); }
  [[nodiscard]] RootTransform root(Index lane) const {
    return {origin(lane),
            pair(index_of(RootRow::scale_x), lane),
            {pair(index_of(RootRow::rotation), lane), pair(index_of(RootRow::rotation) + 2, lane)}};
  }

  void set_root(Index lane, const RootTransform& root) {
    set_pair(index_of(RootRow::x), lane, root.origin);
    set_pair(index_of(RootRow::scale_x), lane, root.scale);
    if (!has_lane(rotated_, lane) && !root.is_rotated()) return;
    set_pair(index_of(RootRow::rotation), lane, root.rotation[0]);
    set_pair(index_of(RootRow::rotation) + 2, lane, root.rotation[1]);
    set_lane(rotated_, lane, root.is_rotated());
  }

  /// Moves a finished pose, as it is, to another origin.
  void move_pose(const rig::RigData& rig, Index lane, glm::vec2 to);

  /// The lanes whose root transforms have a rotation.
  [[nodiscard]] Lanes rotated() const { return rotated_; }

  void set_forces(Index lane, glm::vec2 wind, glm::vec2 gravity) {
    set_pair(index_of(RootRow::wind_x), lane, wind);
    set_pair(index_of(RootRow::gravity_x), lane, gravity);
  }

  [[nodiscard]] Index physics_count() const { return layout_.clock_rows / count_in<ClockRow>; }
  /// Puts the physics constraint of that number at rest, as of now.
  void reset_physics(Index number, Index lane);
  /// Moves the points that physics remembers, so that it does not feel the character move by as much.
  void shift_physics(Index lane, glm::vec2 offset);
  /// `seconds` has a time for each lane.
  void advance_physics_clocks(const std::array<double, max_lanes>& seconds);

  /// Calls `visit(mine, theirs)` for each number of a lane here and a lane of another block of the same rig.
  template <class Visit>
  void visit_lanes(Index lane, PoseBlock& other, Index other_lane, bool with_transforms, Visit visit);

 private:
  void reserve(Index width);

  [[nodiscard]] float& at(Index row, Index lane) {
    MARROW_ASSERT(row < layout_.state_rows && lane < width_);
    return state_.data()[row * width_ + lane];
  }

  [[nodiscard]] glm::vec2 pair(Index row, Index lane) const {
    return {state_.data()[row * width_ + lane], state_.data()[(row + 1) * width_ + lane]};
  }

  void set_pair(Index row, Index lane, glm::vec2 value) {
    at(row, lane) = value.x;
    at(row + 1, lane) = value.y;
  }

  Index width_ = 0;
  Lanes rotated_ = 0;
  AlignedArray<float> transforms_;
  AlignedArray<float> state_;
  Layout layout_;
  AlignedArray<double> clocks_;
  AlignedArray<std::uint32_t> active_;
};

template <class Visit>
void PoseBlock::visit_lanes(Index lane, PoseBlock& other, Index other_lane, bool with_transforms, Visit visit) {
  const auto visit_rows = [&](auto* mine, auto* theirs, std::size_t rows, std::size_t step = 1) {
    for (std::size_t row = 0; row < rows; row += step) visit(mine[row * width_], theirs[row * other.width_]);
  };
  visit_rows(state_.data() + lane, other.state_.data() + other_lane, layout_.state_rows);
  if (layout_.clock_rows > 0) visit_rows(clocks_.data() + lane, other.clocks_.data() + other_lane, layout_.clock_rows);
  if (layout_.active_rows > 0)
    visit_rows(active_.data() + lane, other.active_.data() + other_lane, layout_.active_rows);
  for (std::size_t half = 0; with_transforms && half < 2; ++half) {
    visit_rows(transforms_.data() + pair_offset(lane, width_) + half,
               other.transforms_.data() + pair_offset(other_lane, other.width_) + half,
               std::size_t{layout_.transforms} * transform_rows, 2);
  }
  visit_bits(rotated_, lane, other.rotated_, other_lane, visit);
}

}  // namespace marrow::pose
