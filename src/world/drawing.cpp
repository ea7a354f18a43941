// From a view to a draw list.
#include "draw/plan.hpp"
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
    explicit Buffer(std::pmr::memory_resource* memory) : rows(memory) {}

    std::span<std::byte> resize(std::size_t size) {
      if (size > capacity) rows.grow((capacity = size + size / 4) / sizeof(float) + 1);
      return bytes = {reinterpret_cast<std::byte*>(rows.data()), size};
    }

    simd::Rows rows;
    std::size_t capacity = 0;
    std::span<std::byte> bytes;
  };

  explicit DrawListData(std::pmr::memory_resource* upstream)
      : memory(upstream), plan(&memory), vertices(&memory), indices(&memory) {}

  Meter memory;
  Stamp stamp;
  draw::Plan plan;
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
         options.unit > 0;
}

/// How many of the slots that are drawn lie behind that one.
Index drawn_before(const draw::Figure& figure, Index slot, draw::Orderer& orderer) {
  Index count = 0;
  for (const Index behind : orderer.order(figure.rig, figure.look.orders)) {
    if (behind == slot) break;
    if (count < figure.look.drawn.size() && figure.look.drawn[count] == behind) ++count;
  }
  return count;
}

void add_character(draw::Plan& plan, const ViewData::Item& item, Worker& worker) {
  const Actor& actor = item.block->actors[item.index];
  const draw::Subject subject{item.block->figure(item.index), item.block->faces[item.index], actor.handle,
                              item.block->group};
  const bool timed = worker.stopwatch.on && !subject.face.simple && !actor.look.clipped.empty();
  if (timed) worker.stopwatch.lap(Stage::batch);
  if (item.from == none && item.before == none) {
    plan.add(subject);
  } else {
    const Index first = item.from != none ? drawn_before(subject.figure, item.from, worker.orderer) : 0;
    const Index end = drawn_before(subject.figure, item.before, worker.orderer);
    if (first < end) plan.add(subject, first, end);
  }
  if (timed) worker.stopwatch.lap(Stage::clip);
}

/// Draw order may have little to do with where characters sit.
void fetch_coming(std::span<const ViewData::Item> items) {
  constexpr std::size_t lead = 24;
  if (items.size() <= 3 * lead || items[lead].block == nullptr) return;
  if (items[3 * lead].index == 0) simd::prefetch_bytes(items[3 * lead].block, sizeof(Block));
  simd::prefetch(&items[lead].block->faces[items[lead].index]);
  // One that has several stretches is likely to be followed by more.
  if (items[0].block == nullptr || !items[0].block->faces[items[0].index].has_others) return;
  const auto others = [items](std::size_t ahead) {
    return &items[ahead].block->actors[items[ahead].index].look.others;
  };
  if (items[4].block != nullptr) simd::prefetch(others(4));
  if (items[2].block != nullptr) simd::prefetch_bytes(others(2)->data(), std::span{*others(2)}.size_bytes());
}

void count(const draw::Batcher& batcher, Drawn& drawn) {
  drawn.vertices += batcher.vertices;
  drawn.triangles += batcher.indices / 3;
  drawn.batches += batcher.batches.size();
  drawn.breaks.material += batcher.breaks.material;
  drawn.breaks.blend += batcher.breaks.blend;
  drawn.breaks.texture += batcher.breaks.texture;
  drawn.breaks.index_range += batcher.breaks.index_range;
}

const ViewData& view_of_everyone(detail::WorldData& data) {
  const ViewData& view = data.everyone.view(data);
  data.pose_seen(view);
  return view;
}

}  // namespace

Status World::prepare(DrawList& list, const DrawOptions& options) noexcept {
  if (!are_valid(options)) return Status::bad_argument;
  if (options.view != nullptr && Access::data(*options.view)->stamp != data_->scene) return Status::outdated;
  const ViewData& view = options.view != nullptr ? *Access::data(*options.view) : view_of_everyone(*data_);
  detail::DrawListData& own = *Access::data(list);
  Worker& worker = data_->worker();

  worker.stopwatch.start();
  own.plan.begin(options, data_->options.y_down, worker.skinner);
  for (const ViewData::Item& item : view.items) {
    fetch_coming({&item, view.items.data() + view.items.size()});
    if ((std::uint64_t{options.layers} >> item.layer & 1U) == 0) continue;
    item.block != nullptr ? add_character(own.plan, item, worker) : own.plan.add(view.sprites[item.index]);
  }
  own.plan.finish();
  const bool countable = std::max(list.vertex_count(), list.index_count()) <= UINT32_MAX;
  if (!countable) own.plan.begin(options, data_->options.y_down, worker.skinner);
  own.stamp = data_->poses;
  own.vertices.bytes = own.indices.bytes = {};
  count(own.plan.batcher, data_->drawn);
  worker.stopwatch.lap(Stage::batch, &own.memory);
  return countable ? Status::ok : Status::too_small;
}

