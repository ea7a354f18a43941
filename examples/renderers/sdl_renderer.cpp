#include "sdl_renderer.hpp"

#include <SDL_version.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <glm/common.hpp>

static_assert(SDL_VERSION_ATLEAST(2, 0, 20), "SDL_RenderGeometryRaw takes SDL_Color from SDL 2.0.20 on");

namespace renderers {
namespace {

SDL_BlendMode blend_mode(const marrow::Batch& batch) {
  constexpr SDL_BlendFactor one = SDL_BLENDFACTOR_ONE;
  constexpr SDL_BlendFactor uncovered = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
  const auto mode = [](SDL_BlendFactor source, SDL_BlendFactor target, SDL_BlendFactor target_alpha) {
    return SDL_ComposeCustomBlendMode(source, target, SDL_BLENDOPERATION_ADD, one, target_alpha,
                                      SDL_BLENDOPERATION_ADD);
  };
  const SDL_BlendFactor source = batch.premultiplied ? one : SDL_BLENDFACTOR_SRC_ALPHA;
  switch (batch.blend) {
    case marrow::Blend::normal: return mode(source, uncovered, uncovered);
    case marrow::Blend::additive: return mode(source, one, one);
    case marrow::Blend::multiply: return mode(SDL_BLENDFACTOR_DST_COLOR, uncovered, uncovered);
    case marrow::Blend::screen: return mode(one, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR, uncovered);
  }
  return SDL_BLENDMODE_INVALID;
}

}  // namespace

marrow::Result<SdlTexture> SdlTexture::upload_page(SDL_Renderer* renderer, std::span<std::uint8_t> rgba,
                                                   glm::ivec2 size, marrow::Page& page) {
  if (!marrow::prepare_page(page, rgba, size)) return marrow::Error{page.name + ": the pixels do not match the size"};
  marrow::Result<SdlTexture> texture = upload(renderer, rgba, size, page);
  if (texture) page.texture = texture->handle();
  return texture;
}

marrow::Result<SdlTexture> SdlTexture::upload(SDL_Renderer* renderer, std::span<const std::uint8_t> rgba,
                                              glm::ivec2 size, const marrow::Page& page) {
  SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, size.x, size.y);
  if (texture == nullptr) return marrow::Error{page.name + ": " + SDL_GetError()};
  SdlTexture owner(texture);
  if (rgba.size() != std::size_t{4} * static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y)) {
    return marrow::Error{page.name + ": the pixels do not match the size"};
  }
  if (SDL_UpdateTexture(texture, nullptr, rgba.data(), 4 * size.x) != 0) {
    return marrow::Error{page.name + ": " + SDL_GetError()};
  }
  SDL_SetTextureScaleMode(texture,
                          page.magnify == marrow::Filter::nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
  return owner;
}

bool SdlRenderer::draw(marrow::World& world, const marrow::Transform& world_to_pixels, const marrow::View* view,
                       std::uint32_t layers) {
  const marrow::Status status = fill_buffers(world, {.view = view, .layers = layers, .merge_additive = true});
  if (status != marrow::Status::ok) {
    SDL_SetError("%s", marrow::describe(status).data());
    return false;
  }
  // SDL has no camera. It also refuses a whole batch for one coordinate off the page, as a stripped mesh may have.
  for (marrow::Vertex& vertex : vertices_) {
    vertex.position = world_to_pixels * glm::vec3(vertex.position, 1);
    vertex.uv = glm::clamp(vertex.uv, 0.0F, 1.0F);
  }
  return std::ranges::all_of(list_.batches(), [this](const marrow::Batch& batch) { return draw_batch(batch); });
}

marrow::Status SdlRenderer::fill_buffers(marrow::World& world, const marrow::DrawOptions& options) {
  if (const marrow::Status status = world.prepare(list_, options); status != marrow::Status::ok) return status;
  vertices_.resize(list_.vertex_count());
  indices_.resize(list_.index_count());
  return world.write(list_, std::as_writable_bytes(std::span(vertices_)), std::as_writable_bytes(std::span(indices_)));
}

bool SdlRenderer::draw_batch(const marrow::Batch& batch) const {
  auto* texture = std::bit_cast<SDL_Texture*>(static_cast<std::uintptr_t>(batch.textures[0]));
  const marrow::Vertex& first = vertices_[batch.first_vertex];
  const auto* color = reinterpret_cast<const SDL_Color*>(first.color.data());
  constexpr int stride = sizeof(marrow::Vertex);
  return SDL_SetTextureBlendMode(texture, blend_mode(batch)) == 0 &&
         SDL_RenderGeometryRaw(renderer_, texture, &first.position.x, stride, color, stride, &first.uv.x, stride,
                               static_cast<int>(batch.vertex_count), &indices_[batch.first_index],
                               static_cast<int>(batch.index_count), sizeof(std::uint16_t)) == 0;
}

}  // namespace renderers
