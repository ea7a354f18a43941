#include "draw/cpu/writer.hpp"

#include <bit>
#include <cstring>

namespace marrow::draw {
namespace {

constexpr std::size_t transients_per_task = 256;
/// The more characters a task has, the more of them show the same meshes. But their transforms must stay in the cache.
constexpr std::size_t characters_per_task = 64;
constexpr std::size_t bones_per_task = 6000;

bool has_room(const SlotTask& task, const ItemBlock& block, std::size_t most_blocks) {
  if (task.rig != block.rig || task.transforms.size() >= most_blocks) return false;
  MARROW_ASSERT(task.width == block.width);
  const std::size_t characters = (task.transforms.size() + 1) * block.width;
  return characters <= characters_per_task && characters * block.rig->bones.size() <= bones_per_task;
}

/// Returns the address of the next vertex.
std::byte* fill_z(std::byte* out, Index vertices, const VertexLayout& layout, float z) {
  for (Index vertex = 0; vertex < vertices; ++vertex, out += layout.stride) std::memcpy(out + layout.z, &z, sizeof z);
  return out;
}

}  // namespace

void Writer::plan(const Items& items, const DrawOptions& options, std::size_t threads) {
  if (options.layout != encoded_) encoding_ = Encoding(encoded_ = options.layout);
  options_ = &options;
  items_ = &items;

  // A counting sort of the items by block. One rig's blocks go in a row, so that its meshes stay in the cache.
  slot_tasks_.clear();
  slot_tasks_.reserve(items.block_positions.size());
  transforms_.clear();
  transforms_.reserve(items.block_positions.size());  // Tasks point into it, so it must not move.
  cursors_.clear();
  cursors_.reserve(items.block_positions.size());
  cursors_.extend(items.blocks.size());
  const std::size_t most_blocks = threads > 1 ? items.blocks.size() / (4 * threads) : SIZE_MAX;
  Index first = 0;
  for (const Index position : items.block_positions) {
    if (position == none) continue;
    const ItemBlock& block = items.blocks[position];
    if (slot_tasks_.empty() || !has_room(slot_tasks_.back(), block, most_blocks))
      slot_tasks_.push_back({block.rig, {transforms_.end(), std::size_t{0}}, block.width, first});
    SlotTask& task = slot_tasks_.back();
    transforms_.push_back(block.transforms);
    task.transforms = {task.transforms.data(), task.transforms.size() + 1};
    task.count += block.item_count;
    cursors_[position] = std::exchange(first, first + block.item_count);
  }
  MARROW_ASSERT(first == items.slots.size());
  by_block_.clear();
  Index* const sorted = by_block_.extend(first);
  for (Index item = 0; item < first; ++item) sorted[cursors_[items.block_of[item]]++] = item;
}

std::size_t Writer::task_count() const {
  return slot_tasks_.size() + (items_->transients.size() + transients_per_task - 1) / transients_per_task;
}

void Writer::ready(WriteScratch& scratch) const {
  scratch.triangles.grow(std::bit_ceil(items_->most_indices) + 4 * max_lanes);
  if (!encoding_.direct)
    scratch.staging.grow(WriteJob::max_group * std::bit_ceil(items_->most_vertices) * encoding_.count * sizeof(float));
}

void Writer::run(std::size_t task, const WriteTarget& target, WriteScratch& scratch) const {
  const bool aligned = (reinterpret_cast<std::uintptr_t>(target.indices) & (size_of(options_->index_type) - 1)) == 0;
  const WriteJob job{
      .options = *options_,
      .encoding = encoding_,
      .items = *items_,
      .by_block = by_block_,
      .vertices = target.vertices,
      .indices = target.indices,
      .prefetches = simd::controls_caches && target.bytes > near_bytes,
      .streams = simd::controls_caches && target.shortcuts && target.bytes > target.streaming.cached_bytes && aligned,
      .interleaves = target.streaming.interleaves,
      .groups = target.shortcuts,
      .staging = scratch.staging.data(),
      .points = scratch.points.data(),
      .triangles = scratch.triangles.data(),
      .triangles_signature = scratch.triangles_signature,
      .losses = scratch.losses};
  const bool has_z = options_->layout.format.z;
  if (task < slot_tasks_.size()) {
    kernels(target.simd)
        .write_slots(job, slot_tasks_[task], task + 1 < slot_tasks_.size() ? &slot_tasks_[task + 1] : nullptr);
    if (has_z) write_z(job, slot_tasks_[task]);
    return;
  }
  const auto rest = std::span{items_->transients}.subspan((task - slot_tasks_.size()) * transients_per_task);
  const std::span<const MeshItem> meshes = rest.first(std::min(transients_per_task, rest.size()));
  kernels(target.simd).write_transients(job, meshes);
  if (!has_z) return;
  for (const MeshItem& item : meshes)
    fill_z(job.vertices_at(item.range), item.range.vertices, options_->layout, item.z);
}

void Writer::write_z(const WriteJob& job, const SlotTask& task) const {
  for (const Index index : job.by_block.subspan(task.first, task.count)) {
    const SlotItem& item = items_->slots[index];
    std::byte* out = job.vertices_at(item.range);
    for (Index at = item.first; at < Index{item.first} + item.count; ++at) {
      const Index vertices = item.states->slots[item.states->drawn[at]].drawable->mesh.vertices;
      out = fill_z(out, vertices, options_->layout, z_of(items_->depths[index], options_->z_step, at));
    }
  }
}

}  // namespace marrow::draw
