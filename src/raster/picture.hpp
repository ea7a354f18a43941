// Pictures in memory and in image files.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <vector>

#include "marrow/result.hpp"

namespace marrow::raster {

using Pixel = std::array<std::uint8_t, 4>;  ///< RGBA.

/// Pictures are neither read nor made with a longer side than this.
inline constexpr int max_picture_side = 16'384;

/// Rows run from the top down, with no padding.
class Picture {
 public:
  Picture() = default;
  explicit Picture(glm::ivec2 size, Pixel fill = {})
      : size_(size), pixels_(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), fill) {}

  [[nodiscard]] glm::ivec2 size() const { return size_; }
  [[nodiscard]] std::span<Pixel> pixels() { return pixels_; }
  [[nodiscard]] std::span<const Pixel> pixels() const { return pixels_; }
  [[nodiscard]] std::span<std::uint8_t> bytes() {
    return {reinterpret_cast<std::uint8_t*>(pixels_.data()), pixels_.size() * sizeof(Pixel)};
  }
  [[nodiscard]] std::span<const std::uint8_t> bytes() const {
    return {reinterpret_cast<const std::uint8_t*>(pixels_.data()), pixels_.size() * sizeof(Pixel)};
  }
  [[nodiscard]] Pixel& at(int x, int y) { return pixels_[offset(x, y)]; }
  [[nodiscard]] const Pixel& at(int x, int y) const { return pixels_[offset(x, y)]; }

  friend bool operator==(const Picture&, const Picture&) = default;

 private:
  [[nodiscard]] std::size_t offset(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.x) + static_cast<std::size_t>(x);
  }

  glm::ivec2 size_{0};
  std::vector<Pixel> pixels_;
};

/// Reads a PNG, WebP or JPEG file. The bytes are left as they are, whether premultiplied or not.
Result<Picture> read_picture(const std::filesystem::path& file);
/// Decodes only its header.
Result<glm::ivec2> read_picture_size(const std::filesystem::path& file);
/// Returns the reason if it fails. PNG's alpha is straight, so pass a translucent drawing through `unpremultiplied`.
[[nodiscard]] std::optional<Error> write_png(const Picture& picture, const std::filesystem::path& file);

[[nodiscard]] Picture premultiplied(Picture picture);
[[nodiscard]] Picture unpremultiplied(Picture picture);

/// Averages squares of `factor` pixels a side. Drawing large and shrinking smooths edges and small textures.
[[nodiscard]] Picture shrunk(const Picture& picture, int factor);
/// Copies `part` with its top left at `corner`. It must fit.
void paste(Picture& target, const Picture& part, glm::ivec2 corner);

/// In steps of one channel, 0..255.
struct Difference {
  int largest = 0;
  double mean = 0;                ///< The mean over all pixels of each one's largest difference.
  std::size_t pixels_beyond = 0;  ///< Those that differ by more than the tolerance.
};

/// The pictures must have the same size.
[[nodiscard]] Difference compare(const Picture& a, const Picture& b, int tolerance = 0);

}  // namespace marrow::raster
