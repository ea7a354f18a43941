// Takes blocks through the stages of a frame. A worker is one thread's scratch memory, and keeps no state.
#pragma once

#include "animate/mixer.hpp"
#include "marrow/world.hpp"
#include "world/herd.hpp"
#include "world/meter.hpp"

namespace marrow::world {

Event event_of(const animate::Notice& notice, const rig::RigData& rig, const Actor& actor);

/// One thread's work on one block.
struct Chore {
  Herd* herd = nullptr;
  Block* block = nullptr;
  Lanes lanes = 0;   ///< Those whose players must advance, or else those to pose.
  Index worker = 0;  ///< Who did it, and where its events lie among that one's.
  Index first_event = 0;
  Index events = 0;
};

class alignas(64) Worker final : private pose::Lookups {
 public:
  Worker(Simd simd, bool y_down, Meter& memory);

  /// Makes room for a rig's blocks.
  void fit(const rig::RigData& rig);

  /// Moves on the players of the lanes that no cruise has moved on, and appends to `raised`. Gives the lanes that
  /// should be posed now.
  Lanes advance(Block& block, Lanes waking, double seconds, Posing posing, std::pmr::vector<Event>& raised);
  /// With `simulate`, time has passed since their last pose.
  void pose(const Herd& herd, Block& block, Lanes lanes, bool simulate);

  std::pmr::vector<Event> events;  ///< Those that wait to be put in order, when there are several workers.
  draw::Skinner skinner;
  draw::Orderer orderer;
  simd::Rows staging;  ///< See `draw::WriteJob`, for the next too.
  simd::Rows triangles;
  draw::Losses losses;
  Stopwatch stopwatch;

 private:
  void advance_player(Block& block, Index lane, double seconds, std::pmr::vector<Event>& raised);
  Lanes animate(Lanes lanes, pose::Job& job);
  void animate_actor(Index lane, pose::Job& job);
  void finish_actor(Index lane, std::uint64_t astray, bool simulate);
  void mix(Lanes lanes, bool simulate);
  void meddle(Index lane, pose::Job& job);
  void wear_skins(Index lane);

  pose::ShownPath path(Index lane, Index slot) override;
  const float* deformed_points(Index lane, Index attachment) override;
  void slide(const rig::Slider& slider, rig::Lanes lanes, const rig::LaneFloats& times,
             const rig::LaneFloats& mixes) override;

  const pose::Kernels* posing_;
  bool y_down_;
  animate::Mixer mixer_;
  animate::Notices notices_;
  rig::Outfitter outfitter_;
  simd::Rows values_;
  simd::Rows path_rows_;
  std::pmr::vector<std::uint8_t> opened_;
  std::pmr::vector<animate::Cues> cues_;  ///< One for each lane.

  // The block in hand.
  Block* block_ = nullptr;
  rig::LocalPose local_;
  std::array<rig::LaneFloats, 4> turns_{};
  animate::Solos solos_{};  ///< With a null clip where a lane is mixed.
};

}  // namespace marrow::world
