#include "test_rig.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <sstream>
#include <string>

#include "support/catch.hpp"

namespace marrow::test {
namespace {

constexpr int picture_count = 18;  // More than a batch has textures.
constexpr int page_side = 16;

// No two pages are alike, and no turn or flip maps one onto itself. The alpha runs from clear to opaque.
raster::Picture paint_page(int page) {
  const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
  raster::Picture picture({page_side, page_side});
  for (int y = 0; y < page_side; ++y) {
    for (int x = 0; x < page_side; ++x) {
      picture.at(x, y) = {byte(17 * x), byte(255 - 12 * y), byte(40 + 93 * page), byte(std::min(255, 6 * x + 17 * y))};
    }
  }
  return picture;
}

Atlas make_atlas(const TestRig& test_rig, const Upload& upload) {
  Atlas atlas;
  for (int index = 0; index < test_rig.pages; ++index) {
    const std::string name = std::to_string(index);
    Page page{.name = name,
              .size = {page_side, page_side},
              .premultiplied = test_rig.premultiplied,
              .minify = test_rig.filter,
              .magnify = test_rig.filter};
    page.texture = upload(test_rig.premultiplied ? raster::premultiplied(paint_page(index)) : paint_page(index), page);
    atlas.regions.push_back({name, static_cast<std::uint32_t>(index), {.size = page.size, .original_size = page.size}});
    atlas.pages.push_back(page);
  }
  return atlas;
}

std::string make_skeleton(const TestRig& test_rig) {
  constexpr std::array blends{"normal", "additive", "multiply", "screen"};
  constexpr std::array colors{"ffffffff", "ff9060c0", "70d0ff90"};
  std::ostringstream slots;
  std::ostringstream attachments;
  slots << R"({"name": "clip", "bone": "root")" << (test_rig.clipped ? R"(, "attachment": "star"})" : "}");
  attachments << R"("clip": {"star": {"type": "clipping", "vertexCount": 8, "vertices":
      [3.1, 96.3, -31.7, 33.2, -95.4, 6.6, -35.3, -30.9, -4.2, -97.1, 30.6, -34.4, 94.9, -5.3, 36.1, 32.7]}})";

  for (int index = 0; index < picture_count; ++index) {
    const auto number = static_cast<std::size_t>(index);
    slots << R"(, {"name": "s)" << index << R"(", "bone": "root", "attachment": "a", "color": ")" << colors[number % 3]
          << R"(", "blend": ")" << blends[number % 2 * static_cast<std::size_t>(test_rig.blend)] << '"'
          << (test_rig.dark ? R"(, "dark": "c04080"})" : "}");

    const double angle = 2 * std::numbers::pi * index / picture_count;
    const int mirror = index % 4 == 0 ? -1 : 1;  // Winds the other way.
    attachments << R"(, "s)" << index << R"(": {"a": {"path": ")" << index % test_rig.pages << R"(", "x": )"
                << 66 * std::cos(angle) << R"(, "y": )" << 66 * std::sin(angle) << R"(, "rotation": )"
                << 37 * index + 11 << R"(, "scaleX": )" << mirror << R"(, "width": 44, "height": 38}})";
  }
  return R"({"skeleton": {"spine": "4.2"}, "bones": [{"name": "root"}], "slots": [)" + slots.str() +
         R"(], "skins": [{"name": "default", "attachments": {)" + attachments.str() + "}}]}";
}

}  // namespace

World make_world(const TestRig& test_rig, const Upload& upload) {
  const Atlas atlas = make_atlas(test_rig, upload);
  const std::string skeleton = make_skeleton(test_rig);
  const Result<Rig> rig = load_rig(MemoryFile{std::as_bytes(std::span(skeleton)), "ring.json"}, &atlas);
  if (!rig) FAIL(rig.error().message);
  World world;
  world.spawn(*rig);
  return world;
}

}  // namespace marrow::test
