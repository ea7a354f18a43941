// Culling and sorting.
#include "world/view.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>
#include <numeric>

#include "draw/plan.hpp"
#include "world/arguments.hpp"
#include "world/data.hpp"

namespace marrow {

using detail::ViewData;
using namespace world;

namespace {

/// Rules out most lanes by their place rows alone, with a circle that holds every clip.
void find_near(Herd& herd, const Box& area) {
  const Box all = herd.bounds.empty() ? Box{} : herd.bounds.back();
  const float radius = glm::length(glm::max(glm::abs(all.min), glm::abs(all.max)));
  for (Block& block : herd.blocks) {
    const auto row = [&block](rig::PlaceRow field) { return block.rows.data() + (Index{0} + field) * block.width; };
    using enum rig::PlaceRow;
    Lanes near = herd.bounds.empty() ? block.occupied() : block.unsure & ~block.unposed;
    for (Index lane = 0; lane < block.width; ++lane) {
      const float gap = std::max(
          {area.min.x - row(x)[lane], row(x)[lane] - area.max.x, area.min.y - row(y)[lane], row(y)[lane] - area.max.y});
      near |= Lanes{gap <= radius * std::max(std::abs(row(scale_x)[lane]), std::abs(row(scale_y)[lane]))} << lane;
    }
    block.near = near;
  }
}

bool may_show(const Seat& seat, const Box& area) {
  const std::span<const Box> bounds = seat.herd->bounds;
  if (bounds.empty()) return true;
  const auto box_of = [bounds](const rig::Clip* clip) { return bounds[clip->index + 1]; };
  // A cruise leaves only the clock out of date, and does not run past its stop.
  const animate::Entry* const solo = animate::solo_of(seat->player);
  Box box = bounds[0];
  if (seat.is_posed() && seat->dressed_for != nullptr) {
    box = box_of(seat->dressed_for);
  } else if (solo != nullptr) {
    box = seat.is_posed() ? bounds.back() : box_of(solo->clip);  // It may show clips that have been cleared since.
  } else {
    for (const animate::Entry& entry : seat->player.entries()) box.add(box_of(entry.clip));
  }
  const glm::mat2 axes = seat.shown_stance().axes();
  const glm::vec2 centre = seat.shown_stance().origin + axes * ((box.min + box.max) * 0.5F);
  const glm::vec2 reach = glm::mat2{glm::abs(axes[0]), glm::abs(axes[1])} * ((box.max - box.min) * 0.5F);
  return area.overlaps({centre - reach, centre + reach});
}

bool may_show(const Sprite& sprite, const Box& area, bool y_down) {
  // Most sprites are far away, so a box that holds any rotation comes first.
  const glm::vec2 arms = glm::abs(sprite.size) * (glm::abs(sprite.pivot) + 1.F);
  if (!area.overlaps({sprite.position - (arms.x + arms.y), sprite.position + (arms.x + arms.y)})) return false;
  Box box;
  for (const glm::vec2 corner : draw::corners_of(sprite, y_down)) box.add(corner);
  return area.overlaps(box);
}

Status check(const ViewOptions& options, const detail::WorldData& data) {
  if (const auto area = options.area; area && (glm::any(glm::isnan(area->min)) || glm::any(glm::isnan(area->max))))
    return Status::bad_argument;
  for (const Sprite& sprite : options.sprites) {
    if (!is_valid(Placement{sprite.position, sprite.size, sprite.rotation}) || !is_valid(sprite.pivot) ||
        !is_valid(sprite.style) || !is_valid(sprite.image) || sprite.blend > Blend::screen) {
      return Status::bad_argument;
    }
  }
  for (const Part& part : options.parts.value_or(std::span<const Part>{})) {
    const Seat seat = seat_of(part.character);
    if (!seat) return Status::stale_handle;
    const auto fits = [&seat](SlotId slot) { return !slot || seat.rig().slot_list.has(slot); };
    if (seat.world != &data || !fits(part.from) || !fits(part.before)) return Status::wrong_rig;
  }
  return Status::ok;
}

/// Gathers what is in view, and then puts it in order.
class Gatherer {
 public:
  Gatherer(detail::WorldData& data, ViewData& view, const ViewOptions& options)
      : data_(data), view_(view), options_(options) {
    view.unsorted.clear();
    view.ranks.clear();
  }

  void add_sprite(Index index) {
    const Sprite& sprite = options_.sprites[index];
    if (!sprite.style.visible || (options_.area && !may_show(sprite, *options_.area, data_.options.y_down))) return;
    add({.index = index}, sprite.style, sprite.position.y);
  }

