// Gathers the characters and sprites that a view shows, and puts them in draw order.
#include "world/view.hpp"

#include <hwy/base.h>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "scene/sprite.hpp"
#include "simd/prefetch.hpp"
#include "world/arguments.hpp"
#include "world/culling.hpp"
#include "world/hierarchy.hpp"
#include "world/pose_lanes.hpp"

namespace marrow {

using detail::ViewData;
using namespace world;

namespace {

Status check(const ViewOptions& options, const WorldData& data) {
  if (const auto area = options.area; area && (glm::any(glm::isnan(area->min)) || glm::any(glm::isnan(area->max))))
    return Status::bad_argument;
  for (const Sprite& sprite : options.sprites) {
    if (!is_valid(Placement{sprite.position, sprite.size, sprite.rotation}) || !is_valid(sprite.pivot) ||
        !is_valid(sprite.style) || !is_valid(sprite.image) || sprite.blend > Blend::screen) {
      return Status::bad_argument;
    }
  }
  for (const Part& part : options.parts.value_or(std::span<const Part>{})) {
    const InstanceRef ref = find(part.character);
    if (!ref) return Status::stale_handle;
    const auto fits = [&ref](SlotId slot) { return !slot || ref.rig().slot_list.has(slot); };
    if (ref.world != &data || !fits(part.from) || !fits(part.before)) return Status::wrong_rig;
  }
  return Status::ok;
}

/// Fills `WorldData::in_view` with the characters that are asked for and may show in the area.
void find_in_area(WorldData& data, const ViewOptions& options) {
  data.in_view.reset(data.blocks().size());
  if (options.parts) {
    for (const Part& part : *options.parts) {
      const InstanceRef ref = find(part.character);
      data.in_view.add(ref.block->number, lane_bit(ref.lane));
    }
  } else {
    for (const BlockRef each : data.blocks()) data.in_view.add(each.block->number, each.block->occupied());
  }
  cull(data, data.in_view, *options.area);
}

class ViewBuilder {
 public:
  ViewBuilder(WorldData& data, ViewData& view, const ViewOptions& options)
      : data_(data), view_(view), options_(options) {
    view.unsorted.clear();
    view.sorter.clear();
    view.repeats = 0;
  }

  void add_sprite(Index index) {
    const Sprite& sprite = options_.sprites[index];
    if (!sprite.style.visible || (options_.area && !scene::reaches(sprite, *options_.area, data_.options.y_down)))
      return;
    add({.index = index}, sprite.style, sprite.position.y);
  }

  HWY_INLINE void add_character(const InstanceRef& ref, SlotId from = {}, SlotId before = {}) {
    if (!shows(ref)) return;
    const Style& style = ref.style();
    add({ref.block->number, ref.lane, ShortSlot{from ? from.index : none}, ShortSlot{before ? before.index : none}},
        style, is_y_sorted(style) ? sort_y_of(ref) : 0);
  }

  /// Adds every character, in the order spawned. That has little to do with where they lie in memory, so they are
  /// listed first, for prefetching.
  void add_all_characters() {
    constexpr std::size_t lead = 16;
    HandleTable& handles = data_.state.handles;
    const std::span<const BlockRef> blocks = data_.blocks();
    const std::size_t first = view_.unsorted.size();
    const InstancePool* const pools = data_.state.pools.begin();
    for (Index id = handles.first(); id != none; id = handles.next(id)) {
      const Location& location = handles.location(id);
      if (const Index block = pools[location.pool].first_block + location.block; is_in_area(block, location.lane))
        view_.unsorted.push_back({block, location.lane});
    }
    // Each adds one item at most, which takes its own place in the list or an earlier one.
    const std::span<const ViewItem> listed = std::span<const ViewItem>{view_.unsorted}.subspan(first);
    view_.unsorted.truncate(listed.data());
    for (std::size_t at = 0; at < listed.size(); ++at) {
      const ViewItem& later = listed[std::min(at + lead, listed.size() - 1)];
      simd::prefetch(&blocks[later.block].block->style(later.index).layer);
      if (options_.y_sorted_layers != 0) blocks[later.block].block->pose.prefetch_y(later.index);
      const auto [pool, block] = blocks[listed[at].block];
      add_character({&data_, pool, block, listed[at].index});
    }
  }

  /// Adds a character together with all that are drawn among its slots. They share its place in the order, and the
  /// sort keeps them as they are added.
  void add_with_children(const InstanceRef& top) {
    if (top.has(Feature::parent) && top.instance().hierarchy.draw_slot != none) return;
    if (!top.has(Feature::children)) return add_character(top);
    const std::size_t first_item = view_.unsorted.size();
    view_.pieces.assign(1, {top.instance().id()});
    while (!view_.pieces.empty()) {
      const Piece piece = view_.pieces.back();
      view_.pieces.pop_back();
      const InstanceRef ref = data_.find(piece.id);
      if (piece.whole && ref.has(Feature::children)) {
        split(ref);
      } else if (shows(ref)) {
        view_.repeats += piece.from != none ? 1 : 0;
        add({ref.block->number, ref.lane, ShortSlot{piece.from}, ShortSlot{piece.before}, 0,
             view_.unsorted.size() > first_item},
            top.style(), sort_y_of(top));
      }
    }
  }

