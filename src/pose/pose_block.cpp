#include "pose/pose_block.hpp"

namespace marrow::pose {
namespace {

struct Widths {
  Index from;
  Index to;
};

/// Lays an array out for another width, in place. It consists of `parts`, each of `Size` rows, in which a lane has
/// `Size` numbers side by side at `offset_of(lane, width)`. Lanes from `count` on become 0.
template <std::size_t Size, class T, class Offset>
void lay_out(T* numbers, std::size_t parts, Widths widths, Index count, Offset offset_of) {
  for (std::size_t done = 0; done < parts; ++done) {
    const std::size_t part = widths.to > widths.from ? parts - 1 - done : done;  // So that none is overwritten unread.
    std::array<T, Size * max_lanes> moved{};
    for (Index lane = 0; lane < count; ++lane)
      std::copy_n(numbers + part * Size * widths.from + offset_of(lane, widths.from), Size,
                  &moved[offset_of(lane, widths.to)]);
    std::copy_n(moved.begin(), Size * widths.to, numbers + part * Size * widths.to);
  }
}

}  // namespace

void PoseBlock::reserve(Index width) {
  transforms_.grow(std::size_t{layout_.transforms} * transform_rows * width);
  state_.grow(std::size_t{layout_.state_rows} * width);
  if (layout_.clock_rows > 0) clocks_.grow(std::size_t{layout_.clock_rows} * width);
  if (layout_.active_rows > 0) active_.grow(std::size_t{layout_.active_rows} * width);
}

void PoseBlock::reset(const rig::RigData& rig, Index width) {
  layout_ = Layout(rig);
  width_ = width;
  rotated_ = 0;
  reserve(width);
}

void PoseBlock::set_width(Index width, Index count) {
  MARROW_ASSERT(count <= std::min(width, width_));
  reserve(width);
  const Widths widths{std::exchange(width_, width), width};
  const auto in_row = [](Index lane, Index /*width*/) { return lane; };
  lay_out<2>(transforms_.data(), std::size_t{layout_.transforms} * transform_rows / 2, widths, count, pair_offset);
  lay_out<1>(state_.data(), layout_.state_rows, widths, count, in_row);
  lay_out<1>(clocks_.data(), layout_.clock_rows, widths, count, in_row);
  lay_out<1>(active_.data(), layout_.active_rows, widths, count, in_row);
  rotated_ &= first_lanes(count);
}

void PoseBlock::reset_lane(Index lane) {
  visit_lanes(lane, *this, lane, true, [](auto& value, const auto& /*same*/) { value = {}; });
  set_pair(index_of(RootRow::rotation), lane, {1, 0});
  set_pair(index_of(RootRow::rotation) + 2, lane, {0, 1});
  set_forces(lane, {1, 0}, {0, -1});
  for (Index bone = 0; bone < layout_.classic_bones; ++bone) {
    set_pair(Layout::classic(bone) + ClassicRow::scale_x, lane, {1, 1});
    set_pair(Layout::classic(bone) + ClassicRow::flip_x, lane, {1, 1});
  }
}

void PoseBlock::set_active_bits(Index lane, std::span<const std::uint32_t> words) {
  MARROW_ASSERT(words.size() == layout_.active_rows);
  for (std::size_t row = 0; row < words.size(); ++row) active_.data()[row * width_ + lane] = words[row];
}

void PoseBlock::reset_physics(Index number, Index lane) {
  const auto clock = [&](Index row) -> double& { return clocks_.data()[row * width_ + lane]; };
  at(layout_.physics(number) + PhysicsRow::started, lane) = 0;
  clock(Layout::clocks(number) + ClockRow::last) = clock(0);
  clock(Layout::clocks(number) + ClockRow::remainder) = 0;
}

void PoseBlock::shift_physics(Index lane, glm::vec2 offset) {
  for (Index number = 0; number < physics_count(); ++number) {
    for (const PhysicsRow point : {PhysicsRow::rest_x, PhysicsRow::moved_x}) {
      const Index row = layout_.physics(number) + point;
      set_pair(row, lane, pair(row, lane) + offset);
    }
  }
}

void PoseBlock::advance_physics_clocks(const std::array<double, max_lanes>& seconds) {
  for (Index lane = 0; lane < width_; ++lane) clocks_.data()[lane] += seconds[lane];
}

void PoseBlock::move_pose(const rig::RigData& rig, Index lane, glm::vec2 to) {
  const glm::vec2 offset = to - origin(lane);
  set_pair(index_of(RootRow::x), lane, to);
  float* point = transforms() + (transform_rows - 2) * width_ + pair_offset(lane, width_);
  for (Index bone = 0; bone < layout_.transforms; ++bone) {
    if (bone > 0) point += transform_rows * width_;
    if (bone < rig.bones.size() && !is_active(bone, lane)) continue;
    point[0] += offset.x;
    point[1] += offset.y;
  }
}

}  // namespace marrow::pose
