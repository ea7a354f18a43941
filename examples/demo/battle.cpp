#include "battle.hpp"

#include <array>

#include "backdrop.hpp"
#include "common/dice.hpp"
#include "common/require.hpp"

namespace demo {
namespace {

using samples::require;

constexpr std::array duel{Cue{0, "attack", false}, Cue{40, "idle"}, Cue{90, "walk"}};
constexpr std::array charge{Cue{0, "run"}, Cue{100, "walk"}};
constexpr std::array march{Cue{0, "walk"}, Cue{96, "idle"}};
constexpr std::array get_up{Cue{96, "walk"}};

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

Battle::Battle(samples::Library& library)
    : hero_(library.rig("hero", "hero")), mob_(library.rig("mob", "mob")), sprites_(backdrop(library)) {
  require(world_.set_fade(hero_, 0.2));
  require(world_.set_fade(mob_, 0.3));
  require(world_.set_fade(mob_, "walk", "die", 0.05));

  constexpr std::array skins{"knight", "ranger", "default"};
  samples::Dice dice(5);
  int stagger = 0;
  for (const Rank& rank : ranks) {
    const float pace = 176 * perspective(rank.y);
    const auto place = [&](float paces) {
      return glm::vec2{rank.front + paces * pace, rank.y + dice.between(-12, 12)};
    };
    const std::size_t leader = actors_.size();
    for (int i = 0; i < rank.heroes; ++i) {
      const glm::vec2 position = place(-0.3F - static_cast<float>(i));
      const marrow::Character hero =
          i == 0 ? enter(hero_, position, duel, stagger) : enter(hero_, position, charge, dice.below(frames_per_round));
      require(hero.set_skins({skins[actors_.size() % skins.size()]}));
    }
    actors_[leader].foe = enter(mob_, place(0.5F), get_up, stagger);
    for (int i = 1; i < rank.mobs; ++i) {
      enter(mob_, place(0.8F + 0.8F * static_cast<float>(i)), march, dice.below(frames_per_round));
    }
    stagger += 131;
  }
}

marrow::Character Battle::enter(const marrow::Rig& rig, glm::vec2 position, std::span<const Cue> cues, int head_start) {
  const glm::vec2 facing{rig == mob_ ? -1 : 1, 1};
  const marrow::Character character = world_.spawn(rig, {.position = position,
                                                         .scale = facing * perspective(position.y),
                                                         .style = {.layer = standing_layer},
                                                         .user = actors_.size()});
  actors_.push_back({character, cues, head_start});
  return character;
}

void Battle::step() {
  direct();
  require(world_.update(1.0 / frames_per_second));
  resolve_strikes();
  require(world_.look(view_, {.sprites = sprites_, .y_sorted_layers = 1U << standing_layer}));
  marrow::DrawOptions options = few_draw_calls;
  options.view = &view_;
  require(world_.draw(list_, options));
  ++frame_;
}

void Battle::direct() {
  for (const Actor& actor : actors_) {
    const int now = (frame_ + actor.head_start) % frames_per_round;
    for (const Cue& cue : actor.cues) {
      if (cue.frame == now) require(actor.character.play(cue.clip, {.loop = cue.loop}));
    }
  }
}

void Battle::resolve_strikes() {
  for (const marrow::Event& event : world_.events()) {
    if (event.name == "strike") require(actors_[event.user].foe.play("die"));
  }
}

}  // namespace demo
