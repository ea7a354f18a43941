// The shader for GPU skinning against the processor: vertex by vertex, and in pictures.
#include <cstdlib>
#include <filesystem>
#include <string>

#include "canvas.hpp"
#include "display.hpp"
#include "gl_data_texture.hpp"
#include "gl_program.hpp"
#include "gl_renderer.hpp"
#include "raster/export_paths.hpp"
#include "raster/pages.hpp"
#include "support/gpu_vertices.hpp"

namespace marrow::test {
namespace {

namespace fs = std::filesystem;
using renderers::Graphics;

Graphics each_opengl() { return GENERATE(Graphics::opengl_3_3, Graphics::opengl_es_3); }

constexpr const char* capturing_shader = R"(
uniform highp usampler2D geometry;
uniform highp usampler2D frame;
out vec3 position;
out vec2 uv;
flat out uvec3 words;

uint packed_color(vec4 color) {
  uvec4 bytes = uvec4(color * 255.0 + 0.5);
  return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

void main() {
  MarrowVertex vertex = marrow_vertex(geometry, frame, gl_VertexID);
  gl_Position = vec4(0.0);
  position = vertex.position;
  uv = vertex.uv;
  words = uvec3(packed_color(vertex.light), packed_color(vertex.dark), vertex.texture_index);
}
)";

/// Runs the shader, and takes its vertices by transform feedback. Its objects go with its context.
class Capture {
 public:
  explicit Capture(Graphics graphics) : window_(take(renderers::Window::open("test", {16, 16}, graphics))) {
    const GLuint program = glCreateProgram();
    const auto attach = [program](GLenum stage, const char* library, const char* source) {
      const GLuint shader = glCreateShader(stage);
      const std::array parts{renderers::version_line(), library, source};
      glShaderSource(shader, parts.size(), parts.data(), nullptr);
      glCompileShader(shader);
      glAttachShader(program, shader);
    };
    attach(GL_VERTEX_SHADER, gpu_skinning_glsl().data(), capturing_shader);
    attach(GL_FRAGMENT_SHADER, "", "void main() {}");
    const std::array outputs{"position", "uv", "words"};
    glTransformFeedbackVaryings(program, outputs.size(), outputs.data(), GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "frame"), 1);

    GLuint name = 0;
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glGenBuffers(1, &name);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, name);
    glEnable(GL_RASTERIZER_DISCARD);
    REQUIRE(glGetError() == GL_NO_ERROR);
  }

  /// Plays every clip, and every skin, in a few characters at different times.
  void check_clips(const Rig& rig) {
    World world;
    for (std::size_t turn = 0; turn < std::max({rig.clips().size(), rig.skins().size(), std::size_t{1}}); ++turn) {
      CAPTURE(turn);
      for (const double progress : {0.0, 0.2, 0.45, 0.7, 0.95}) {
        const Character character = world.spawn(rig, {.style = {.depth = static_cast<float>(progress)}});
        if (!rig.skins().empty()) character.set_skins({rig.skins()[turn % rig.skins().size()].id});
        if (rig.clips().empty()) continue;
        const ClipInfo& clip = rig.clips()[turn % rig.clips().size()];
        character.play(clip.id, {.time = progress * clip.duration});
      }
      world.update(0.01);
      check(world, turn % 2 == 1);
      world.release(rig);
    }
  }

  std::size_t vertices_checked = 0;

 private:
  void check(World& world, bool z) {
    DrawOptions options{.layout = packed_layout({.colors = 2, .texture_index = true, .z = z}),
                        .index_type = IndexType::uint32,
                        .textures_per_batch = 4,
                        .z_step = 0.25F};
    REQUIRE(world.draw(written_, options) == Status::ok);
    options.gpu_skinning = true;
    REQUIRE(world.draw(skinned_, options) == Status::ok);
    float size = 0;
    for (const Character character : world.characters()) {
      if (const Query<Box> box = character.bounds())
        size = std::max({size, box->max.x - box->min.x, box->max.y - box->min.y});
    }
    check_same_triangles(written_, skinned_, run(), 1e-4F * size);
    vertices_checked += written_.index_count();
  }

  std::vector<WholeVertex> run() {
    if (skinned_.vertex_count() == 0) return {};
    geometry_.upload(skinned_.gpu_geometry());
    frame_.upload({skinned_.vertices<std::byte>(), ++frames_});
    const auto bytes = static_cast<GLsizeiptr>(skinned_.vertex_count() * sizeof(WholeVertex));
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STREAM_READ);
    glBeginTransformFeedback(GL_TRIANGLES);
    for (const Batch& batch : skinned_.batches())
      glDrawArrays(GL_TRIANGLES, static_cast<GLint>(batch.first_vertex), static_cast<GLsizei>(batch.vertex_count));
    glEndTransformFeedback();
    const auto* made =
        static_cast<const WholeVertex*>(glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, GL_MAP_READ_BIT));
    REQUIRE(glGetError() == GL_NO_ERROR);
    std::vector<WholeVertex> vertices(made, made + skinned_.vertex_count());
    glUnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
    return vertices;
  }

  renderers::Window window_;
  renderers::DataTexture geometry_{0};
  renderers::DataTexture frame_{1};
  std::uint32_t frames_ = 0;
  DrawList written_;
  DrawList skinned_;
};