Status World::write(DrawList& list, std::span<std::byte> vertices, std::span<std::byte> indices) noexcept {
  detail::DrawListData& own = *Access::data(list);
  if (own.stamp != data_->poses) return Status::outdated;
  if (vertices.size() < list.vertex_bytes() || indices.size() < list.index_bytes()) return Status::too_small;
  const draw::Plan& plan = own.plan;
  const draw::Kernels& kernels = draw::kernels(simd());
  const draw::Encoding& encoding = plan.encoding;
  for (Worker& worker : data_->workers) {
    worker.losses = {};
    worker.triangles.grow(std::bit_ceil(plan.most_indices) / 2 + 2 * rig::max_lanes);
    if (!encoding.direct)
      worker.staging.grow(draw::WriteJob::largest_squad * std::bit_ceil(plan.most_vertices) * encoding.count);
  }
  const bool streams = list.vertex_bytes() + list.index_bytes() > draw::WriteJob::cached_bytes &&
                       reinterpret_cast<std::uintptr_t>(indices.data()) % draw::size_of(plan.options.index_type) == 0;

  constexpr std::size_t chunk = 256;  // Patches to one piece of work.
  data_->share_out(plan.groups.size() + (plan.patch_runs.size() + chunk - 1) / chunk,
                   [&](Worker& worker, std::size_t index) {
                     const draw::WriteJob job{.options = plan.options,
                                              .encoding = encoding,
                                              .vertices = vertices.data(),
                                              .indices = indices.data(),
                                              .streams = streams,
                                              .staging = reinterpret_cast<std::byte*>(worker.staging.data()),
                                              .points = worker.skinner.points(),
                                              .triangles = reinterpret_cast<std::uint16_t*>(worker.triangles.data()),
                                              .losses = worker.losses};
                     if (index < plan.groups.size()) {
                       kernels.write_runs(job, plan.runs(), plan.groups[index],
                                          index + 1 < plan.groups.size() ? &plan.groups[index + 1] : nullptr);
                     } else {
                       const auto rest = std::span{plan.patch_runs}.subspan((index - plan.groups.size()) * chunk);
                       kernels.write_patches(job, plan.patches, rest.first(std::min(chunk, rest.size())));
                     }
                     worker.stopwatch.lap(Stage::write, &own.memory);
                   });

  own.losses = {};
  for (const Worker& worker : data_->workers)
    own.losses = {own.losses.tint || worker.losses.tint, own.losses.range || worker.losses.range};
  return own.losses.range ? Status::overflow : Status::ok;
}

Status World::draw(DrawList& list, const DrawOptions& options) noexcept {
  if (const Status status = prepare(list, options); status != Status::ok) return status;
  detail::DrawListData& own = *Access::data(list);
  return write(list, own.vertices.resize(list.vertex_bytes()), own.indices.resize(list.index_bytes()));
}

DrawList::DrawList(std::pmr::memory_resource* memory) noexcept
    : data_(std::make_unique<detail::DrawListData>(memory)) {}
DrawList::DrawList(DrawList&&) noexcept = default;
DrawList& DrawList::operator=(DrawList&&) noexcept = default;
DrawList::~DrawList() = default;

std::span<const Batch> DrawList::batches() const noexcept { return data_->plan.batcher.batches; }
std::span<const SlotRange> DrawList::slots() const noexcept { return data_->plan.slots; }
const DrawOptions& DrawList::options() const noexcept { return data_->plan.options; }
std::size_t DrawList::vertex_count() const noexcept { return data_->plan.batcher.vertices; }
std::size_t DrawList::index_count() const noexcept { return data_->plan.batcher.indices; }
std::size_t DrawList::vertex_bytes() const noexcept { return vertex_count() * options().layout.stride; }
std::size_t DrawList::index_bytes() const noexcept { return index_count() * draw::size_of(options().index_type); }
bool DrawList::lost_tint() const noexcept { return data_->losses.tint; }
std::span<const std::byte> DrawList::vertex_data() const noexcept { return data_->vertices.bytes; }
std::span<const std::byte> DrawList::index_data() const noexcept { return data_->indices.bytes; }

}  // namespace marrow
