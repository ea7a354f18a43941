// The memory that one thread works in.
#pragma once

#include "animate/animator.hpp"
#include "draw/cpu/writer.hpp"
#include "pose/pose.hpp"
#include "slots/draw_order.hpp"
#include "world/stopwatch.hpp"

namespace marrow::world {

/// Each stage's scratch memory. No result in it carries over from one block to the next, so results do not depend on
/// which thread took which block. It is aligned so that no two threads write to one cache line.
struct alignas(cache_line_bytes) ThreadScratch {
  ThreadScratch(Simd simd, CountingResource& memory)
      : track_events(&memory),
        events(&memory),
        animator(simd, &memory),
        pose(&memory),
        draw_order(&memory),
        write(&memory),
        stopwatch(memory) {}

  /// Makes room for a rig's blocks of that width or less, so that frames allocate nothing.
  void reserve(const rig::RigData& rig, Index width, Simd simd) {
    track_events.reserve(64);
    animator.reserve(rig, width);
    pose.reserve(rig, width, simd);
    draw_order.reserve(rig);
    write.reserve(rig.scratch_sizes);
  }

  animate::TrackEvents track_events;  ///< Of the character in hand.
  std::pmr::vector<Event> events;     ///< With several threads: those that wait to be put in the order of the blocks.
  animate::Animator animator;
  pose::Scratch pose;
  slots::DrawOrderSolver draw_order;
  draw::WriteScratch write;
  Stopwatch stopwatch;
};

}  // namespace marrow::world
