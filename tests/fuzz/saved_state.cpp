#include "saved_state.hpp"

#include <filesystem>
#include <string>
#include <utility>

#include "world/validator.hpp"

namespace marrow::fuzz {
namespace {

double cubic(double x) noexcept { return x * x * x; }

Rig seed_rig(const char* name) {
  return *load_rig(std::filesystem::path(MARROW_FUZZ_FILES) / "seeds/json" / name, &seed_atlas());
}

void expect_valid(World& world) {
  const std::string fault(world::validate(world));
  expect(fault.empty(), fault.c_str());
}

}  // namespace

const SaveNames& seed_names() {
  static const SaveNames names{.rigs = {{"modern", seed_rig("4.2.json")}, {"classic", seed_rig("2.1.json")}},
                               .textures = {{"badge", 7}},
                               .eases = {{"cubic", cubic}}};
  return names;
}

Outcome run_saved_state(std::span<const std::byte> file, Dice& dice) {
  SaveNames names = seed_names();
  if (dice.one_in(4)) std::swap(names.rigs[0].name, names.rigs[1].name);
  World world({.y_down = dice.one_in(8)});
  const Character resident = world.spawn(names.rigs[dice.below(2)].value);
  resident.play("busy");
  const std::vector<std::byte> before = *save_state(world, names);

  const Result<Restored> loaded = load_state(world, file, names, {.max_characters = 40});
  if (!loaded) {
    expect(!loaded.error().message.empty(), "a refusal has a message");
    expect(!restore_state(resident, file, names), "what no world loads, no character restores");
    expect(*save_state(world, names) == before, "a refused file changes nothing");
    return {.refusal = loaded.error().message};
  }
  std::ignore = restore_state(resident, file, names);

  Outcome outcome;
  DrawList list;
  for (const double seconds : {0.0, 0.02, 0.3, 2.0}) {
    expect_valid(world);
    expect(world.draw(list) == Status::ok, "a restored world draws");
    outcome.vertices += list.vertex_count();
    world.update(seconds, dice.one_in(4) ? Posing::on_demand : Posing::all);
  }
  expect_valid(world);
  if (const Result<std::vector<std::byte>> again = save_state(world, names)) {
    World other;
    expect(static_cast<bool>(load_state(other, *again, names)), "what is saved loads");
  }
  return outcome;
}

}  // namespace marrow::fuzz
