#include "background_crowd.hpp"

#include "failure.hpp"

namespace marrow::cli {

void BackgroundCrowd::spawn(std::uint32_t count) {
  for (std::uint32_t i = 0; i < count; ++i) characters_.push_back(spawn_random());
}

void BackgroundCrowd::randomise_some() {
  for (Character& character : characters_) {
    switch (below(64)) {
      case 0:
        require(character.despawn());
        character = spawn_random();
        break;
      case 1: move(character); break;
      case 2: set_random_skins(character); break;
      case 3: play(character, 0); break;
      case 4: play(character, 1); break;
      case 5: require(character.fade_out(between(0, 0.3F), {.track = 1})); break;
      default: break;
    }
  }
}

Character BackgroundCrowd::spawn_random() {
  const Character character = world_.spawn(rig_);
  move(character);
  set_random_skins(character);
  play(character, 0);
  return character;
}

void BackgroundCrowd::move(Character character) {
  require(character.set_placement({.position = {between(-500, 500), between(-500, 500)},
                                   .scale = {below(4) == 0 ? -1 : 1, between(0.5F, 1.5F)},
                                   .rotation = below(4) == 0 ? between(-180, 180) : 0}));
}

void BackgroundCrowd::set_random_skins(Character character) {
  if (rig_.skins().empty()) return;
  std::vector<SkinRef> skins;
  for (std::size_t left = below(4); left > 0; --left) skins.emplace_back(rig_.skins()[below(rig_.skins().size())].id);
  require(character.set_skins(skins));
}

void BackgroundCrowd::play(Character character, std::uint32_t track) {
  if (rig_.clips().empty()) return;
  const ClipInfo& clip = rig_.clips()[below(rig_.clips().size())];
  require(character.play(clip.id, {.track = track,
                                   .loop = below(4) != 0,
                                   .fade = between(0, 0.3F),
                                   .weight = track == 0 ? 1 : between(0, 1),
                                   .speed = between(0.5F, 1.5F),
                                   .time = between(0, clip.duration),
                                   .additive = track != 0 && below(2) == 0}));
}

}  // namespace marrow::cli
