// From a view to a draw list: `prepare` makes items and batches, and `write` makes vertices and indices of them.
#include <hwy/base.h>

#include "draw/cpu/writer.hpp"
#include "draw/gpu/frame_writer.hpp"
#include "draw/item_builder.hpp"
#include "simd/prefetch.hpp"
#include "world/arguments.hpp"
#include "world/data.hpp"

namespace marrow {

using detail::Access;
using detail::ViewData;
using namespace world;

struct detail::DrawListData {
  /// One of the list's own buffers.
  struct Buffer {
    explicit Buffer(std::pmr::memory_resource* memory) : storage(memory) {}

    std::byte* resize(std::size_t size) {
      if (size > capacity) storage.grow(capacity = size + size / 4);
      bytes = {storage.data(), size};
      return storage.data();
    }

    AlignedArray<std::byte> storage;
    std::size_t capacity = 0;
    std::span<std::byte> bytes;
  };

  explicit DrawListData(std::pmr::memory_resource* upstream)
      : memory(upstream), builder(&memory), writer(&memory), vertices(&memory), indices(&memory) {}

  struct Sizes {
    std::size_t vertices = 0;
    std::size_t indices = 0;
    std::size_t vertex_bytes = 0;
    std::size_t index_bytes = 0;
  };

  /// Plans the writing of the builder's items, and sets the sizes. False if there are too many.
  bool plan(bool shortcuts, std::size_t threads) {
    draw::Batcher& batcher = builder.batcher;
    if (!batcher.fits()) return false;
    if (options.gpu_skinning) {
      if (gpu_plan == nullptr) gpu_plan = std::make_unique<draw::gpu::Plan>(&memory);
      if (!gpu_plan->make(builder.items, batcher.batches, options.layout.format.z, shortcuts)) return false;
      sizes = {.vertices = gpu_plan->vertices(), .vertex_bytes = gpu_plan->bytes()};
      return true;
    }
    const std::uint64_t vertex_bytes = batcher.vertices * options.layout.stride;
    const std::uint64_t index_bytes = batcher.indices * draw::size_of(options.index_type);
    if (vertex_bytes + index_bytes > SIZE_MAX / 2) return false;  // The list's own buffers take room to spare.
    writer.plan(builder.items, options, threads);
    sizes = {static_cast<std::size_t>(batcher.vertices), static_cast<std::size_t>(batcher.indices),
             static_cast<std::size_t>(vertex_bytes), static_cast<std::size_t>(index_bytes)};
    return true;
  }

