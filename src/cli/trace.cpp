#include <ostream>
#include <utility>

#include "background_crowd.hpp"
#include "commands.hpp"
#include "marrow/load.hpp"
#include "names.hpp"
#include "sample.hpp"
#include "script.hpp"

namespace marrow::cli {
namespace {

/// Carries out one run's commands on a new character, and collects its samples.
class Tracer {
 public:
  Tracer(World& world, const Rig& rig, BackgroundCrowd& background, std::uint32_t crowd)
      : world_(world), rig_(rig), background_(background) {
    background.spawn(crowd / 2);
    character_ = world.spawn(rig);
    background.spawn(crowd - crowd / 2);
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
      background_.randomise_some();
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
    samples_.push_back({{"bones", bones_json(rig_, character_)},
                        {"draws", draws_json(rig_, character_, list_)},
                        {"events", events_json(rig_, events_)}});
    events_.clear();
  }

  [[nodiscard]] Json take_samples() { return std::move(samples_); }

 private:
  /// An update's events start with those that were already pending, so this skips the ones that it has recorded.
  void collect(std::span<const Event> events) {
    std::size_t seen = 0;
    for (const Event& event : events) {
      if (event.character == character_ && ++seen > collected_) events_.push_back({frame_, event});
    }
    collected_ = seen;
  }

  World& world_;
  const Rig& rig_;
  BackgroundCrowd& background_;
  Character character_;
  DrawList list_;
  Json samples_ = Json::array();
  std::vector<DatedEvent> events_;
  std::uint64_t frame_ = 0;
  std::size_t collected_ = 0;
};

}  // namespace

void trace(const TraceOptions& options, const Console& console) {
  WorldFactory factory(options.world);
  const script::Script script = script::read(options.script);
  const RigFiles files{script.skeleton, {script.atlas, options.pages}};
  const Atlas atlas = load_sized_atlas(require(find_atlas(files)), files);
  const Rig rig = require(load_rig(script.skeleton, &atlas, {.scale = script.scale, .premultiplied = false}));
  warn(console, rig.warnings());

  Json runs = Json::array();
  for (std::uint32_t run = 0; run < script.runs.size(); ++run) {
    World world = factory.make();
    BackgroundCrowd background(world, rig, run);
    Tracer tracer(world, rig, background, options.crowd);
    for (std::size_t command = 0; command < script.runs[run].size(); ++command) {
      try {
        std::visit(tracer, script.runs[run][command]);
      } catch (const Failure& failure) {
        throw Failure(options.script.string() + ": " + script::place_of(run, command) + ": " + failure.message());
      }
    }
    runs.push_back({{"samples", tracer.take_samples()}});
  }
  print_line(console.out, {{"runs", std::move(runs)}});
}

}  // namespace marrow::cli
