// World transforms, from the naive path up to Marrow's kernel, on 67 bones that all turn in every frame.
// "Time" is the transforms alone; "CPU" adds the animation that feeds them. `error` is the largest distance of a
// bone from where double precision puts it.
#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>

#include "naive/random_skeleton.hpp"
#include "scene.hpp"

namespace marrow::bench {
namespace {

using Setup = std::span<const naive::BoneSetup>;

// No character starts near the jump at the end of the clip, where the error would mean nothing.
double clip_time(std::size_t character, int frame) {
  return std::fmod(0.9 * scatter(character) + frame * frame_seconds, 1);
}

const std::array<glm::vec2, 360> whole_degrees = [] {
  std::array<glm::vec2, 360> table{};
  for (std::size_t degree = 0; degree < table.size(); ++degree) {
    table[degree] = naive::direction(static_cast<float>(degree));
  }
  return table;
}();

// Rounds to the nearest degree. The added turns keep every angle of the clip positive.
glm::vec2 table_direction(float degrees) { return whole_degrees[static_cast<unsigned>(degrees + 720.5F) % 360]; }

// A rung has `pose`, which animates the crowd and returns the seconds that its world transforms took.

template <auto direction_of>
class HeapNodes {
 public:
  HeapNodes(Setup setup, std::size_t count) {
    for (std::size_t character = 0; character < count; ++character) crowd_.emplace_back(setup);
  }

  double pose(int frame) {
    for (std::size_t character = 0; character < crowd_.size(); ++character) {
      crowd_[character].animate(static_cast<float>(clip_time(character, frame)));
    }
    return seconds_of([this] {
      for (naive::Skeleton& skeleton : crowd_) skeleton.update_world_transforms<direction_of>();
    });
  }

  [[nodiscard]] glm::vec2 position(std::size_t character, std::size_t bone) const {
    return crowd_[character].bone(bone).world[2];
  }

 private:
  std::vector<naive::Skeleton> crowd_;
};

template <auto direction_of>
class FlatArrays {
 public:
  FlatArrays(Setup setup, std::size_t count) : setup_(setup), worlds_(count * setup.size()) {
    for (std::size_t index = 0; index < worlds_.size(); ++index) locals_.push_back(setup[index % setup.size()].local);
  }

  double pose(int frame) {
    for (std::size_t first = 0; first < locals_.size(); first += setup_.size()) {
      const auto time = static_cast<float>(clip_time(first / setup_.size(), frame));
      for (std::size_t bone = 0; bone < setup_.size(); ++bone) {
        locals_[first + bone].rotation = setup_[bone].rotation_at(time);
      }
    }
    return seconds_of([this] {
      for (std::size_t first = 0; first < locals_.size(); first += setup_.size()) {
        transform(&locals_[first], &worlds_[first]);
      }
    });
  }

  [[nodiscard]] glm::vec2 position(std::size_t character, std::size_t bone) const {
    return worlds_[character * setup_.size() + bone][2];
  }

 private:
  void transform(const naive::Local* locals, Transform* worlds) const {
    for (std::size_t bone = 0; bone < setup_.size(); ++bone) {
      const std::optional<std::size_t>& parent = setup_[bone].parent;
      worlds[bone] = naive::to_world<direction_of>(parent ? worlds[*parent] : Transform{1}, locals[bone]);
    }
  }

  Setup setup_;
  std::vector<naive::Local> locals_;
  std::vector<Transform> worlds_;
};

// The kernel that games get, through an ordinary world, timed by that world's profiler.
class Lanes {
 public:
  Lanes(Setup setup, std::size_t count) : rig_(naive::to_rig(setup)) {
    if (!rig_) fail(rig_.error().message);
    world_.set_profiling(true);
    for (std::size_t character = 0; character < count; ++character) {
      crowd_.push_back(world_.spawn(*rig_));
      require(crowd_.back().play("spin", {.loop = true, .time = clip_time(character, 0)}));
    }
  }

  double pose(int /*frame*/) {
    require(world_.update(frame_seconds));
    for (const StageProfile& stage : world_.profile().stages) {
      if (stage.name == "pose") return stage.seconds;
    }
    fail("the profile has no pose stage");
  }

  [[nodiscard]] glm::vec2 position(std::size_t character, std::size_t bone) const {
    const Query<Transform> transform = crowd_[character].bone(rig_->bones()[bone].id);
    require(transform.error());
    return (*transform)[2];
  }

 private:
  Result<Rig> rig_;
  World world_ = make_world();
  std::vector<Character> crowd_;
};

// Without scale or shear, a bone's transform is a turn and a shift, which complex numbers do in double precision.
template <class Rung>
double largest_error(const Rung& rung, Setup setup, std::size_t character, double time) {
  using Point = std::complex<double>;
  struct Exact {
    Point axis = 1;
    Point origin = 0;
  };
  const auto point = [](glm::vec2 v) { return Point(v.x, v.y); };
  std::vector<Exact> bones;
  double error = 0;
  for (const naive::BoneSetup& bone : setup) {
    const Exact parent = bone.parent ? bones[*bone.parent] : Exact{};
    const double radians = (bone.local.rotation + bone.spin * time) * std::numbers::pi / 180;
    bones.push_back({parent.axis * std::polar(1.0, radians), parent.origin + parent.axis * point(bone.local.position)});
    error = std::max(error, std::abs(point(rung.position(character, bones.size() - 1)) - bones.back().origin));
  }
  return error;
}

template <class Rung>
void climb(benchmark::State& state) {
  const auto count = static_cast<std::size_t>(state.range(0));
  const std::vector<naive::BoneSetup> setup = naive::random_skeleton({.bones = 67});
  Rung rung(setup, count);

  int frame = 1;
  rung.pose(frame);
  double error = 0;
  for (std::size_t character = 0; character < count; ++character) {
    error = std::max(error, largest_error(rung, setup, character, clip_time(character, frame)));
  }

  double seconds = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    const double time = rung.pose(++frame);
    benchmark::DoNotOptimize(rung);
    state.SetIterationTime(time);
    seconds += time;
  }
  state.counters["bone_ns"] = {1e9 * seconds / static_cast<double>(count * setup.size()),
                               benchmark::Counter::kAvgIterations};
  state.counters["error"] = error;
}

void sizes(benchmark::internal::Benchmark* rung) {
  rung->Arg(1)->Arg(50)->Arg(1'000)->Arg(10'000)->UseManualTime()->Unit(benchmark::kMicrosecond);
}

BENCHMARK(climb<HeapNodes<naive::direction>>)->Name("ladder/naive")->Apply(sizes);
BENCHMARK(climb<HeapNodes<table_direction>>)->Name("ladder/degree_table")->Apply(sizes);
BENCHMARK(climb<FlatArrays<naive::direction>>)->Name("ladder/flat")->Apply(sizes);
BENCHMARK(climb<FlatArrays<table_direction>>)->Name("ladder/flat_degree_table")->Apply(sizes);
BENCHMARK(climb<Lanes>)->Name("ladder/marrow")->Apply(sizes);

}  // namespace
}  // namespace marrow::bench
