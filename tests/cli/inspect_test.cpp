// The program as a whole, `info` and `check`.
#include "invoke.hpp"
#include "text.hpp"

namespace marrow::test {
namespace {

TEST_CASE("each command has help, and misuse has a status of its own") {
  for (const std::string command : {"info", "check", "render", "trace", "bench"}) {
    CHECK_THAT(output_of({"--help"}), has_text(command));
    CHECK_THAT(output_of({command, "--help"}), has_text("Usage: marrow " + command));
    CHECK_THAT(error_of({command}, 2), has_text("is required"));
  }
  CHECK_THAT(output_of({"--version"}), has_text("marrow 1."));
  CHECK_THAT(error_of({}, 2), has_text("Usage"));
  CHECK_THAT(error_of({"dance"}, 2), has_text("dance"));
  CHECK_THAT(error_of({"info", hero, "--loud"}, 2), has_text("--loud"));
}

TEST_CASE("output that cannot be written is a failure") {
  std::ostream broken(nullptr);
  std::ostringstream err;
  CHECK(cli::run({"info", hero}, {broken, err}) == 1);
  CHECK_THAT(err.str(), has_text("cannot write"));
}

TEST_CASE("text for a terminal keeps letters and spells out the rest") {
  CHECK(cli::printable("bräu 骨 🦴") == "bräu 骨 🦴");
  CHECK(cli::printable("a\x1b[2J\n\x7f") == R"(a\x1b[2J\x0a\x7f)");
  CHECK(cli::printable("\xc2\x9b \x9b \xe9\x1b \xe9\xaa") == "\\x9b \uFFFD \uFFFD\\x1b \uFFFD");

  std::ostringstream table;
  cli::print_table(table, {{"name", "n"}, {"ä", "100"}, {"alone"}});
  CHECK(table.str() == "name     n\nä      100\nalone\n");
}

TEST_CASE_METHOD(FlagExport, "info lists the rig's parts and where its bytes go") {
  const Json info = json_of({"info", skeleton, "--json"});
  CHECK(info["version"] == "4.2.00");
  CHECK(info["bones"] == R"([{"name": "root"}, {"name": "pole", "parent": "root"}])"_json);
  CHECK(info["slots"][2] == R"({"name": "glow", "bone": "pole", "blend": "additive"})"_json);
  CHECK(info["skins"].size() == 3);
  CHECK(info["animations"] ==
        R"([{"name": "cut", "duration": 0, "events": []}, {"name": "slide", "duration": 1, "events": [
    {"name": "flap", "time": 0.5, "int": 7, "float": 0.5, "string": "loud", "volume": 1, "balance": 0}]}])"_json);
  CHECK(info["events"][0]["int"] == 7);
  CHECK(info["bounds"].is_null());
  CHECK(info["pages"] == R"([{"name": "flag.png", "width": 4, "height": 2, "premultiplied": false}])"_json);
  double sum = 0;
  for (const char* part : {"skeleton", "meshes", "keys", "names", "other"}) sum += info["bytes"][part].get<double>();
  CHECK(sum == info["bytes"]["total"].get<double>());

  const std::string listing = output_of({"info", skeleton});
  for (const char* part : {"version: 4.2.00", "slide        1.000", "lit/on", "flap", "100.0%"}) {
    CHECK_THAT(listing, has_text(part));
  }
}

TEST_CASE_METHOD(FlagExport, "info names bones and slots, and gives the export's header and its event times") {
  edit(R"({"skeleton": {"hash": "abc", "x": -1, "y": 2, "width": 20, "height": 10, "fps": 24, "images": "art/"}})");
  const std::string listing = output_of({"info", skeleton});
  for (const char* part :
       {"hash: abc\nimages: art/\nfps: 24\nbounds: (-1.0, 2.0) to (19.0, 12.0)\n", "\npole    root\n",
        "\nglow   pole  additive\n", "\nslide          flap    0.500   12.0\n"}) {
    CHECK_THAT(listing, has_text(part));
  }
  const Json info = json_of({"info", skeleton, "--json"});
  CHECK(info["bounds"] == R"({"x": -1, "y": 2, "width": 20, "height": 10})"_json);
  CHECK((info["hash"] == "abc" && info["fps"] == 24 && info["images"] == "art/"));
}

TEST_CASE_METHOD(FlagExport, "info needs no atlas, but one that is named must load") {
  CHECK_THAT(error_of({"info", skeleton, "--atlas", folder / "lost.atlas"}), has_text("lost.atlas"));
  CHECK_THAT(error_of({"info", folder / "flag.atlas"}), has_text("flag.atlas"));
  std::filesystem::remove(folder / "flag.atlas");
  CHECK_THAT(output_of({"info", skeleton}), has_text("atlas: none"));
}

TEST_CASE_METHOD(FlagExport, "a page with no size takes it from an image that may be read") {
  write_atlas("flag.png\n");
  CHECK(json_of({"info", skeleton, "--json"})["pages"][0]["width"] == 4);

  const Words words{"info", skeleton, "--json", "--atlas",
                    folder.write("in/a.atlas", "../flag.png\ncloth\nbounds: 0,0,4,2")};
  CHECK_THAT(error_of(words), has_text("outside the atlas's folder"));
  CHECK(json_of(words + Words{"--allow-outside-pages"})["pages"][0]["height"] == 2);
}

TEST_CASE_METHOD(FlagExport, "info gives the kind of alpha that render would take") {
  REQUIRE_FALSE(write_png(raster::Picture({4, 2}, {51, 0, 0, 51}), folder / "flag.png"));
  CHECK(json_of({"info", skeleton, "--json"})["pages"][0]["premultiplied"] == true);
}

