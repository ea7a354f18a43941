#include "workload.hpp"

#include <array>
#include <glm/geometric.hpp>

#include "names.hpp"
#include "text.hpp"

namespace marrow::cli {
namespace {

constexpr std::size_t columns = 40;
constexpr float spacing = 100;
constexpr double speed_step = 0.7548776662;
constexpr double fade_seconds = 0.2;
constexpr std::array folder_primes{2, 3, 5, 7, 11, 13, 17, 19};

std::vector<SkinId> skins_in(const Rig& rig, const std::string& folder) {
  const std::string prefix = folder + '/';
  std::vector<SkinId> skins;
  for (const SkinInfo& skin : rig.skins()) {
    if (skin.name.starts_with(prefix)) skins.push_back(skin.id);
  }
  if (skins.empty()) throw Failure("no skin's name starts with " + in_quotes(prefix));
  return skins;
}

}  // namespace

Workload::Workload(const Rig& rig, const BenchOptions& options)
    : rig_(rig), skins_(skins_named(rig, options.skins)), crowd_(options.count), switch_every_(options.switch_every) {
  for (const std::string& name : options.animations) clips_.push_back(clip_named(rig, name));
  if (clips_.empty()) clips_.assign(rig.clips().begin(), rig.clips().end());
  if (clips_.empty()) throw Failure("the rig has no animation to play");

  if (options.wardrobe.size() > folder_primes.size()) {
    throw Failure("--wardrobe takes at most " + std::to_string(folder_primes.size()) + " folders");
  }
  for (const std::string& folder : options.wardrobe) wardrobe_.push_back(skins_in(rig, folder));
}

std::vector<SkinRef> Workload::skins_for(std::size_t number) const {
  std::vector<SkinRef> skins = skins_;
  for (std::size_t folder = 0; folder < wardrobe_.size(); ++folder) {
    const std::vector<SkinId>& choices = wardrobe_[folder];
    const double choice = static_cast<double>(choices.size()) * spread(number, std::sqrt(folder_primes[folder]));
    skins.emplace_back(choices[static_cast<std::size_t>(choice)]);
  }
  return skins;
}

void Workload::spawn(World& world) {
  for (std::size_t i = 0; i < crowd_.size(); ++i) {
    const Character character = world.spawn(rig_, {.position = spacing * glm::vec2(i % columns, i / columns)});
    crowd_[i] = {character, i % clips_.size()};
    const ClipInfo& clip = clips_[crowd_[i].clip];
    require(character.set_skins(skins_for(i)));
    require(character.set_speed(0.8 + 0.4 * spread(i, speed_step)));
    require(character.play(clip.id, {.loop = true, .time = spread(i, golden_step) * clip.duration}));
  }
}

void Workload::advance(World& world) {
  if (switch_every_ > 0) {
    for (std::size_t i = switch_every_ - 1 - frame_ % switch_every_; i < crowd_.size(); i += switch_every_) {
      Member& member = crowd_[i];
      member.clip = (member.clip + 1) % clips_.size();
      require(member.character.play(clips_[member.clip].id, {.loop = true, .fade = fade_seconds}));
    }
  }
  require(world.update(frame_seconds));
  ++frame_;
}

double Workload::reach() const {
  double sum = 0;
  for (const Member& member : crowd_) {
    const glm::vec2 position = member.character.placement()->position;
    for (const BoneInfo& bone : rig_.bones()) {
      if (const Query<Transform> world = member.character.bone(bone.id)) sum += glm::distance((*world)[2], position);
    }
  }
  return sum / static_cast<double>(crowd_.size());
}

}  // namespace marrow::cli
