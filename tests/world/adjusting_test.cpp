// Reading a character's values, and overrides that compose with its clips and with each other.
#include "support/allocations.hpp"
#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

/// In the setup pose, the hand is at (10, 20) and points up.
struct Arm : Solo {
  explicit Arm(const SpawnOptions& spawn = {})
      : Solo(make_rig(R"(
    "bones": [{"name": "root"}, {"name": "arm", "parent": "root", "x": 10, "rotation": 90},
              {"name": "hand", "parent": "arm", "x": 20}, {"name": "copy", "parent": "root"},
              {"name": "flag", "parent": "root", "y": 100, "skin": true}],
    "slots": [{"name": "body", "bone": "root", "attachment": "b"}, {"name": "held", "bone": "hand", "attachment": "b"},
              {"name": "flag", "bone": "flag"}],
    "transform": [{"name": "follow", "bones": ["copy"], "target": "hand", "mixRotate": 0, "mixX": 0.5, "mixY": 0,
                   "mixScaleX": 0, "mixShearY": 0}],
    "skins": [{"name": "default", "attachments": {"body": {"b": {"width": 2, "height": 2}},
                "held": {"b": {"width": 4, "height": 2}, "a": {"width": 8, "height": 8}}}},
              {"name": "herald", "bones": ["flag"], "attachments": {"flag": {"other": {"width": 2, "height": 2}}}}],
    "animations": {"wave": {"bones": {"arm": {"rotate": [{}, {"time": 1, "value": 90}]}},
                            "slots": {"held": {"rgba": [{"color": "ff0033ff"}]}},
                            "drawOrder": [{"offsets": [{"slot": "body", "offset": 1}]}]}})"),
             spawn) {}

  [[nodiscard]] AttachmentId attachment(std::string_view name) const {
    return std::ranges::find(rig.attachments(), name, &AttachmentInfo::name)->id;
  }
};

Image image_on(Texture texture) { return {texture}; }

TEST_CASE_METHOD(Arm, "Local values are those of the clips, before overrides") {
  ok(hero.play("wave"));
  ok(hero.override_bone("arm", {.rotation = 0.F}));
  step(0.5);
  CHECK(answer(hero.local("arm")).rotation == Near{135});
  CHECK(answer(hero.local("arm")).position == Near{10, 0});
  ok(hero.set_track(0, {.weight = 0.5}));
  CHECK(answer(hero.local("arm")).rotation == Near{112.5});
  CHECK(answer(hero.draw_order())[0] == rig.find_slot("held"));
  CHECK(std::ranges::equal(world.characters(), std::array{hero}));
  ok(hero.set_skins({"herald"}));
  CHECK(answer(hero.skins())[0].name == "herald");
}

TEST_CASE_METHOD(Arm, "Bone overrides add, blend the short way, and apply in order of priority") {
  ok(hero.override_bone("arm", {.rotation = 100.F, .additive = true, .weight = 0.5F, .priority = 1}));
  step(0);
  CHECK(angle_of(hero, "arm") == Near{140}.within(0.01));
  ok(hero.override_bone("arm", {.position = glm::vec2{0, 8}, .rotation = 370.F, .weight = 0.25F}));
  step(0);
  CHECK(angle_of(hero, "arm") == Near{120}.within(0.01));
  CHECK(origin_of(hero, "arm") == Near{7.5, 2});
  REQUIRE(answer(hero.overrides()).bones.size() == 2);
  CHECK(answer(hero.overrides()).bones[1].values.additive);
  CHECK(hero.override_bone("arm", {.rotation = 0.F, .weight = 2}) == Status::bad_argument);
}

TEST_CASE("World offsets, blends and aims hold under any placement") {
  Arm arm(GENERATE(SpawnOptions{}, SpawnOptions{.position = {5, 6}, .scale = {-2, 2}, .rotation = 70}));
  const glm::vec2 hand = origin_of(arm.hero, "hand");
  ok(arm.hero.override_bone("hand", {.world_position = glm::vec2{3, 4}, .additive = true, .priority = 1}));
  arm.step(0);
  CHECK(origin_of(arm.hero, "hand") == Near{hand + glm::vec2{3, 4}}.within(1e-3));
  ok(arm.hero.override_bone("hand", {.world_position = hand + glm::vec2{40, 0}, .weight = 0.25F}));
  arm.step(0);
  CHECK(origin_of(arm.hero, "hand") == Near{hand + glm::vec2{13, 4}}.within(1e-3));
}

