// What a rig and an atlas tell of their files beyond what a pose needs.
#include <string>
#include <tuple>
#include <vector>

#include "marrow/load.hpp"
#include "skel_sample.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace marrow {
namespace {

using Floats = std::vector<float>;
using Integers = std::vector<std::int32_t>;

Rig rig_of(const std::string& bytes, float scale = 1) {
  const Result<Rig> rig = load_rig(test::memory_file(bytes), nullptr, {.scale = scale});
  if (!rig) FAIL(rig.error().message);
  return *rig;
}

Rig with_header(const std::string& version, const std::string& members, float scale = 1) {
  return rig_of(R"({"bones": [{"name": "root"}], "skeleton": {"spine": ")" + version + "\", " + members + "}}", scale);
}

Atlas atlas_of(std::string_view text) {
  const Result<Atlas> atlas = load_atlas(test::memory_file(text));
  if (!atlas) FAIL(atlas.error().message);
  return *atlas;
}

Floats corners(const Box& box) { return {box.min.x, box.min.y, box.max.x, box.max.y}; }

/// The text is read as a C string, to show that it ends with a null.
std::tuple<int, std::string, Floats> values_of(const auto& event) {
  return {event.integer, event.text.data(), {event.number, event.volume, event.balance}};
}

std::tuple<int, std::string, Floats> values(int integer, const char* text, const Floats& numbers) {
  return {integer, text, numbers};
}

TEST_CASE("a JSON export's header, with its bounds at the load scale") {
  const std::string version = GENERATE("3.8.99", "4.0.64", "4.1.24", "4.2.22", "4.3.10");
  const Rig rig = with_header(version, R"("hash": "a+b/c", "x": -1, "y": -2, "width": 30, "height": 40, "fps": 24,
                                          "images": "./bilder ä/", "audio": "C:\\sounds")",
                              2);
  const ExportInfo& info = rig.export_info();
  CHECK(corners(info.bounds) == Floats{-2, -4, 58, 76});
  CHECK(info.fps == 24);
  CHECK(info.hash == "a+b/c");
  CHECK(info.images == "./bilder ä/");
  CHECK(info.audio == "C:\\sounds");
}

TEST_CASE("the oldest exports give a size with no corner, or no header") {
  CHECK(corners(with_header("2.1.27", R"("width": 30, "height": 40)").export_info().bounds) == Floats{0, 0, 30, 40});
  const Rig rig = rig_of(R"({"bones": [{"name": "root"}]})");
  CHECK(rig.export_info().bounds.empty());
  CHECK(rig.export_info().fps == 30);
  CHECK(std::string(rig.export_info().hash.data()).empty());
}

TEST_CASE("a header value that makes no sense is left out, and the rig loads") {
  const std::string members = GENERATE(R"("hash": 7, "images": null, "audio": [], "fps": "24", "width": "wide")",
                                       R"("fps": 0, "width": -5, "height": 5)", R"("fps": -1, "width": 0, "height": 0)",
                                       R"("fps": 1e60, "x": 3e38, "width": 1, "height": 1)");
  const Rig rig = with_header("4.2", members);
  const ExportInfo& info = rig.export_info();
  CHECK(info.bounds.empty());
  CHECK(info.fps == 30);
  CHECK(info.hash.size() + info.images.size() + info.audio.size() == 0);
}

