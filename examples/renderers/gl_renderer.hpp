// Draws a Marrow world with OpenGL 3.3 or OpenGL ES 3.0, in any vertex layout or with GPU skinning, from mapped
// buffers. Everything here, destructors included, needs the context to be current.
#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <marrow/world.hpp>
#include <memory>
#include <span>

namespace renderers {

/// Owns one OpenGL texture.
class GlTexture {
 public:
  /// Use this for an atlas's pages. It passes the pixels through `marrow::prepare_page`, which may change them, uploads
  /// them, and puts the handle in the page. `rgba` holds `size.x * size.y` pixels of four bytes, top row first.
  static marrow::Result<GlTexture> upload_page(std::span<std::uint8_t> rgba, glm::ivec2 size, marrow::Page& page);

  /// Uploads pixels as they are: a sprite's, or those of a page that is already prepared. `page` gives the filters
  /// and wrapping.
  static marrow::Result<GlTexture> upload(std::span<const std::uint8_t> rgba, glm::ivec2 size,
                                          const marrow::Page& page);

  GlTexture(GlTexture&& other) noexcept;
  GlTexture& operator=(GlTexture&& other) noexcept;
  ~GlTexture();

  /// For `Page::texture` or `Image::texture`. It is the texture's OpenGL name, so your own textures work too.
  [[nodiscard]] marrow::Texture handle() const { return name_; }

 private:
  GlTexture();

  std::uint32_t name_ = 0;
};

class GlRenderer {
 public:
  /// Compiles the shaders in the dialect of the current context.
  static marrow::Result<GlRenderer> create();

  GlRenderer(GlRenderer&& other) noexcept;
  GlRenderer& operator=(GlRenderer&& other) noexcept;
  ~GlRenderer();

  /// Options that show every rig as authored, in the fewest draw calls, at 28 bytes a vertex.
  static constexpr marrow::DrawOptions full_options{
      .layout = marrow::packed_layout({.colors = 2, .texture_index = true}),
      .textures_per_batch = marrow::max_batch_textures,
      .merge_additive = true,
  };

  /// Draws into the bound framebuffer and viewport, and returns what `World::prepare` or `World::write` said.
  /// It turns culling and the depth test off, and changes the blending, program, buffer and texture bindings.
  marrow::Status draw(marrow::World& world, const glm::mat4& world_to_clip,
                      const marrow::DrawOptions& options = full_options);

 private:
  struct Data;
  GlRenderer();

  std::unique_ptr<Data> data_;
};

}  // namespace renderers
