#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <iostream>
#include <string_view>

#include "game.hpp"
#include "modes.hpp"

namespace game {
namespace {

constexpr int frames_per_second = 60;

void hold(Game& game, const Input& input, int frames) {
  for (int frame = 0; frame < frames; ++frame) game.update(input, 1.0F / frames_per_second);
}

bool runs(Game& game) {
  const glm::vec2 start = *game.hero().position();
  hold(game, {.move = {1, 0}, .aim = field}, frames_per_second);
  return game.hero().position()->x > start.x + 200 && game.score().steps >= 2;
}

// To either side, since facing left mirrors the hero.
bool aims(Game& game) {
  return std::ranges::all_of(std::array{glm::vec2(field.x, 0), glm::vec2(0, field.y)}, [&game](glm::vec2 target) {
    hold(game, {.aim = target}, 2);
    const glm::vec2 hand = marrow::to_world(*game.hero().bone("hand-front"), {0, 0});
    const glm::vec2 tip = game.hero().shape("tip")->points[0];
    return glm::dot(glm::normalize(tip - hand), glm::normalize(target - hand)) > 0.999F;
  });
}

bool changes_skin(Game& game) {
  const bool had_shield = static_cast<bool>(game.hero().shape("shield"));
  hold(game, {.change_skin = true}, 1);
  return had_shield && !game.hero().shape("shield") && game.hero().shape("quiver");
}

bool misses_with_no_target(Game& game) {
  hold(game, {.attack = true}, 1);
  hold(game, {}, frames_per_second);
  return game.score().swings == 1 && game.score().hits == 0;
}

// Runs to the side of the mob that has stood longest, and swings.
Input hunt(const Game& game) {
  if (game.mobs().empty()) return {};
  const glm::vec2 hero = *game.hero().position();
  const glm::vec2 mob = *game.mobs().front().position();
  const glm::vec2 way = mob + glm::vec2(std::copysign(90, hero.x - mob.x), 0) - hero;
  const bool there = glm::length(way) < 20;
  return {.move = there ? glm::vec2(0) : way, .aim = mob, .attack = there};
}

bool hits_mobs(Game& game) {
  for (int frame = 0; frame < 30 * frames_per_second; ++frame) hold(game, hunt(game), 1);
  return game.score().hits >= 10;
}

bool despawns_dead_mobs(Game& game) {
  hold(game, {}, 2 * frames_per_second);
  return game.score().despawned == game.score().hits && game.world().size() == 1 + game.mobs().size();
}

}  // namespace

int run_script(const std::filesystem::path& assets) {
  // Without an atlas a rig draws nothing, but has all that the rules ask about.
  const marrow::Result<marrow::Rig> hero = marrow::load_rig(assets / "hero.json", nullptr);
  const marrow::Result<marrow::Rig> mob = marrow::load_rig(assets / "mob.json", nullptr);
  if (!hero || !mob) return fail(hero ? mob.error() : hero.error());

  struct Step {
    std::string_view name;
    bool (*succeeds)(Game&);
  };
  constexpr std::array steps{Step{"run", runs},
                             Step{"aim", aims},
                             Step{"change skin", changes_skin},
                             Step{"miss", misses_with_no_target},
                             Step{"hit", hits_mobs},
                             Step{"despawn", despawns_dead_mobs}};
  Game game(*hero, *mob);
  for (const Step& step : steps) {
    const bool succeeded = step.succeeds(game);
    std::cout << step.name << (succeeded ? ": ok\n" : ": FAILED\n");
    if (!succeeded) return 1;
  }
  std::cout << game.score().hits << " hits in " << game.score().swings << " swings\n";
  return 0;
}

}  // namespace game
