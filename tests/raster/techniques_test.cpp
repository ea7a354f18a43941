// One scene, drawn with each technique off and on. docs/program.md states the errors that are allowed here.
#include <glm/common.hpp>
#include <string>
#include <vector>

#include "marrow/marrow.hpp"
#include "raster/rasteriser.hpp"
#include "support/catch.hpp"

namespace marrow::raster {
namespace {

constexpr glm::ivec2 size{400, 300};
constexpr Pixel background{60, 90, 70, 255};

struct Art {
  Textures textures;
  std::vector<Rig> rigs;
  Image prop;

  explicit Art(const LoadOptions& options = {}) {
    for (const std::string name : {MARROW_ASSETS "/hero", MARROW_ASSETS "/mob"}) {
      const Result<Atlas> atlas = textures.load_atlas(name + ".atlas");
      REQUIRE(atlas);
      const Result<Rig> rig = load_rig(name + ".json", &*atlas, options);
      REQUIRE(rig);
      rigs.push_back(*rig);
    }
    Picture stripes({8, 8}, {200, 160, 40, 255});
    paste(stripes, Picture({8, 3}, {40, 40, 120, 160}), {0, 2});
    prop.texture = textures.add(stripes);
  }
};

/// Heroes in mid-strike, walking mobs and props, overlapping on two layers, and reaching well past the camera.
class Crowd {
 public:
  explicit Crowd(const Art& art, const WorldOptions& options = {}, Posing posing = Posing::all)
      : world(options), art_(art) {
    for (const Rig& rig : art.rigs) REQUIRE(world.set_bounds(rig, measure_bounds(rig)) == Status::ok);
    const float up = options.y_down ? -1 : 1;
    for (std::uint32_t i = 0; i < 60; ++i) {
      const glm::vec2 position{static_cast<float>(i % 15) * 111 - 780,
                               up * (static_cast<float>(i * 37 % 60) * 9 - 330)};
      const Style style{.layer = i % 4 / 3};
      const bool is_hero = i % 2 == 0;
      const Character character = world.spawn(art.rigs[i % 2], {.position = position, .style = style});
      if (is_hero) REQUIRE(character.set_skins({i % 4 == 0 ? "knight" : "ranger"}) == Status::ok);
      REQUIRE(character.play(is_hero ? "attack" : "walk", {.loop = true, .time = 0.004 * i}) == Status::ok);
      sprites.push_back(
          {.image = art.prop, .position = position + glm::vec2{9, up * 9}, .size = {30, 50}, .style = style});
    }
    for (int frame = 0; frame < 15; ++frame) REQUIRE(world.update(1.0 / 60, posing) == Status::ok);
    camera.y_down = options.y_down;
    look({.sprites = sprites});
  }

  void look(ViewOptions options) {
    options.y_sorted_layers = all_layers;
    REQUIRE(world.look(view, options) == Status::ok);
  }

  Picture picture(DrawOptions options = {}, Picture target = Picture(size, background)) {
    options.view = &view;
    REQUIRE(world.draw(list, options) == Status::ok);
    draw(target, list, art_.textures, camera);
    return target;
  }

  World world;
  View view;
  DrawList list;
  std::vector<Sprite> sprites;
  Camera camera{.area = {-size, size}};  // Two units to a pixel.

