// What a binding that was made for one release can rely on in the next.
#include <fstream>
#include <map>
#include <string>

#include "marrow/marrow.h"
#include "support/catch.hpp"

namespace {

TEST_CASE("the library, its header and the project have one version") {
  const std::uint32_t version = marrow_version();
  CHECK(std::to_string(version / 1'000'000) + "." + std::to_string(version / 1000 % 1000) + "." +
            std::to_string(version % 1000) ==
        MARROW_PROJECT_VERSION);
  CHECK(version / 1000 == MARROW_VERSION_MAJOR * 1000 + MARROW_VERSION_MINOR);
}

// A new member must take its room from `reserved`. Only a new major version may change a number here.
TEST_CASE("every struct of the C API keeps the size that it has with 64-bit pointers") {
  struct Size {
    std::size_t now, released;
  };
#define SIZE(name, bytes)                             \
  {                                                   \
    "marrow_" #name, { sizeof(marrow_##name), bytes } \
  }
  // clang-format off
  const std::map<std::string, Size> sizes{
      SIZE(vec2, 8), SIZE(ivec2, 8), SIZE(color, 16), SIZE(box, 16), SIZE(transform, 24), SIZE(bone_id, 8),
      SIZE(slot_id, 8), SIZE(skin_id, 8), SIZE(clip_id, 8), SIZE(event_id, 8), SIZE(constraint_id, 8),
      SIZE(attachment_id, 8), SIZE(file, 24), SIZE(page, 72), SIZE(page_options, 40), SIZE(page_report, 40),
      SIZE(image, 56), SIZE(borders, 16), SIZE(region, 144), SIZE(custom_value, 48), SIZE(load_options, 72),
      SIZE(bone_info, 64), SIZE(slot_info, 64), SIZE(skin_info, 48), SIZE(clip_info, 56), SIZE(event_info, 64),
      SIZE(event_key_info, 64), SIZE(export_info, 88), SIZE(constraint_info, 56), SIZE(attachment_info, 88),
      SIZE(character, 16), SIZE(world_options, 88), SIZE(placement, 20), SIZE(style, 72), SIZE(spawn_options, 136),
      SIZE(event, 120), SIZE(attach_options, 48), SIZE(play_options, 200), SIZE(fade_out_options, 56),
      SIZE(track_state, 128), SIZE(track_change, 72), SIZE(bone_override, 88), SIZE(quad, 28), SIZE(slot_override, 168),
      SIZE(constraint_override, 112), SIZE(skin_ref, 24), SIZE(skin_entry, 144), SIZE(local_transform, 28),
      SIZE(slot_values, 88), SIZE(constraint_values, 112), SIZE(shape, 88), SIZE(vertex, 20), SIZE(vertex_format, 8),
      SIZE(vertex_layout, 56), SIZE(draw_options, 184), SIZE(batch, 176), SIZE(draw_data, 144),
      SIZE(load_state_options, 40), SIZE(missing, 32)
  };
  // clang-format on
#undef SIZE

  std::ifstream header(MARROW_ASSETS "/../../include/marrow/marrow.h");
  std::size_t structs = 0;
  for (std::string before, word; header >> word; before = word) {
    if (word != "{" || !before.starts_with("marrow_")) continue;
    CAPTURE(before);
    REQUIRE(sizes.contains(before));
    if (sizeof(void*) == 8) CHECK(sizes.at(before).now == sizes.at(before).released);
    ++structs;
  }
  CHECK(structs == sizes.size());
}

}  // namespace
