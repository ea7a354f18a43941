#include "draw/cpu/writer.hpp"

#include <bit>

namespace marrow::draw {
namespace {

constexpr std::size_t transients_per_task = 256;

}  // namespace

void Writer::plan(const Items& items, const DrawOptions& options) {
  if (options.layout != options_.layout) encoding_ = Encoding(options.layout);
  options_ = options;
  options_.view = nullptr;
  items_ = &items;

  // A counting sort of the items by block.
  blocks_.clear();
  blocks_.reserve(items.blocks.capacity());
  cursors_.clear();
  Index first = 0;
  for (const ItemBlock& block : items.blocks) {
    if (block.item_count > 0) blocks_.push_back({block.rig, block.transforms, first, block.item_count});
    cursors_.push_back(std::exchange(first, first + block.item_count));
  }
  MARROW_ASSERT(first == items.slots.size());
  by_block_.clear();
  Index* const sorted = by_block_.extend(first);
  for (Index item = 0; item < first; ++item) sorted[cursors_[items.block_of[item]]++] = item;
}

std::size_t Writer::task_count() const {
  return blocks_.size() + (items_->transients.size() + transients_per_task - 1) / transients_per_task;
}

void Writer::ready(WriteScratch& scratch) const {
  scratch.losses = {};
  scratch.triangles.grow(std::bit_ceil(items_->most_indices) + 4 * max_lanes);
  if (!encoding_.direct)
    scratch.staging.grow(WriteJob::max_group * std::bit_ceil(items_->most_vertices) * encoding_.count * sizeof(float));
}

void Writer::run(std::size_t task, const WriteTarget& target, WriteScratch& scratch) const {
  const bool aligned = reinterpret_cast<std::uintptr_t>(target.indices) % size_of(options_.index_type) == 0;
  const WriteJob job{.options = options_,
                     .encoding = encoding_,
                     .items = *items_,
                     .by_block = by_block_,
                     .vertices = target.vertices,
                     .indices = target.indices,
                     .streams = target.shortcuts && target.bytes > cached_bytes && aligned,
                     .groups = target.shortcuts,
                     .staging = scratch.staging.data(),
                     .points = scratch.points.data(),
                     .triangles = scratch.triangles.data(),
                     .losses = scratch.losses};
  if (task < blocks_.size())
    return kernels(target.simd)
        .write_slots(job, blocks_[task], task + 1 < blocks_.size() ? &blocks_[task + 1] : nullptr);
  const auto rest = std::span{items_->transients}.subspan((task - blocks_.size()) * transients_per_task);
  kernels(target.simd).write_transients(job, rest.first(std::min(transients_per_task, rest.size())));
}

}  // namespace marrow::draw
