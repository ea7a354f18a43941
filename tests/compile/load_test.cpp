#include "marrow/load.hpp"

#include <clocale>
#include <cmath>
#include <fstream>
#include <glm/common.hpp>
#include <limits>
#include <locale>
#include <random>
#include <string>

#include "support/allocations.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/rigs.hpp"

namespace marrow::test {
namespace {

/// A card on an arm, which `wave` turns by a quarter turn in a second.
constexpr std::string_view clean_rig = R"({
"skeleton": {"spine": "4.2.43"},
"bones": [{"name": "root"}, {"name": "arm", "parent": "root", "x": 12.5}],
"slots": [{"name": "hand", "bone": "arm", "attachment": "card"}],
"skins": [{"name": "default", "attachments": {"hand": {"card": {"path": "picture", "x": 0.25, "width": 4, "height": 2}}}}],
"animations": {"wave": {"bones": {"arm": {"rotate": [{}, {"time": 1, "value": 90}]}}}}
})";

constexpr std::string_view clean_atlas = "page.png\nsize: 8, 4\npicture\nbounds: 0, 0, 4, 2\n";

Atlas atlas_of(std::string_view text) {
  const Result<Atlas> atlas = load_atlas(memory_file(text));
  if (!atlas) FAIL(atlas.error().message);
  return *atlas;
}

Rig rig_of(std::string_view text, const Atlas* atlas, const LoadOptions& options = {}) {
  const Result<Rig> rig = load_rig(memory_file(text), atlas, options);
  if (!rig) FAIL(rig.error().message);
  return *rig;
}

std::string error_of(std::string_view text, const Atlas* atlas = nullptr, const LoadOptions& options = {}) {
  return load_rig(memory_file(text), atlas, options).error().message;
}

Drawing waved(std::initializer_list<Rig> rigs) {
  World world;
  for (const Rig& rig : rigs) ok(world.spawn(rig).play("wave"));
  ok(world.update(1));
  return drawing_of(world);
}

/// Checks the corners of a drawing's nth card, whichever of them comes first.
void check_card(const Drawing& drawing, std::size_t card = 0) {
  REQUIRE(drawing.positions.size() >= 4 * card + 4);
  const auto span_of = [&](const std::vector<glm::vec2>& points) {
    Box box{points[4 * card], points[4 * card]};
    for (const glm::vec2 point : std::span(points).subspan(4 * card, 4)) {
      box = {glm::min(box.min, point), glm::max(box.max, point)};
    }
    return Near(box);
  };
  CHECK(span_of(drawing.positions) == Near{11.5, -1.75, 13.5, 2.25});
  CHECK(span_of(drawing.uvs) == Near{0, 0, 0.5, 0.5});
}

void check_loads_cleanly(std::string_view skeleton, std::string_view atlas_text) {
  const Atlas atlas = atlas_of(atlas_text);
  const Rig rig = rig_of(skeleton, &atlas);
  CHECK(rig.warnings().empty());
  check_card(waved({rig}));
}

class TemporaryFolder {
 public:
  TemporaryFolder() { std::filesystem::create_directory(path); }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { std::filesystem::remove_all(path); }

  std::filesystem::path write(const std::filesystem::path& name, std::string_view text) const {
    std::ofstream(path / name, std::ios::binary) << text;
    return path / name;
  }

  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("marrow-load-" + std::to_string(std::random_device{}()));
};

TEST_CASE("an ordinary skeleton loads like a clean one") {
  const auto [from, to] = GENERATE(table<const char*, const char*>({
      {"{\n", "\xEF\xBB\xBF{\n"},
      {"{\n", " \r\n\t{"},
      {"\n", "\r\n"},
      {" ", ""},
      {":", " : "},
      {"12.5", "1.25E+1"},
      {"0.25", "25.0E-2"},
      {"0.25", "0.250000000000000000001"},
      {"4.2.43", "4.2.43-beta"},
      {R"("x")", R"("editor": {"notes": [1, null, "\ud83d\ude00"]}, "y": null, "x")"},
      {"arm", "\xE8\x85\x95 \xF0\x9F\x92\xAA"},
      {R"("name": "arm")", R"("name": "\u0061rm")"},
      {"picture", "picture "},
  }));
  CAPTURE(from, to);
  check_loads_cleanly(replaced(clean_rig, from, to), clean_atlas);
}

TEST_CASE("a skeleton's members may come in any order") {
  check_loads_cleanly(R"({
    "animations": {"wave": {"bones": {"arm": {"rotate": [{}, {"value": 90, "time": 1}]}}}},
    "bones": [{"name": "root"}, {"x": 12.5, "parent": "root", "name": "arm"}],
    "skins": [{"attachments": {"hand": {"card": {"height": 2, "path": "picture", "width": 4, "x": 0.25}}}, "name": "default"}],
    "slots": [{"attachment": "card", "bone": "arm", "name": "hand"}],
    "skeleton": {"spine": "4.2.43"}})",
                      clean_atlas);
}