  CountingResource memory;
  Revision revision;
  DrawOptions options;  ///< Without the view.
  Sizes sizes;
  draw::ItemBuilder builder;
  draw::Writer writer;
  std::unique_ptr<draw::gpu::Plan> gpu_plan;  ///< Null until it is needed.
  draw::Losses losses;
  Buffer vertices;
  Buffer indices;
};

namespace {

bool are_valid(const DrawOptions& options) {
  const VertexFormat& format = options.layout.format;
  return draw::is_valid(options.layout) && options.index_type <= IndexType::uint32 && options.textures_per_batch >= 1 &&
         options.textures_per_batch <= (format.texture_index ? max_batch_textures : 1) &&
         (!options.merge_additive || format.colors >= 1) && is_valid(options.origin) && is_valid(options.unit) &&
         is_valid(options.z_step) && options.unit > 0 && !(options.gpu_skinning && options.list_slots);
}

/// How many of the slots that are drawn lie behind that one. For none, that is all of them.
Index drawn_before(const slots::PosedInstance& posed, Index slot, slots::DrawOrderSolver& solver) {
  const std::span<const std::uint16_t> drawn = posed.states.drawn;
  if (slot == none) return count_of(drawn);
  Index count = 0;
  for (const Index behind : solver.solve(posed.rig, posed.states.orders)) {
    if (behind == slot) break;
    if (count < drawn.size() && drawn[count] == behind) ++count;
  }
  return count;
}

/// Where z has got to, for a parent and the children that are drawn among its slots.
struct Depth {
  float step = 0;
  float next = 0;
};

draw::DrawnCharacter character_of(const Block& block, const ViewItem& item) {
  const DrawHeader& header = block.draw_headers[item.index];
  return {block.posed(item.index),           header.summary, header.style, block.style(item.index),
          block.instance(item.index).handle, item.block};
}

/// The long way, slot by slot.
HWY_NOINLINE void add_slots(WorldData& data, draw::ItemBuilder& builder, const Block& block, const ViewItem& item,
                            Depth& depth) {
  draw::DrawnCharacter character = character_of(block, item);
  ThreadScratch& scratch = data.threads.main();
  const bool timed = scratch.stopwatch.on && !character.posed.states.clipped.empty();
  if (timed) scratch.stopwatch.record(Stage::batch);
  const Index from = item.from.index();
  const Index first = from != none ? drawn_before(character.posed, from, scratch.draw_order) : 0;
  const Index end = drawn_before(character.posed, item.before.index(), scratch.draw_order);
  character.depth = item.continues ? depth.next - depth.step * static_cast<float>(first) : character.style.depth;
  depth.next = draw::z_of(character.depth, depth.step, end);
  if (first < end) builder.add(character, first, end);
  if (timed) scratch.stopwatch.record(Stage::clip);
}

/// Draw order may have little to do with where characters lie in memory, so they are prefetched so many at a time.
constexpr std::size_t prefetched_characters = 64;

void prefetch_header(std::span<const BlockRef> blocks, const ViewItem& item) {
  if (item.block != none)
    simd::prefetch_all(std::span<const DrawHeader>{&blocks[item.block].block->draw_headers[item.index], 1});
}

/// It takes no branch on what it loads, so the characters' cache misses overlap.
void prefetch_later_runs(std::span<const BlockRef> blocks, std::span<const ViewItem> items) {
  std::array<const slots::SlotStates*, prefetched_characters> with_later_runs;
  std::size_t count = 0;
  for (const ViewItem& item : items) {
    if (item.block == none) continue;
    const Block& block = *blocks[item.block].block;
    const DrawHeader& header = block.draw_headers[item.index];
    with_later_runs[count] = &block.slot_states[item.index];
    count += std::size_t{header.summary.has_later_runs};
  }
  for (const slots::SlotStates* const states : std::span{with_later_runs}.first(count))
    simd::prefetch_all(std::span{states->later_runs});
}

void add_items(WorldData& data, draw::ItemBuilder& builder, const ViewData& view, const DrawOptions& options) {
  const std::span<const BlockRef> blocks = data.blocks();
  const bool takes_runs = data.shortcuts && !options.layout.format.z && !options.list_slots;
  const auto layers = options.layers;
  const bool prefetches = view.items.size() > 4 * prefetched_characters;
  for (const BlockRef each : blocks.first(prefetches ? blocks.size() : 0)) each.block->prefetch_for_batching();
  Depth depth{options.z_step};
  for (std::span<const ViewItem> rest = view.items; !rest.empty();) {
    const std::span<const ViewItem> some = rest.first(std::min(rest.size(), prefetched_characters));
    rest = rest.subspan(some.size());
    if (prefetches) prefetch_later_runs(blocks, some);
    const bool has_next = prefetches && rest.size() >= some.size();
    for (const ViewItem& item : some) {
      if (has_next) prefetch_header(blocks, (&item)[some.size()]);
      if ((layers >> item.layer & 1U) == 0) continue;
      if (item.block == none) {
        builder.add(view.sprites[item.index], data.options.y_down);
        continue;
      }
      const Block& block = *blocks[item.block].block;
      if (takes_runs && item.is_whole() && block.draw_headers[item.index].summary.simple) {
        builder.add_runs(character_of(block, item));
      } else {
        add_slots(data, builder, block, item, depth);
      }
    }
  }
}

void add_counts(const draw::Batcher& batcher, DrawCounts& counts) {
  counts.vertices += static_cast<std::size_t>(batcher.vertices);
  counts.triangles += static_cast<std::size_t>(batcher.indices / 3);
  counts.batches += batcher.batches.size();
  counts.breaks.material += batcher.breaks.material;
  counts.breaks.blend += batcher.breaks.blend;
  counts.breaks.texture += batcher.breaks.texture;
  counts.breaks.index_range += batcher.breaks.index_range;
}

const ViewData& posed_default_view(WorldData& data) {
  const ViewData& view = data.default_view();
  pose_view(data, view);
  return view;
}

Status prepare_list(WorldData& data, detail::DrawListData& own, const DrawOptions& options) {
  if (!are_valid(options)) return Status::bad_argument;
  if (options.view != nullptr && Access::data(*options.view)->revision != data.view_revision()) return Status::outdated;
  const ViewData& view = options.view != nullptr ? *Access::data(*options.view) : posed_default_view(data);
  Stopwatch& stopwatch = data.threads.main().stopwatch;

  stopwatch.start(&own.memory);
  own.builder.begin(options, count_of(data.blocks()), data.geometry);
  add_items(data, own.builder, view, options);
  own.builder.finish();
  own.options = options;
  own.options.view = nullptr;
  const std::size_t threads = data.threads.scratch().size();
  const bool fits = own.plan(data.shortcuts, threads);
  if (!fits) {
    own.builder.begin(options, 0, data.geometry);
    own.plan(data.shortcuts, threads);
  }
  own.revision = data.draw_revision();
  own.vertices.bytes = {};
  own.indices.bytes = {};
  add_counts(own.builder.batcher, data.draw_counts);
  stopwatch.record(Stage::batch, &own.memory);
  return fits ? Status::ok : Status::too_small;
}

/// The buffers are large enough.
Status write_list(WorldData& data, detail::DrawListData& own, std::byte* vertices, std::byte* indices) {
  const draw::WriteTarget target{vertices,          indices,        own.sizes.vertex_bytes + own.sizes.index_bytes,
                                 data.options.simd, data.streaming, data.shortcuts};
  for (ThreadScratch& scratch : data.threads.scratch()) scratch.write.losses = {};
  if (own.options.gpu_skinning) {
    const draw::gpu::FrameWriter writer(own.builder.items, *own.gpu_plan, own.options, target);
    data.threads.run(writer.task_count(), [&](ThreadScratch& scratch, std::size_t task) {
      writer.run(task, scratch.write);
      scratch.stopwatch.record(Stage::write, &own.memory);
    });
  } else {
    for (ThreadScratch& scratch : data.threads.scratch()) own.writer.ready(scratch.write);
    data.threads.run(own.writer.task_count(), [&](ThreadScratch& scratch, std::size_t task) {
      own.writer.run(task, target, scratch.write);
      scratch.stopwatch.record(Stage::write, &own.memory);
    });
  }

  own.losses = {};
  for (const ThreadScratch& scratch : data.threads.scratch())
    own.losses = {own.losses.tint || scratch.write.losses.tint, own.losses.range || scratch.write.losses.range};
  return own.losses.range ? Status::overflow : Status::ok;
}

}  // namespace

Status World::prepare(DrawList& list, const DrawOptions& options) noexcept {
  const DefaultFloatEnvironment environment;
  return prepare_list(*data_, *Access::data(list), options);
}

Status World::write(DrawList& list, std::span<std::byte> vertices, std::span<std::byte> indices) noexcept {
  const DefaultFloatEnvironment environment;
  detail::DrawListData& own = *Access::data(list);
  if (own.revision != data_->draw_revision()) return Status::outdated;
  if (vertices.size() < list.vertex_bytes() || indices.size() < list.index_bytes()) return Status::too_small;
  return write_list(*data_, own, vertices.data(), indices.data());
}

Status World::draw(DrawList& list, const DrawOptions& options) noexcept {
  const DefaultFloatEnvironment environment;
  detail::DrawListData& own = *Access::data(list);
  if (const Status status = prepare_list(*data_, own, options); status != Status::ok) return status;
  return write_list(*data_, own, own.vertices.resize(list.vertex_bytes()), own.indices.resize(list.index_bytes()));
}

DrawList::DrawList(std::pmr::memory_resource* memory) noexcept
    : data_(std::make_unique<detail::DrawListData>(memory)) {}
DrawList::DrawList(DrawList&&) noexcept = default;
DrawList& DrawList::operator=(DrawList&&) noexcept = default;
DrawList::~DrawList() = default;

std::span<const Batch> DrawList::batches() const noexcept { return data_->builder.batcher.batches; }
std::span<const SlotRange> DrawList::slots() const noexcept { return data_->builder.slot_ranges; }
const DrawOptions& DrawList::options() const noexcept { return data_->options; }
std::size_t DrawList::vertex_count() const noexcept { return data_->sizes.vertices; }
std::size_t DrawList::index_count() const noexcept { return data_->sizes.indices; }
std::size_t DrawList::vertex_bytes() const noexcept { return data_->sizes.vertex_bytes; }
std::size_t DrawList::index_bytes() const noexcept { return data_->sizes.index_bytes; }
GpuGeometry DrawList::gpu_geometry() const noexcept {
  return data_->gpu_plan != nullptr ? data_->gpu_plan->geometry.data() : GpuGeometry{};
}
bool DrawList::lost_tint() const noexcept { return data_->losses.tint; }
std::span<const std::byte> DrawList::vertex_data() const noexcept { return data_->vertices.bytes; }
std::span<const std::byte> DrawList::index_data() const noexcept { return data_->indices.bytes; }

}  // namespace marrow
