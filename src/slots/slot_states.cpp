#include "slots/slot_states.hpp"

#include <algorithm>

namespace marrow::slots {
namespace {

bool is_visible(const SlotState& state) { return state.drawable != nullptr && (state.colors.light & opaque) != 0; }

bool has_triangles(const SlotState& state) { return is_visible(state) && state.drawable->indices != 0; }

/// A run's signature is the sum of these, so one drawable can be exchanged without reading the others.
std::uint64_t signature_term(const rig::Drawable& drawable, Index position_in_run) {
  constexpr std::uint64_t odd = 0xD134'2543'DE82'EF95;
  std::uint64_t hash = (reinterpret_cast<std::uintptr_t>(&drawable) ^ std::uint64_t{position_in_run} << 48U) * odd;
  hash = (hash ^ hash >> 32U) * odd;
  return hash ^ hash >> 29U;
}

/// Whether one can take the other's place in a run, as the frames of a sequence and most quads can.
bool are_interchangeable(const SlotState& a, const SlotState& b) {
  return has_triangles(a) && has_triangles(b) && a.drawable->page == b.drawable->page &&
         a.drawable->mesh.vertices == b.drawable->mesh.vertices && a.drawable->indices == b.drawable->indices;
}

bool gives_image_to(const SlotAdjustment& adjustment, const rig::Attachment& attachment) {
  if (adjustment.quad) return &attachment == &rig::quad_attachment();
  if (adjustment.image_for_id != 0) return attachment.name == adjustment.image_for_id;
  return adjustment.image_for.empty() ||
         (attachment.made_name != nullptr && attachment.made_name == adjustment.image_for);
}

}  // namespace

void SlotStates::reset(const rig::RigData& rig) {
  const rig::ScratchSizes& sizes = rig.scratch_sizes;
  slots.clear();
  slots.reserve(rig.slots.size());
  slots.insert(slots.end(), rig.slots.size(), {});
  deforms.clear();
  deformed_slots = 0;
  orders.clear();
  adjustments.clear();
  later_runs.reserve(sizes.material_changes);
  drawn.reserve(rig.slots.size());
  deforms.reserve(2 * std::min(sizes.deforms, count_of(rig.slots)));  // For a crossfade.
  orders.reserve(std::min(sizes.draw_orders, count_of(rig.slots)));
  clipped.reserve(sizes.clipping ? 1 : 0);
}

AdjustedSlot SlotStates::sum_adjustments(Index slot) const {
  AdjustedSlot sum;
  const rig::Drawable* const drawable = slots[slot].drawable;
  auto each = std::ranges::lower_bound(adjustments, slot, {}, &SlotAdjustment::slot);
  for (; each != adjustments.end() && each->slot == slot; ++each) {
    sum.hidden |= each->hidden;
    sum.has_dark |= each->has_dark;
    if (each->material) sum.material = each->material;
    if (!each->image || drawable == nullptr || !gives_image_to(*each, *drawable->attachment)) continue;
    sum.image = &*each->image;
    if (each->quad) sum.quad = &*each->quad;
  }
  // A slot goes on showing a quad until the pose after its override is removed.
  if (sum.quad == nullptr && drawable != nullptr && drawable->attachment == &rig::quad_attachment())
    sum.image = nullptr;
  return sum;
}

bool SlotStates::has_own_materials() const {
  return std::ranges::any_of(adjustments, [](const SlotAdjustment& each) { return each.image || each.material; });
}

SlotRun SlotStates::run_from(Index first, Index end) const {
  MARROW_ASSERT(first < end && end <= drawn.size());
  const rig::Drawable& front = *slots[drawn[first]].drawable;
  const SlotState* const states = slots.data();
  const std::uint16_t* const order = drawn.data();
  std::uint64_t signature = 0;
  Index vertices = 0;
  Index indices = 0;
  bool colored = false;
  Index at = first;
  for (; at < end; ++at) {
    const SlotState state = states[order[at]];
    const rig::Drawable& drawable = *state.drawable;
    if (drawable.page != front.page || drawable.blend() != front.blend() ||
        vertices + drawable.mesh.vertices > max_run_vertices)
      break;
    signature += signature_term(drawable, at - first);
    colored |= state.is_colored();
    vertices += drawable.mesh.vertices;
    indices += drawable.indices;
  }
  // The loader's limits keep one mesh within `max_run_vertices`, and a character within 2^26 indices.
  MARROW_ASSERT(at > first && indices <= 1U << 26U);
  return {signature,
          front.page,
          static_cast<std::uint16_t>(vertices),
          static_cast<std::uint16_t>(at - first),
          indices & 0x7FF'FFFFU,
          front.blend_number,
          colored};
}

bool SlotStates::exchange_in_run(Index slot, const SlotState& old, SlotSummary& summary) {
  if (!summary.simple || !adjustments.empty()) return false;
  auto position = static_cast<Index>(std::ranges::find(drawn, slot) - drawn.begin());
  if (position == drawn.size()) return false;
  SlotRun* run = &summary.first_run;
  for (Index later = 0; position >= run->count; run = &later_runs[later++]) position -= run->count;
  run->signature += signature_term(*slots[slot].drawable, position) - signature_term(*old.drawable, position);
  return true;
}

SlotChange SlotStates::set(Index slot, SlotState state, SlotSummary& summary) {
  const SlotState old = std::exchange(slots[slot], state);
  const bool keeps_runs = old.drawable == state.drawable
                              ? is_visible(old) == is_visible(state)
                              : are_interchangeable(old, state) && exchange_in_run(slot, old, summary);
  if (!keeps_runs) return SlotChange::shown;
  return old.is_colored() != state.is_colored() ? SlotChange::colored : SlotChange::none;
}

void SlotStates::find_colored_runs(SlotSummary& summary) {
  Index first = 0;
  const auto find = [&](SlotRun& run) {
    run.colored = std::ranges::any_of(std::span{drawn}.subspan(std::exchange(first, first + run.count), run.count),
                                      [this](Index slot) { return slots[slot].is_colored(); });
  };
  find(summary.first_run);
  std::ranges::for_each(later_runs, find);
}

void SlotStates::list_drawn(const rig::RigData& rig, std::span<const std::uint16_t> order) {
  const rig::Attachment* clipping = nullptr;
  const auto end_clipping_at = [&](Index slot) {
    if (clipping == nullptr || clipping->end_slot != slot) return;
    clipped.back().end = count_of(drawn);
    clipping = nullptr;
  };

  for (const std::uint16_t slot : order) {
    if (const SlotState state = slots[slot]; state.drawable != nullptr && !adjusted(slot).hidden) {
      const rig::Drawable& drawable = *state.drawable;
      if (drawable.indices == 0 && drawable.attachment->kind == AttachmentKind::clipping) {
        if (rig.rules.clips_chain) end_clipping_at(slot);
        if (clipping != nullptr) continue;
        clipping = drawable.attachment;
        clipped.push_back({slot, count_of(drawn), none});
        continue;
      }
      if (has_triangles(state) && (drawable.page != nullptr || adjusted(slot).image != nullptr)) drawn.push_back(slot);
    }
    end_clipping_at(slot);
  }
  if (clipping != nullptr) end_clipping_at(clipping->end_slot);
}

void SlotStates::summarise(const rig::RigData& rig, DrawOrderSolver& solver, SlotSummary& summary) {
  drawn.clear();
  clipped.clear();
  list_drawn(rig, solver.solve(rig, orders));

  later_runs.clear();
  summary = {.simple = !drawn.empty() && clipped.empty() && !has_own_materials(), .deformed = !deforms.empty()};
  if (!summary.simple) return;
  const Index end = count_of(drawn);
  summary.first_run = run_from(0, end);
  for (Index first = summary.first_run.count; first < end; first += later_runs.back().count)
    later_runs.push_back(run_from(first, end));
  summary.has_later_runs = !later_runs.empty();
}

}  // namespace marrow::slots