TEST_CASE("an ordinary atlas serves like a clean one") {
  const std::string name = GENERATE("picture", "left arm/upper 2", "mod:arm", "\xC3\xA9p\xC3\xA9\x65");
  const std::string_view atlas =
      GENERATE(as<std::string_view>{}, clean_atlas,
               "\npage.png\nsize: 8,4\nformat: RGBA8888\npicture\n  rotate: false\n  xy: 0, 0\n  size: 4, 2\n",
               "first.png\nsize: 1, 1\nspare\nbounds: 0, 0, 1, 1\n\npage.png\nsize: 8, 4\npicture\nbounds: 0, 0, 4, 2");
  check_loads_cleanly(replaced(clean_rig, "picture", name), replaced(atlas, "picture", name));
}

TEST_CASE("a locale with a decimal comma changes nothing") {
  struct Comma : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
  };
  struct Restore {
    ~Restore() { std::locale::global(std::locale::classic()); }
  } const restore;
  std::locale::global(std::locale(std::locale::classic(), new Comma));
  // The C library has such a locale only if it is installed.
  for (const char* const name : {"de_DE.UTF-8", "fr_FR.UTF-8", "de-DE"}) std::setlocale(LC_NUMERIC, name);
  check_loads_cleanly(clean_rig, clean_atlas);
}

TEST_CASE("rigs of every version draw in one world") {
  const Atlas atlas = atlas_of(clean_atlas);
  const auto of_version = [&](std::string_view text, const char* version) {
    return rig_of(replaced(text, "4.2.43", version), &atlas);
  };
  const std::string by_angle = replaced(clean_rig, R"("value": 90)", R"("angle": 450)");
  const std::string classic =
      replaced(replaced(by_angle, R"([{"name": "default", "attachments")", R"({"default")"), "}}}}],", "}}}},");
  const Drawing drawing =
      waved({of_version(clean_rig, "4.3.1"), of_version(clean_rig, "4.2.1"), of_version(clean_rig, "4.1.1"),
             of_version(clean_rig, "4.0.1"), of_version(by_angle, "3.8.99"), of_version(classic, "2.1.27")});
  for (std::size_t card = 0; card < 6; ++card) check_card(drawing, card);
}

TEST_CASE("files load from paths of any name, and errors give the path") {
  const TemporaryFolder folder;
  const auto skeleton = folder.write(u8"h\u00e9ros.skel.bytes", clean_rig);
  const auto atlas = folder.write(u8"\u52c7\u8005.atlas.txt", clean_atlas);
  const Result<Rig> rig = load_rig(skeleton, atlas);
  REQUIRE(rig.error().message.empty());
  check_card(waved({*rig}));

  CHECK_THAT(load_rig(atlas, skeleton).error().message, has_text("h\xC3\xA9ros.skel.bytes: expected an atlas"));
  CHECK_THAT(load_rig(folder.path / "no.json", atlas).error().message, has_text("no.json: cannot be read: "));
  CHECK_THAT(load_rig(skeleton, folder.path / "no.atlas").error().message, has_text("no.atlas: cannot be read: "));
  CHECK_THAT(load_atlas(folder.path).error().message, has_text("cannot be read: "));
  CHECK(load_atlas(atlas, {.file_bytes = clean_atlas.size()}));
  CHECK_THAT(load_atlas(atlas, {.file_bytes = clean_atlas.size() - 1}).error().message, has_text("Limits::file_bytes"));
}

TEST_CASE("a file that is no skeleton is told what was expected") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", "rig.json: expected a Spine skeleton, exported as JSON or binary, but the file is empty"},
      {"page.png\nsize: 8, 4\nfilter: Linear, Linear\n", "this looks like an atlas"},
      {"\x89PNG\r\n", "this is an image"},
      {std::string("\xFF\xFE{\0}\0", 6), "save it as UTF-8"},
      {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
      {"hello", "expected a Spine skeleton"},
      {R"({"frames": []})", R"(not a Spine skeleton: expected an object with "skeleton" or "bones")"},
      {"[1]", "not a Spine skeleton"},
  }));
  CHECK_THAT(error_of(text), has_text(message));
}

TEST_CASE("another version is refused with the way out") {
  const std::string version = GENERATE("3.0.0", "3.1.08", "3.2.01", "3.9", "4.4.01-beta", "4.20", "5.0");
  CHECK_THAT(error_of(replaced(clean_rig, "4.2.43", version)),
             has_text("rig.json: Spine version \"" + version + "\" is not supported") &&
                 has_text("2.1, 3.3 to 3.8 and 4.0 to 4.3") && has_text("Export the project again"));
}

