#include "draw/gpu/plan.hpp"

#include <algorithm>
#include <bit>

namespace marrow::draw::gpu {
namespace {

/// So that long runs can be shared among threads.
constexpr Index max_transients_in_run = 256;

template <class List>
Index first_index_at(const List& items, Index position) {
  return position < items.size() ? items[position].range.first_index : none;
}

[[maybe_unused]] bool show_same_drawables(const SlotItem& a, const SlotItem& b) {
  const auto drawable_in = [](const SlotItem& item) {
    return [&item](Index slot) { return item.states->slots[slot].drawable; };
  };
  return std::ranges::equal(slots_of(a), slots_of(b), {}, drawable_in(a), drawable_in(b));
}

}  // namespace

bool Plan::make(const Items& items, std::span<Batch> batches, bool has_z, bool shortcuts) {
  shares_runs_ = shortcuts;
  shares_records_ = shortcuts && !has_z;
  geometry.begin_frame();
  place_items(items, batches);
  if (!geometry.fits()) {
    geometry.clear();  // What this frame does not draw may be all that is too much.
    place_items(items, batches);
  }
  const bool fits = geometry.fits() && pairs() <= 2 * max_texels;
  if (!geometry.fits()) geometry.clear();
  for (Batch& batch : batches) batch.first_index = batch.index_count = 0;
  return fits;
}

void Plan::place_items(const Items& items, std::span<Batch> batches) {
  slots.clear();
  slots.extend(items.slots.size());
  transients.clear();
  runs.clear();
  run_meshes.clear();
  run_chunks.clear();
  palettes.assign(items.blocks.size() * max_lanes, {});
  rigs.assign(items.blocks.size(), nullptr);
  run_table_.assign(std::bit_ceil(2 * items.slots.size()), none);
  chunks_ = records_ = palette_pairs_ = vertex_pairs_ = 0;

  // Both lists of items are in draw order, and their indices' ranges tell how they interleave.
  Index slot_item = 0;
  Index transient = 0;
  for (Batch& batch : batches) {
    batch.first_vertex = vertices();
    for (const Index end = batch.first_index + batch.index_count;;) {
      const Index next_slot = std::min(first_index_at(items.slots, slot_item), end);
      if (first_index_at(items.transients, transient) < next_slot) {
        transient = place_transients(items, transient, next_slot);
      } else if (next_slot < end) {
        place_slots(items, slot_item++);
      } else {
        break;
      }
    }
    batch.vertex_count = vertices() - batch.first_vertex;
  }

  for (Palette& palette : palettes) {
    palette.pair = static_cast<Index>(palette_pairs_);
    palette_pairs_ += palette.bones * pairs_per_bone;
  }
}

void Plan::place_slots(const Items& items, Index index) {
  const SlotItem& item = items.slots[index];
  SlotPlan& plan = slots[index];
  plan = {next_place(), find_run(items, index), items.block_of[index] * max_lanes + item.lane};
  SharedRun& run = runs[plan.run];
  chunks_ += run.chunk_count;
  palettes[plan.palette].bones = std::max(palettes[plan.palette].bones, run.bones);

  bool plain = shares_records_ && item.tint == none && !item.colored;
  for (const Index slot : item.deformed ? slots_of(item) : std::span<const std::uint16_t>{}) {
    if (!is_deformed(item, slot)) continue;
    vertex_pairs_ += 1 + item.states->slots[slot].drawable->mesh.vertices;
    plain = false;
  }
  if (plain && run.plain_records != none && run.use == item.use) {
    plan.place.record = run.plain_records;
    return;
  }
  plan.writes_records = true;
  records_ += item.count;
  if (!plain) return;
  run.plain_records = plan.place.record;
  run.use = item.use;
}

Index Plan::place_transients(const Items& items, Index first, Index end_index) {
  TransientPlan plan{next_place(), first, first, count_of(run_chunks)};
  ChunkCutter cutter(run_chunks);
  for (; first_index_at(items.transients, plan.end) < end_index && plan.end - first < max_transients_in_run;
       ++plan.end) {
    const BufferRange& range = items.transients[plan.end].range;
    if (range.indices == 0) continue;
    cutter.add(range.indices / 3);
    vertex_pairs_ += 1 + 2 * range.vertices + range.indices / 3;
  }
  plan.chunk_count = count_of(run_chunks) - plan.first_chunk;
  chunks_ += plan.chunk_count;
  records_ += cutter.meshes();
  transients.push_back(plan);
  return plan.end;
}

Index Plan::find_run(const Items& items, Index index) {
  const SlotItem& item = items.slots[index];
  Geometry::RigEntry*& rig = rigs[items.block_of[index]];
  if (rig == nullptr) rig = &geometry.find(*items.blocks[items.block_of[index]].rig, *item.states);

  for (auto at = static_cast<std::size_t>(item.signature); shares_runs_; ++at) {
    Index& known = run_table_[at & (run_table_.size() - 1)];
    if (known == none) {
      known = count_of(runs);
      break;
    }
    if (!are_alike(*runs[known].model, item) || runs[known].rig != rig) continue;
    MARROW_ASSERT(show_same_drawables(*runs[known].model, item));
    return known;
  }
  runs.push_back(make_run(item, *rig));
  return count_of(runs) - 1;
}

SharedRun Plan::make_run(const SlotItem& item, Geometry::RigEntry& rig) {
  SharedRun run{&item, &rig, count_of(run_meshes), count_of(run_chunks)};
  ChunkCutter cutter(run_chunks);
  for (const Index slot : slots_of(item)) {
    const rig::Drawable& drawable = *item.states->slots[slot].drawable;
    const Geometry::Mesh mesh = geometry.find(rig, drawable);
    run_meshes.push_back({mesh.triangles - cutter.triangles(), drawable.setup_color});
    cutter.add(drawable.indices / 3);
    run.bones = std::max(run.bones, mesh.bones);
  }
  run.chunk_count = count_of(run_chunks) - run.first_chunk;
  return run;
}

}  // namespace marrow::draw::gpu
