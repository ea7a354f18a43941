// Writes world.bin and character.bin into the present folder, with every kind of record between them.
// The tests of saved_state_test.cpp state what is in them.
#include <array>
#include <fstream>

#include "saved_state.hpp"

namespace {

using namespace marrow;

bool write(const char* path, const Result<std::vector<std::byte>>& bytes) {
  if (!bytes) return false;
  std::ofstream file(path, std::ios::binary);
  return !!file.write(reinterpret_cast<const char*>(bytes->data()), static_cast<std::streamsize>(bytes->size()));
}

void adjust(Character hero, const Rig& rig) {
  hero.set_skins({"armor"});
  hero.set_physics_speed(0.5);
  hero.set_forces({0, 1}, {1, 0});
  hero.set_root_motion("goal", {.y = false});
  hero.override_bone("cape", {.rotation = 15, .additive = true, .weight = 0.5F, .priority = 2});
  hero.override_constraint("reach", {.weight = 0.5F, .bend_positive = true});
  hero.override_slot("hand", {.image = Image{7}, .tint = glm::vec4{0.5F}, .quad = Quad{.size = {4, 8}}});
  hero.override_slot("body", {.attachment = "plate", .image = Image{rig.pages()[1].texture}, .image_for = "plate"});
  for (const AttachmentInfo& attachment : rig.attachments()) {
    if (attachment.name == "tip") hero.override_slot("probe", {.attachment_id = attachment.id});
  }
}

}  // namespace

int main() {
  const SaveNames& names = fuzz::seed_names();
  const Rig& modern = names.rigs[0].value;
  World world;
  world.set_fade(modern, 0.25);
  world.set_fade(modern, "rest", "busy", 0.75);
  const Character hero = world.spawn(modern, {.position = {10, 20}, .style = {.layer = 3, .depth = 2}, .user = 1});
  const Character rider = world.spawn(names.rigs[1].value, {.rotation = 30, .user = 2});
  const Character distant = world.spawn(modern, {.user = 3});
  const Character gone = world.spawn(modern, {.user = 4});
  adjust(hero, modern);
  rider.attach(hero, "lower", {.draw_at = "body"});
  distant.set_pose_interval(3);
  for (const Character each : {hero, rider, distant, gone}) each.play("busy", {.loop = true, .tag = 10});
  for (int frame = 0; frame < 4; ++frame) world.update(0.125);

  const std::array mask{modern.find_bone("lower")};
  hero.play("rest", {.fade = 0.5, .ease = names.eases[0].value, .tag = 11});
  hero.queue("busy", {.ease = ease_in, .mask = mask, .tag = 12});
  world.update(0.25);
  hero.play("rest", {.track = 2, .weight = 0.5, .mask = mask, .tag = 13});
  gone.despawn();
  return write("world.bin", save_state(world, names)) && write("character.bin", save_state(hero, names)) ? 0 : 1;
}