TEST_CASE_METHOD(Arm, "An aim can be partial, and an additive rotation turns on from it") {
  ok(hero.override_bone("arm", {.aim_at = glm::vec2{100, 0}, .weight = 0.5F}));
  ok(hero.override_bone("arm", {.rotation = 10.F, .additive = true, .priority = 1}));
  step(0);
  CHECK(angle_of(hero, "arm") == Near{55}.within(0.01));
}

TEST_CASE("Adding zero, or a weight of zero, changes no bone") {
  Solo solo(busy_rig());
  const Character plain = solo.world.spawn(solo.rig);
  const glm::vec2 zero{0};
  for (const BoneInfo& bone : solo.rig.bones()) {
    ok(solo.hero.override_bone(bone.id, {zero, 0.F, zero, zero, zero, std::nullopt, true}));
    ok(solo.hero.override_bone(bone.id, {zero, 0.F, zero, zero, zero, zero, false, 0, 1}));
  }
  for (const Character each : {solo.hero, plain}) ok(each.play("sway"));
  solo.step(0.3);
  CHECK(pose_of(solo.hero) == pose_of(plain));
}

TEST_CASE_METHOD(Arm, "A constraint's weight leaves off the mixes that the artist left off") {
  ok(hero.override_constraint("follow", {.weight = 0.5F}));
  step(0);
  CHECK(origin_of(hero, "copy") == Near{2.5, 0});
  CHECK(answer(hero.constraint("follow")).mixes == std::array{0.F, 0.25F, 0.F, 0.F, 0.F, 0.F});
  CHECK(hero.override_constraint("follow", {.wind = 1.F}) == Status::no_effect);
  CHECK(answer(hero.overrides()).constraints[0].values.weight == 0.5F);
}

TEST_CASE("The values of each kind of constraint can be set and read") {
  Solo solo(busy_rig());
  const Character hero = solo.hero;
  const glm::vec2 link = origin_of(hero, "link1");
  ok(hero.override_constraint("leg", {.bend_positive = false, .softness = 5.F, .stretch = false}));
  ok(hero.override_constraint("ride", {.position = 0.5F, .spacing = 3.F}));
  ok(hero.override_constraint("bounce", {.mass = 2.F, .wind = 7.F}));
  solo.step(0);
  const ConstraintValues leg = answer(hero.constraint("leg"));
  CHECK((!leg.bend_positive && leg.softness == 5 && !leg.stretch));
  CHECK(answer(hero.constraint("ride")).spacing == 3);
  CHECK_FALSE(origin_of(hero, "link1") == Near{link}.within(10));
  const ConstraintValues bounce = answer(hero.constraint("bounce"));
  CHECK((bounce.mass == 2 && bounce.wind == 7 && bounce.gravity == 3));
  CHECK_FALSE(answer(hero.constraint("wag")).active);
  CHECK(hero.override_constraint("bounce", {.mass = 0.F}) == Status::bad_argument);
}

TEST_CASE_METHOD(Arm, "Two systems adjust one slot without erasing each other") {
  ok(hero.play("wave"));
  ok(hero.override_slot("held", {.attachment = std::string("a")}));
  ok(hero.override_slot("held", {.tint = glm::vec4{0.2F, 1, 1, 1}, .priority = 1}));
  step(0);
  CHECK(drawing_of(world).colors[0] == 0x330033FF);
  CHECK(answer(hero.slot("held")).name == "a");
  CHECK(answer(hero.slot("held")).color.r == Near{0.2});
  ok(hero.override_slot("held", {.priority = 1}));
  step(0);
  CHECK(drawing_of(world).colors[0] == 0xFF0033FF);
  CHECK(answer(hero.overrides()).slots[0].values.attachment == "a");
}

TEST_CASE_METHOD(Arm, "A slot can be hidden, or given its own material key") {
  ok(hero.override_slot("body", {.hidden = true}));
  CHECK(slots_drawn(world) == "held");
  CHECK(answer(hero.bounds()) == Near{9, 18, 11, 22}.within(1e-3));
  ok(hero.override_slot("body", {.material = 5}));
  DrawList list;
  ok(world.draw(list));
  REQUIRE(list.batches().size() == 2);
  CHECK((list.batches()[0].material == 5 && list.batches()[1].material == 0));
}

