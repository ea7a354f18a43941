// The second step of drawing, for GPU skinning: draw items become a frame's texels.
#pragma once

#include <cstddef>

#include "draw/cpu/writer.hpp"
#include "draw/gpu/plan.hpp"

namespace marrow::draw::gpu {

/// Divides a plan into tasks, which any threads can run in any order. It never reads the caller's memory.
class FrameWriter {
 public:
  FrameWriter(const Items& items, const Plan& plan, const DrawOptions& options, const WriteTarget& target)
      : items_(items), plan_(plan), options_(options), target_(target) {}

  [[nodiscard]] std::size_t task_count() const;
  void run(std::size_t task, WriteScratch& scratch) const;

 private:
  template <class T>
  void put_at_pair(std::size_t pair, const T& value) const;
  [[nodiscard]] Record record_of(Index triangles, VertexColors colors, MeshKind kind, Losses& losses) const;

  void write_palettes(std::size_t block) const;
  void write_chunks(Index first, Index count, Place place, Index palette) const;
  void write_slots(Index index, WriteScratch& scratch) const;
  void write_slot_records(Index index, WriteScratch& scratch) const;
  /// Writes z and the skinned positions. Returns the pair after them.
  Index write_deformed(Index index, Index slot, float z, Index pair, float* scratch) const;
  void write_transients(const TransientPlan& run, Losses& losses) const;

  const Items& items_;
  const Plan& plan_;
  const DrawOptions& options_;
  const WriteTarget& target_;
};

}  // namespace marrow::draw::gpu