  void sort() {
    view_.items = view_.unsorted;
    if (view_.sorter.all_tie()) return;
    view_.sorted.clear();
    ViewItem* out = view_.sorted.extend(view_.unsorted.size());
    for (const scene::DepthSorter::Key& key : view_.sorter.sort()) *out++ = view_.unsorted[key.item];
    view_.items = view_.sorted;
  }

 private:
  [[nodiscard]] bool is_in_area(Index block, Index lane) const {
    return !options_.area || has_lane(data_.in_view.lanes(block), lane);
  }
  [[nodiscard]] bool shows(const InstanceRef& ref) const {
    return is_in_area(ref.block->number, ref.lane) && ref.style().visible;
  }

  /// Pushes the children that are drawn among a parent's slots, and the ranges of slots round them, front to back.
  void split(const InstanceRef& parent) {
    const auto order = data_.threads.main().draw_order.solve(parent.rig(), parent.posed().states.orders);
    view_.positions.resize(order.size());
    for (Index position = 0; position < order.size(); ++position) view_.positions[order[position]] = position;
    view_.children.clear();
    for (Index id = parent.instance().hierarchy.first_child; id != none;) {
      const Hierarchy& child = data_.find(id).instance().hierarchy;
      if (child.draw_slot != none)
        view_.children.push_back({view_.positions[child.draw_slot], count_of(view_.children), id});
      id = child.next_sibling;
    }
    std::ranges::sort(view_.children, {}, [](const DrawnChild& child) {
      return std::pair{~child.position, child.age};
    });

    Index before = none;
    for (const DrawnChild& child : view_.children) {
      const Index from = child.position + 1 < order.size() ? order[child.position + 1] : none;
      if (from != before) view_.pieces.push_back({parent.instance().id(), false, from, std::exchange(before, from)});
      view_.pieces.push_back({child.id});
    }
    view_.pieces.push_back({parent.instance().id(), false, none, before});
  }

  [[nodiscard]] bool is_y_sorted(const Style& style) const {
    return (options_.y_sorted_layers >> style.layer & 1U) != 0;
  }

  HWY_INLINE void add(ViewItem item, const Style& style, float y) {
    item.layer = static_cast<std::uint16_t>(style.layer);
    view_.unsorted.push_back(item);
    view_.sorter.add(style.layer, is_y_sorted(style) ? (data_.options.y_down ? y : -y) : 0, style.order);
  }

  WorldData& data_;
  ViewData& view_;
  const ViewOptions& options_;
};

}  // namespace

void world::fill_view(WorldData& data, ViewData& view, const ViewOptions& options) {
  Stopwatch& stopwatch = data.threads.main().stopwatch;
  stopwatch.start(&view.memory);
  std::ignore = data.blocks();  // Items hold the blocks' numbers.
  if (options.area) find_in_area(data, options);

  ViewBuilder builder(data, view, options);
  for (Index sprite = 0; sprite < options.sprites.size(); ++sprite) builder.add_sprite(sprite);
  view.sprites = options.sprites;
  view.sprite_count = view.unsorted.size();
  if (options.parts) {
    for (const Part& part : *options.parts) builder.add_character(find(part.character), part.from, part.before);
  } else if (const HandleTable& handles = data.state.handles; data.state.drawn_in_parents > 0) {
    for (Index id = handles.first(); id != none; id = handles.next(id)) builder.add_with_children(data.find(id));
  } else {
    builder.add_all_characters();
  }
  builder.sort();
  stopwatch.record(Stage::view, &view.memory);
}

void world::pose_view(WorldData& data, const ViewData& view) {
  const std::span<const BlockRef> blocks = data.blocks();
  if (std::ranges::none_of(blocks, [](BlockRef each) { return each.block->dirty(Dirty::pose) != 0; })) return;
  data.to_pose.reset(blocks.size());
  for (const ViewItem& item : view.items) {
    if (item.block != none)
      data.to_pose.add(item.block, lane_bit(item.index) & blocks[item.block].block->dirty(Dirty::pose));
  }
  pose_lanes(data, data.to_pose, false);
}

Status World::look(View& view, const ViewOptions& options) noexcept {
  const DefaultFloatEnvironment environment;
  if (const Status status = check(options, *data_); status != Status::ok) return status;
  ViewData& own = *detail::Access::data(view);
  fill_view(*data_, own, options);
  own.revision = data_->view_revision();
  pose_view(*data_, own);
  return Status::ok;
}

View::View(std::pmr::memory_resource* memory) noexcept : data_(std::make_unique<ViewData>(memory)) {}
View::View(View&&) noexcept = default;
View& View::operator=(View&&) noexcept = default;
View::~View() = default;

std::size_t View::character_count() const noexcept {
  return data_->items.size() - data_->sprite_count - data_->repeats;
}
std::size_t View::sprite_count() const noexcept { return data_->sprite_count; }

}  // namespace marrow