TEST_CASE_METHOD(Arm, "An attachment of a skin that is not worn shows, with the bones that it needs") {
  ok(hero.override_slot("flag", {.attachment_id = attachment("other")}));
  step(0);
  CHECK(answer(hero.shape("flag")).points[0] == Near{-1, 99});
  CHECK(hero.override_slot("body", {.attachment_id = attachment("other")}) == Status::bad_argument);
  ok(hero.clear_overrides());
  step(0);
  CHECK(hero.bone("flag").error() == Status::absent);
}

TEST_CASE_METHOD(Arm, "An image shows as a quad of its own, or on one attachment only") {
  ok(hero.override_slot("body", {.hidden = true}));
  ok(hero.override_slot("held", {.image = image_on(9), .quad = Quad{.size = {30, 2}, .pivot = {0, 0.5F}}}));
  step(0);
  CHECK(answer(hero.bounds()) == Near{9, 20, 11, 50}.within(1e-3));
  CHECK(drawing_of(world).textures == std::vector<Texture>{9, 9});

  ok(hero.override_slot("held", {.image = image_on(9), .image_for = "a"}));
  CHECK(drawing_of(world).textures.empty());
  step(0);
  CHECK(drawing_of(world).textures[0] == straight_page);
  ok(hero.override_slot("held", {.attachment = "a", .priority = 1}));
  step(0);
  CHECK(drawing_of(world).textures[0] == 9);
  CHECK(hero.override_slot("held", {.quad = Quad{}}) == Status::bad_argument);
}

TEST_CASE_METHOD(Arm, "No adjustment of a slot has a distant character posed, and none hides one that shows") {
  ok(world.set_bounds(rig, measure_bounds(rig)));
  ok(hero.set_position({5000, 0}));
  ok(hero.override_slot("body", {.tint = glm::vec4{0.5F}, .hidden = true, .material = 3}));
  ok(hero.override_slot("held", {.attachment = "a", .image = image_on(9)}));
  const auto shown = [this] {
    View view;
    ok(world.update(0.1, Posing::on_demand));
    ok(world.look(view, {.area = Box{{-100, -100}, {100, 100}}}));
    return view.character_count();
  };
  CHECK(shown() == 0);
  CHECK(world.profile().posed == 0);
  ok(hero.override_slot("held", {.image = image_on(9), .quad = Quad{.size = {2, 12'000}}}));
  CHECK(shown() == 1);
}

TEST_CASE_METHOD(Arm, "A child is drawn at a slot of its parent, and z counts on through both") {
  const Character rider = world.spawn(rig, {.style = {.layer = 3}});
  ok(hero.set_style({.depth = 10}));
  ok(rider.override_slot("body", {.hidden = true}));
  ok(rider.attach(hero, "root", {.draw_at = "body"}));
  CHECK(slots_drawn(world) == "body held held");

  DrawList list;
  const VertexLayout layout = packed_layout({.z = true});
  ok(world.draw(list, {.layout = layout, .list_slots = true, .z_step = 0.5F}));
  CHECK(list.slots()[1].character == rider);
  for (std::size_t vertex = 0; vertex < list.vertex_count(); ++vertex)
    CHECK(list.vertices<float>()[(vertex * layout.stride + layout.z) / 4] == std::array{10.F, 10.5F, 11.F}[vertex / 4]);

  ok(hero.play("wave"));
  step(0);
  CHECK(slots_drawn(world) == "held body held");
  ok(hero.set_style({.visible = false}));
  CHECK(slots_drawn(world) == "held");
}

TEST_CASE_METHOD(Arm, "Adjusting and reading in every frame allocates nothing once warm") {
  DrawList list;
  ok(hero.play("wave", {.loop = true}));
  const auto frame = [&](float amount) {
    hero.override_bone("arm", {.rotation = hero.local("arm")->rotation, .additive = true, .weight = amount});
    hero.override_slot("held", {.image = image_on(9), .tint = glm::vec4{amount}, .quad = Quad{.rotation = amount}});
    hero.override_slot("flag", {.attachment_id = attachment("other")});
    hero.set_style({.flash = glm::vec4{amount}});
    world.update(0.01);
    world.draw(list, {.layout = packed_layout({.colors = 2, .z = true})});
  };
  for (const float amount : {0.1F, 0.2F}) frame(amount);
  const std::size_t before = heap_allocations();
  for (const float amount : {0.3F, 0.4F}) frame(amount);
  const std::size_t after = heap_allocations();
  CHECK(after == before);
  CHECK(list.vertex_count() == 12);
}

}  // namespace
}  // namespace marrow::test
