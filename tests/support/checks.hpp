// Reading and comparing poses and draw lists.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "marrow/marrow.hpp"
#include "support/catch.hpp"

namespace marrow::test {

/// Numbers that compare equal when each pair is within the wider of the two tolerances: `CHECK(x == Near{1, 2})`.
/// NaN equals nothing.
class Near {
 public:
  Near(std::initializer_list<double> values) : values_(values) {}
  explicit Near(std::vector<double> values) : values_(std::move(values)) {}
  Near(double value) : values_{value} {}
  Near(glm::vec2 point) : values_{point.x, point.y} {}
  Near(const Box& box) : values_{box.min.x, box.min.y, box.max.x, box.max.y} {}
  /// The x axis, the y axis and the origin.
  Near(const Transform& bone) : values_{bone[0].x, bone[0].y, bone[1].x, bone[1].y, bone[2].x, bone[2].y} {}
  Near(std::span<const glm::vec2> points);
  Near(const std::vector<glm::vec2>& points) : Near(std::span(points)) {}

  [[nodiscard]] Near within(double tolerance) const;
  [[nodiscard]] bool finite() const;
  [[nodiscard]] std::string text() const;

  friend bool operator==(const Near& a, const Near& b);

 private:
  std::vector<double> values_;
  double tolerance_ = 1e-4;
};

/// Fails the test unless the command was accepted.
void ok(Status status);

/// Fails the test unless there is an answer.
template <class T>
T answer(const Query<T>& query) {
  ok(query.error());
  return *query;
}

inline Transform bone_of(Character character, BoneRef bone) { return answer(character.bone(bone)); }
inline glm::vec2 origin_of(Character character, BoneRef bone) { return bone_of(character, bone)[2]; }
inline float angle_of(Character character, BoneRef bone) { return rotation_of(bone_of(character, bone)); }

/// A transform without shear, worked out with the C library.
Transform transform_of(glm::vec2 origin, float degrees, glm::vec2 scale = {1, 1});

/// The columns of every active bone's transform. Compare two with `==` for exact equality, or through `Near`.
std::vector<glm::vec2> pose_of(Character character);

/// As 0xRRGGBBAA.
std::uint32_t color_of(std::array<std::uint8_t, 4> channels);

/// What a draw list holds in the default layout, with batches taken apart.
struct Drawing {
  std::vector<glm::vec2> positions;
  std::vector<glm::vec2> uvs;
  std::vector<std::uint32_t> colors;
  std::vector<std::uint32_t> indices;  ///< Into the whole list of vertices.
  std::vector<Texture> textures;       ///< One for each triangle.

  [[nodiscard]] double area() const;
  /// Of the first vertex at that position. Fails the test if there is none.
  [[nodiscard]] glm::vec2 uv_at(glm::vec2 position) const;
  friend bool operator==(const Drawing&, const Drawing&) = default;
};

/// Fails the test unless the batches tile both buffers and every index lies within its batch.
Drawing drawing_of(const DrawList& list);
Drawing drawing_of(World& world, const ViewOptions& view = {});
Drawing drawing_of(World& world, Character character);

/// The names of the slots drawn, back to front, with spaces between.
std::string slots_drawn(World& world, const ViewOptions& view = {});

/// As in "start walk, footstep, end walk". The empty clip is `-`. All must come from living characters.
std::string story(std::span<const Event> events);

/// Every instruction set that runs here.
std::vector<Simd> supported_simd();

/// A generator: the rest of the enclosing test runs once for each of them.
Simd each_simd();

/// A world with one character, on each instruction set in turn.
struct Solo {
  explicit Solo(const Rig& its_rig, const SpawnOptions& spawn = {}, bool y_down = false)
      : rig(its_rig), world({.y_down = y_down, .simd = each_simd()}), hero(world.spawn(rig, spawn)) {}

  /// Updates the world and tells its events.
  std::string step(double seconds);
  /// Poses the character at a time in one clip alone.
  void show(ClipRef clip, double time);

  Rig rig;
  World world;
  Character hero;
};

}  // namespace marrow::test

namespace Catch {

template <>
struct StringMaker<marrow::Status> {
  static std::string convert(marrow::Status status) { return std::string(marrow::describe(status)); }
};
template <>
struct StringMaker<marrow::test::Near> {
  static std::string convert(const marrow::test::Near& numbers) { return numbers.text(); }
};
template <>
struct StringMaker<glm::vec2> : StringMaker<marrow::test::Near> {};
template <>
struct StringMaker<marrow::Transform> : StringMaker<marrow::test::Near> {};
template <>
struct StringMaker<marrow::Box> : StringMaker<marrow::test::Near> {};

}  // namespace Catch
