// One texel, stored in each way that an export may store it, and what each blend mode must make of it.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "marrow/marrow.hpp"
#include "raster/picture.hpp"
#include "support/catch.hpp"

namespace marrow::test {

struct StoredTexel {
  raster::Pixel pixel;
  std::optional<bool> stated;  ///< The atlas's `pma`.
};

/// The colour (1, 0.5, 0) at an alpha of 0.4.
inline constexpr raster::Pixel straight_texel{255, 128, 0, 102};
inline constexpr raster::Pixel premultiplied_texel{102, 51, 0, 102};
inline constexpr std::array stored_texels{StoredTexel{straight_texel, {}}, StoredTexel{straight_texel, false},
                                          StoredTexel{straight_texel, true}, StoredTexel{premultiplied_texel, {}},
                                          StoredTexel{premultiplied_texel, true}};

struct BlendCase {
  const char* blend;
  const char* slot_color;
  raster::Pixel expected;
};

inline constexpr raster::Pixel blend_target{100, 200, 50, 255};

/// Worked out without any renderer. The source s is (102, 51, 0) with a = 0.4, or with a slot alpha of a half,
/// (51, 25.5, 0) with a = 0.2. The target is t.
inline constexpr std::array blend_cases{
    BlendCase{"normal", "ffffffff", {162, 171, 30, 255}},  // s + t (1 - a)
    BlendCase{"normal", "ffffff80", {131, 186, 40, 255}},
    BlendCase{"additive", "ffffffff", {202, 251, 50, 255}},  // s + t
    BlendCase{"additive", "ffffff80", {151, 226, 50, 255}},
    BlendCase{"multiply", "ffffffff", {100, 160, 30, 255}},  // s t / 255 + t (1 - a)
    BlendCase{"multiply", "ffffff80", {100, 180, 40, 255}},
    BlendCase{"screen", "ffffffff", {162, 211, 50, 255}},  // s + t (1 - s / 255)
    BlendCase{"screen", "ffffff80", {131, 206, 50, 255}},
};

/// A skeleton that shows the region `texel` as a square of 1,000 units around the origin.
inline std::string blend_skeleton(const BlendCase& blend) {
  return std::string(R"({"skeleton": {"spine": "4.2"}, "bones": [{"name": "root"}],
    "skins": [{"name": "default", "attachments": {"s": {"texel": {"width": 1000, "height": 1000}}}}],
    "slots": [{"name": "s", "bone": "root", "attachment": "texel", "blend": ")") +
         blend.blend + R"(", "color": ")" + blend.slot_color + R"("}]})";
}

/// Allows one step for rounding.
inline void check_blended(raster::Pixel drawn, const BlendCase& blend) {
  CAPTURE(blend.blend, blend.slot_color, drawn);
  CHECK(compare(raster::Picture({1, 1}, drawn), raster::Picture({1, 1}, blend.expected)).largest <= 1);
}

}  // namespace marrow::test
