// Running the program, and a rig for it that is small enough to work by hand.
#pragma once

#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "program.hpp"
#include "raster/files.hpp"

namespace marrow::test {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

inline const std::string hero = std::filesystem::absolute(MARROW_ASSETS "/hero.json").string();

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

inline Outcome invoke(const Words& words, bool terminal = false) {
  std::ostringstream out;
  std::ostringstream err;
  const int status = cli::run(words, {out, err, terminal});
  return {status, out.str(), err.str()};
}

inline std::string output_of(const Words& words) {
  const Outcome outcome = invoke(words);
  CAPTURE(outcome.err);
  CHECK(outcome.err.empty());
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

inline Json json_of(const Words& words) { return Json::parse(output_of(words)); }

/// Checks that the command fails with that status, and gives what it said.
inline std::string error_of(const Words& words, int status = 1) {
  const Outcome outcome = invoke(words);
  CHECK(outcome.status == status);
  CHECK(outcome.out.empty());
  return outcome.err;
}

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// A flag of 20 by 10 units, red above and blue below, on a bone at (30, 40). `slide` moves it 60 to the right in a
/// second, with an event halfway. The skin `lit/on` adds an additive copy, and `cut` clips it with a triangle.
struct FlagExport {
  static constexpr raster::Pixel red{255, 0, 0, 255};
  static constexpr raster::Pixel blue{0, 0, 255, 255};

  FlagExport() {
    raster::Picture page({4, 2}, red);
    paste(page, raster::Picture({4, 1}, blue), {0, 1});
    REQUIRE_FALSE(write_png(page, folder / "flag.png"));
    write_atlas("flag.png\nsize: 4,2\n");
  }

  void write_atlas(const std::string& page, const std::string& more_regions = "") const {
    folder.write("flag.atlas", page + "filter: Nearest,Nearest\ncloth\nbounds: 0,0,4,2\n" + more_regions);
  }

  /// Saves the skeleton with these members merged in.
  void edit(const char* patch) const {
    Json edited = Json::parse(text);
    edited.merge_patch(Json::parse(patch));
    folder.write("flag.json", edited.dump());
  }

  static constexpr const char* text = R"({
    "skeleton": {"spine": "4.2.00"},
    "bones": [{"name": "root"}, {"name": "pole", "parent": "root", "x": 30, "y": 40}],
    "slots": [{"name": "mask", "bone": "pole"},
              {"name": "cloth", "bone": "pole", "attachment": "cloth"},
              {"name": "glow", "bone": "pole", "attachment": "cloth", "blend": "additive",
               "color": "ff000033", "dark": "0033ff"}],
    "skins": [{"name": "default", "attachments": {
                "cloth": {"cloth": {"width": 20, "height": 10}},
                "mask": {"mask": {"type": "clipping", "vertexCount": 3, "vertices": [-90, -90, 90, -90, 0, 90]}}}},
              {"name": "lit/off"},
              {"name": "lit/on", "attachments": {"glow": {"cloth": {"width": 20, "height": 10}}}}],
    "events": {"flap": {"int": 7, "float": 0.5, "string": "loud"}},
    "animations": {
      "cut": {"slots": {"mask": {"attachment": [{"name": "mask"}]}}},
      "slide": {"bones": {"pole": {"translate": [{}, {"time": 1, "x": 60}]}},
                "events": [{"time": 0.5, "name": "flap"}]}}})";

  Folder folder;
  std::string skeleton = folder.write("flag.json", text);
};

}  // namespace marrow::test
