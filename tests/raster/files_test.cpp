#include "files.hpp"

#include <webp/encode.h>

#include "raster/export_paths.hpp"
#include "raster/gif.hpp"
#include "raster/pages.hpp"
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
    pixel = {static_cast<std::uint8_t>(shade % 16 * 17), static_cast<std::uint8_t>(shade / 16 * 17), 41, 255};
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

/// A quality of 0 means lossless.
std::string webp_of(const Picture& picture, float quality = 0) {
  const glm::ivec2 size = picture.size();
  std::uint8_t* bytes = nullptr;
  const std::size_t length = quality == 0
                                 ? WebPEncodeLosslessRGBA(picture.bytes().data(), size.x, size.y, 4 * size.x, &bytes)
                                 : WebPEncodeRGBA(picture.bytes().data(), size.x, size.y, 4 * size.x, quality, &bytes);
  std::string webp(bytes, bytes + length);
  WebPFree(bytes);
  return webp;
}

TEST_CASE("a WebP image is read, whatever its name") {
  const Folder folder;
  Picture picture = noise({7, 5}, 256);
  picture.at(3, 2)[3] = 9;
  const std::string webp = webp_of(picture);
  CHECK(test::picture_in(folder.write("a.png", webp)) == picture);
  CHECK(*read_picture_size(folder / "a.png") == glm::ivec2(7, 5));
  CHECK_THAT(read_picture(folder.write("cut.webp", webp.substr(0, 40))).error().message, has_text("not a readable"));
}

TEST_CASE("the kind of alpha is told from real art, even after lossy compression") {
  const Folder folder;
  const Picture art = test::picture_in(MARROW_ASSETS "/mob.png");
  for (const bool is_premultiplied : {false, true}) {
    for (const float quality : {0.0F, 60.0F, 90.0F}) {
      CAPTURE(is_premultiplied, quality);
      folder.write("a.webp", webp_of(is_premultiplied ? art : unpremultiplied(art), quality));
      Page page{.name = "a.webp"};
      const Result<PageImage> image = load_page(page, folder / "a.atlas");
      REQUIRE(image);
      CHECK(image->was_premultiplied == is_premultiplied);
      CHECK(compare(image->picture, art).mean < 4);
    }
  }
}

TEST_CASE("a GIF of a few distinct colours decodes exactly") {
  const Folder folder;
  for (const glm::ivec2 size : {glm::ivec2{1, 1}, {300, 200}}) {
    const std::vector frames{noise(size, 256), noise(size, 1), noise(size, 3)};
    Gif gif;
    for (const Picture& frame : frames) gif.add(frame, 1.0 / 30);
    const auto error = std::move(gif).write(folder / "a.gif");
    REQUIRE_FALSE(error);
    const test::DecodedGif decoded = test::gif_in(folder / "a.gif");
    CHECK(decoded.frames == frames);
    CHECK(decoded.milliseconds == std::vector{30, 40, 30});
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
  const auto error = std::move(gif).write(folder / "a.gif");
  REQUIRE_FALSE(error);
  // The best palette cuts the square into 16 by 16 cells, each 8 wide.
  CHECK(compare(test::gif_in(folder / "a.gif").frames.at(0), ramps).largest == 4);
}

TEST_CASE("a GIF of real art stays near it") {
  const Folder folder;
  Picture art = test::picture_in(MARROW_ASSETS "/scenery/buildings.png");
  for (Pixel& pixel : art.pixels()) pixel[3] = 255;
  Gif gif;
  gif.add(art, 1);
  const auto error = std::move(gif).write(folder / "a.gif");
  REQUIRE_FALSE(error);
  const Difference difference = compare(test::gif_in(folder / "a.gif").frames.at(0), art, 16);
  CHECK(difference.mean < 2);
  CHECK(difference.pixels_beyond < art.pixels().size() / 200);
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

TEST_CASE("loading an atlas gives its pages handles, sizes and premultiplied pixels") {
  const Folder folder;
  REQUIRE_FALSE(write_png(Picture({6, 4}, {255, 0, 0, 51}), folder / "a.png"));
  Textures textures;
  const Result<Atlas> atlas =
      textures.load_atlas(folder.write("a.atlas", "a.png\nfilter: Linear,Nearest\nr\nbounds: 0,0,1,1\n"));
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
