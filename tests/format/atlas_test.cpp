#include "marrow/atlas.hpp"

#include <string>

#include "marrow/load.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace marrow {
namespace {

using test::has_text;

Result<Atlas> load(std::string_view text) { return load_atlas(test::memory_file(text, "a.atlas")); }

Atlas read(std::string_view text) {
  const Result<Atlas> atlas = load(text);
  if (!atlas) FAIL(atlas.error().message);
  return *atlas;
}

std::vector<int> numbers_of(const Packing& packing) {
  return {packing.position.x,      packing.position.y, packing.size.x,     packing.size.y,  packing.original_size.x,
          packing.original_size.y, packing.stripped.x, packing.stripped.y, packing.rotation};
}

std::string names_of(const Atlas& atlas) {
  std::string names;
  for (const Region& region : atlas.regions) names += region.name + "|";
  return names;
}

constexpr std::string_view old_layout = R"(
knight.png
size: 200,100
format: RGBA8888
filter: MipMap,Linear
repeat: y
left arm
  rotate: true
  xy: 3, 5
  size: 30, 70
  split: 1, 1, 1, 1
  orig: 36, 80
  offset: 2, 6
  index: -1
)";

constexpr std::string_view new_layout = R"(knight.png
	size: 200, 100
	filter: mipmaplinearlinear, LINEAR
	repeat: y
	scale: 0.5
left arm
	rotate: 90
	origin: 4, 4
	offsets: 2, 6, 36, 80
	bounds: 3, 5, 30, 70, 999)";

TEST_CASE("both atlas layouts give the same page and region, however the text was saved") {
  const std::string_view layout = GENERATE(old_layout, new_layout);
  const std::string ending = GENERATE("\n", "\r\n", "\r", " \t\n");
  const std::string mark = GENERATE("", "\xEF\xBB\xBF");
  const Atlas atlas = read(mark + test::replaced(layout, "\n", ending));

  REQUIRE(atlas.pages.size() == 1);
  const Page& page = atlas.pages[0];
  CHECK(page.name == "knight.png");
  CHECK(page.size == glm::ivec2(200, 100));
  CHECK(page.minify == Filter::linear_mipmap_linear);
  CHECK(page.magnify == Filter::linear);
  CHECK((!page.repeat_x && page.repeat_y));
  CHECK(!page.premultiplied.has_value());
  CHECK(page.texture == read(layout).pages[0].texture);
  REQUIRE(names_of(atlas) == "left arm|");
  CHECK(numbers_of(atlas.regions[0].packing) == std::vector{3, 5, 30, 70, 36, 80, 2, 6, 90});
  CHECK(atlas.warnings.empty());
}

TEST_CASE("an atlas has several pages, and a name finds its first region") {
  const std::string text =
      "header: 1\none.png\npma: TRUE\na\nbounds: 1,2,3,4\n\n\ntwo.png\nsize: 8,9\npma: False\n"
      "b \nbounds: 0,0,5,6\nrotate: 270\na\nbounds: 0,0,1,1\n";
  const Atlas atlas = read(text);
  REQUIRE(atlas.pages.size() == 2);
  CHECK(atlas.pages[0].size == glm::ivec2(0));
  CHECK(atlas.pages[1].premultiplied == false);
  CHECK(atlas.pages[0].texture != atlas.pages[1].texture);
  CHECK(atlas.pages[0].texture != read(text + "c\n").pages[0].texture);

  const Image a = atlas.image("a").value();
  CHECK((a.premultiplied && a.texture == atlas.pages[0].texture));
  CHECK(numbers_of(a.packing) == std::vector{1, 2, 3, 4, 3, 4, 0, 0, 0});
  CHECK(atlas.image("b ").value().page_size == glm::ivec2(8, 9));
  CHECK(!atlas.image("c"));
  CHECK(read("").pages.empty());
}

TEST_CASE("an atlas may spell true and false in any case") {
  const Atlas atlas = read("p.png\npma: True\na\nrotate: TRUE\nb\nrotate: False\n");
  CHECK(atlas.pages[0].premultiplied == true);
  CHECK(atlas.regions[0].packing.rotation == 90);
  CHECK(atlas.regions[1].packing.rotation == 0);
  CHECK(atlas.warnings.empty());
}

TEST_CASE("names in an atlas may hold colons") {
  CHECK(names_of(read("p.png\nsize: 9,9\nsize: big\n  rotate: false\n  xy: 1,1\nmod:arm\n  rotate: true\n")) ==
        "size: big|mod:arm|");
  CHECK(names_of(read("p.png\nsize:9,9\nmod:arm\nbounds:0,0,1,1\nuser:1\nrotate:90\n12:30\nindex:1\nbounds:0,0,1,1\n"
                      "plain\nuser:2\nbounds:0,0,1,1\n")) == "mod:arm|12:30|plain|");
  CHECK(read("C:/one.png\nsize: 1,1\n\nC:/two.png\n").pages.size() == 2);
}

TEST_CASE("odd but harmless atlases load with a warning") {
  const auto [lines, warning] = GENERATE(table<std::string, std::string>({
      {"r\nbounds: 0, 0, 5, 20", R"(region "r" reaches outside its page)"},
      {"r\nbounds: 0, 0, 20, 5\nrotate: 90", R"(region "r" reaches outside its page)"},
      {"r\nbounds: 2147483647, 0, 2147483647, 1", R"(region "r" reaches outside its page)"},
      {"r\nbounds: 0, 0, 5, 5\noffsets: 1, 0, 5, 5", R"(region "r" reaches outside its original size)"},
      {"pma: yes", R"(page "p.png": pma is neither true nor false, but "yes")"},
      {"filter: Cubic, Linear", R"(page "p.png": unknown filter "Cubic")"},
  }));
  CHECK(read("p.png\nsize: 20, 10\n" + lines).warnings == std::vector{warning});
}

TEST_CASE("bad atlases are refused with the place and the cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"p.png\nsize: 8", R"(a.atlas: line 2 "size": a value is missing)"},
      {"p.png\nfilter: Linear", R"(line 2 "filter": a value is missing)"},
      {"p.png\nr\nbounds: 1, 2, 3", R"(line 3 "bounds": a value is missing)"},
      {"p.png\r\nr\r\nxy: 1.5, 2", R"(line 3 "xy": expected a whole number that fits 32 bits, found "1.5")"},
      {"p.png\nr\nindex: 2147483648", "fits 32 bits"},
      {"p.png\nr\nrotate: yes", R"(found "yes")"},
      {"p.png\nr\nrotate: 45", R"(region "r": it is rotated by 45 degrees)"},
      {"p.png\nsize: -1, 8", R"(page "p.png": its size is negative)"},
      {"p.png\nr\nsize: 1, -1", R"(region "r": its size is negative)"},
      {"p.png\nr\norig: -1, 1", R"(region "r": its size is negative)"},
      {"p.png\n\xE9p\xE9\x65\nbounds: 0, 0, 1, 1", "a.atlas: line 2 is not UTF-8"},
      {std::string("\xFF\xFEp\0\n\0", 6), "this is UTF-16 text; save it as UTF-8"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n", "this is a Git LFS pointer"},
      {"{\n\"skeleton\": {}}", "expected an atlas in Spine's text format, but found JSON"},
      {std::string("\x89PNG\r\n\x1a\n\0\0", 10), "expected an atlas"},
  }));
  CHECK_THAT(load(text).error().message, has_text(message));
}

}  // namespace
}  // namespace marrow
