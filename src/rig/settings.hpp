// The settings of bones and constraints, which go from a file into a rig unchanged.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <variant>

#include "base/index.hpp"

namespace marrow::rig {

enum class Inherit : std::uint8_t { normal, only_translation, no_rotation, no_scale, no_scale_or_reflection };

/// What becomes of the y scale when a constraint changes the x scale.
enum class ScaleY : std::uint8_t { unchanged, uniform, volume };

struct Ik {
  Index target = none;
  float mix = 1;
  float softness = 0;
  bool bend_positive = true;
  bool compress = false;
  bool stretch = false;
  ScaleY scale_y = ScaleY::unchanged;
};

/// What transform constraints and sliders read from a bone. It indexes `Transform::offsets` and `mixes`.
enum class Property : std::uint8_t { rotation, x, y, scale_x, scale_y, shear_y };

/// target = to_origin + factor * (source - from_origin)
struct Mapping {
  Property from = Property::rotation;
  Property to = Property::rotation;
  float from_origin = 0;
  float to_origin = 0;
  float factor = 1;
  float to_limit = 1;
};

struct Transform {
  Index source = none;
  bool local_source = false;  ///< Before 4.3 both are the file's `local`,
  bool local_target = false;
  bool additive = false;  ///< and this is its `relative`.
  bool clamp = false;
  std::array<float, 6> offsets{};
  std::array<float, 6> mixes{};
  std::span<const Mapping> mappings{};  ///< 4.3 only, in file order.
};

enum class Spacing : std::uint8_t { length, fixed, percent, proportional };
enum class PathRotation : std::uint8_t { tangent, chain, chain_scale };

struct Path {
  Index slot = none;
  bool percent_position = true;
  Spacing spacing_mode = Spacing::length;
  PathRotation rotation_mode = PathRotation::tangent;
  float rotation = 0;
  float position = 0;
  float spacing = 0;
  float mix_rotation = 1;
  glm::vec2 mix_position{1};
};

struct Physics {
  float x = 0;
  float y = 0;
  float rotation = 0;
  float scale_x = 0;
  float shear_x = 0;
  float limit = 5000;
  std::int32_t steps_per_second = 60;
  ScaleY scale_y = ScaleY::unchanged;
  /// Inertia, strength, damping, mass (never its inverse), wind, gravity and mix, in that order.
  std::array<float, 7> values{};
  std::array<bool, 7> global{};
};

struct Slider {
  Index animation = none;
  bool additive = false;
  bool loop = false;
  float time = 0;
  float mix = 1;

  /// With a bone: time = to_origin + factor * (property - from_origin).
  Index bone = none;
  Property property = Property::rotation;
  bool local = false;
  float from_origin = 0;
  float to_origin = 0;
  float factor = 1;
};

/// In the order of `ConstraintKind`.
using ConstraintSettings = std::variant<Ik, Transform, Path, Physics, Slider>;

}  // namespace marrow::rig
