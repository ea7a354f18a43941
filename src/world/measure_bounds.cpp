// Measures the box that each clip of a rig stays in, by playing it in each skin.
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/float_environment.hpp"
#include "marrow/world.hpp"
#include "rig/data.hpp"
#include "world/arguments.hpp"
#include "world/data.hpp"

namespace marrow {
namespace {

/// Clips times skins times bones can be far more than a rig's size, so the work is limited to this much for each of
/// its bytes. A unit is one bone, slot or vertex in one sample. Real rigs take a small part of it.
constexpr double work_per_byte = 500;

/// The skins that can change a pose or what it shows.
std::vector<SkinId> skins_to_measure(const rig::RigData& rig) {
  std::vector<bool> has_attachments(rig.skins.size());
  for (const rig::Attachment& attachment : rig.attachments) has_attachments[attachment.skin] = true;
  std::vector<SkinId> skins;
  for (Index skin = 0; skin < rig.skins.size(); ++skin) {
    const bool activates = !rig.skins[skin].bones.empty() || !rig.skins[skin].constraints.empty();
    if (activates || (has_attachments[skin] && skin != rig.default_skin)) skins.push_back(rig.skin_list.items[skin].id);
  }
  return skins;
}

/// Thirty times a second, or 600 times in all, and at each key, where extremes tend to lie.
std::vector<double> times_to_sample(const rig::Clip& clip) {
  const double duration = std::min<double>(clip.duration, animate::max_amount);
  const double frames = std::clamp(std::ceil(30 * duration), 1.0, 600.0);
  std::vector<double> times{duration};
  for (int frame = 0; frame < frames; ++frame) times.push_back(duration * frame / frames);
  for (const rig::CurveSet& curves : clip.curve_sets)
    std::ranges::copy_if(curves.key_times, std::back_inserter(times), [=](double time) { return time < duration; });
  for (const rig::SequenceTimeline& sequence : clip.sequences) {
    for (const rig::SequenceKey& key : sequence.keys) times.push_back(std::clamp<double>(key.time, 0, duration));
  }
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

/// A world with one character in no skin, and one in each skin.
class BoundsSampler {
 public:
  explicit BoundsSampler(const Rig& rig) : characters_{world_.spawn(rig)} {
    const rig::RigData& data = rig::data_of(rig);
    const std::vector<SkinId> skins = skins_to_measure(data);
    constexpr std::size_t overhead = 50;
    double work = static_cast<double>((skins.size() + 1) * (overhead + data.steps.size() + data.slots.size()));
    for (const rig::Attachment& attachment : data.attachments) {
      const double shown_by = attachment.skin == data.default_skin ? static_cast<double>(skins.size()) + 1 : 1;
      work += shown_by * attachment.frames[0].mesh.vertices;
    }
    samples_left_ = work_per_byte * static_cast<double>(data.bytes.total) / work;
    for (const SkinId skin : can_afford(1) ? std::span{skins} : std::span<const SkinId>{})
      characters_.emplace_back(world_.spawn(rig)).set_skins({skin});
  }

  [[nodiscard]] bool can_afford(std::size_t samples) const { return samples_left_ >= static_cast<double>(samples); }

  /// The box round all the characters as they are, after `seconds` of physics.
  Box sample(double seconds) {
    samples_left_ -= 1;
    world_.update(seconds);
    Box box;
    for (const Character character : characters_) {
      box.add(*character.bounds());
      measure_bones(world::find(character));
    }
    return box;
  }

  /// Over all samples so far. See `RigBounds`.
  [[nodiscard]] float bone_distance() const { return std::sqrt(most_squared_distance_); }
  [[nodiscard]] float bone_scale() const { return std::sqrt(most_squared_scale_); }

  /// Samples more finely wherever the box does not change evenly, to within `tolerance`.
  Box measure(ClipId clip, std::span<const double> times, float tolerance) {
    for (const Character character : characters_) {
      character.clear_tracks();
      character.reset_physics();
      character.play(clip, {.speed = 0});
    }
    tolerance_ = tolerance;
    total_ = {};
    Sample previous = sample_at(0, 0);
    for (const double time : times.subspan(1)) {
      const Sample next = sample_at(time, std::min(time - previous.time, 0.1));
      refine(previous, next, max_depth);
      previous = next;
    }
    return total_;
  }

 private:
  struct Sample {
    double time;
    Box box;
  };

  static constexpr int max_depth = 6;

  /// The sum of the squares of both axes is at least the square of any stretch, and leaves room for rounding.
  void measure_bones(const world::InstanceRef& ref) {
    for (Index index = 0; index < ref.rig().bones.size(); ++index) {
      const Transform bone = ref.block->pose.bone(index, ref.lane);
      most_squared_distance_ = std::max(most_squared_distance_, glm::dot(bone[2], bone[2]));
      most_squared_scale_ = std::max(most_squared_scale_, glm::dot(bone[0], bone[0]) + glm::dot(bone[1], bone[1]));
    }
  }

  Sample sample_at(double time, double seconds) {
    for (const Character character : characters_) character.set_track(0, {.time = time});
    const Box box = sample(seconds);
    total_.add(box);
    return {time, box};
  }

  // NOLINTNEXTLINE(misc-no-recursion): it goes at most `max_depth` deep.
  void refine(const Sample& from, const Sample& to, int depth) {
    if (depth == 0 || !can_afford(1)) return;
    constexpr float golden = 0.381966F;  // Unlike a half, it does not land on the same phase of a fast spin.
    const Sample middle = sample_at(from.time + golden * (to.time - from.time), 0);
    if (middle.box.empty() && from.box.empty() && to.box.empty()) return;
    const glm::vec2 error = glm::max(glm::abs(glm::mix(from.box.min, to.box.min, golden) - middle.box.min),
                                     glm::abs(glm::mix(from.box.max, to.box.max, golden) - middle.box.max));
    if (error.x <= tolerance_ && error.y <= tolerance_) return;
    refine(from, middle, depth - 1);
    refine(middle, to, depth - 1);
  }

  World world_;
  std::vector<Character> characters_;
  double samples_left_ = 0;
  float tolerance_ = 0;
  float most_squared_distance_ = 0;
  float most_squared_scale_ = 0;
  Box total_;
};

float longer_side(const Box& box) { return box.empty() ? 0 : std::max(box.max.x - box.min.x, box.max.y - box.min.y); }

}  // namespace

RigBounds measure_bounds(const Rig& rig) noexcept {
  const DefaultFloatEnvironment environment;
  const std::span<const rig::Clip> clips = rig::data_of(rig).clips;
  BoundsSampler sampler(rig);
  RigBounds bounds{.setup = sampler.sample(0), .clips = {}};
  bounds.clips.assign(clips.size(), bounds.setup);
  bounds.margin = longer_side(bounds.setup) / 10;

  std::size_t least_samples = 0;
  for (const rig::Clip& clip : clips) least_samples += 2 * times_to_sample(clip).size();
  bounds.complete = sampler.can_afford(least_samples);
  Box all;
  for (std::size_t clip = 0; clip < clips.size() && bounds.complete; ++clip) {
    const std::vector<double> times = times_to_sample(clips[clip]);
    // With nothing shown in the setup pose, the clips so far give the scale.
    const float size = longer_side(bounds.setup.empty() ? all : bounds.setup);
    all.add(bounds.clips[clip] = sampler.measure(rig.clips()[clip].id, times, size / 40));
    bounds.complete = sampler.can_afford(1);
  }
  if (bounds.setup.empty()) bounds.margin = longer_side(all) / 10;
  bounds.bone_distance = sampler.bone_distance();
  bounds.bone_scale = sampler.bone_scale();
  return bounds;
}

}  // namespace marrow
