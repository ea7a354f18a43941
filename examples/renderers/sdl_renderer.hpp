// Draws a Marrow world with SDL_RenderGeometryRaw, from SDL 2.0.20 on. SDL has no shaders, so it cannot show:
//  - dark colours: a slot that has one is drawn as if it were black, and `lost_tint` says so;
//  - mipmaps or repeating pages: texture coordinates are clamped to the page.
// A batch holds one texture. SDL's software renderer cannot blend premultiplied alpha, so `draw` fails on it.
#pragma once

#include <SDL_render.h>

#include <cstdint>
#include <marrow/world.hpp>
#include <memory>
#include <span>
#include <vector>

namespace renderers {

/// Owns one SDL texture. Destroy it before its `SDL_Renderer`.
class SdlTexture {
 public:
  /// Use this for an atlas's pages. It passes the pixels through `marrow::prepare_page`, which may change them, uploads
  /// them, and puts the handle in the page. `rgba` holds `size.x * size.y` pixels of four bytes, top row first.
  static marrow::Result<SdlTexture> upload_page(SDL_Renderer* renderer, std::span<std::uint8_t> rgba, glm::ivec2 size,
                                                marrow::Page& page);

  /// Uploads pixels as they are: a sprite's, or those of a page that is already prepared. `page` gives the filter.
  /// To be drawn with multiply or screen, they must be premultiplied.
  static marrow::Result<SdlTexture> upload(SDL_Renderer* renderer, std::span<const std::uint8_t> rgba, glm::ivec2 size,
                                           const marrow::Page& page);

  /// For `Page::texture` or `Image::texture`. It is the address of the `SDL_Texture`, so your own textures work too.
  [[nodiscard]] marrow::Texture handle() const { return reinterpret_cast<std::uintptr_t>(texture_.get()); }

 private:
  explicit SdlTexture(SDL_Texture* texture) : texture_(texture, SDL_DestroyTexture) {}

  std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture_;
};

class SdlRenderer {
 public:
  explicit SdlRenderer(SDL_Renderer* renderer) : renderer_(renderer) {}

  /// Draws what the view sees, or else every character, to the present render target. Pixels count from its top left.
  /// It changes the textures' blend modes. On failure it returns false, and `SDL_GetError` says why.
  [[nodiscard]] bool draw(marrow::World& world, const marrow::Transform& world_to_pixels,
                          const marrow::View* view = nullptr, std::uint32_t layers = marrow::all_layers);

  /// Whether the latest draw dropped a dark colour.
  [[nodiscard]] bool lost_tint() const { return list_.lost_tint(); }

 private:
  [[nodiscard]] marrow::Status fill_buffers(marrow::World& world, const marrow::DrawOptions& options);
  [[nodiscard]] bool draw_batch(const marrow::Batch& batch) const;

  SDL_Renderer* renderer_;
  marrow::DrawList list_;
  std::vector<marrow::Vertex> vertices_;
  std::vector<std::uint16_t> indices_;
};

}  // namespace renderers
