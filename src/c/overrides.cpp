// A character's overrides, and the animated values that they adjust.
#include <algorithm>

#include "c/bridge.hpp"

using namespace marrow;
using namespace marrow::c;

namespace {

marrow_color dark_to_c(glm::vec3 dark) { return to_c(glm::vec4{dark, 1}); }

/// Returns the member's `has_` flag.
template <class T, class Out>
bool copy_if_set(const std::optional<T>& value, Out& out) {
  if (!value) return false;
  if constexpr (std::is_same_v<T, Out>) {
    out = *value;
  } else {
    out = to_c(*value);
  }
  return true;
}

BoneOverride override_of(const marrow_bone_override& it) {
  return {.position = maybe(it.has_position, from_c(it.position)),
          .rotation = maybe(it.has_rotation, it.rotation),
          .scale = maybe(it.has_scale, from_c(it.scale)),
          .shear = maybe(it.has_shear, from_c(it.shear)),
          .world_position = maybe(it.has_world_position, from_c(it.world_position)),
          .aim_at = maybe(it.has_aim_at, from_c(it.aim_at)),
          .additive = it.additive,
          .weight = it.has_weight ? it.weight : 1,
          .priority = it.priority};
}

marrow_bone_override override_to_c(const BoneOverride& it) {
  marrow_bone_override result{};
  result.has_position = copy_if_set(it.position, result.position);
  result.has_rotation = copy_if_set(it.rotation, result.rotation);
  result.has_scale = copy_if_set(it.scale, result.scale);
  result.has_shear = copy_if_set(it.shear, result.shear);
  result.has_world_position = copy_if_set(it.world_position, result.world_position);
  result.has_aim_at = copy_if_set(it.aim_at, result.aim_at);
  result.additive = it.additive;
  result.has_weight = it.weight != 1;
  result.weight = it.weight;
  result.priority = it.priority;
  return result;
}

SlotOverride override_of(const marrow_slot_override& it) {
  const Quad quad{from_c(it.quad.size), from_c(it.quad.pivot), it.quad.rotation, from_c(it.quad.position)};
  SlotOverride result{.color = maybe(it.has_color, from_c(it.color)),
                      .dark = maybe(it.has_dark, glm::vec3{from_c(it.dark)}),
                      .tint = maybe(it.has_tint, from_c(it.tint)),
                      .hidden = it.hidden,
                      .material = maybe(it.has_material, it.material),
                      .attachment_id = from_c(it.attachment_id),
                      .quad = maybe(it.has_quad, quad),
                      .priority = it.priority};
  if (it.attachment != nullptr) result.attachment = it.attachment;
  if (it.image != nullptr) result.image = image_of(*it.image);
  if (it.image_for != nullptr) result.image_for = it.image_for;
  return result;
}

marrow_slot_override override_to_c(const SlotOverride& it, marrow_image& image) {
  marrow_slot_override result{};
  result.has_color = copy_if_set(it.color, result.color);
  result.has_tint = copy_if_set(it.tint, result.tint);
  result.has_material = copy_if_set(it.material, result.material);
  result.has_dark = it.dark.has_value();
  if (it.dark) result.dark = dark_to_c(*it.dark);
  result.has_quad = it.quad.has_value();
  if (it.quad) result.quad = {to_c(it.quad->size), to_c(it.quad->pivot), it.quad->rotation, to_c(it.quad->position)};
  if (it.attachment) result.attachment = to_c(*it.attachment);
  if (it.image) {
    image = image_to_c(*it.image);
    result.image = &image;
  }
  if (it.image_for) result.image_for = to_c(*it.image_for);
  result.hidden = it.hidden;
  result.attachment_id = to_c(it.attachment_id);
  result.priority = it.priority;
  return result;
}

ConstraintOverride override_of(const marrow_constraint_override& it) {
  return {.mix = maybe(it.has_mix, it.mix),
          .weight = it.has_weight ? it.weight : 1,
          .bend_positive = maybe(it.has_bend_positive, it.bend_positive),
          .softness = maybe(it.has_softness, it.softness),
          .stretch = maybe(it.has_stretch, it.stretch),
          .compress = maybe(it.has_compress, it.compress),
          .position = maybe(it.has_position, it.position),
          .spacing = maybe(it.has_spacing, it.spacing),
          .time = maybe(it.has_time, it.time),
          .inertia = maybe(it.has_inertia, it.inertia),
          .strength = maybe(it.has_strength, it.strength),
          .damping = maybe(it.has_damping, it.damping),
          .mass = maybe(it.has_mass, it.mass),
          .wind = maybe(it.has_wind, it.wind),
          .gravity = maybe(it.has_gravity, it.gravity),
          .priority = it.priority};
}

marrow_constraint_override override_to_c(const ConstraintOverride& it) {
  marrow_constraint_override result{};
  result.has_mix = copy_if_set(it.mix, result.mix);
  result.has_bend_positive = copy_if_set(it.bend_positive, result.bend_positive);
  result.has_softness = copy_if_set(it.softness, result.softness);
  result.has_stretch = copy_if_set(it.stretch, result.stretch);
  result.has_compress = copy_if_set(it.compress, result.compress);
  result.has_position = copy_if_set(it.position, result.position);
  result.has_spacing = copy_if_set(it.spacing, result.spacing);
  result.has_time = copy_if_set(it.time, result.time);
  result.has_inertia = copy_if_set(it.inertia, result.inertia);
  result.has_strength = copy_if_set(it.strength, result.strength);
  result.has_damping = copy_if_set(it.damping, result.damping);
  result.has_mass = copy_if_set(it.mass, result.mass);
  result.has_wind = copy_if_set(it.wind, result.wind);
  result.has_gravity = copy_if_set(it.gravity, result.gravity);
  result.has_weight = it.weight != 1;
  result.weight = it.weight;
  result.priority = it.priority;
  return result;
}

template <class Values>
auto override_or_none(const Values* values) {
  return override_of(any_null(values) ? Values{} : *values);
}

/// Hands out one element of a list in `Overrides`. `storage` is what the converted values may point at.
template <class List, class Part, class Values, class... Storage>
marrow_status in_force(marrow_character character, List Overrides::*list, size_t index, Part* part, Values* values,
                       Storage*... storage) {
  if (any_null(part, values, storage...)) return MARROW_NULL_ARGUMENT;
  const Query<Overrides> overrides = from_c(character).overrides();
  if (!overrides) return to_c(overrides.error());
  const List items = (*overrides).*list;
  if (index >= items.size()) return MARROW_ABSENT;
  *part = to_c(items[index].part);
  *values = override_to_c(items[index].values, *storage...);
  return MARROW_OK;
}

}  // namespace

