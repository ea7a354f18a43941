// `check` as an asset pipeline uses it: on folders, with required names, and with a choice of warnings.
#include <filesystem>

#include "invoke.hpp"

namespace marrow::test {
namespace {

/// The errors of a check that fails.
Words errors_of(const Words& words) {
  const Outcome outcome = invoke(words + Words{"--json"});
  CHECK(outcome.status == 1);
  const Json report = Json::parse(outcome.out);
  Words errors;
  for (const Json& file : report["files"]) {
    for (const Json& error : file["errors"]) errors.push_back(error.get<std::string>());
  }
  return errors;
}

constexpr const char* bare = R"({"bones": [{"name": "stone"}]})";

TEST_CASE_METHOD(FlagExport, "check finds the exports in a folder and below it, and nothing else") {
  folder.write("props/rock.json.txt", bare);
  folder.write("package.json", R"({"name": "game"})");
  folder.write("levels.json", "[1, 2]");
  folder.write("script.json", R"({"skeleton": "flag.json", "runs": []})");
  folder.write("._flag.json", "not JSON");
  folder.write(".cache/old.skel", "not a skeleton");
  const Json report = json_of({"check", folder / "", "--strict", "--json"});
  Words names;
  for (const Json& file : report["files"])
    names.push_back(std::filesystem::path(file["file"].get<std::string>()).filename().string());
  CHECK(names == Words{"flag.atlas", "flag.json", "rock.json.txt"});

  folder.write("props/cut.json", R"({"skeleton": {"spi)");
  folder.write("props/cut.skel", "");
  CHECK(errors_of({"check", folder / ""}).size() == 2);

  folder.write("empty/notes.txt", "");
  CHECK(errors_of({"check", folder / "empty"}) == Words{"there is no skeleton or atlas in this folder"});
}

TEST_CASE_METHOD(FlagExport, "check requires names of each kind") {
  edit(R"({"ik": [{"name": "aim", "bones": ["pole"], "target": "root"}]})");
  for (const std::string name : {"bone:pole", "slot:glow", "skin:lit/on", "animation:slide", "event:flap",
                                 "constraint:aim", "attachment:mask", "region:cloth"}) {
    output_of({"check", "--require", name, skeleton});
    const std::string kind = name.substr(0, name.find(':'));
    CHECK(errors_of({"check", skeleton, "--require", name, "--require", kind + ":a:b,c"}) ==
          Words{"the required " + kind + " \"a:b,c\" is missing"});
  }
  for (const char* bad : {"pole", "bone", "bone:", "limb:pole"}) {
    CHECK_THAT(error_of({"check", skeleton, "--require", bad}, 2), has_text("expected KIND:NAME"));
  }
  CHECK(errors_of({"check", folder / "flag.atlas", "--require", "bone:pole"}) ==
        Words{"names are required, but no skeleton was checked"});
}

TEST_CASE_METHOD(FlagExport, "a required region counts as used") {
  write_atlas("flag.png\nsize: 4,2\n", "spare\nbounds: 0,0,1,1\n");
  CHECK_THAT(output_of({"check", skeleton, "--strict", "--require", "region:spare"}), has_text("warnings: 0"));
}

TEST_CASE_METHOD(FlagExport, "a file of required names can give each skeleton its own") {
  folder.write("props/rock.json", bare);
  const auto check = [&](const std::string& names) {
    return Words{"check", "--require-file", folder.write("names.txt", names), folder / ""};
  };
  output_of(check("\xEF\xBB\xBF# Used by the game.\r\n[flag.json]\r\n bone: pole \r\n\r\n[rock.json]\rbone:stone"));
  CHECK(errors_of(check("bone:pole\n")) == Words{"the required bone \"pole\" is missing"});
  CHECK_THAT(errors_of(check("[lost.json]\nbone:pole\n")).at(0), has_text("not among those checked"));
  CHECK_THAT(error_of(check("bone:pole\r\nslide\r\n")), has_text("names.txt: line 2: expected KIND:NAME"));
  CHECK_THAT(error_of({"check", skeleton, "--require-file", folder / "lost.txt"}), has_text("cannot be read"));
}

TEST_CASE_METHOD(FlagExport, "each kind of warning fails only if it is chosen") {
  const std::string kind = GENERATE("skeleton", "atlas", "image", "page-size", "alpha", "unused-region");
  if (kind == "skeleton") edit(R"({"animations": {"slide": {"bones": {"pole": {"wobble": [{}]}}}}})");
  if (kind == "atlas") write_atlas("flag.png\nsize: 4,2\npma: maybe\n");
  if (kind == "image") std::filesystem::remove(folder / "flag.png");
  if (kind == "page-size") write_atlas("flag.png\nsize: 8,4\n");
  if (kind == "unused-region") write_atlas("flag.png\nsize: 4,2\n", "spare\nbounds: 0,0,1,1\n");
  if (kind == "alpha") {
    write_atlas("flag.png\nsize: 4,2\npma: true\n");
    REQUIRE_FALSE(write_png(raster::Picture({4, 2}, {255, 0, 0, 51}), folder / "flag.png"));
  }
  const std::string other = kind == "image" ? "alpha" : "image";
  const auto status = [&](const Words& flags) { return invoke(Words{"check"} + flags + Words{skeleton}).status; };
  CAPTURE(kind);
  CHECK_THAT(output_of({"check", skeleton}), has_text("[" + kind + "]"));
  CHECK(json_of({"check", skeleton, "--json"})["files"][kind == "skeleton" ? 0 : 1]["warning_kinds"] ==
        Json::array({kind}));
  CHECK(status({"--fail-on", other + "," + kind}) == 1);
  CHECK(status({"--fail-on", other}) == 0);
  CHECK(status({"--strict", "--allow", kind}) == 0);
  CHECK(status({"--strict", "--allow", other}) == 1);
  CHECK(status({"--fail-on", "everything"}) == 2);
}

}  // namespace
}  // namespace marrow::test
