#include <ostream>

#include "bystanders.hpp"
#include "commands.hpp"
#include "marrow/load.hpp"
#include "names.hpp"
#include "sample.hpp"
#include "script.hpp"

namespace marrow::cli {
namespace {

/// Carries out one run's commands on a new character, and writes its samples.
class Tracer {
 public:
  Tracer(World& world, const Rig& rig, Bystanders& bystanders, std::uint32_t crowd, JsonWriter& json)
      : world_(world), rig_(rig), bystanders_(bystanders), json_(json) {
    bystanders.spawn(crowd / 2);
    character_ = world.spawn(rig);
    bystanders.spawn(crowd - crowd / 2);
  }

  void operator()(const script::Skin& skin) { require(character_.set_skins(skins_named(rig_, skin.names))); }

  void operator()(const script::Place& place) {
    const Placement old = *character_.placement();
    require(character_.set_placement(
        {.position = {place.x.value_or(old.position.x), place.y.value_or(old.position.y)},
         .scale = {place.scale_x.value_or(old.scale.x), place.scale_y.value_or(old.scale.y)}}));
  }

  void operator()(const script::Play& play) {
    const ClipId clip = clip_named(rig_, play.animation).id;
    require(play.queued ? character_.queue(clip, play.options) : character_.play(clip, play.options));
  }

  void operator()(const script::FadeOut& fade) { require(character_.fade_out(fade.seconds, {.track = fade.track})); }

  void operator()(const script::Clear& clear) { require(character_.clear_tracks(clear.track)); }

  void operator()(const script::Step& step) {
    for (std::uint32_t i = 0; i < step.frames; ++i) {
      bystanders_.stir();
      collect(world_.pending_events());
      require(world_.update(step.seconds));
      ++frame_;
      collect(world_.events());
      collected_ = 0;
    }
  }

  void operator()(script::Sample /*unused*/) {
    collect(world_.pending_events());
    require(world_.draw(list_, {.layout = packed_layout({.colors = 2}), .list_slots = true}));
    json_.object([&] {
      write_bones(json_.key("bones"), rig_, character_);
      write_draws(json_.key("draws"), rig_, character_, list_);
      write_events(json_.key("events"), rig_, events_);
    });
    events_.clear();
  }

 private:
  /// An update delivers the pending events again, before its own. Each is dated when it is first seen.
  void collect(std::span<const Event> events) {
    std::size_t seen = 0;
    for (const Event& event : events) {
      if (event.character == character_ && ++seen > collected_) events_.push_back({frame_, event});
    }
    collected_ = seen;
  }

  World& world_;
  const Rig& rig_;
  Bystanders& bystanders_;
  JsonWriter& json_;
  Character character_;
  DrawList list_;
  std::vector<DatedEvent> events_;
  std::uint64_t frame_ = 0;
  std::size_t collected_ = 0;
};

}  // namespace

void trace(const TraceOptions& options, const Console& console) {
  WorldMaker maker(options.machine);
  const script::Script script = script::read(options.script);
  const auto atlas_file = require(find_atlas({script.skeleton, {script.atlas, options.pages}}));
  const Atlas atlas = require(load_sized_atlas(atlas_file, options.pages));
  const Rig rig = require(load_rig(script.skeleton, &atlas, {.scale = script.scale, .premultiplied = false}));

  JsonWriter json;
  const auto write_samples = [&](std::uint32_t run) {
    World world = maker.make();
    Bystanders bystanders(world, rig, run);
    Tracer tracer(world, rig, bystanders, options.crowd, json);
    for (std::size_t command = 0; command < script.runs[run].size(); ++command) {
      try {
        std::visit(tracer, script.runs[run][command]);
      } catch (const Failure& failure) {
        throw Failure(options.script.string() + ": " + script::place_of(run, command) + ": " + failure.message());
      }
    }
  };
  json.object([&] {
    json.key("runs").array([&] {
      for (std::uint32_t run = 0; run < script.runs.size(); ++run) {
        json.object([&] { json.key("samples").array([&] { write_samples(run); }); });
      }
    });
  });
  console.out << json.text() << '\n';
}

}  // namespace marrow::cli