marrow_status marrow_character_override_bone(marrow_character character, marrow_bone_id bone,
                                             const marrow_bone_override* values) {
  return to_c(from_c(character).override_bone(from_c(bone), override_or_none(values)));
}

marrow_status marrow_character_override_slot(marrow_character character, marrow_slot_id slot,
                                             const marrow_slot_override* values) {
  return to_c(from_c(character).override_slot(from_c(slot), override_or_none(values)));
}

marrow_status marrow_character_override_constraint(marrow_character character, marrow_constraint_id constraint,
                                                   const marrow_constraint_override* values) {
  return to_c(from_c(character).override_constraint(from_c(constraint), override_or_none(values)));
}

marrow_status marrow_character_clear_overrides(marrow_character character) {
  return to_c(from_c(character).clear_overrides());
}

marrow_status marrow_character_bone_override(marrow_character character, size_t index, marrow_bone_id* bone,
                                             marrow_bone_override* values) {
  return in_force(character, &Overrides::bones, index, bone, values);
}

marrow_status marrow_character_slot_override(marrow_character character, size_t index, marrow_slot_id* slot,
                                             marrow_slot_override* values, marrow_image* image) {
  return in_force(character, &Overrides::slots, index, slot, values, image);
}

marrow_status marrow_character_constraint_override(marrow_character character, size_t index,
                                                   marrow_constraint_id* constraint,
                                                   marrow_constraint_override* values) {
  return in_force(character, &Overrides::constraints, index, constraint, values);
}

marrow_status marrow_character_local(marrow_character character, marrow_bone_id bone, marrow_local_transform* local) {
  return answer(from_c(character).local(from_c(bone)), local, [](const LocalTransform& it) -> marrow_local_transform {
    return {to_c(it.position), it.rotation, to_c(it.scale), to_c(it.shear)};
  });
}

marrow_status marrow_character_slot(marrow_character character, marrow_slot_id slot, marrow_slot_values* values) {
  return answer(from_c(character).slot(from_c(slot)), values, [](const SlotValues& it) -> marrow_slot_values {
    return {to_c(it.color), dark_to_c(it.dark), to_c(it.attachment), to_c(it.name), it.hidden, {}};
  });
}

marrow_status marrow_character_constraint(marrow_character character, marrow_constraint_id constraint,
                                          marrow_constraint_values* values) {
  return answer(from_c(character).constraint(from_c(constraint)), values, [](const ConstraintValues& it) {
    marrow_constraint_values result{.kind = to_c(it.kind),
                                    .active = it.active,
                                    .mixes = {},
                                    .bend_positive = it.bend_positive,
                                    .stretch = it.stretch,
                                    .compress = it.compress,
                                    .softness = it.softness,
                                    .position = it.position,
                                    .spacing = it.spacing,
                                    .time = it.time,
                                    .inertia = it.inertia,
                                    .strength = it.strength,
                                    .damping = it.damping,
                                    .mass = it.mass,
                                    .wind = it.wind,
                                    .gravity = it.gravity,
                                    .reserved = {}};
    std::ranges::copy(it.mixes, result.mixes);
    return result;
  });
}

marrow_status marrow_character_draw_order(marrow_character character, marrow_slot_id* slots, size_t capacity,
                                          size_t* count) {
  return answer(from_c(character).draw_order(), count,
                [=](std::span<const SlotId> order) { return copy_out(order, slots, capacity); });
}
