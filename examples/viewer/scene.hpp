// What the viewer shows: one rig, played by a lead character and by a crowd that copies it out of step.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <marrow/world.hpp>
#include <string>
#include <vector>

namespace viewer {

struct Track {
  marrow::ClipId clip{};  ///< Empty if nothing plays.
  float weight = 1;
  bool loop = true;
  bool additive = false;
};

struct LogEntry {
  double time = 0;  ///< Seconds since the scene began.
  marrow::EventKind kind = marrow::EventKind::keyed;
  std::string text;
};

class Scene {
 public:
  static constexpr std::uint32_t track_count = 4;
  static constexpr int max_crowd = 10'000;
  static constexpr std::size_t max_log = 200;

  /// Plays the first clip, in the first skin that is not the default one.
  explicit Scene(const marrow::Rig& rig);
  /// Carries on from another export of the rig, even in mid-fade, with all whose names it still has.
  void resume(const Scene& earlier);

  void update(double seconds);

  /// Fades to the track's clip from its start, or out if it has none.
  void play(std::uint32_t track, const Track& settings, double fade);
  /// Changes a track's settings and keeps its time.
  void adjust(std::uint32_t track, const Track& settings);
  void seek(std::uint32_t track, double progress);
  void wear(std::vector<marrow::SkinId> skins);
  /// The lead counts as one.
  void set_crowd(int size);

  [[nodiscard]] const marrow::Rig& rig() const { return rig_; }
  [[nodiscard]] marrow::World& world() { return world_; }
  [[nodiscard]] marrow::Character lead() const { return characters_.front(); }
  [[nodiscard]] int crowd() const { return static_cast<int>(characters_.size()); }
  [[nodiscard]] const Track& track(std::uint32_t index) const { return tracks_[index]; }
  [[nodiscard]] const std::vector<marrow::SkinId>& skins() const { return skins_; }
  /// The lead's events, newest first.
  [[nodiscard]] const std::deque<LogEntry>& log() const { return log_; }
  /// What a camera should take in to show everyone. It is never empty.
  [[nodiscard]] marrow::Box extent() const;

 private:
  void start(std::size_t character, std::uint32_t track, double time, double fade) const;
  void dress(marrow::Character character) const;
  [[nodiscard]] double lead_time(std::uint32_t track) const;
  [[nodiscard]] double head_start(std::size_t character, std::uint32_t track) const;
  [[nodiscard]] glm::vec2 place_of(std::size_t character) const;

  marrow::Rig rig_;
  marrow::RigBounds bounds_;
  marrow::World world_;
  std::vector<marrow::Character> characters_;
  marrow::Box body_;  ///< The room that one character takes at rest.
  std::array<Track, track_count> tracks_{};
  std::vector<marrow::SkinId> skins_;
  std::deque<LogEntry> log_;
  double clock_ = 0;
};

}  // namespace viewer
