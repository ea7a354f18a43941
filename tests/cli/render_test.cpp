#include <algorithm>

#include "invoke.hpp"
#include "raster/blend_cases.hpp"

namespace marrow::test {
namespace {

using raster::Picture;
using raster::Pixel;

struct FlagRender : FlagExport {
  static constexpr Pixel black{0, 0, 0, 255};

  [[nodiscard]] Words render(const std::string& file, const Words& more = {}) const {
    return Words{"render", skeleton, "--out", folder / file} + more;
  }

  [[nodiscard]] Picture picture(const Words& more) const {
    CHECK(output_of(render("out.png", more)).empty());
    return picture_in(folder / "out.png");
  }
};

TEST_CASE_METHOD(FlagRender, "render frames the figure upright, with a margin of a twentieth") {
  Picture expected({40, 20}, black);
  paste(expected, Picture({36, 9}, red), {2, 1});
  paste(expected, Picture({36, 9}, blue), {2, 10});
  CHECK(picture({"--width", "40", "--background", "000000"}) == expected);
  CHECK(picture({"--height", "20", "--background", "#000000ff", "--supersample", "1"}) == expected);
  CHECK(picture({"--supersample", "1"}).size() == glm::ivec2(720, 360));

  const Picture clear = picture({"--width", "40", "--height", "40", "--background", "00000000"});
  CHECK(clear.at(20, 10) == Pixel{});
  CHECK(clear.at(20, 11) == red);
}

/// The flag at one pixel to a unit, with its top left corner there.
Picture flag_at(glm::ivec2 corner, glm::ivec2 size) {
  Picture expected(size, FlagRender::black);
  paste(expected, Picture({20, 5}, FlagExport::red), corner);
  paste(expected, Picture({20, 5}, FlagExport::blue), corner + glm::ivec2(0, 5));
  return expected;
}

TEST_CASE_METHOD(FlagRender, "a fixed scale and origin put the rig in the same place for any animation") {
  const Words fixed{"--scale", "1", "--origin", "-5,50", "--background", "000000"};
  const Words sized = fixed + Words{"--width", "100", "--height", "30"};
  CHECK(picture(sized) == flag_at({15, 5}, {100, 30}));
  CHECK(picture(sized + Words{"--animation", "slide"}) == flag_at({15, 5}, {100, 30}));
  CHECK(picture(sized + Words{"--animation", "slide", "--time", "0.5"}) == flag_at({45, 5}, {100, 30}));
  CHECK(picture(fixed) == flag_at({15, 5}, {35, 15}));
}

TEST_CASE_METHOD(FlagRender, "a scale alone centres the figure, in a frame that fits it unless one is given") {
  CHECK(picture({"--scale", "1"}) == flag_at({0, 0}, {20, 10}));
  CHECK(picture({"--scale", "2.5"}).size() == glm::ivec2(50, 26));
  CHECK(picture({"--scale", "1", "--width", "30", "--background", "000000"}) == flag_at({5, 0}, {30, 10}));
}

TEST_CASE_METHOD(FlagRender,
                 "render says how to fit a figure that a fixed frame cuts, and refuses a bad scale or origin") {
  const Outcome cut = invoke(render("out.png", {"--scale", "2", "--origin", "0,0", "--width", "8", "--height", "8"}));
  CHECK(cut.status == 0);
  CHECK_THAT(cut.err, has_text("out of view; all of it fits --width 40 --height 20 --origin -40,90"));
  CHECK(picture({"--scale", "2", "--width", "40", "--height", "20", "--origin", "-40,90"}) ==
        picture({"--scale", "2"}));

  for (const char* scale : {"0", "-1", "nan", "inf"})
    CHECK_THAT(error_of(render("a.png", {"--scale", scale}), 2), has_text("--scale"));
  for (const char* origin : {"1", "1,nan", "a,b", "1,2,3"}) {
    CHECK_THAT(error_of(render("a.png", {"--scale", "1", "--origin", origin}), 2), has_text("--origin"));
  }
  CHECK_THAT(error_of(render("a.png", {"--origin", "1,2"}), 2), has_text("requires --scale"));
  CHECK_THAT(error_of(render("a.png", {"--scale", "1e6"})), has_text("may be at most"));
}

TEST_CASE_METHOD(FlagRender, "each further animation plays on a higher track, and the frames span the longest") {
  edit(R"({"animations": {"hold": {"bones": {"pole": {"translate": [{"x": 10}]}}},
                          "rise": {"bones": {"root": {"translate": [{}, {"time": 2, "y": 8}]}}}}})");
  const Words fixed{"--scale", "1", "--origin", "0,50", "--width", "100", "--height", "30", "--background", "000000"};
  const auto halfway = [&](const char* lower, const char* upper) {
    return picture(fixed + Words{"--time", "0.5", "--animation", lower, "--animation", upper});
  };
  CHECK(halfway("slide", "rise") == flag_at({50, 3}, {100, 30}));
  CHECK(halfway("slide", "hold") == flag_at({30, 5}, {100, 30}));
  CHECK(halfway("hold", "slide") == flag_at({50, 5}, {100, 30}));