 private:
  const Art& art_;
};

const Art& art() {
  static const Art loaded;
  return loaded;
}

double share_beyond(const Picture& a, const Picture& b, int tolerance) {
  return static_cast<double>(compare(a, b, tolerance).pixels_beyond) / static_cast<double>(a.pixels().size());
}

TEST_CASE("techniques that lose nothing give the same picture") {
  Crowd crowd(art());
  const Picture plain = crowd.picture();
  const std::size_t plain_batches = crowd.list.batches().size();
  const std::size_t plain_vertices = crowd.list.vertex_count();
  REQUIRE(share_beyond(plain, Picture(size, background), 0) > 0.25);

  Picture picture;
  SECTION("several textures to a batch") {
    picture = crowd.picture({.layout = packed_layout({.texture_index = true}), .textures_per_batch = 8});
    CHECK(crowd.list.batches().size() < plain_batches);
  }
  SECTION("additive slots in normal batches") {
    picture = crowd.picture({.merge_additive = true});
    CHECK(crowd.list.batches().size() < plain_batches);
  }
  SECTION("32-bit indices") { picture = crowd.picture({.index_type = IndexType::uint32}); }
  SECTION("two colours") { picture = crowd.picture({.layout = packed_layout({.colors = 2})}); }
  SECTION("an engine's own vertex") {
    picture = crowd.picture({.layout = {.stride = 36, .position = 24, .uv = 4, .color = 16}});
  }
  SECTION("culling") {
    crowd.look({.area = crowd.camera.area, .sprites = crowd.sprites});
    picture = crowd.picture();
    CHECK(crowd.list.vertex_count() < plain_vertices);
  }
  SECTION("a pass for each layer") { picture = crowd.picture({.layers = 2}, crowd.picture({.layers = 1})); }
  SECTION("posing on demand") { picture = Crowd(art(), {}, Posing::on_demand).picture(); }
  CHECK(compare(picture, plain).largest == 0);
}

TEST_CASE("threads give the same picture", "[threads]") {
  ThreadPool pool(3);
  CHECK(compare(Crowd(art(), {.executor = &pool}).picture(), Crowd(art()).picture()).largest == 0);
}

TEST_CASE("sprites in the characters' batches look as they do in a pass of their own") {
  Crowd crowd(art());
  for (Sprite& sprite : crowd.sprites) sprite.style.layer = 2;
  crowd.look({.sprites = crowd.sprites});
  const Picture together = crowd.picture();

  crowd.look({});
  const Picture characters = crowd.picture();
  crowd.look({.sprites = crowd.sprites, .parts = std::span<const Part>{}});
  CHECK(compare(characters, together).largest > 0);
  CHECK(compare(crowd.picture({}, characters), together).largest == 0);
}

TEST_CASE("a vertex with no colour changes the picture only where it reports a lost tint") {
  Crowd crowd(art());
  const DrawOptions bare{.layout = packed_layout({.colors = 0})};
  const Picture tinted = crowd.picture();
  CHECK(compare(crowd.picture(bare), tinted).largest > 0);
  CHECK(crowd.list.lost_tint());

  const std::array mob{Part{crowd.world.spawn(art().rigs[1])}};
  crowd.look({.sprites = crowd.sprites, .parts = mob});
  const Picture white = crowd.picture();
  CHECK(compare(crowd.picture(bare), white).largest == 0);
  CHECK_FALSE(crowd.list.lost_tint());
}

TEST_CASE("16-bit texture coordinates move no pixel by more than 4 steps") {
  // Half of 1/65,535 of a page of 1,024 is 1/128 of a texel. That is 2 steps at a hard edge, on each axis.
  Crowd crowd(art());
  const Picture plain = crowd.picture();
  CHECK(compare(crowd.picture({.layout = packed_layout({.short_uv = true})}), plain).largest <= 4);
}

TEST_CASE("16-bit positions change no more than moving the camera across their stated error does") {
  Crowd crowd(art());
  const DrawOptions options{.layout = packed_layout({.short_position = true}), .origin = {100.3F, -50.7F}};
  const Picture plain = crowd.picture();
  const Picture rounded = crowd.picture(options);
  const auto moved = [&, area = crowd.camera.area](float way) {
    crowd.camera.area = {area.min + way, area.max + way};
    return crowd.picture();
  };
  const Picture low = moved(-options.unit / 2);
  const Picture high = moved(options.unit / 2);
  CHECK(share_beyond(rounded, plain, 32) <= share_beyond(low, high, 32));
  CHECK(compare(rounded, plain).mean <= compare(low, high).mean);
}

TEST_CASE("techniques that move vertices a little change few pixels") {
  Crowd crowd(art());
  const Picture plain = crowd.picture();
  Picture picture;
  SECTION("16-bit keys") { picture = Crowd(Art({.short_keys = true})).picture(); }
  SECTION("y down") { picture = Crowd(art(), {.y_down = true}).picture(); }
  CHECK(share_beyond(picture, plain, 32) < 0.002);
  CHECK(compare(picture, plain).mean < 1);
}

}  // namespace
}  // namespace marrow::raster
