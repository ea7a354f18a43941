// A character's place and look, its physics and its pose.
#include "c/bridge.hpp"

using namespace marrow;
using namespace marrow::c;

namespace {

Motion motion_of(bool teleport) { return teleport ? Motion::teleport : Motion::felt; }

Transform transform_of(marrow_transform it) { return {from_c(it.x_axis), from_c(it.y_axis), from_c(it.origin)}; }

marrow_status bounds_of(marrow_character character, BoundsOf what, marrow_box* bounds) {
  return answer(from_c(character).bounds(what), bounds, [](const Box& it) -> marrow_box {
    return {to_c(it.min), to_c(it.max)};
  });
}

}  // namespace

bool marrow_character_exists(marrow_character character) { return static_cast<bool>(from_c(character)); }

bool marrow_character_has_rig(marrow_character character, const marrow_rig* rig) {
  const Query<Rig> own = from_c(character).rig();
  return rig != nullptr && own && *own == rig->value;
}

marrow_status marrow_character_despawn(marrow_character character) { return to_c(from_c(character).despawn()); }

marrow_status marrow_character_user(marrow_character character, uint64_t* user) {
  return answer(from_c(character).user(), user, std::identity{});
}

marrow_status marrow_character_set_user(marrow_character character, uint64_t user) {
  return to_c(from_c(character).set_user(user));
}

marrow_status marrow_character_set_position(marrow_character character, marrow_vec2 position, bool teleport) {
  return to_c(from_c(character).set_position(from_c(position), motion_of(teleport)));
}

marrow_status marrow_character_set_placement(marrow_character character, const marrow_placement* placement,
                                             bool teleport) {
  if (any_null(placement)) return MARROW_NULL_ARGUMENT;
  return to_c(from_c(character).set_placement(from_c(*placement), motion_of(teleport)));
}

marrow_status marrow_character_placement(marrow_character character, marrow_placement* placement) {
  return answer(from_c(character).placement(), placement);
}

marrow_status marrow_character_set_style(marrow_character character, const marrow_style* style) {
  return any_null(style) ? MARROW_NULL_ARGUMENT : to_c(from_c(character).set_style(from_c(*style)));
}

marrow_status marrow_character_style(marrow_character character, marrow_style* style) {
  return answer(from_c(character).style(), style);
}

marrow_status marrow_character_set_skins(marrow_character character, const marrow_skin_id* skins, size_t count) {
  if (any_null(skins) && count != 0) return MARROW_NULL_ARGUMENT;
  return to_c(from_c(character).set_skins(IdList<SkinRef>(skins, count).items()));
}

marrow_attach_options marrow_default_attach_options() { return {}; }

marrow_status marrow_character_attach(marrow_character character, marrow_character parent, marrow_bone_id bone) {
  return marrow_character_attach_with(character, parent, bone, nullptr);
}

marrow_status marrow_character_attach_with(marrow_character character, marrow_character parent, marrow_bone_id bone,
                                           const marrow_attach_options* options) {
  const marrow_attach_options given = any_null(options) ? marrow_default_attach_options() : *options;
  return to_c(from_c(character).attach(from_c(parent), from_c(bone),
                                       {.draw_at = maybe<SlotRef>(given.has_draw_at, from_c(given.draw_at))}));
}

marrow_status marrow_character_detach(marrow_character character) { return to_c(from_c(character).detach()); }

marrow_status marrow_character_set_root_motion(marrow_character character, marrow_bone_id bone, bool x, bool y) {
  return to_c(from_c(character).set_root_motion(from_c(bone), {x, y}));
}

marrow_status marrow_character_root_motion(marrow_character character, marrow_vec2* motion) {
  return answer(from_c(character).root_motion(), motion);
}

marrow_status marrow_character_reset_physics(marrow_character character) {
  return to_c(from_c(character).reset_physics());
}

marrow_status marrow_character_set_forces(marrow_character character, marrow_vec2 wind, marrow_vec2 gravity) {
  return to_c(from_c(character).set_forces(from_c(wind), from_c(gravity)));
}

marrow_status marrow_character_set_physics_speed(marrow_character character, double speed) {
  return to_c(from_c(character).set_physics_speed(speed));
}

marrow_status marrow_character_physics_speed(marrow_character character, double* speed) {
  return answer(from_c(character).physics_speed(), speed, std::identity{});
}

static_assert(MARROW_MAX_POSE_INTERVAL == max_pose_interval);

marrow_status marrow_character_set_pose_interval(marrow_character character, uint32_t updates) {
  return to_c(from_c(character).set_pose_interval(updates));
}

marrow_status marrow_character_pose_interval(marrow_character character, uint32_t* updates) {
  return answer(from_c(character).pose_interval(), updates, std::identity{});
}

marrow_status marrow_character_pose(marrow_character character) { return to_c(from_c(character).pose()); }

marrow_status marrow_character_bone(marrow_character character, marrow_bone_id bone, marrow_transform* transform) {
  return answer(from_c(character).bone(from_c(bone)), transform, [](const Transform& it) -> marrow_transform {
    return {to_c(it[0]), to_c(it[1]), to_c(it[2])};
  });
}

marrow_status marrow_character_shape(marrow_character character, marrow_slot_id slot, const char* attachment,
                                     marrow_shape* shape) {
  static_assert(sizeof(marrow_vec2) == sizeof(glm::vec2));
  const Query<Shape> query = from_c(character).shape(from_c(slot), any_null(attachment) ? "" : attachment);
  return answer(query, shape, [](const Shape& it) -> marrow_shape {
    const auto* points = reinterpret_cast<const marrow_vec2*>(it.points.data());
    return {
        to_c(it.kind),       points, it.points.size(), it.triangles.data(), it.triangles.size(), it.rotation, it.closed,
        to_c(it.attachment), {}};
  });
}

marrow_status marrow_character_image_bounds(marrow_character character, marrow_box* bounds) {
  return bounds_of(character, BoundsOf::images, bounds);
}

marrow_status marrow_character_hit_bounds(marrow_character character, marrow_box* bounds) {
  return bounds_of(character, BoundsOf::hit_boxes, bounds);
}

marrow_status marrow_character_hit_point(marrow_character character, marrow_vec2 point, marrow_slot_id* slot) {
  return answer(from_c(character).hit(from_c(point)), slot);
}

marrow_status marrow_character_hit_segment(marrow_character character, marrow_vec2 from, marrow_vec2 to,
                                           marrow_slot_id* slot) {
  return answer(from_c(character).hit(from_c(from), from_c(to)), slot);
}

marrow_vec2 marrow_to_world(marrow_transform bone, marrow_vec2 local) {
  return to_c(to_world(transform_of(bone), from_c(local)));
}

marrow_vec2 marrow_to_local(marrow_transform bone, marrow_vec2 world) {
  return to_c(to_local(transform_of(bone), from_c(world)));
}
