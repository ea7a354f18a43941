#include "pose/pose_block.hpp"

namespace marrow::pose {

void PoseBlock::reset(const rig::RigData& rig, Index width) {
  layout_ = Layout(rig);
  width_ = width;
  transforms_.grow(std::size_t{layout_.transforms} * transform_rows * width);
  state_.grow(std::size_t{layout_.state_rows} * width);
  if (layout_.clock_rows > 0) clocks_.grow(std::size_t{layout_.clock_rows} * width);
  if (layout_.active_rows > 0) active_.grow(std::size_t{layout_.active_rows} * width);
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
