#include "citizens.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "common/require.hpp"
#include "scenery.hpp"

namespace town {
namespace {

using samples::require;

constexpr float stature = 0.85F;
constexpr int errand_cells = 30;
constexpr float widest_lane = 0.35F * cell_size;

}  // namespace

void Citizens::invite(const marrow::Rig& rig, std::size_t count, float walking_speed) {
  require(world_.set_fade(rig, 0.2));
  std::vector<marrow::SpawnOptions> crowd(count);
  for (marrow::SpawnOptions& options : crowd) {
    options = {.position = centre_of(street_near(Coord(map_cells / 2), map_cells / 2)),
               .scale = {rng_.one_in(2) ? stature : -stature, stature},
               .style = {.layer = prop_layer}};
  }
  jobs_.add(marrow::spawn_job(
      world_, rig, std::move(crowd),
      [this, walking_speed](marrow::Character character, std::size_t) { welcome(character, walking_speed); }));
}

void Citizens::welcome(marrow::Character character, float walking_speed) {
  const float haste = rng_.between(1, 1.6F);
  const glm::vec2 lane{rng_.between(-widest_lane, widest_lane), rng_.between(-widest_lane, widest_lane)};
  marrow::Placement placement = *character.placement();
  placement.position += lane;
  require(character.set_placement(placement, marrow::Motion::teleport));
  require(character.set_skins({rng_.pick(character.rig()->skins()).id}));
  require(character.set_speed(haste));
  require(character.play("idle", {.loop = true, .time = rng_.between(0, 2)}));
  citizens_.push_back({character, placement, lane, walking_speed * stature * haste, rng_.between(0, 1)});
}

void Citizens::ring_bell(std::size_t count) {
  for (std::size_t i = 0; i < std::min(count, citizens_.size()); ++i) {
    citizens_[i].path.clear();
    citizens_[i].rest = 0;
    require(citizens_[i].character.play("idle", {.loop = true}));
  }
}

void Citizens::update(float seconds, double budget) {
  for (std::size_t i = 0; i < citizens_.size(); ++i) {
    Citizen& citizen = citizens_[i];
    if (!citizen.path.empty()) {
      walk(citizen, seconds);
    } else if (!citizen.searching) {
      citizen.rest -= seconds;
      if (citizen.rest <= 0) request_path(i);
    }
  }
  jobs_.run(budget);
}

Coord Citizens::street_near(Coord centre, int radius) {
  while (true) {
    const Coord at = centre + Coord{rng_.below(2 * radius), rng_.below(2 * radius)} - radius;
    if (map_.walkable(at) && map_[at].surface != Surface::grass) return at;
  }
}

void Citizens::request_path(std::size_t index) {
  citizens_[index].searching = true;
  jobs_.add([this, index, started = false]() mutable {
    Citizen& citizen = citizens_[index];
    if (!std::exchange(started, true)) {
      const Coord here = (citizen.placement.position - citizen.lane) / cell_size;
      search_.start(here, street_near(here, errand_cells));
    }
    if (search_.step() == marrow::JobState::unfinished) return marrow::JobState::unfinished;
    search_.path(citizen.path);
    citizen.searching = false;
    if (!citizen.path.empty()) citizen.character.play("walk", {.loop = true});
    return marrow::JobState::finished;
  });
}

void Citizens::walk(Citizen& citizen, float seconds) {
  marrow::Placement& placement = citizen.placement;
  const glm::vec2 ahead = centre_of(citizen.path.back()) + citizen.lane - placement.position;
  const float distance = glm::length(ahead);
  const float stride = citizen.speed * seconds;
  placement.position += distance > stride ? ahead * (stride / distance) : ahead;
  if (std::abs(ahead.x) > 1) placement.scale.x = std::copysign(stature, ahead.x);
  require(citizen.character.set_placement(placement));
  if (distance > stride) return;
  citizen.path.pop_back();
  if (citizen.path.empty()) arrive(citizen);
}

void Citizens::arrive(Citizen& citizen) {
  citizen.rest = rng_.between(1, 4);
  const bool practises = citizen.character.play("attack") == marrow::Status::ok;  // Mobs have no such clip.
  require(practises ? citizen.character.queue("idle", {.loop = true}) : citizen.character.play("idle", {.loop = true}));
}

}  // namespace town
