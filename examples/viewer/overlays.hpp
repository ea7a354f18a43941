// Debug outlines of a character, as coloured lines in world space. This file and overlays.cpp use only Marrow's
// public API, so a game can copy them and hand the lines to its own debug drawing.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <marrow/character.hpp>
#include <vector>

namespace viewer {

struct Overlays {
  bool bones = false;
  bool meshes = false;  ///< The triangles of meshes and regions, before clipping.
  bool paths = false;
  bool clipping = false;
  bool hit_boxes = false;
  bool points = false;
};

struct Line {
  glm::vec2 from;
  glm::vec2 to;
  std::uint32_t rgb;  ///< 0xRRGGBB.
};

namespace overlay_color {
inline constexpr std::uint32_t bones = 0xffd166;
inline constexpr std::uint32_t meshes = 0x6ec6ff;
inline constexpr std::uint32_t paths = 0xff9f43;
inline constexpr std::uint32_t clipping = 0xff5c8a;
inline constexpr std::uint32_t hit_boxes = 0x5ee6a0;
inline constexpr std::uint32_t points = 0xc792ea;
}  // namespace overlay_color

/// Appends to `lines`. `pixel` is the length of a screen pixel in world units, which sizes the markers.
void trace_overlays(marrow::Character character, const Overlays& overlays, float pixel, std::vector<Line>& lines);

}  // namespace viewer
