// Writes animated GIF files, with giflib.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "marrow/result.hpp"
#include "raster/picture.hpp"

namespace marrow::raster {

/// In seconds. Browsers slow down frames that are shorter than this.
inline constexpr double shortest_gif_frame = 0.02;

/// An animation that loops for ever. Its frames are opaque, all have one size, and each get a palette of 256 colours.
class Gif {
 public:
  Gif();
  Gif(Gif&& other) noexcept;
  Gif& operator=(Gif&& other) noexcept;
  ~Gif();

  /// The format counts in hundredths of a second, so the rounding error of one frame is carried to the next.
  /// Throws `std::runtime_error` if giflib fails.
  void add(const Picture& frame, double seconds);
  /// Ends the animation, which needs at least one frame. Returns the reason if it fails.
  [[nodiscard]] std::optional<Error> write(const std::filesystem::path& file) &&;

 private:
  struct Encoder;
  std::unique_ptr<Encoder> encoder_;
  double seconds_ = 0;
};

}  // namespace marrow::raster