  [[gnu::always_inline]] void add_character(const Seat& seat, SlotId from = {}, SlotId before = {}) {
    if (!seat.face().style.visible || (options_.area && !may_show(seat, *options_.area))) return;
    Seat lowest = seat;
    while (is_sorted(seat.face().style) && !lowest->plain && lowest->ties.carrier != none)
      lowest = data_.seat(lowest->ties.carrier);
    add({seat.block, seat.lane, from ? from.index : none, before ? before.index : none}, seat.face().style,
        is_sorted(seat.face().style) ? lowest.shown_stance().origin.y : 0);
  }

  /// A radix sort, which is stable and skips the bytes in which all keys agree.
  void sort() {
    if ((varying_[0] | varying_[1]) == 0) return view_.items.swap(view_.unsorted);
    view_.spare_ranks.resize(view_.ranks.size());
    for (std::size_t byte = 0; byte < ViewData::Rank::bytes; ++byte) {
      if ((varying_[byte / 8] >> 8 * (byte % 8) & 0xFFU) == 0) continue;
      std::array<Index, 256> places{};
      for (const ViewData::Rank& rank : view_.ranks) ++places[rank.byte(byte)];
      std::exclusive_scan(places.begin(), places.end(), places.begin(), Index{0});
      for (const ViewData::Rank& rank : view_.ranks) view_.spare_ranks[places[rank.byte(byte)]++] = rank;
      view_.ranks.swap(view_.spare_ranks);
    }
    view_.items.clear();
    for (const ViewData::Rank& rank : view_.ranks) view_.items.push_back(view_.unsorted[rank.item]);
  }

 private:
  using Key = std::array<std::uint64_t, 2>;

  [[nodiscard]] bool is_sorted(const Style& style) const { return (options_.y_sorted_layers >> style.layer & 1U) != 0; }

  [[gnu::always_inline]] void add(ViewData::Item item, const Style& style, float y) {
    // These bits rise with the signed numbers that they stand for.
    constexpr std::uint32_t sign = 1U << 31U;
    const auto depth = std::bit_cast<std::uint32_t>(is_sorted(style) ? (data_.options.y_down ? y : -y) + 0.F : 0.F);
    const Key key{
        std::uint64_t{depth >= sign ? ~depth : depth | sign} << 32U | (static_cast<std::uint32_t>(style.order) ^ sign),
        style.layer};
    if (view_.ranks.empty()) first_ = key;
    varying_ = {varying_[0] | (key[0] ^ first_[0]), varying_[1] | (key[1] ^ first_[1])};

    item.layer = style.layer;
    view_.ranks.emplace_back() = {key[0], style.layer, rig::count_of(view_.unsorted)};
    view_.unsorted.emplace_back() = item;
  }

  detail::WorldData& data_;
  ViewData& view_;
  const ViewOptions& options_;
  Key first_{};
  Key varying_{};
};

}  // namespace

void world::fill_view(detail::WorldData& data, ViewData& view, const ViewOptions& options) {
  data.worker().stopwatch.start();
  Gatherer gatherer(data, view, options);
  for (Index sprite = 0; sprite < options.sprites.size(); ++sprite) gatherer.add_sprite(sprite);
  view.sprites = options.sprites;
  view.sprite_count = view.unsorted.size();
  if (options.parts) {
    for (const Part& part : *options.parts) gatherer.add_character(seat_of(part.character), part.from, part.before);
  } else {
    for (Herd& herd : data.state.herds) {
      if (options.area) find_near(herd, *options.area);
    }
    Roster& roster = data.state.roster;
    for (Index number = roster.first(); number != none; number = roster[number].next) {
      const Seat seat = data.seat(number);
      if (!options.area || (seat.block->near & lane_bit(seat.lane)) != 0) gatherer.add_character(seat);
    }
  }
  gatherer.sort();
  view.unsorted.reserve(view.items.capacity());
  data.worker().stopwatch.lap(Stage::look, &view.memory);
}

Status World::look(View& view, const ViewOptions& options) noexcept {
  if (const Status status = check(options, *data_); status != Status::ok) return status;
  ViewData& own = *detail::Access::data(view);
  fill_view(*data_, own, options);
  own.stamp = data_->scene;
  data_->pose_seen(own);
  return Status::ok;
}

View::View(std::pmr::memory_resource* memory) noexcept : data_(std::make_unique<ViewData>(memory)) {}
View::View(View&&) noexcept = default;
View& View::operator=(View&&) noexcept = default;
View::~View() = default;

std::size_t View::character_count() const noexcept { return data_->items.size() - data_->sprite_count; }
std::size_t View::sprite_count() const noexcept { return data_->sprite_count; }

}  // namespace marrow
