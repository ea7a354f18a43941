#include "files.hpp"

#include "raster/export_paths.hpp"
#include "raster/gif.hpp"
#include "raster/textures.hpp"

namespace marrow::raster {
namespace {

using test::Folder;
using test::has_text;

Picture noise(glm::ivec2 size, unsigned colors) {
  std::mt19937 random(colors);
  Picture picture(size);
  for (Pixel& pixel : picture.pixels()) {
    const auto shade = static_cast<std::uint8_t>(random() % colors);
    pixel = {shade, static_cast<std::uint8_t>(shade * 7), 40, 255};
  }
  return picture;
}

TEST_CASE("a PNG keeps every byte, and failures name the file") {
  const Folder folder;
  Picture picture = noise({7, 5}, 256);
  picture.at(3, 2)[3] = 0;
  REQUIRE_FALSE(write_png(picture, folder / "ünï.png"));
  CHECK(test::picture_in(folder / "ünï.png") == picture);

  CHECK_THAT(read_picture(folder / "lost.png").error().message, has_text("lost.png: no such image"));
  CHECK_THAT(read_picture(folder.write("text.png", "hello")).error().message, has_text("text.png: not a readable"));
  CHECK_THAT(write_png(picture, folder / "no/way.png").value_or(Error{}).message, has_text("way.png: cannot write"));
}

TEST_CASE("a GIF of few colours decodes exactly, whatever its length") {
  const Folder folder;
  // The narrow ones end on each side of the first change in code width; the last fills the table many times.
  std::vector<glm::ivec2> sizes{{1, 1}, {300, 200}};
  for (int width = 250; width < 262; ++width) sizes.emplace_back(width, 1);
  for (const glm::ivec2 size : sizes) {
    const std::vector frames{noise(size, 256), noise(size, 1), noise(size, 3)};
    Gif gif;
    for (const Picture& frame : frames) gif.add(frame, 1.0 / 30);
    REQUIRE_FALSE(gif.write(folder / "a.gif"));
    const test::Movie movie = test::movie_in(folder / "a.gif");
    CHECK(movie.frames == frames);
    CHECK(movie.milliseconds == std::vector{30, 40, 30});
  }
}

TEST_CASE("a GIF of many colours stays near them") {
  const Folder folder;
  Picture ramps({128, 128});
  for (std::uint8_t y = 0; y < 128; ++y) {
    for (std::uint8_t x = 0; x < 128; ++x) ramps.at(x, y) = {x, 0, y, 255};
  }
  Gif gif;
  gif.add(ramps, 1);
  REQUIRE_FALSE(gif.write(folder / "a.gif"));
  // The best palette cuts the square into 16 by 16 cells, each 8 wide.
  CHECK(compare(test::movie_in(folder / "a.gif").frames.at(0), ramps).largest == 4);
}

TEST_CASE("the atlas is found beside the rig") {
  const auto [skeleton, atlas] = GENERATE(table<std::string, std::string>({{"a.json", "a.atlas"},
                                                                           {"a.v2.json", "a.v2.atlas"},
                                                                           {"a.skel.bytes", "a.atlas.txt"},
                                                                           {"a.json.txt", "a.atlas.txt"},
                                                                           {"a-pro.skel", "a.atlas"},
                                                                           {"a-ess.json", "a-pma.atlas"},
                                                                           {"b-pro.json", "b-pro.atlas"}}));
  const Folder folder;
  folder.write("b.atlas", "");
  const std::string expected = folder.write(atlas, "");
  const Result<std::filesystem::path> found = atlas_beside(folder / skeleton);
  REQUIRE(found);
  CHECK(found->string() == expected);
}

TEST_CASE("an atlas of another name is taken only if it is alone") {
  const Folder folder;
  CHECK_THAT(atlas_beside(folder / "a.json").error().message, has_text("there is no atlas"));
  folder.write("b.atlas", "");
  CHECK(atlas_beside(folder / "a.json"));
  folder.write("c.atlas", "");
  CHECK_THAT(atlas_beside(folder / "a.json").error().message, has_text("no atlas beside it has its name"));
}

TEST_CASE("a page name does not lead out of the atlas's folder unasked") {
  for (const char* name : {"../a.png", "in/../../a.png", "/a.png", ".."}) {
    CHECK_THAT(page_path({.name = name}, "art/a.atlas").error().message, has_text("outside"));
    CHECK(page_path({.name = name}, "art/a.atlas", true));
  }
  for (const char* name : {"a.png", "in/a.png", "in/../a.png", "..a.png"}) CHECK(page_path({.name = name}, "a.atlas"));
}

TEST_CASE("loading an atlas gives its pages handles, sizes and the alpha asked for") {
  const Folder folder;
  REQUIRE_FALSE(write_png(Picture({6, 4}, {255, 0, 0, 51}), folder / "a.png"));
  Textures textures;
  const Result<Atlas> atlas = textures.load_atlas(
      folder.write("a.atlas", "a.png\nfilter: Linear,Nearest\nr\nbounds: 0,0,1,1\n"), {.premultiply = true});
  REQUIRE(atlas);
  const Page& page = atlas->pages.at(0);
  CHECK(page.size == glm::ivec2(6, 4));
  CHECK(page.premultiplied == true);
  const TextureData* texture = textures.find(page.texture);
  REQUIRE(texture != nullptr);
  CHECK(texture->picture.at(5, 3) == Pixel{51, 0, 0, 51});
  CHECK(texture->sampling.magnify == Filter::nearest);
  CHECK(textures.find(page.texture + 1) == nullptr);
}

}  // namespace
}  // namespace marrow::raster