  output_of(render("f#.png", {"--width", "8", "--fps", "2", "--animation", "slide", "--animation", "rise"}));
  CHECK(std::filesystem::exists(folder / "f3.png"));
  CHECK_FALSE(std::filesystem::exists(folder / "f4.png"));
}

TEST_CASE_METHOD(FlagRender, "render wears skins, and a count makes a grid") {
  CHECK(picture({"--width", "40", "--skin", "lit/on"}).at(20, 15) == Pixel{0, 10, 255, 255});
  const Picture crowd = picture({"--width", "40", "--height", "20", "--count", "4", "--supersample", "1"});
  CHECK(std::vector{crowd.at(9, 3), crowd.at(9, 7), crowd.at(30, 12), crowd.at(30, 17)} ==
        std::vector{red, blue, red, blue});
}

TEST_CASE_METHOD(FlagRender, "each blend mode gives the colour worked out for it, however the page is stored") {
  for (const auto& [pixel, stated] : stored_texels) {
    CAPTURE(pixel, stated.has_value(), stated == true);
    REQUIRE_FALSE(write_png(Picture({1, 1}, pixel), folder / "flag.png"));
    const std::string pma = stated == true ? "pma: true\n" : "pma: false\n";
    folder.write("flag.atlas", "flag.png\n" + (stated ? pma : "") + "texel\nbounds: 0,0,1,1\n");
    for (const BlendCase& blend : blend_cases) {
      folder.write("flag.json", blend_skeleton(blend));
      REQUIRE(invoke(render("out.png", {"--width", "8", "--background", "64c832"})).status == 0);
      check_blended(picture_in(folder / "out.png").at(4, 4), blend);
    }
  }
}

TEST_CASE_METHOD(FlagRender, "--alpha overrules the atlas and the pixels") {
  REQUIRE_FALSE(write_png(Picture({4, 2}, {100, 0, 0, 102}), folder / "flag.png"));
  const auto centre = [&](const Words& more) {
    return int{picture(Words{"--width", "8", "--background", "000000"} + more).at(4, 2)[0]};
  };
  CHECK(centre({}) == 100);
  CHECK(centre({"--alpha", "straight"}) == 40);
  write_atlas("flag.png\npma: false\n");
  CHECK(centre({}) == 40);
  CHECK(centre({"--alpha", "premultiplied"}) == 100);
}

TEST_CASE_METHOD(FlagRender, "render warns of an image whose size is not the atlas's") {
  write_atlas("flag.png\nsize: 8,4\n");
  const Outcome outcome = invoke(render("a.png", {"--width", "8"}));
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, has_text(R"(warning: the page "flag.png" is 8 by 4, but its image is 4 by 2)"));
}

TEST_CASE_METHOD(FlagRender, "render writes over none of its inputs") {
  namespace fs = std::filesystem;
  write_atlas("flag.png\nsize: 4,2\n", "\nunused.png\nsize: 1,1\n");
  folder.write("unused.png", "art");
  fs::create_directory(folder / "in");
  fs::create_hard_link(folder / "flag.atlas", folder / "atlas.png");
  fs::create_hard_link(folder / "flag.png", folder / "frame-2.png");
  const std::string page = text_in(folder / "flag.png");
  Words outputs{"flag.png", "in/../flag.png", "atlas.png", "unused.png", "frame-#.png"};
#ifndef _WIN32  // There, symbolic links need a privilege.
  fs::create_directory_symlink(".", folder / "here");
  fs::create_symlink("flag.png", folder / "soft.png");
  fs::create_symlink("flag.json", folder / "skeleton.gif");
  outputs = outputs + Words{"here/flag.png", "soft.png", "skeleton.gif"};
#endif

  for (const std::string& out : outputs) {
    CAPTURE(out);
    CHECK_THAT(error_of(render(out, {"--animation", "slide", "--frames", "3", "--width", "8"})),
               has_text("would replace the input"));
  }
  CHECK(text_in(folder / "flag.png") == page);
  CHECK_FALSE(fs::exists(folder / "frame-0.png"));
}

