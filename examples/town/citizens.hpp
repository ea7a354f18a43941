// The townsfolk. Each rests, asks the job queue for a path to somewhere near, and follows it.
#pragma once

#include <cstddef>
#include <marrow/jobs.hpp>
#include <marrow/world.hpp>
#include <vector>

#include "common/random.hpp"
#include "map.hpp"
#include "path_search.hpp"

namespace town {

class Citizens {
 public:
  /// The world and the map must outlive it.
  Citizens(marrow::World& world, const Map& map) : world_(world), map_(map), search_(map) {}
  // Its jobs point at it.
  Citizens(const Citizens&) = delete;
  Citizens& operator=(const Citizens&) = delete;
  ~Citizens() = default;

  /// Queues the spawning of `count` more. `walking_speed` is that of the rig's feet, in units a second.
  void invite(const marrow::Rig& rig, std::size_t count, float walking_speed);
  /// Up to `count` of them stop and want a new path, all in the same frame.
  void ring_bell(std::size_t count);
  /// Spends at most `budget` seconds on spawning and path searches, and moves everyone on by `seconds`.
  void update(float seconds, double budget);

  [[nodiscard]] std::size_t waiting_jobs() const { return jobs_.size(); }

 private:
  struct Citizen {
    marrow::Character character;
    marrow::Placement placement;
    glm::vec2 lane;  ///< Its own offset from the centres of cells, so that a crowd fills the street.
    float speed;
    float rest;  ///< Seconds until it wants a path.
    bool searching = false;
    std::vector<Coord> path{};  ///< The next cell is last.
  };

  void welcome(marrow::Character character, float walking_speed);
  Coord street_near(Coord centre, int radius);
  void request_path(std::size_t index);
  void walk(Citizen& citizen, float seconds);
  void arrive(Citizen& citizen);

  marrow::World& world_;
  const Map& map_;
  PathSearch search_;
  marrow::JobQueue jobs_;
  samples::Random rng_{1};
  std::vector<Citizen> citizens_;
};

}  // namespace town
