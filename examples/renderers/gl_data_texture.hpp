// A texture for the texels of GPU skinning: a list's geometry, or a frame.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <marrow/draw.hpp>
#include <span>
#include <utility>

#include "opengl.hpp"

namespace renderers {

class DataTexture {
 public:
  explicit DataTexture(GLenum unit) : unit_(unit) { glGenTextures(1, &name_); }
  DataTexture(const DataTexture&) = delete;
  DataTexture& operator=(const DataTexture&) = delete;
  ~DataTexture() { glDeleteTextures(1, &name_); }

  /// Sends only what the geometry has gained since the last call, and binds the texture to its unit.
  void upload(const marrow::GpuGeometry& geometry) {
    if (std::exchange(generation_, geometry.generation) != geometry.generation) sent_ = 0;
    const auto texels = static_cast<GLsizei>(geometry.bytes.size() / marrow::gpu_texel_bytes);
    make_room(texels);
    send(texels, reinterpret_cast<std::uintptr_t>(geometry.bytes.data()));
  }

  /// Binds the texture to its unit, and grows it if need be. No pixel unpack buffer may be bound.
  void make_room(GLsizei texels) {
    glActiveTexture(GL_TEXTURE0 + unit_);
    glBindTexture(GL_TEXTURE_2D, name_);
    if (texels < rows_ * width || rows_ == width) return;
    rows_ = std::min((texels + texels / 2) / width + 1, width);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, width, rows_, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    sent_ = 0;
  }

  /// Replaces the texels with those of the bound pixel unpack buffer. It follows `make_room`.
  void send_buffer(GLsizei texels) {
    sent_ = 0;
    send(texels, 0);
  }

 private:
  static constexpr GLsizei width = marrow::gpu_texture_width;

  // The end of a row, whole rows, and the start of one. `start` is an address, or an offset into a buffer.
  void send(GLsizei texels, std::uintptr_t start) {
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    while (sent_ < texels) {
      const GLsizei columns = std::min(width - sent_ % width, texels - sent_);
      const GLsizei rows = columns == width ? (texels - sent_) / width : 1;
      const std::uintptr_t from = start + static_cast<std::uintptr_t>(sent_) * marrow::gpu_texel_bytes;
      glTexSubImage2D(GL_TEXTURE_2D, 0, sent_ % width, sent_ / width, columns, rows, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                      std::bit_cast<const void*>(from));
      sent_ += columns * rows;
    }
  }

  GLenum unit_;
  GLuint name_ = 0;
  GLsizei rows_ = 0;
  GLsizei sent_ = 0;
  std::uint32_t generation_ = 0;
};

}  // namespace renderers