TEST_CASE("missing regions are all named, or drawn as nothing") {
  const Atlas atlas = atlas_of("page.png\nsize: 8, 4\nframe2\nbounds: 0, 0, 1, 1\n");
  const std::string text =
      replaced(clean_rig, R"("card": {)", R"("frame": {"width": 1, "height": 1, "sequence": {"count": 3}}, "card": {)");
  CHECK_THAT(error_of(text, &atlas), has_text("picture") && has_text("frame1") && has_text("frame3"));
  CHECK_THAT(error_of(text, &atlas), !has_text("frame2"));

  const Rig rig = rig_of(text, &atlas, {.allow_missing_regions = true});
  CHECK(!rig.warnings().empty());
  CHECK(waved({rig}).positions.empty());
}

TEST_CASE("a rig with no atlas has its bones and draws nothing") {
  World world;
  const Character character = world.spawn(rig_of(clean_rig, nullptr, {.scale = 2}));
  CHECK(origin_of(character, "arm") == Near{25, 0});
  CHECK(drawing_of(world).positions.empty());
}

TEST_CASE("a skeleton with nothing in it can be spawned and drawn") {
  World world;
  CHECK(world.spawn(rig_of(R"({"skeleton": {"spine": "4.2"}})", nullptr)));
  ok(world.update(1));
  CHECK(drawing_of(world).positions.empty());
}

TEST_CASE("the caller supplies a page's missing size") {
  Atlas atlas = atlas_of(replaced(clean_atlas, "size: 8, 4\n", ""));
  CHECK_THAT(error_of(clean_rig, &atlas), has_text("page.png") && has_text("size"));
  atlas.pages[0].size = {8, 4};
  check_card(waved({rig_of(clean_rig, &atlas)}));
}

TEST_CASE("a rig reports its atlas's warnings") {
  const Atlas atlas = atlas_of(replaced(clean_atlas, "size: 8, 4", "size: 1, 1"));
  const Rig rig = rig_of(clean_rig, &atlas);
  REQUIRE(rig.warnings().size() == 1);
  CHECK_THAT(rig.warnings()[0], has_text("outside its page"));
}

TEST_CASE("bad options and badly edited atlases are refused") {
  for (const float scale : {0.0F, -1.0F, std::numeric_limits<float>::infinity(), std::nanf("")}) {
    CHECK_THAT(error_of(clean_rig, nullptr, {.scale = scale}), has_text("LoadOptions::scale"));
  }
  const auto error_after = [](auto edit) {
    Atlas atlas = atlas_of(clean_atlas);
    edit(atlas.regions[0]);
    return error_of(clean_rig, &atlas);
  };
  CHECK(error_after([](Region& r) { r.page = 1; }) == R"(rig.json: its atlas: region "picture": there is no page 1)");
  CHECK_THAT(error_after([](Region& r) { r.packing.rotation = -90; }), has_text("rotated by -90"));
  CHECK_THAT(error_after([](Region& r) { r.packing.original_size.x = 0; }), has_text("picture"));
}

TEST_CASE("a failed load gives back all the memory that it took") {
  const Atlas atlas = atlas_of(clean_atlas);
  CountingMemory memory;
  const std::size_t needed = rig_of(clean_rig, &atlas, {.memory = &memory}).bytes().total;
  CHECK_THAT(error_of(clean_rig, &atlas, {.limits = {.rig_bytes = needed / 2}, .memory = &memory}),
             has_text("rig_bytes"));
  CHECK_THAT(error_of(replaced(clean_rig, "picture", "lost"), &atlas, {.memory = &memory}), has_text("lost"));
  CHECK(memory.live_bytes == 0);
  CHECK(error_of(clean_rig, &atlas, {.memory = std::pmr::null_memory_resource()}) == "rig.json: out of memory");
}

TEST_CASE("linked meshes cannot make one character too large to count") {
  std::string triangles = "0,1,2";
  for (int i = 0; i < 10'000; ++i) triangles += ",0,1,2";
  std::string slots = R"({"name": "first", "bone": "root"})";
  std::string links;
  for (int i = 0; i < 2'500; ++i) {
    slots += fill(R"(, {"name": "$", "bone": "root"})", std::to_string(i));
    links += fill(R"(, "$": {"m": {"type": "linkedmesh", "source": "m", "slot": "first"}})", std::to_string(i));
  }
  const std::string text = R"({"skeleton": {"spine": "4.3"}, "bones": [{"name": "root"}], "slots": [)" + slots +
                           R"(], "skins": [{"name": "default", "attachments": {"first": {"m": {"type": "mesh",
                              "uvs": [0,0, 1,0, 0,1], "vertices": [0,0, 1,0, 0,1], "triangles": [)" +
                           triangles + "]}}" + links + "}}]}";
  CHECK_THAT(load_rig(memory_file(text), nullptr).error().message, has_text("could show more than"));
}

}  // namespace
}  // namespace marrow::test
