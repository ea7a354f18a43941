// The boxes that characters are culled by.
#include "world/arguments.hpp"
#include "world/data.hpp"

namespace marrow {

using namespace world;

namespace {

/// One character in each skin.
class Parade {
 public:
  explicit Parade(const Rig& rig) : cast_{world_.spawn(rig)} {
    for (const SkinInfo& skin : rig.skins()) cast_.emplace_back(world_.spawn(rig)).set_skins({skin.id});
  }

  /// Springs swing furthest once they have had a lap to get going, so it plays two.
  Box play(const rig::Clip& clip, ClipId id) {
    for (const Character character : cast_) {
      character.clear_tracks();
      character.reset_physics();
      if (id) character.play(id, {.loop = true});
    }
    constexpr double most_frames = 1200;
    const double length = 2 * std::clamp<double>(clip.duration, 0.5, animate::max_amount / 2);
    const auto frames = static_cast<int>(std::min(std::ceil(60 * length), most_frames));
    Box box = measure(0);
    for (int frame = 0; frame < frames; ++frame) box.add(measure(length / frames));

    // Extremes tend to lie on keys, which may fall between frames.
    std::vector<float> times{clip.duration};
    for (const rig::Sheet& sheet : clip.sheets)
      std::ranges::copy_if(sheet.moments, std::back_inserter(times), is_amount);
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    for (std::size_t i = 0; i < times.size(); i += times.size() / static_cast<std::size_t>(most_frames) + 1) {
      for (const Character character : cast_) character.set_track(0, {.time = times[i], .loop = false});
      box.add(measure(0));
    }
    return box;
  }

 private:
  Box measure(double seconds) {
    world_.update(seconds);
    Box box;
    for (const Character character : cast_) box.add(*character.bounds());
    return box;
  }

  World world_;
  std::vector<Character> cast_;
};

}  // namespace

RigBounds measure_bounds(const Rig& rig) noexcept {
  Parade parade(rig);
  RigBounds bounds{.setup = parade.play(rig::empty_clip, {}), .clips = {}};
  for (const ClipInfo& clip : rig.clips())
    bounds.clips.push_back(parade.play(detail::Access::data(rig)->clips[clip.id.index], clip.id));
  const glm::vec2 size = bounds.setup.max - bounds.setup.min;
  bounds.margin = bounds.setup.empty() ? 0 : std::max(size.x, size.y) / 10;
  return bounds;
}

Status World::set_bounds(const Rig& rig, const RigBounds& bounds) noexcept {
  const auto is_box = [](const Box& box) {
    return (box.min.x > box.max.x && box.min.y > box.max.y) || (is_valid(box.min) && is_valid(box.max));
  };
  if (bounds.clips.size() != rig.clips().size() || !is_amount(bounds.margin) || !is_box(bounds.setup) ||
      !std::ranges::all_of(bounds.clips, is_box)) {
    return Status::bad_argument;
  }
  std::pmr::vector<Box>& boxes = data_->herd_of(rig).bounds;
  boxes.assign(1, bounds.setup);
  boxes.insert(boxes.end(), bounds.clips.begin(), bounds.clips.end());
  Box all;
  for (const Box& box : boxes) all.add(box);
  boxes.push_back(all);
  for (Box& box : boxes) {
    if (box.empty()) box.add(glm::vec2{0});
    box = {box.min - bounds.margin, box.max + bounds.margin};
  }
  return Status::ok;
}

}  // namespace marrow
