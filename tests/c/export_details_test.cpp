// The C calls that tell what an export holds.
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "marrow/marrow.h"
#include "support/catch.hpp"

namespace {

using Floats = std::vector<float>;
using Integers = std::vector<int>;

marrow_file file_of(std::string_view text) { return {nullptr, text.data(), text.size()}; }

auto rig_of(std::string_view text) {
  marrow_rig* rig = nullptr;
  REQUIRE(marrow_load_rig(file_of(text), nullptr, nullptr, &rig, nullptr) == MARROW_OK);
  return std::unique_ptr<marrow_rig, void (*)(marrow_rig*)>{rig, marrow_rig_destroy};
}

constexpr std::string_view skeleton = R"({
  "skeleton": {"spine": "4.2.00", "hash": "abc", "x": 1, "y": 2, "width": 3, "height": 4, "fps": 24, "images": "art/"},
  "bones": [{"name": "root"}],
  "events": {"hit": {"int": 5, "float": 2, "string": "slash", "audio": "a.ogg", "volume": 0.5, "balance": -1}},
  "animations": {"attack": {"events": [{"time": 0.25, "name": "hit", "int": 6, "string": "stab", "float": 3}]}}})";

TEST_CASE("C reads an export's header") {
  marrow_export_info info{};
  const auto rig = rig_of(skeleton);
  REQUIRE(marrow_rig_export_info(rig.get(), &info) == MARROW_OK);
  CHECK(std::vector<std::string>{info.version, info.hash, info.images, info.audio} ==
        std::vector<std::string>{"4.2.00", "abc", "art/", ""});
  CHECK(info.has_bounds);
  CHECK(Floats{info.bounds.min.x, info.bounds.min.y, info.bounds.max.x, info.bounds.max.y, info.fps} ==
        Floats{1, 2, 4, 6, 24});

  REQUIRE(marrow_rig_export_info(rig_of(R"({"bones": [{"name": "root"}]})").get(), &info) == MARROW_OK);
  CHECK_FALSE(info.has_bounds);
  CHECK(marrow_rig_export_info(nullptr, &info) == MARROW_NULL_ARGUMENT);
}

TEST_CASE("C reads events and their keys") {
  const auto rig = rig_of(skeleton);
  marrow_event_info event{};
  REQUIRE(marrow_rig_event(rig.get(), 0, &event) == MARROW_OK);
  CHECK(std::vector<std::string>{event.name, event.audio, event.text} ==
        std::vector<std::string>{"hit", "a.ogg", "slash"});
  CHECK(event.integer == 5);
  CHECK(Floats{event.number, event.volume, event.balance} == Floats{2, 0.5F, -1});
  CHECK(marrow_rig_event(rig.get(), 1, &event) == MARROW_ABSENT);

  const marrow_clip_id attack = marrow_rig_find_clip(rig.get(), "attack");
  marrow_event_key_info key{};
  REQUIRE(marrow_rig_clip_event(rig.get(), attack, 0, &key) == MARROW_OK);
  CHECK(std::vector<std::string>{key.name, key.text} == std::vector<std::string>{"hit", "stab"});
  CHECK((key.integer == 6 && key.id.rig == event.id.rig && key.id.index == event.id.index));
  CHECK(Floats{key.time, key.number, key.volume, key.balance} == Floats{0.25F, 3, 0.5F, -1});
  CHECK(marrow_rig_clip_event(rig.get(), attack, 1, &key) == MARROW_ABSENT);
  CHECK(marrow_rig_clip_event(rig.get(), {}, 0, &key) == MARROW_WRONG_RIG);
  CHECK(marrow_rig_clip_event(rig_of(skeleton).get(), attack, 0, &key) == MARROW_WRONG_RIG);
}

TEST_CASE("C reads an atlas's regions") {
  marrow_atlas* atlas = nullptr;
  const marrow_file file = file_of(
      "p.png\nsize:32,32\nplain\nbounds:0,0,1,1\n"
      "box\nbounds:5,0,9,9\nindex:3\nsplit:1,2,3,4\npad:5,6,7,8\nmuzzle:12,40\n");
  REQUIRE(marrow_load_atlas(file, &atlas, nullptr) == MARROW_OK);
  const std::unique_ptr<marrow_atlas, void (*)(marrow_atlas*)> owner{atlas, marrow_atlas_destroy};

  marrow_region region{};
  REQUIRE(marrow_atlas_region(atlas, 0, &region) == MARROW_OK);
  CHECK((!region.has_index && !region.has_split && !region.has_pad));
  REQUIRE(marrow_atlas_region(atlas, 1, &region) == MARROW_OK);
  CHECK((std::string(region.name) == "box" && region.has_index && region.has_split && region.has_pad));
  CHECK(Integers{region.image.position.x, region.index, region.split.right, region.pad.top} == Integers{5, 3, 2, 7});
  CHECK(marrow_atlas_region(atlas, 2, &region) == MARROW_ABSENT);

  marrow_custom_value value{};
  REQUIRE(marrow_atlas_region_value(atlas, 1, 0, &value) == MARROW_OK);
  CHECK((std::string(value.name) == "muzzle" && std::string(value.text) == "12,40"));
  CHECK(Integers(value.integers, value.integers + value.integer_count) == Integers{12, 40});
  CHECK(marrow_atlas_region_value(atlas, 0, 0, &value) == MARROW_ABSENT);
  CHECK(marrow_atlas_region_value(atlas, 2, 0, &value) == MARROW_BAD_ARGUMENT);
}

}  // namespace