TEST_CASE("a binary export's header, event defaults and event keys") {
  const int version = GENERATE(from_range(test::skel_versions));
  const bool nonessential = GENERATE(false, true);
  CAPTURE(version, nonessential);
  const Rig rig = rig_of(test::SampleSkel({version, nonessential}).bytes, 2);
  const ExportInfo& info = rig.export_info();
  CHECK(corners(info.bounds) == Floats{-2, -4, 58, 76});
  CHECK(info.hash == (version >= 40 ? "eyAKIv8A/wA" : "AAECAwQFBgcICQoLDA0ODxAREhM"));
  CHECK(info.fps == (nonessential ? 24 : 30));
  CHECK(info.images == (nonessential ? "./images/" : ""));
  CHECK(info.audio == (nonessential ? "./sounds/" : ""));

  CHECK(values_of(rig.events()[0]) == values(-2, "left", {1.5F, 1, 0}));
  CHECK(values_of(rig.events()[1]) == values(0, "", {0, 0.5F, -1}));
  const std::span<const EventKeyInfo> keys = rig.clips()[0].events;
  REQUIRE(keys.size() == 2);
  CHECK((keys[0].name == "step" && keys[0].id == rig.find_event("step") && keys[0].time == 0.5F));
  CHECK(values_of(keys[0]) == values(-70'000, "left", {2.5F, 1, 0}));
  CHECK((keys[1].name == "shout" && keys[1].id == rig.find_event("shout") && keys[1].time == 1));
  CHECK(values_of(keys[1]) == values(3, "hey", {0, 0.25F, 0.5F}));
}

TEST_CASE("a binary header may have a hash of zeros, a path that is not UTF-8 and bounds that are NaN") {
  std::string bytes = test::SampleSkel({42, true}).bytes;
  bytes.replace(0, 8, 8, '\0');
  bytes.replace(bytes.find("images"), 1, "\xff");
  bytes.replace(bytes.find("-beta") + 5, 2, "\x7f\xff");
  const Rig rig = rig_of(bytes);
  CHECK(rig.export_info().hash.empty());
  CHECK(rig.export_info().images.empty());
  CHECK(rig.export_info().audio == "./sounds/");
  CHECK(rig.export_info().bounds.empty());
}

TEST_CASE("a JSON clip lists its event keys in time order, with the event's values where they have none") {
  const std::string version = GENERATE("2.1.27", "3.8.99", "4.0.64", "4.1.24", "4.2.22", "4.3.10");
  const Rig rig = rig_of(test::skeleton_text(version, R"("bones": [{"name": "root"}],
    "events": {"step": {}, "hit": {"int": 5, "float": 0.5, "string": "slash", "audio": "a.ogg", "volume": 0.25}},
    "animations": {"idle": {}, "attack": {"events": [
      {"time": 0.75, "name": "hit", "int": 9, "string": "stab", "balance": -1},
      {"time": 0.25, "name": "hit"}, {"time": 0.25, "name": "step"}]}})"));
  CHECK(values_of(rig.events()[0]) == values(0, "", {0, 1, 0}));
  CHECK(values_of(rig.events()[1]) == values(5, "slash", {0.5F, 0.25F, 0}));
  CHECK(rig.clips()[0].events.empty());

  const std::span<const EventKeyInfo> keys = rig.clips()[1].events;
  REQUIRE(keys.size() == 3);
  CHECK(Floats{keys[0].time, keys[1].time, keys[2].time} == Floats{0.25F, 0.25F, 0.75F});
  CHECK((keys[0].name == "hit" && keys[1].name == "step" && keys[2].id == rig.find_event("hit")));
  CHECK(values_of(keys[0]) == values_of(rig.events()[1]));
  CHECK(values_of(keys[2]) == values(9, "stab", {0.5F, 0.25F, -1}));
}

TEST_CASE("a region's index and nine-patch borders, in either layout") {
  const Atlas atlas = atlas_of(
      GENERATE("\np.png\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\n"
               "fire\n  rotate: false\n  xy: 0, 0\n  size: 9, 9\n  split: 1, 2, 3, 4\n  pad: 5, 6, 7, -1\n  index: 2\n"
               "fire\n  rotate: false\n  xy: 10, 0\n  size: 9, 9\n  index: 0\n"
               "plain\n  rotate: false\n  xy: 20, 0\n  size: 9, 9\n  index: -1\n",
               "p.png\nsize:32,32\nfire\nindex:2\nbounds:0,0,9,9\nsplit:1,2,3,4\npad:5,6,7,-1\n"
               "fire\nindex:0\nbounds:10,0,9,9\nplain\nbounds:20,0,9,9\n"));
  REQUIRE(atlas.regions.size() == 3);
  const Region& first = atlas.regions[0];
  CHECK((first.index == 2 && first.split == Borders{1, 2, 3, 4} && first.pad == Borders{5, 6, 7, -1}));
  CHECK(first.values.empty());
  const Region& plain = atlas.regions[2];
  CHECK((!plain.index && !plain.split && !plain.pad));

  CHECK(atlas.find_region("fire") == &first);
  CHECK(atlas.find_region("fire", 0) == &atlas.regions[1]);
  CHECK(atlas.find_region("fire", 1) == nullptr);
  CHECK(atlas.image_of(atlas.regions[1]).value_or(Image{}).packing.position.x == 10);
  CHECK_FALSE(atlas.image_of({.name = "lost", .page = 1}));
}

TEST_CASE("a region keeps its custom values, whatever they hold, and the last of a name counts") {
  const Atlas atlas = atlas_of(
      "p.png\nsize:32,32\nauthor:me\ngun\nbounds:0,0,9,9\nmuzzle:0\nlong:1,2,3,4,x\nnote: 1, rusty: old \n"
      "blank:\nmuzzle: 12, -40\nknife\nbounds:0,0,9,9\nlong:7\n");
  const std::vector<CustomValue>& gun = atlas.regions.at(0).values;
  REQUIRE(gun.size() == 4);
  CHECK((gun[0].name == "muzzle" && gun[0].text == "12, -40" && gun[0].integers == Integers{12, -40}));
  CHECK(gun[1].integers == Integers{1, 2, 3, 4});
  CHECK((gun[2].text == "1, rusty: old" && gun[2].integers.empty()));
  CHECK((gun[3].name == "blank" && gun[3].text.empty() && gun[3].integers.empty()));
  REQUIRE(atlas.regions.at(1).values.size() == 1);
  CHECK(atlas.regions[1].values[0].integers == Integers{7});
}

}  // namespace
}  // namespace marrow