TEST_CASE_METHOD(FlagRender, "a sheet, numbered frames and a GIF hold the same frames") {
  const Words slide{"--animation", "slide", "--width", "130", "--supersample", "1"};
  output_of(render("a-##.png", slide + Words{"--fps", "4"}));
  output_of(render("a.GIF", slide + Words{"--frames", "4"}));
  const DecodedGif decoded = gif_in(folder / "a.GIF");
  REQUIRE(decoded.milliseconds == std::vector{250, 250, 250, 250});

  Picture sheet(decoded.frames[0].size() * 2);
  for (int i = 0; const Picture& frame : decoded.frames) {
    CHECK(picture_in(folder / ("a-0" + std::to_string(i) + ".png")) == frame);
    // The frames span 65 units, at 1.8 pixels each, and the flag moves 15 units a frame.
    CHECK(frame.at(7 + 27 * i, 5) == red);
    CHECK(frame.at(5 + 27 * i, 5) != red);
    paste(sheet, frame, frame.size() * glm::ivec2(i % 2, i / 2));
    ++i;
  }
  CHECK_FALSE(std::filesystem::exists(folder / "a-04.png"));
  CHECK(picture(slide + Words{"--frames", "4"}) == sheet);
}

TEST_CASE_METHOD(FlagRender, "a key shows from its very time") {
  edit(R"({"animations": {"blink": {"slots": {"cloth": {"rgba": [
    {"color": "ffffffff", "curve": "stepped"}, {"time": 0.75, "color": "000000ff"}, {"time": 1, "color": "000000ff"}]}}}}})");
  const auto top_at = [&](const char* time) {
    return picture({"--animation", "blink", "--width", "40", "--time", time}).at(20, 5);
  };
  CHECK(top_at("0.74") == red);
  CHECK(top_at("0.75") == black);
  CHECK(top_at("100000.8") == black);
}

TEST_CASE_METHOD(FlagRender, "the progress bar shows on a terminal only") {
  const Words words = render("a.gif", {"--animation", "slide", "--frames", "2", "--width", "16"});
  CHECK_THAT(invoke(words, true).err, has_text("#....") && has_text("] 2/2"));
  CHECK(invoke(words, false).err.empty());
}

TEST_CASE_METHOD(FlagRender, "render warns of an empty picture") {
  edit(R"({"skins": [{"name": "default"}], "animations": null})");
  const Outcome outcome = invoke(render("a.png", {"--width", "8", "--count", "3"}));
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, has_text("nothing shows"));
}

TEST_CASE_METHOD(FlagRender, "render refuses what it cannot make") {
  CHECK_THAT(error_of(render("a.jpg")), has_text(".png or .gif"));
  CHECK_THAT(error_of(render("no/a.png", {"--width", "8"})), has_text("cannot write"));
  CHECK_THAT(error_of(render("a.png", {"--animation", "fly"})), has_text(R"(no animation named "fly")"));
  CHECK_THAT(error_of(render("a.png", {"--width", "16000"})), has_text("at most 16384"));
  CHECK_THAT(error_of(render("a.png", {"--width", "8000", "--frames", "9"})), has_text("more than 16384"));
  CHECK_THAT(error_of(render("a.gif", {"--duration", "1", "--fps", "60"})), has_text("at most 50"));
  CHECK_THAT(error_of(render("a.gif", {"--duration", "1e6"})), has_text("more than 100000 frames"));
  CHECK_THAT(error_of(render("a.gif", {"--background", "00000000"})), has_text("opaque"));
  CHECK_THAT(error_of(render("a.png", {"--time", "nan"}), 2), has_text("--time"));
  CHECK_THAT(error_of(render("a.png", {"--background", "red"}), 2), has_text("RRGGBB"));
  write_atlas("../flag.png\nsize: 4,2\n");
  CHECK_THAT(error_of(render("a.png")), has_text("outside the atlas's folder"));
}

}  // namespace
}  // namespace marrow::test
