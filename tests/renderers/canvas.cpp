#include "canvas.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <vector>

#include "display.hpp"
#include "gl_renderer.hpp"
#include "raster/rasteriser.hpp"
#include "sdl_renderer.hpp"

namespace marrow::test {
namespace {

using renderers::Graphics;
using renderers::Window;

class SoftwareCanvas final : public Canvas {
 public:
  Texture upload(const raster::Picture& picture, const Page& page) override {
    return textures_.add_page(picture, page);
  }

  void upload_page(raster::Picture picture, Page& page) override {
    REQUIRE(prepare_page(page, picture.bytes(), picture.size()));
    page.texture = upload(picture, page);
  }

  raster::Picture draw(World& world, const DrawOptions& options) override {
    DrawList list;
    REQUIRE(world.draw(list, options) == Status::ok);
    raster::Picture picture(canvas_size, background);
    raster::draw(picture, list, textures_, {rig_area});
    return picture;
  }

 private:
  raster::Textures textures_;
};

class GlCanvas final : public Canvas {
 public:
  explicit GlCanvas(Graphics graphics) : window_(take(Window::open("test", canvas_size, graphics))) {
    const std::string_view version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    REQUIRE(version.starts_with("OpenGL ES") == (graphics == Graphics::opengl_es_3));
    GLuint framebuffer = 0;  // It goes with the context.
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, canvas_size.x, canvas_size.y);
  }

  Texture upload(const raster::Picture& picture, const Page& page) override {
    return textures_.emplace_back(take(renderers::GlTexture::upload(picture.bytes(), picture.size(), page))).handle();
  }

  void upload_page(raster::Picture picture, Page& page) override {
    textures_.push_back(take(renderers::GlTexture::upload_page(picture.bytes(), picture.size(), page)));
  }

  raster::Picture draw(World& world, const DrawOptions& options) override {
    const auto target = static_cast<GLuint>(upload(raster::Picture(canvas_size, background), {}));
    glBindTexture(GL_TEXTURE_2D, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
    glEnable(GL_CULL_FACE);  // As an engine might have left it.
    const Box& area = rig_area;
    REQUIRE(renderer_.draw(world, glm::ortho(area.min.x, area.max.x, area.min.y, area.max.y), options) == Status::ok);
    return read_framebuffer(canvas_size);
  }

 private:
  Window window_;
  renderers::GlRenderer renderer_ = take(renderers::GlRenderer::create());
  std::vector<renderers::GlTexture> textures_;
};

class SdlCanvas final : public Canvas {
 public:
  SdlCanvas() {
    // The texture goes with the SDL renderer.
    SDL_Texture* target =
        SDL_CreateTexture(sdl_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, canvas_size.x, canvas_size.y);
    REQUIRE(target != nullptr);
    REQUIRE(SDL_SetRenderTarget(sdl_, target) == 0);
  }

  Texture upload(const raster::Picture& picture, const Page& page) override {
    return textures_.emplace_back(take(renderers::SdlTexture::upload(sdl_, picture.bytes(), picture.size(), page)))
        .handle();
  }

  void upload_page(raster::Picture picture, Page& page) override {
    textures_.push_back(take(renderers::SdlTexture::upload_page(sdl_, picture.bytes(), picture.size(), page)));
  }

  raster::Picture draw(World& world, const DrawOptions& options) override {
    SDL_SetRenderDrawColor(sdl_, background[0], background[1], background[2], background[3]);
    SDL_RenderClear(sdl_);
    const glm::vec2 size = canvas_size;
    const glm::vec2 scale = size / (rig_area.max - rig_area.min);
    const Transform to_pixels({scale.x, 0}, {0, -scale.y}, size / 2.0F);
    if (!renderer_.draw(world, to_pixels, options.view, options.layers)) FAIL(SDL_GetError());

    raster::Picture picture(canvas_size);
    REQUIRE(SDL_RenderReadPixels(sdl_, nullptr, SDL_PIXELFORMAT_RGBA32, picture.pixels().data(), 4 * canvas_size.x) ==
            0);
    return picture;
  }

 private:
  Window window_ = take(Window::open("test", canvas_size, Graphics::sdl_renderer));
  SDL_Renderer* sdl_ = window_.renderer();
  renderers::SdlRenderer renderer_{sdl_};
  std::vector<renderers::SdlTexture> textures_;
};

}  // namespace

std::unique_ptr<Canvas> software_canvas() { return std::make_unique<SoftwareCanvas>(); }

std::unique_ptr<Canvas> gpu_canvas(Graphics graphics) {
  if (graphics == Graphics::sdl_renderer) return std::make_unique<SdlCanvas>();
  return std::make_unique<GlCanvas>(graphics);
}

}  // namespace marrow::test
