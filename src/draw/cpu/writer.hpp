// The second step of drawing, on the processor: draw items become vertices and indices.
#pragma once

#include <memory_resource>
#include <vector>

#include "draw/cpu/kernels.hpp"
#include "simd/processor.hpp"

namespace marrow::draw {

/// One thread's scratch memory for writing.
struct WriteScratch {
  explicit WriteScratch(std::pmr::memory_resource* memory) : staging(memory), points(memory), triangles(memory) {}

  /// Call it for each rig or made skin, before that is drawn.
  void reserve(const rig::ScratchSizes& sizes) {
    points.grow(sizes.deformed_floats);
    triangles_signature.reset();  // A signature comes from addresses, and a new mesh may reuse a freed one's.
  }

  AlignedArray<std::byte> staging;
  AlignedArray<float> points;
  AlignedArray<std::uint16_t> triangles;
  /// See `WriteJob::triangles_signature`. It lasts from one write to the next.
  std::optional<std::uint64_t> triangles_signature;
  Losses losses;  ///< Of the write in hand.
};

struct WriteTarget {
  std::byte* vertices;
  std::byte* indices;
  std::size_t bytes;  ///< In both.
  Simd simd;
  simd::Streaming streaming;
  bool shortcuts = true;  ///< False writes each item alone, with ordinary stores.
};

/// Divides a list's items into tasks, which any threads can then run in any order.
class Writer {
 public:
  /// A frame of more bytes leaves a core's own caches, so its vertices are prefetched.
  static constexpr std::size_t near_bytes = std::size_t{1} << 20U;

  explicit Writer(std::pmr::memory_resource* memory)
      : slot_tasks_(memory), by_block_(memory), transforms_(memory), cursors_(memory) {}

  /// The items and options must stay as they are for as long as this is used.
  void plan(const Items& items, const DrawOptions& options, std::size_t threads);

  [[nodiscard]] std::size_t task_count() const;

  /// Call it for each thread's scratch before the tasks.
  void ready(WriteScratch& scratch) const;
  void run(std::size_t task, const WriteTarget& target, WriteScratch& scratch) const;

 private:
  void write_z(const WriteJob& job, const SlotTask& task) const;

  const Items* items_ = nullptr;
  const DrawOptions* options_ = nullptr;
  VertexLayout encoded_;
  Encoding encoding_;
  PlainVector<SlotTask> slot_tasks_;
  PlainVector<Index> by_block_;
  PlainVector<const float*> transforms_;  ///< For all of `slot_tasks_`.
  PlainVector<Index> cursors_;
};

}  // namespace marrow::draw
