// Whole frames of scenes like a game's. In each frame every character moves, has a bone read and is sorted by y. About
// every two seconds it fades to another clip, and may turn round or flash. The timing includes those commands.
#include <random>

#include "scene.hpp"

namespace marrow::bench {
namespace {

struct Cast {
  std::size_t rigs;
  std::size_t characters;
  std::size_t heroes_in_ten;   ///< Of the rigs. The rest are mobs.
  std::size_t layered_in_ten;  ///< Of the characters: they have a second track, and a bone that the game turns.
  double turnover;             ///< The share of them that is replaced each second.
};

class Game {
 public:
  explicit Game(const Cast& cast) : cast_(cast), actors_(cast.characters) {
    for (std::size_t i = 0; i < cast.rigs; ++i) {
      rigs_.push_back(load_sample(i * 7 % 10 < cast.heroes_in_ten ? "hero" : "mob", i));
      require(world.set_fade(rigs_.back(), 0.2));
    }
    for (std::size_t i = 0; i < actors_.size(); ++i) spawn(i);
  }

  void play_frame() {
    ++frame_;
    for (owed_ += cast_.turnover * static_cast<double>(actors_.size()) * frame_seconds; owed_ >= 1; owed_ -= 1) {
      const std::size_t index = random_() % actors_.size();
      require(actors_[index].character.despawn());
      spawn(index);
    }
    for (Actor& actor : actors_) command(actor);
    require(world.update(frame_seconds));
    for (const Actor& actor : actors_) benchmark::DoNotOptimize(actor.character.bone(actor.rig->bones().back().id));
    require(world.look(view_, {.y_sorted_layers = 1}));
    require(world.draw(list, {.view = &view_}));
  }

  World world = make_world();
  DrawList list;

 private:
  struct Actor {
    Character character;
    const Rig* rig = nullptr;
    glm::vec2 position{0};
    glm::vec2 velocity{0};
    std::uint64_t next_change = 0;
    std::uint64_t flash_ends = 0;
    bool layered = false;
  };

  float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }

  void spawn(std::size_t index) {
    const Rig& rig = rigs_[index % rigs_.size()];
    Actor& actor = actors_[index] = {.character = world.spawn(rig),
                                     .rig = &rig,
                                     .position = {between(0, 4000), between(0, 2000)},
                                     .velocity = {between(-2, 2), between(-1, 1)},
                                     .next_change = frame_ + 1 + random_() % 180,
                                     .layered = index / rigs_.size() % 10 < cast_.layered_in_ten};
    set_going(actor.character, index);
    if (actor.layered) require(actor.character.play(rig.clips().back().id, {.track = 1, .loop = true}));
  }

  void command(Actor& actor) {
    const Character character = actor.character;
    if (frame_ == actor.next_change) {
      actor.next_change += 60 + random_() % 120;
      actor.velocity = {between(-2, 2), between(-1, 1)};
      require(character.play(actor.rig->clips()[random_() % actor.rig->clips().size()].id, {.loop = true}));
      if (random_() % 2 == 0) {
        require(character.set_style({.tint = {1, 0.3F, 0.3F, 1}}));
        actor.flash_ends = frame_ + 6;
      }
    }
    if (frame_ == actor.flash_ends) require(character.set_style({}));
    actor.position += actor.velocity;
    require(character.set_placement({.position = actor.position, .scale = {actor.velocity.x < 0 ? -1 : 1, 1}}));
    if (actor.layered)
      require(character.override_bone(actor.rig->bones().back().id, {.rotation = static_cast<float>(frame_ % 90)}));
  }

  Cast cast_;
  std::vector<Rig> rigs_;
  std::vector<Actor> actors_;
  View view_;
  std::mt19937 random_;
  std::uint64_t frame_ = 0;
  double owed_ = 0;
};

void game(benchmark::State& state, const Cast& cast) {
  Game game(cast);
  time_frames(state, game.world, [&game] { game.play_frame(); });
  report_output(state, game.list);
}
BENCHMARK_CAPTURE(game, party_12, Cast{12, 12, 5, 10, 0})->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(game, cast_48, Cast{12, 48, 5, 2, 0.05})->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(game, shooters_500, Cast{1, 500, 10, 10, 0})->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(game, battle_1k, Cast{6, 1000, 7, 3, 0.1})->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(game, horde_5k, Cast{3, 5000, 0, 0, 0.1})->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace marrow::bench
