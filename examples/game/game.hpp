// The rules: a hero runs round a field and cuts down the mobs that walk in. Nothing here knows of a window.
#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <marrow/marrow.hpp>
#include <span>
#include <vector>

namespace game {

/// The field's size. As on the screen, y grows downward.
inline constexpr glm::vec2 field{1280, 720};

struct Input {
  glm::vec2 move{0};  ///< A direction, of any length.
  glm::vec2 aim{0};   ///< A point of the field.
  bool attack = false;
  bool change_skin = false;
};

struct Score {
  int steps = 0;
  int swings = 0;
  int hits = 0;
  int despawned = 0;  ///< Mobs that have finished dying.
};

class Game {
 public:
  Game(const marrow::Rig& hero_rig, const marrow::Rig& mob_rig);

  void update(const Input& input, float seconds);

  [[nodiscard]] marrow::World& world() { return world_; }
  [[nodiscard]] marrow::Character hero() const { return hero_; }
  /// Those that are still standing.
  [[nodiscard]] std::span<const marrow::Character> mobs() const { return mobs_; }
  [[nodiscard]] const Score& score() const { return score_; }

 private:
  void move_hero(const Input& input, float seconds);
  void use_weapon(const Input& input);
  void move_mobs(float seconds);
  void spawn_mob();
  void react(const marrow::Event& event);
  void strike();

  marrow::Rig mob_rig_;
  std::vector<marrow::BoneId> upper_body_;
  marrow::World world_{{.y_down = true}};
  marrow::Character hero_;
  std::vector<marrow::Character> mobs_;
  Score score_;
  std::size_t skin_ = 0;
  int spawned_ = 0;
  float until_spawn_ = 0;
};

}  // namespace game
