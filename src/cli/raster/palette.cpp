// Starts with one group of all colours, and keeps cutting in two the group that its mean stands for worst.
#include "raster/palette.hpp"

#include <algorithm>
#include <glm/vec3.hpp>
#include <span>
#include <unordered_map>

namespace marrow::raster {
namespace {

std::uint32_t key_of(Pixel pixel) { return pixel[0] + 0x100U * pixel[1] + 0x10000U * pixel[2]; }

struct Shade {
  Pixel pixel;
  double count = 0;

  [[nodiscard]] glm::dvec3 rgb() const { return {pixel[0], pixel[1], pixel[2]}; }
};

struct Group {
  std::span<Shade> shades;
  glm::dvec3 mean{0};
  int widest = 0;    ///< The channel with the most error.
  double error = 0;  ///< The sum of squares in that channel.
};

Group group_of(std::span<Shade> shades) {
  Group group{shades};
  double count = 0;
  for (const Shade& shade : shades) {
    group.mean += shade.rgb() * shade.count;
    count += shade.count;
  }
  group.mean /= count;
  glm::dvec3 errors{0};
  for (const Shade& shade : shades) errors += (shade.rgb() - group.mean) * (shade.rgb() - group.mean) * shade.count;
  for (int channel = 1; channel < 3; ++channel) {
    if (errors[channel] > errors[group.widest]) group.widest = channel;
  }
  group.error = errors[group.widest];
  return group;
}

std::vector<Group> cut(std::span<Shade> shades, std::size_t most) {
  std::vector<Group> groups{group_of(shades)};
  while (groups.size() < std::min(most, shades.size())) {
    Group& worst = *std::ranges::max_element(groups, {}, &Group::error);
    const auto is_low = [&](const Shade& shade) { return shade.rgb()[worst.widest] < worst.mean[worst.widest]; };
    const auto middle = std::partition(worst.shades.begin(), worst.shades.end(), is_low);
    const Group high = group_of({middle, worst.shades.end()});
    worst = group_of({worst.shades.begin(), middle});
    groups.push_back(high);
  }
  return groups;
}

}  // namespace

IndexedPicture quantised(const Picture& picture) {
  std::vector<Shade> shades;
  std::unordered_map<std::uint32_t, std::size_t> index_of;  // First of the shade, then of its group.
  for (const Pixel pixel : picture.pixels()) {
    const auto [entry, is_new] = index_of.try_emplace(key_of(pixel), shades.size());
    if (is_new) shades.push_back({pixel});
    ++shades[entry->second].count;
  }

  IndexedPicture indexed;
  const std::vector<Group> groups = cut(shades, indexed.palette.size());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const glm::vec<3, std::uint8_t> rounded(groups[i].mean + 0.5);
    indexed.palette[i] = {rounded.r, rounded.g, rounded.b};
    for (const Shade& shade : groups[i].shades) index_of[key_of(shade.pixel)] = i;
  }
  for (const Pixel pixel : picture.pixels())
    indexed.indices.push_back(static_cast<std::uint8_t>(index_of[key_of(pixel)]));
  return indexed;
}

}  // namespace marrow::raster
