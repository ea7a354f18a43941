#include "game.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <string_view>

namespace game {
namespace {

constexpr std::array skins{"knight", "ranger"};
constexpr std::uint32_t arms_track = 1;
constexpr std::size_t most_mobs = 12;

// Units a second. They match the strides of the clips, so that feet do not slide.
constexpr float run_speed = 280;
constexpr float mob_speed = 70;

void place(marrow::Character character, glm::vec2 position, glm::vec2 looking_at) {
  character.set_placement({.position = position, .scale = {looking_at.x < position.x ? -1 : 1, 1}});
}

}  // namespace

Game::Game(const marrow::Rig& hero_rig, const marrow::Rig& mob_rig)
    : mob_rig_(mob_rig),
      upper_body_(hero_rig.subtree("torso")),
      hero_(world_.spawn(hero_rig, {.position = field / 2.0F})) {
  upper_body_.push_back(hero_rig.find_bone("slash"));  // The blade's trail, which hangs from the hip.
  world_.set_fade(hero_rig, 0.15);
  world_.set_fade(mob_rig, 0.1);
  hero_.set_skins({skins[skin_]});
}

void Game::update(const Input& input, float seconds) {
  if (input.change_skin) {
    skin_ = (skin_ + 1) % skins.size();
    hero_.set_skins({skins[skin_]});
  }
  move_hero(input, seconds);
  use_weapon(input);
  move_mobs(seconds);

  world_.update(seconds);
  for (const marrow::Event& event : world_.events()) react(event);
}

void Game::move_hero(const Input& input, float seconds) {
  const bool running = input.move != glm::vec2(0);
  glm::vec2 position = *hero_.position();
  if (running) position += run_speed * seconds * glm::normalize(input.move);
  place(hero_, glm::clamp(position, glm::vec2(40, 190), field - 30.0F), input.aim);
  hero_.play(running ? "run" : "idle", {.loop = true, .restart = false});
}

// The attack plays over the upper body only, so the legs run on. Between attacks, the weapon follows the aim.
void Game::use_weapon(const Input& input) {
  if (hero_.track(arms_track)) return;
  marrow::BoneOverride aim{.aim_at = input.aim};
  if (input.attack) {
    hero_.play("attack", {.track = arms_track, .fade = 0.05, .fade_in = true, .speed = 1.5, .mask = upper_body_});
    hero_.fade_out(0.1, {.track = arms_track, .queued = true});
    aim = {};
  }
  for (const std::string_view bone : {"forearm-front", "hand-front"}) hero_.override_bone(bone, aim);
}

void Game::move_mobs(float seconds) {
  until_spawn_ -= seconds;
  if (until_spawn_ <= 0 && mobs_.size() < most_mobs) spawn_mob();

  const glm::vec2 goal = *hero_.position();
  for (const marrow::Character mob : mobs_) {
    glm::vec2 position = *mob.position();
    const bool is_far = glm::distance(position, goal) > 90;
    if (is_far) position += mob_speed * seconds * glm::normalize(goal - position);
    place(mob, position, goal);
    mob.play(is_far ? "walk" : "idle", {.loop = true, .restart = false});
  }
}

// From alternate sides, at heights that do not soon repeat.
void Game::spawn_mob() {
  const glm::vec2 position{spawned_ % 2 == 0 ? field.x + 50 : -50, 200 + spawned_ * 173 % 480};
  mobs_.push_back(world_.spawn(mob_rig_, {.position = position}));
  ++spawned_;
  until_spawn_ = 1.2F;
}

void Game::react(const marrow::Event& event) {
  if (event.name == "footstep") ++score_.steps;
  if (event.name == "strike") strike();
  if (event.kind == marrow::EventKind::complete && event.clip == mob_rig_.find_clip("die")) {
    event.character.despawn();
    ++score_.despawned;
  }
}

void Game::strike() {
  ++score_.swings;
  const glm::vec2 tip = hero_.shape("tip")->points[0];
  const float depth = hero_.position()->y;
  std::erase_if(mobs_, [&](marrow::Character mob) {
    const bool level = std::abs(mob.position()->y - depth) < 70;
    if (!level || !mob.hit(tip, {tip.x, mob.position()->y})) return false;  // The blade comes down from there.
    mob.play("die");
    mob.set_style({.tint = {1, 0.6F, 0.6F, 1}});
    ++score_.hits;
    return true;
  });
}

}  // namespace game
