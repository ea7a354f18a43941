// Overrides and the animated values through the C API.
#include <algorithm>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "c/twins.hpp"

namespace marrow {
namespace {

using namespace std::string_view_literals;

TEST_CASE_METHOD(Twins, "C adds and blends bone overrides, and reads them back") {
  marrow_bone_override aim{};
  aim.has_aim_at = true;
  aim.aim_at = {100, 150};
  marrow_bone_override kick{};
  kick.has_rotation = kick.additive = kick.has_weight = true;
  kick.rotation = 30;
  kick.weight = 0.5F;
  kick.priority = 2;
  c_ok(marrow_character_override_bone(c_hero, bone("arm-front"), &kick));
  c_ok(marrow_character_override_bone(c_hero, bone("arm-front"), &aim));
  ok(hero.override_bone("arm-front", {.rotation = 30.0F, .additive = true, .weight = 0.5F, .priority = 2}));
  ok(hero.override_bone("arm-front", {.aim_at = glm::vec2{100, 150}}));
  run(1);

  const auto local = get<marrow_local_transform>(marrow_character_local, c_hero, bone("arm-front"));
  CHECK(test::Near{local.position.x, local.position.y, local.rotation, local.scale.y, local.shear.x} ==
        test::Near{34, 11, 161.565, 1, 0});

  marrow_bone_id part{};
  for (const std::size_t index : {0U, 1U}) {
    const auto read = get<marrow_bone_override>(marrow_character_bone_override, c_hero, index, &part);
    CHECK(read.priority == (index == 0 ? 0 : 2));
    c_ok(marrow_character_override_bone(c_hero, part, &read));
  }
  run(1);
  CHECK(marrow_character_bone_override(c_hero, 2, &part, &kick) == MARROW_ABSENT);
  CHECK(marrow_character_bone_override(c_hero, 0, nullptr, &kick) == MARROW_NULL_ARGUMENT);
  CHECK(marrow_character_bone_override({}, 0, &part, &kick) == MARROW_STALE_HANDLE);

  c_ok(marrow_character_override_bone(c_hero, part, nullptr));
  CHECK(get<marrow_bone_override>(marrow_character_bone_override, c_hero, 0U, &part).priority == 2);
}

TEST_CASE_METHOD(Twins, "C equips, tints and hides slots, and reads them back") {
  const auto image = get<marrow_image>(marrow_atlas_image, c_atlas.get(), "ranger/weapon");
  const Result<Atlas> atlas = load_atlas(hero_atlas.path);
  REQUIRE(atlas);
  const std::optional<Image> cpp_image = atlas->image("ranger/weapon");
  const auto is_shield = [](const AttachmentInfo& it) { return it.name == "shield"; };
  const AttachmentInfo& shield = *std::ranges::find_if(rig.attachments(), is_shield);
  const auto c_shield = get<marrow_attachment_info>(marrow_rig_attachment, c_rig.get(), shield.id.index);
  CHECK(c_shield.name == shield.name);
  CHECK(c_shield.region == shield.region);
  CHECK(std::tuple{c_shield.slot.index, c_shield.skin.index, c_shield.vertices, c_shield.triangles} ==
        std::tuple{shield.slot.index, shield.skin.index, shield.vertices, shield.triangles});

  const auto give = [this](const char* name, const SlotOverride& values, auto fill) {
    marrow_slot_override c_values{};
    fill(c_values);
    c_ok(marrow_character_override_slot(c_hero, slot(name), &c_values));
    ok(hero.override_slot(name, values));
  };
  give("shield", {.attachment_id = shield.id}, [&](auto& it) { it.attachment_id = c_shield.id; });
  give("plume", {.hidden = true}, [](auto& it) { it.hidden = true; });
  give("cape", {.tint = glm::vec4{1, 0.5F, 0.25F, 1}, .material = 4U, .priority = -1}, [](auto& it) {
    it.has_tint = it.has_material = true;
    it.tint = {1, 0.5F, 0.25F, 1};
    it.material = 4;
    it.priority = -1;
  });
  give("eyes", {.image = cpp_image, .image_for = "eyes-closed"}, [&](auto& it) {
    it.image = &image;
    it.image_for = "eyes-closed";
  });
  give("weapon", {.image = cpp_image, .quad = Quad{{60, 9}, {0.25F, 0.5F}, 10, {1, 2}}}, [&](auto& it) {
    it.image = &image;
    it.has_quad = true;
    it.quad = {{60, 9}, {0.25F, 0.5F}, 10, {1, 2}};
  });
  run(1);

  const auto values = [this](const char* name) {
    return get<marrow_slot_values>(marrow_character_slot, c_hero, slot(name));
  };
  CHECK(values("shield").attachment.index == shield.id.index);
  CHECK(values("shield").name == "shield"sv);
  CHECK(std::string_view(values("weapon").name).empty());
  CHECK(values("plume").hidden);
  CHECK(values("cape").color.b == 0.25F);
  CHECK(get<marrow_shape>(marrow_character_shape, c_hero, slot("shield"), nullptr).attachment.index == shield.id.index);

  std::size_t count = 0;
  marrow_slot_id part{};
  marrow_slot_override read{};
  marrow_image read_image{};
  while (marrow_character_slot_override(c_hero, count, &part, &read, &read_image) == MARROW_OK) {
    c_ok(marrow_character_override_slot(c_hero, part, &read));
    ++count;
  }
  CHECK(count == 5);
  run(1);
}

TEST_CASE_METHOD(Twins, "C adjusts constraints, and reads them back") {
  const auto leg = get<marrow_constraint_info>(marrow_rig_constraint, c_rig.get(), 0U);
  const auto cape = get<marrow_constraint_info>(marrow_rig_constraint, c_rig.get(), 2U);
  CHECK(leg.name == "leg-back"sv);
  CHECK(cape.kind == MARROW_CONSTRAINT_PHYSICS);

  marrow_constraint_override ik{};
  ik.has_weight = ik.has_bend_positive = ik.has_softness = ik.has_stretch = true;
  ik.weight = 0.5F;
  ik.bend_positive = ik.stretch = true;
  ik.softness = 3;
  marrow_constraint_override spring{};
  spring.has_inertia = spring.has_strength = spring.has_damping = true;
  spring.has_mass = spring.has_wind = spring.has_gravity = true;
  std::tie(spring.inertia, spring.strength, spring.damping) = std::tuple{0.25F, 50.0F, 0.75F};
  std::tie(spring.mass, spring.wind, spring.gravity) = std::tuple{2.0F, 5.0F, 6.0F};
  spring.priority = 1;
  CHECK(marrow_character_override_constraint(c_hero, leg.id, &spring) == MARROW_NO_EFFECT);
  c_ok(marrow_character_override_constraint(c_hero, leg.id, &ik));
  c_ok(marrow_character_override_constraint(c_hero, cape.id, &spring));
  ik.has_compress = true;  // Only a chain of one bone compresses.
  CHECK(marrow_character_override_constraint(c_hero, leg.id, &ik) == MARROW_NO_EFFECT);

  marrow_constraint_id part{};
  for (const std::size_t index : {0U, 1U}) {
    const auto read = get<marrow_constraint_override>(marrow_character_constraint_override, c_hero, index, &part);
    c_ok(marrow_character_override_constraint(c_hero, part, &read));
  }
  CHECK(marrow_character_constraint_override(c_hero, 2, &part, &ik) == MARROW_ABSENT);

  const auto a = get<marrow_constraint_values>(marrow_character_constraint, c_hero, leg.id);
  CHECK(std::tuple{a.active, a.mixes[0], a.bend_positive, a.softness, a.stretch, a.compress} ==
        std::tuple{true, 0.5F, true, 3.0F, true, false});
  const auto b = get<marrow_constraint_values>(marrow_character_constraint, c_hero, cape.id);
  CHECK(test::Near{b.mixes[0], b.inertia, b.strength, b.damping, b.mass, b.wind, b.gravity} ==
        test::Near{1, 0.25, 50, 0.75, 2, 5, 6});
}

TEST_CASE("C sets a path's position and spacing and a slider's time") {
  constexpr std::string_view text = R"({"skeleton": {"spine": "4.3.00"},
    "bones": [{"name": "root"}, {"name": "cart", "parent": "root"}],
    "slots": [{"name": "rail", "bone": "root"}],
    "constraints": [{"type": "path", "name": "ride", "bones": ["cart"], "slot": "rail"},
                    {"type": "slider", "name": "dial", "animation": "turn"}],
    "animations": {"turn": {"bones": {"cart": {"rotate": [{}, {"time": 1, "value": 90}]}}}}})";
  const Owned<marrow_rig> rig = load_c_rig({nullptr, text.data(), text.size()}, nullptr);
  const Owned<marrow_world> world{marrow_world_create(nullptr), marrow_world_destroy};
  const auto character = get<marrow_character>(marrow_world_spawn, world.get(), rig.get(), nullptr);
  const auto adjusted = [&](const char* name, std::size_t index, marrow_constraint_override values) {
    marrow_constraint_id id = marrow_rig_find_constraint(rig.get(), name);
    c_ok(marrow_character_override_constraint(character, id, &values));
    c_ok(marrow_character_constraint_override(character, index, &id, &values));
    c_ok(marrow_character_override_constraint(character, id, &values));
    return get<marrow_constraint_values>(marrow_character_constraint, character, id);
  };
  marrow_constraint_override values{};
  values.position = 0.25F;
  values.spacing = 3;
  values.time = 0.5F;
  values.has_position = values.has_spacing = true;
  const marrow_constraint_values path = adjusted("ride", 0, values);
  CHECK(std::tuple{path.position, path.spacing} == std::tuple{0.25F, 3.0F});
  values.has_position = values.has_spacing = false;
  values.has_time = true;
  CHECK(adjusted("dial", 1, values).time == 0.5F);
}

TEST_CASE_METHOD(Twins, "C copies as much of the draw order as fits") {
  const auto count = get<std::size_t>(marrow_character_draw_order, c_hero, nullptr, 0U);
  REQUIRE(count == rig.slots().size());
  std::vector<marrow_slot_id> slots(count);
  CHECK(get<std::size_t>(marrow_character_draw_order, c_hero, slots.data(), 3U) == count);
  CHECK(slots[2].index == slot("quiver").index);
  CHECK(slots[3].rig == 0);
  CHECK(marrow_character_draw_order(c_hero, slots.data(), count, nullptr) == MARROW_NULL_ARGUMENT);
}

}  // namespace
}  // namespace marrow
