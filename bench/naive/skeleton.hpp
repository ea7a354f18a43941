// The naive path: a heap node for each bone, parent pointers, and the C library's sine and cosine.
// Marrow's speed is measured against it, and its poses are tested against it. It shares no code with the library.
#pragma once

#include <cmath>
#include <cstddef>
#include <glm/mat3x2.hpp>
#include <glm/vec2.hpp>
#include <memory>
#include <numbers>
#include <optional>
#include <span>
#include <vector>

namespace marrow::naive {

/// A bone in its parent's space. Angles are in degrees.
struct Local {
  glm::vec2 position{0};
  float rotation = 0;
  glm::vec2 scale{1};
  glm::vec2 shear{0};
};

struct BoneSetup {
  std::optional<std::size_t> parent{};  ///< An earlier bone.
  Local local{};
  float spin = 0;  ///< How far the one clip turns the bone in a second.

  [[nodiscard]] float rotation_at(float seconds) const { return local.rotation + spin * seconds; }
};

/// The unit vector at an angle in degrees.
inline glm::vec2 direction(float degrees) {
  const float radians = degrees * (std::numbers::pi_v<float> / 180);
  return {std::cos(radians), std::sin(radians)};
}

/// Matrices have three columns: the x axis, the y axis and the origin.
template <auto direction_of = direction>
glm::mat3x2 to_world(const glm::mat3x2& parent, const Local& local) {
  const glm::vec2 x_axis = local.scale.x * direction_of(local.rotation + local.shear.x);
  const glm::vec2 y_axis = local.scale.y * direction_of(local.rotation + 90 + local.shear.y);
  const auto turn = [&parent](glm::vec2 v) { return parent[0] * v.x + parent[1] * v.y; };
  return {turn(x_axis), turn(y_axis), turn(local.position) + parent[2]};
}

struct Bone {
  const BoneSetup* setup = nullptr;
  const Bone* parent = nullptr;
  Local local{};
  glm::mat3x2 world{1};
};

class Skeleton {
 public:
  /// The set-up is shared between skeletons, and must outlive them.
  explicit Skeleton(std::span<const BoneSetup> setup, glm::vec2 position = glm::vec2{0},
                    glm::vec2 scale = glm::vec2{1});

  /// Sets the local pose from the clip, `seconds` into it.
  void animate(float seconds);

  template <auto direction_of = direction>
  void update_world_transforms() {
    for (const std::unique_ptr<Bone>& bone : bones_) {
      bone->world = to_world<direction_of>(bone->parent ? bone->parent->world : placement_, bone->local);
    }
  }

  [[nodiscard]] std::size_t size() const { return bones_.size(); }
  [[nodiscard]] const Bone& bone(std::size_t index) const { return *bones_[index]; }

 private:
  glm::mat3x2 placement_;
  std::vector<std::unique_ptr<Bone>> bones_;
};

}  // namespace marrow::naive
