// The back ends against colours worked out beforehand, and against the software rasteriser pixel by pixel.
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "canvas.hpp"
#include "display.hpp"
#include "gl_renderer.hpp"
#include "raster/blend_cases.hpp"

namespace marrow::test {
namespace {

using renderers::Graphics;

// A GPU filters with 8-bit weights and may round each of three overlapping layers the other way.
constexpr int tolerance = 4;
// A pixel whose centre lies on an edge may fall to either side. This is one in a thousand.
constexpr std::size_t edge_pixels = canvas_size.x * canvas_size.y / 1000;

constexpr std::array blends{Blend::normal, Blend::additive, Blend::multiply, Blend::screen};
constexpr DrawOptions with_dark{.layout = packed_layout({.colors = 2})};

void check_alike(const raster::Picture& drawn, const raster::Picture& expected) {
  const raster::Difference difference = raster::compare(drawn, expected, tolerance);
  CAPTURE(difference.largest, difference.mean);
  CHECK(difference.pixels_beyond <= edge_pixels);
}

raster::Picture reference(const TestRig& test_rig, const DrawOptions& options = with_dark) {
  return software_canvas()->show(test_rig, options);
}

Graphics each_opengl() { return GENERATE(Graphics::opengl_3_3, Graphics::opengl_es_3); }
Graphics each_back_end() { return GENERATE(Graphics::opengl_3_3, Graphics::opengl_es_3, Graphics::sdl_renderer); }

TEST_CASE("the tolerance hides none of the features") {
  std::vector pictures{raster::Picture(canvas_size, backdrop)};
  for (const Blend blend : blends) pictures.push_back(reference({.blend = blend}));
  pictures.push_back(reference({.dark = true}));
  pictures.push_back(reference({.clipped = true}));
  pictures.push_back(reference({.pages = 2}));
  pictures.push_back(reference({.filter = Filter::nearest}));
  for (std::size_t a = 0; a < pictures.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      CAPTURE(a, b);
      CHECK(raster::compare(pictures[a], pictures[b], tolerance).pixels_beyond > 10 * edge_pixels);
    }
  }
}

TEST_CASE("every blend mode, with both kinds of alpha, clipped or not") {
  const Graphics graphics = each_back_end();
  const auto canvas = gpu_canvas(graphics);
  for (const Blend blend : blends) {
    for (const bool premultiplied : {false, true}) {
      const bool needs_shader = !premultiplied && (blend == Blend::multiply || blend == Blend::screen);
      if (needs_shader && graphics == Graphics::sdl_renderer) continue;  // The next test prepares such pages.
      for (const bool clipped : {false, true}) {
        CAPTURE(graphics, blend, premultiplied, clipped);
        const TestRig test_rig{.blend = blend, .premultiplied = premultiplied, .clipped = clipped, .pages = 2};
        // The SDL back end always merges additive slots, which leaves the target's alpha as it was.
        const DrawOptions options{.merge_additive = graphics == Graphics::sdl_renderer};
        check_alike(canvas->show(test_rig, options), reference(test_rig, options));
      }
    }
  }
}

void check_blend_cases(Canvas& canvas, const Page& page) {
  Atlas atlas;
  atlas.pages = {page};
  atlas.regions = {{"texel"}};
  canvas.background = blend_target;
  for (const BlendCase& blend : blend_cases) {
    const std::string skeleton = blend_skeleton(blend);
    World world;
    world.spawn(take(load_rig(MemoryFile{std::as_bytes(std::span(skeleton)), "texel.json"}, &atlas)));
    check_blended(canvas.draw(world, {}).at(100, 50), blend);
  }
}

TEST_CASE("each blend mode gives the colour worked out for it, however the page is stored") {
  const auto canvas = gpu_canvas(each_back_end());
  for (const auto& [pixel, stated] : stored_texels) {
    CAPTURE(pixel, stated.has_value(), stated == true);
    Page page{.name = "texel.png", .premultiplied = stated};
    canvas->upload_page(raster::Picture({1, 1}, pixel), page);
    check_blend_cases(*canvas, page);
  }
}

TEST_CASE("OpenGL and the rasteriser also blend a straight page that was not prepared") {
  for (const auto& canvas : {gpu_canvas(each_opengl()), software_canvas()}) {
    Page page{.name = "texel.png", .size = {1, 1}};
    page.texture = canvas->upload(raster::Picture({1, 1}, straight_texel), page);
    check_blend_cases(*canvas, page);
  }
}

TEST_CASE("the nearest filter") {
  const TestRig blocky{.filter = Filter::nearest};
  check_alike(gpu_canvas(each_back_end())->show(blocky, {}), reference(blocky));
}

TEST_CASE("a page with mipmaps is magnified like any other") {
  const TestRig mipmapped{.filter = Filter::linear_mipmap_linear};
  check_alike(gpu_canvas(each_back_end())->show(mipmapped, {}), reference({}));
}

TEST_CASE("an empty draw leaves the target alone") {
  CHECK(gpu_canvas(each_back_end())->show({}, {.layers = 0}) == raster::Picture(canvas_size, backdrop));
}

// Sprites come first, so the ring lies at the far end of the buffers.
TEST_CASE("buffers grow, and batches start past the range of 16-bit indices") {
  const auto canvas = gpu_canvas(each_back_end());
  const raster::Picture expected = reference({});
  check_alike(canvas->show({}, {}), expected);

  World world = canvas->world_of({});
  View view;
  const std::vector<Sprite> out_of_sight(20'000, {.image = {canvas->upload(expected, {})}, .position = {500, 0}});
  world.look(view, {.sprites = out_of_sight});
  check_alike(canvas->draw(world, {.view = &view}), expected);
}

TEST_CASE("OpenGL shows dark colours") {
  const auto canvas = gpu_canvas(each_opengl());
  for (const Blend blend : blends) {
    for (const bool premultiplied : {false, true}) {
      CAPTURE(blend, premultiplied);
      const TestRig test_rig{.blend = blend, .premultiplied = premultiplied, .dark = true};
      const DrawOptions& options = renderers::GlRenderer::full_options;
      check_alike(canvas->show(test_rig, options), reference(test_rig, options));
    }
  }
}

TEST_CASE("SDL draws a dark colour as black") {
  check_alike(gpu_canvas(Graphics::sdl_renderer)->show({.dark = true}, {}), reference({}));
}

TEST_CASE("several textures to a batch look as they do one to a batch") {
  const auto canvas = gpu_canvas(each_opengl());
  const TestRig test_rig{.pages = 18};
  const raster::Picture expected = reference(test_rig);
  for (const std::uint32_t textures : {1U, 2U, 3U, 8U, max_batch_textures}) {
    CAPTURE(textures);
    const DrawOptions options{.layout = packed_layout({.texture_index = true}), .textures_per_batch = textures};
    check_alike(canvas->show(test_rig, options), expected);
  }
}

TEST_CASE("OpenGL reads every packed layout, with both types of index") {
  const auto canvas = gpu_canvas(each_opengl());
  const TestRig test_rig{.premultiplied = true, .dark = true, .clipped = true, .pages = 3};
  for (std::uint32_t variant = 0; variant < 3 * 16; ++variant) {
    const auto bit = [variant](std::uint32_t n) { return (variant >> n & 1U) != 0; };
    const VertexFormat format{variant / 16, bit(0), bit(1), bit(2)};
    const DrawOptions options{.layout = packed_layout(format),
                              .index_type = bit(3) ? IndexType::uint32 : IndexType::uint16,
                              .textures_per_batch = format.texture_index ? 2U : 1U,
                              .origin = {300, -70},
                              .unit = 0.03F};
    CAPTURE(variant);
    check_alike(canvas->show(test_rig, options), reference(test_rig, options));
  }
}

TEST_CASE("OpenGL reads a layout with gaps, in another order") {
  const VertexLayout layout{.format = {.colors = 2}, .stride = 40, .position = 28, .uv = 12, .color = 4, .dark = 20};
  check_alike(gpu_canvas(each_opengl())->show({.dark = true}, {.layout = layout}), reference({.dark = true}));
}

TEST_CASE("a texture that cannot be uploaded is an error that names its page") {
  const auto canvas = gpu_canvas(Graphics::opengl_3_3);
  const std::array<std::uint8_t, 4> pixel{};
  for (const glm::ivec2 size : {glm::ivec2(0, 1), glm::ivec2(2, 2), glm::ivec2(1 << 20, 1)}) {
    CHECK_THAT(renderers::GlTexture::upload(pixel, size, {.name = "page.png"}).error().message, has_text("page.png: "));
  }
}

}  // namespace
}  // namespace marrow::test