/// No image is read, so a page without a size is given one.
Rig load_without_images(const fs::path& skeleton, const fs::path& atlas_file) {
  Atlas atlas = take(load_atlas(atlas_file));
  Texture texture = 0;
  for (Page& page : atlas.pages) {
    page.texture = ++texture;
    if (page.size.x == 0) page.size = {1024, 1024};
  }
  return take(load_rig(skeleton, &atlas, {.allow_missing_regions = true}));
}

/// Returns how many skeletons it has found.
std::size_t check_folder(Capture& capture, const fs::path& folder) {
  std::size_t rigs = 0;
  for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
    if (file.extension() != ".json" && file.extension() != ".skel") continue;
    CAPTURE(file);
    capture.check_clips(load_without_images(file, take(raster::atlas_beside(file))));
    ++rigs;
  }
  return rigs;
}

const fs::path assets = MARROW_ASSETS;
const fs::path effects = assets / "../../tests/pictures/effects.json";

TEST_CASE("the shader's vertices are the processor's, for every clip of the project's rigs") {
  Capture capture(each_opengl());
  CHECK(check_folder(capture, assets) == 2);
  CHECK(check_folder(capture, assets / "../../tests/conformance/rigs") >= 10);
  capture.check_clips(load_without_images(effects, assets / "mob.atlas"));
  CHECK(capture.vertices_checked > 50'000);
}

TEST_CASE("the same for the rigs in the folder that MARROW_RIGS names", "[.rigs]") {
  const char* const folder = std::getenv("MARROW_RIGS");
  REQUIRE(folder != nullptr);
  Capture capture(Graphics::opengl_3_3);
  const std::size_t rigs = check_folder(capture, folder);
  CHECK(rigs > 0);
  WARN(rigs << " rigs, " << capture.vertices_checked << " vertices");
}

/// Heroes, mobs and sprites, sorted by y among rigs that clip, deform and use every blend mode.
raster::Picture draw_crowd(Canvas& canvas, bool gpu_skinning) {
  const auto load_pages = [&](const char* name) {
    Atlas atlas = take(load_atlas(assets / name));
    for (Page& page : atlas.pages)
      page.texture = canvas.upload(take(raster::load_page(page, assets / name)).picture, page);
    return atlas;
  };
  const std::array atlases{load_pages("hero.atlas"), load_pages("mob.atlas")};
  const std::array rigs{take(load_rig(assets / "hero.json", atlases.data())),
                        take(load_rig(assets / "mob.json", &atlases[1])), take(load_rig(effects, &atlases[1]))};
  World world;
  for (std::size_t i = 0; i < 18; ++i) {
    const auto x = static_cast<float>(i * 53 % 160) - 80;
    const auto y = static_cast<float>(i * 37 % 140) - 100;
    const Character character =
        world.spawn(rigs[i % 3], {.position = {x, y}, .scale = {i % 2 == 0 ? 0.4F : -0.4F, 0.4F}});
    character.play(i % 3 == 2 ? "sway" : "walk", {.loop = true, .time = 0.11 * static_cast<double>(i)});
    if (i % 5 == 0) character.set_style({.tint = {1, 0.6F, 0.6F, 0.9F}, .flash = {1, 1, 1, 0.3F}});
    if (i == 3) character.override_slot("weapon", {.image = atlases[1].image("cap")});
  }
  world.update(0.05);
  const std::array sprites{Sprite{.image = *atlases[1].image("body"), .position = {-20, -40}, .size = {40, 50}}};
  View view;
  world.look(view, {.sprites = sprites, .y_sorted_layers = all_layers});
  DrawOptions options = renderers::GlRenderer::full_options;
  options.view = &view;
  options.gpu_skinning = gpu_skinning;
  return canvas.draw(world, options);
}

TEST_CASE("a mixed, sorted crowd looks the same with GPU skinning") {
  const auto canvas = gpu_canvas(each_opengl());
  const raster::Picture expected = draw_crowd(*software_canvas(), false);
  const std::size_t pixels = expected.pixels().size();
  REQUIRE(raster::compare(expected, raster::Picture(canvas_size, backdrop), 4).pixels_beyond > pixels / 4);

  // One renderer takes both paths in turn.
  const raster::Picture skinned = draw_crowd(*canvas, true);
  CHECK(raster::compare(skinned, draw_crowd(*canvas, false), 1).pixels_beyond <= pixels / 10'000);
  CHECK(raster::compare(skinned, expected, 4).pixels_beyond <= pixels / 1000);
  CHECK(draw_crowd(*canvas, true) == skinned);
}

}  // namespace
}  // namespace marrow::test
