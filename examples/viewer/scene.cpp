#include "scene.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <marrow/save.hpp>
#include <numbers>
#include <sstream>
#include <utility>

namespace viewer {
namespace {

// The golden ratio's multiples spread evenly round a circle, however many are taken.
double scatter(std::size_t index) { return glm::fract(static_cast<double>(index) * std::numbers::phi); }

// A rig without images still has bones to look at, and one without any extent still needs a scale.
marrow::Box body_of(marrow::Character character, const marrow::Rig& rig, marrow::Box box) {
  if (box.empty()) {
    for (const marrow::BoneInfo& info : rig.bones()) {
      const marrow::Query<marrow::Transform> bone = character.bone(info.id);
      if (!bone) continue;
      box.add((*bone)[2]);
      box.add(marrow::to_world(*bone, {info.length, 0}));
    }
  }
  box.add(marrow::Box{glm::vec2(-1), glm::vec2(1)});
  return box;
}

std::string describe(const marrow::Event& event, const marrow::Rig& rig) {
  if (event.kind != marrow::EventKind::keyed) {
    constexpr std::array verbs{"start ", "interrupt ", "end ", "complete ", "keyed ", "discard "};
    return verbs[static_cast<std::size_t>(event.kind)] +
           std::string(event.clip ? rig.clips()[event.clip.index].name : "fade");
  }
  std::ostringstream text;
  text << event.name;
  if (event.integer != 0) text << ' ' << event.integer;
  if (event.number != 0) text << ' ' << event.number;
  if (!event.text.empty()) text << " \"" << event.text << '"';
  return text.str();
}

}  // namespace

Scene::Scene(const marrow::Rig& rig)
    : rig_(rig),
      bounds_(marrow::measure_bounds(rig)),
      characters_{world_.spawn(rig)},
      body_(body_of(lead(), rig, bounds_.setup)) {
  world_.set_bounds(rig, bounds_);
  const auto skin = std::ranges::find_if(rig.skins(), [](const marrow::SkinInfo& s) { return s.name != "default"; });
  if (skin != rig.skins().end()) wear({skin->id});
  if (!rig.clips().empty()) play(0, {.clip = rig.clips().front().id}, 0);
}

void Scene::resume(const Scene& earlier) {
  std::vector<marrow::SkinId> skins;
  for (const marrow::SkinId old : earlier.skins_) {
    if (const marrow::SkinId skin = rig_.find_skin(earlier.rig_.skins()[old.index].name)) skins.push_back(skin);
  }
  wear(std::move(skins));

  tracks_ = {};  // So that the crowd spawns playing nothing.
  set_crowd(earlier.crowd());
  for (std::size_t index = 0; index < characters_.size(); ++index) {
    const marrow::Result<std::vector<std::byte>> state = marrow::save_state(earlier.characters_[index]);
    if (state && marrow::restore_state(characters_[index], *state))
      characters_[index].set_position(place_of(index), marrow::Motion::teleport);  // The rig's size may have changed.
  }
  tracks_ = earlier.tracks_;
  for (Track& track : tracks_) {
    if (track.clip) track.clip = rig_.find_clip(earlier.rig_.clips()[track.clip.index].name);
  }
  log_ = earlier.log_;
  clock_ = earlier.clock_;
}

void Scene::update(double seconds) {
  clock_ += seconds;
  world_.update(seconds);
  for (const marrow::Event& event : world_.events()) {
    if (event.character != lead()) continue;
    if (log_.size() == max_log) log_.pop_back();
    log_.push_front({clock_, event.kind, describe(event, rig_)});
  }
}

void Scene::play(std::uint32_t track, const Track& settings, double fade) {
  tracks_[track] = settings;
  for (std::size_t index = 0; index < characters_.size(); ++index) {
    if (settings.clip) {
      start(index, track, 0, fade);
    } else {
      characters_[index].fade_out(fade, {.track = track});
    }
  }
}

void Scene::adjust(std::uint32_t track, const Track& settings) {
  // Whether a clip is additive is fixed when it starts.
  const bool restart = settings.clip && settings.additive != tracks_[track].additive;
  const double time = lead_time(track);
  tracks_[track] = settings;
  for (std::size_t index = 0; index < characters_.size(); ++index) {
    if (restart) start(index, track, time, 0);
    characters_[index].set_track(track, {.weight = settings.weight, .loop = settings.loop});
  }
}

void Scene::seek(std::uint32_t track, double progress) {
  lead().set_track(track, {.progress = progress});
  const double time = lead_time(track);
  for (std::size_t index = 1; index < characters_.size(); ++index) {
    characters_[index].set_track(track, {.time = time + head_start(index, track)});
  }
}

void Scene::wear(std::vector<marrow::SkinId> skins) {
  skins_ = std::move(skins);
  for (const marrow::Character character : characters_) dress(character);
}

void Scene::set_crowd(int size) {
  size = std::clamp(size, 1, max_crowd);
  while (crowd() > size) {
    characters_.back().despawn();
    characters_.pop_back();
  }
  while (crowd() < size) {
    const std::size_t index = characters_.size();
    dress(characters_.emplace_back(world_.spawn(rig_, {.position = place_of(index)})));
    for (std::uint32_t track = 0; track < track_count; ++track) {
      if (tracks_[track].clip) start(index, track, lead_time(track), 0);
    }
  }
}

marrow::Box Scene::extent() const {
  marrow::Box one = body_;
  for (const Track& track : tracks_) {
    if (track.clip) one.add(bounds_.clips[track.clip.index]);
  }
  marrow::Box all;
  for (std::size_t index = 0; index < characters_.size(); ++index) {
    const glm::vec2 place = place_of(index);
    all.add(marrow::Box{one.min + place, one.max + place});
  }
  return all;
}

void Scene::start(std::size_t character, std::uint32_t track, double time, double fade) const {
  const Track& settings = tracks_[track];
  characters_[character].play(settings.clip, {.track = track,
                                              .loop = settings.loop,
                                              .fade = fade,
                                              .fade_in = fade > 0,
                                              .weight = settings.weight,
                                              .time = time + head_start(character, track),
                                              .additive = settings.additive});
}

void Scene::dress(marrow::Character character) const {
  character.set_skins(std::vector<marrow::SkinRef>(skins_.begin(), skins_.end()));
}

double Scene::lead_time(std::uint32_t track) const {
  const marrow::Query<marrow::TrackState> state = lead().track(track);
  return state ? state->time : 0;
}

double Scene::head_start(std::size_t character, std::uint32_t track) const {
  const Track& settings = tracks_[track];
  return settings.clip && settings.loop ? scatter(character) * rig_.clips()[settings.clip.index].duration : 0;
}

// A spiral by the golden angle, around the lead character. It is evenly dense, and nobody moves when it grows.
glm::vec2 Scene::place_of(std::size_t character) const {
  const double radius = 0.65 * std::sqrt(static_cast<double>(character));
  const double angle = 2 * std::numbers::pi * scatter(character);
  return glm::vec2(radius * std::cos(angle), radius * std::sin(angle)) * glm::vec2(1.4F, 0.8F) *
         (body_.max - body_.min);
}

}  // namespace viewer
