#include <cstddef>
#include <string>
#include <utility>

#include "gl_renderer.hpp"
#include "opengl.hpp"

namespace renderers {
namespace {

GLint minify_filter(marrow::Filter filter) {
  switch (filter) {
    case marrow::Filter::nearest: return GL_NEAREST;
    case marrow::Filter::linear: return GL_LINEAR;
    case marrow::Filter::nearest_mipmap_nearest: return GL_NEAREST_MIPMAP_NEAREST;
    case marrow::Filter::linear_mipmap_nearest: return GL_LINEAR_MIPMAP_NEAREST;
    case marrow::Filter::nearest_mipmap_linear: return GL_NEAREST_MIPMAP_LINEAR;
    case marrow::Filter::linear_mipmap_linear: return GL_LINEAR_MIPMAP_LINEAR;
  }
  return GL_LINEAR;
}

// An atlas may name a mipmap filter for magnifying too, which OpenGL refuses.
GLint magnify_filter(marrow::Filter filter) {
  using enum marrow::Filter;
  const bool blocky = filter == nearest || filter == nearest_mipmap_nearest || filter == nearest_mipmap_linear;
  return blocky ? GL_NEAREST : GL_LINEAR;
}

}  // namespace

marrow::Result<GlTexture> GlTexture::upload_page(std::span<std::uint8_t> rgba, glm::ivec2 size, marrow::Page& page) {
  if (!marrow::prepare_page(page, rgba, size)) return marrow::Error{page.name + ": the pixels do not match the size"};
  marrow::Result<GlTexture> texture = upload(rgba, size, page);
  if (texture) page.texture = texture->handle();
  return texture;
}

marrow::Result<GlTexture> GlTexture::upload(std::span<const std::uint8_t> rgba, glm::ivec2 size,
                                            const marrow::Page& page) {
  GLint limit = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  if (size.x < 1 || size.y < 1 || size.x > limit || size.y > limit) {
    return marrow::Error{page.name + ": each side must have 1 to " + std::to_string(limit) + " pixels"};
  }
  if (rgba.size() != std::size_t{4} * static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y)) {
    return marrow::Error{page.name + ": the pixels do not match the size"};
  }

  GlTexture texture;
  glBindTexture(GL_TEXTURE_2D, texture.name_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minify_filter(page.minify));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, magnify_filter(page.magnify));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, page.repeat_x ? GL_REPEAT : GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, page.repeat_y ? GL_REPEAT : GL_CLAMP_TO_EDGE);
  if (page.minify != marrow::Filter::nearest && page.minify != marrow::Filter::linear) glGenerateMipmap(GL_TEXTURE_2D);
  return texture;
}

GlTexture::GlTexture() { glGenTextures(1, &name_); }
GlTexture::GlTexture(GlTexture&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
GlTexture::~GlTexture() { glDeleteTextures(1, &name_); }

GlTexture& GlTexture::operator=(GlTexture&& other) noexcept {
  std::swap(name_, other.name_);
  return *this;
}

}  // namespace renderers