TEST_CASE_METHOD(FlagExport, "no command needs a page that the rig does not use") {
  write_atlas("flag.png\n", "\nlost.png\nspare\nbounds: 0,0,1,1\n");
  output_of({"info", skeleton});
  output_of({"check", skeleton});
  output_of({"render", skeleton, "--width", "8", "--out", folder / "out.png"});
  output_of({"bench", skeleton, "--count", "1", "--frames", "1"});
  output_of({"trace", folder.write("script.json", R"({"skeleton": "flag.json", "runs": []})")});
}

TEST_CASE_METHOD(FlagExport, "names from a file cannot steer a terminal or break the JSON") {
  edit(R"({"animations": {"\u001b[2J\"\\": {}}})");
  write_atlas("flag.png\nsize: 4,2\n", "\x1b\nbounds: 0,0,1,1\n");
  for (const Words& words :
       {Words{"info", skeleton}, Words{"check", skeleton}, Words{"bench", skeleton, "--animations", "none"}}) {
    const Outcome outcome = invoke(words);
    CHECK_THAT(outcome.out + outcome.err, has_text(R"(\x1b[2J)") && !has_text("\x1b"));
  }
  CHECK(Json::parse(invoke({"info", skeleton, "--json"}).out)["animations"][0]["name"] == "\x1b[2J\"\\");
#ifdef __linux__  // Other systems allow no such name.
  CHECK(json_of({"check", folder.write("\xff.json", text), "--json"})["files"][0]["file"] == folder / "\uFFFD.json");
#endif
}

TEST_CASE_METHOD(FlagExport, "check gives the highest costs of each animation in any skin") {
  const Json report = json_of({"check", skeleton, "--strict", "--json"});
  CHECK(report["passed"] == true);
  const Json& costs = report["files"][0]["costs"];
  CHECK(costs[2] == R"({"animation": "slide", "vertices": 8, "triangles": 4, "clip_vertices": 0, "draw_calls": 2,
                        "blend_breaks": 1, "texture_breaks": 0})"_json);
  CHECK(costs[1]["clip_vertices"] == 3);
  CHECK_THAT(output_of({"check", skeleton}), has_text("errors: 0, warnings: 0"));
}

TEST_CASE_METHOD(FlagExport, "check warns, and fails for it only when strict") {
  std::string warning;
  SECTION("a missing image") {
    std::filesystem::remove(folder / "flag.png");
    warning = "flag.png: no such image";
  }
  SECTION("an image of another size") {
    write_atlas("flag.png\nsize: 8,4\n");
    warning = "is 8 by 4, but its image is 4 by 2";
  }
  SECTION("an image that does not decode") {
    const std::string png = text_in(folder / "flag.png");
    folder.write("flag.png", png.substr(0, png.size() - 24));
    warning = "flag.png: not a readable";
  }
  SECTION("straight pixels on a premultiplied page") {
    write_atlas("flag.png\nsize: 4,2\npma: true\n");
    REQUIRE_FALSE(write_png(raster::Picture({4, 2}, {255, 0, 0, 51}), folder / "flag.png"));
    warning = "says that it is premultiplied, but its pixels have straight alpha";
  }
  SECTION("premultiplied pixels on a straight page") {
    write_atlas("flag.png\nsize: 8,2\npma: false\n");
    raster::Picture page({8, 2}, red);
    paste(page, raster::Picture({8, 1}, {51, 0, 0, 51}), {0, 1});
    REQUIRE_FALSE(write_png(page, folder / "flag.png"));
    warning = "says that it has straight alpha, but its pixels look premultiplied";
  }
  SECTION("an unused region") {
    write_atlas("flag.png\nsize: 4,2\n", "spare\nbounds: 0,0,1,1\n");
    warning = "the region \"spare\" is unused";
  }
  CHECK_THAT(output_of({"check", skeleton}), has_text(warning) && has_text("errors: 0, warnings: 1"));
  CHECK(invoke({"check", skeleton, "--strict"}).status == 1);
}

TEST_CASE_METHOD(FlagExport, "a region is used if any of the rigs checked together shows it") {
  write_atlas("flag.png\nsize: 4,2\n", "spare\nbounds: 0,0,1,1\n");
  const std::string other = folder.write("other.json", text);
  edit(R"({"animations": null, "skins": [
    {"name": "default", "attachments": {"cloth": {"cloth": {"path": "spare", "width": 1, "height": 1}}}}]})");
  CHECK(json_of({"check", skeleton, folder / "flag.atlas", other, "--strict", "--json"})["files"].size() == 3);
}

TEST_CASE_METHOD(FlagExport, "check goes on after an error, and fails") {
  std::string error;
  SECTION("a bad reference") {
    edit(R"({"bones": [{"name": "root"}]})");
    error = "pole";
  }
  SECTION("a missing region") {
    folder.write("flag.atlas", "flag.png\nsize: 4,2\n");
    error = "cloth";
  }
  SECTION("no atlas") {
    std::filesystem::remove(folder / "flag.atlas");
    error = "no atlas";
  }
  SECTION("no file") { std::filesystem::remove(skeleton); }
  const Outcome outcome = invoke({"check", skeleton, hero, "--json"});
  CHECK(outcome.status == 1);
  const Json files = Json::parse(outcome.out)["files"];
  REQUIRE(files[0]["errors"].size() == 1);
  CHECK_THAT(files[0]["errors"][0].get<std::string>(), has_text(error));
  CHECK(files[files.size() - 2]["costs"].size() == 5);
}

}  // namespace
}  // namespace marrow::test
