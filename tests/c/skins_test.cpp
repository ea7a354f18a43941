// Equipment through the C API, against the same calls in C++.
#include <array>
#include <string>
#include <vector>

#include "c/bridge.hpp"
#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

using c::to_c;

struct Dressing {
  Drawing drawing() {
    ok(world.update(0));
    return drawing_of(world);
  }

  marrow_rig rig{busy_rig()};
  World world;
  Character hero = world.spawn(rig.value);
  marrow_skin_ref red{to_c(rig.value.find_skin("red")), nullptr, nullptr};
};

TEST_CASE_METHOD(Dressing, "C makes, wears and reads skins") {
  const Image picture{.texture = 9};
  const marrow_image image = c::image_to_c(picture);
  std::array<marrow_skin_entry, 2> entries{};
  entries[0].slot = to_c(rig.value.find_slot("tail"));
  entries[0].skin.id = to_c(rig.value.find_skin("tailed"));
  entries[0].has_tint = true;
  entries[0].tint = {0, 1, 0, 1};
  entries[1].slot = to_c(rig.value.find_slot("glow"));
  entries[1].image = &image;
  entries[1].has_quad = true;
  entries[1].quad = {{4, 2}, {0, 1}, 30, {5, 6}};
  marrow_skin* skin = nullptr;
  REQUIRE(marrow_make_skin(&rig, "mine", &red, 1, entries.data(), entries.size(), &skin, nullptr) == MARROW_OK);
  const std::array worn{red, marrow_skin_ref_of(skin)};
  REQUIRE(marrow_character_wear(to_c(hero), worn.data(), worn.size()) == MARROW_OK);
  marrow_skin_destroy(skin);

  marrow_skin_ref read{};
  REQUIRE(marrow_character_worn_skin(to_c(hero), 0, &read) == MARROW_OK);
  CHECK(c::from_c(read.id) == rig.value.find_skin("red"));
  REQUIRE(marrow_character_worn_skin(to_c(hero), 1, &read) == MARROW_OK);
  CHECK(read.made == worn[1].made);
  CHECK(std::string(read.name) == "mine");
  CHECK(marrow_character_worn_skin(to_c(hero), 2, &read) == MARROW_ABSENT);

  const Drawing from_c = drawing();
  const Result<Skin> same =
      make_skin(rig.value, "mine",
                {.skins = {"red"},
                 .entries = {{.slot = "tail", .skin = "tailed", .tint = glm::vec4{0, 1, 0, 1}},
                             {.slot = "glow", .image = picture, .quad = Quad{{4, 2}, {0, 1}, 30, {5, 6}}}}});
  REQUIRE(same);
  ok(hero.set_skins({*same}));
  CHECK(from_c == drawing());

  marrow_error* error = nullptr;
  entries[0].attachment = "horn";
  REQUIRE(marrow_make_skin(&rig, "bad", nullptr, 0, entries.data(), 1, &skin, &error) == MARROW_BAD_ARGUMENT);
  CHECK_THAT(marrow_error_message(error), has_text("horn"));
  marrow_error_destroy(error);
  CHECK(marrow_make_skin(&rig, "bad", nullptr, 1, nullptr, 0, &skin, nullptr) == MARROW_NULL_ARGUMENT);
}

TEST_CASE_METHOD(Dressing, "C adopts skins and swaps atlases") {
  const marrow_rig other{busy_rig()};
  std::array<marrow_skin*, 3> skins{};
  size_t count = 0;
  CHECK(marrow_adopt_skins(&rig, &other, skins.data(), 2, &count, nullptr) == MARROW_TOO_SMALL);
  REQUIRE(marrow_adopt_skins(&rig, &other, skins.data(), 3, &count, nullptr) == MARROW_OK);
  CHECK(count == 3);
  const marrow_skin_ref adopted = marrow_skin_ref_of(skins[1]);
  REQUIRE(marrow_character_wear(to_c(hero), &adopted, 1) == MARROW_OK);
  for (marrow_skin* const skin : skins) marrow_skin_destroy(skin);
  const Drawing from_c = drawing();
  ok(hero.set_skins({"red"}));
  CHECK(from_c == drawing());

  const marrow_atlas empty{};
  marrow_rig* swapped = nullptr;
  CHECK(marrow_rig_with_atlas(&rig, &empty, nullptr, &swapped, nullptr) == MARROW_BAD_ARGUMENT);
  marrow_load_options options = marrow_default_load_options();
  options.allow_missing_regions = true;
  REQUIRE(marrow_rig_with_atlas(&rig, &empty, &options, &swapped, nullptr) == MARROW_OK);
  CHECK(swapped->value.pages().empty());
  marrow_rig_destroy(swapped);
}

}  // namespace
}  // namespace marrow::test
