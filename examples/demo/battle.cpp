#include "battle.hpp"

#include <array>

#include "backdrop.hpp"
#include "common/random.hpp"
#include "common/require.hpp"

namespace demo {
namespace {

using samples::require;

constexpr std::array duel{ScheduledClip{0, "attack", false}, ScheduledClip{40, "idle"}, ScheduledClip{90, "walk"}};
constexpr std::array charge{ScheduledClip{0, "run"}, ScheduledClip{100, "walk"}};
constexpr std::array march{ScheduledClip{0, "walk"}, ScheduledClip{96, "idle"}};
constexpr std::array get_up{ScheduledClip{96, "walk"}};

struct Rank {
  float y;
  float front;  ///< Where the two sides meet.
  int heroes;
  int mobs;
};

constexpr std::array ranks{Rank{36, 940, 5, 4}, Rank{178, 900, 7, 6}, Rank{290, 960, 9, 6}, Rank{372, 860, 7, 6}};

constexpr marrow::DrawOptions few_draw_calls{
    .layout = marrow::packed_layout({.texture_index = true}), .textures_per_batch = 8, .merge_additive = true};

}  // namespace

Battle::Battle(samples::Assets& assets)
    : hero_(assets.rig("hero", "hero")), mob_(assets.rig("mob", "mob")), sprites_(backdrop(assets)) {
  require(world_.set_fade(hero_, 0.2));
  require(world_.set_fade(mob_, 0.3));
  require(world_.set_fade(mob_, "walk", "die", 0.05));

  constexpr std::array skins{"knight", "ranger", "default"};
  samples::Random rng(5);
  int stagger = 0;
  for (const Rank& rank : ranks) {
    const float pace = 176 * perspective(rank.y);
    const auto place = [&](float paces) { return glm::vec2{rank.front + paces * pace, rank.y + rng.between(-12, 12)}; };
    const std::size_t leader = fighters_.size();
    for (int i = 0; i < rank.heroes; ++i) {
      const glm::vec2 position = place(-0.3F - static_cast<float>(i));
      const marrow::Character hero = i == 0 ? spawn_fighter(hero_, position, duel, stagger)
                                            : spawn_fighter(hero_, position, charge, rng.below(frames_per_round));
      require(hero.set_skins({skins[fighters_.size() % skins.size()]}));
    }
    fighters_[leader].foe = spawn_fighter(mob_, place(0.5F), get_up, stagger);
    for (int i = 1; i < rank.mobs; ++i) {
      spawn_fighter(mob_, place(0.8F + 0.8F * static_cast<float>(i)), march, rng.below(frames_per_round));
    }
    stagger += 131;
  }
}

marrow::Character Battle::spawn_fighter(const marrow::Rig& rig, glm::vec2 position,
                                        std::span<const ScheduledClip> schedule, int frame_offset) {
  const glm::vec2 facing{rig == mob_ ? -1 : 1, 1};
  const marrow::Character character = world_.spawn(rig, {.position = position,
                                                         .scale = facing * perspective(position.y),
                                                         .style = {.layer = standing_layer},
                                                         .user = fighters_.size()});
  fighters_.push_back({character, schedule, frame_offset});
  return character;
}

void Battle::step() {
  start_due_clips();
  require(world_.update(1.0 / frames_per_second));
  resolve_strikes();
  require(world_.look(view_, {.sprites = sprites_, .y_sorted_layers = 1U << standing_layer}));
  marrow::DrawOptions options = few_draw_calls;
  options.view = &view_;
  require(world_.draw(list_, options));
  ++frame_;
}

void Battle::start_due_clips() {
  for (const Fighter& fighter : fighters_) {
    const int now = (frame_ + fighter.frame_offset) % frames_per_round;
    for (const ScheduledClip& entry : fighter.schedule) {
      if (entry.frame == now) require(fighter.character.play(entry.clip, {.loop = entry.loop}));
    }
  }
}

void Battle::resolve_strikes() {
  for (const marrow::Event& event : world_.events()) {
    if (event.name == "strike") require(fighters_[event.user].foe.play("die"));
  }
}

}  // namespace demo
