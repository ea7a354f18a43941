// Animated GIF files, which stb reads but does not write.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "marrow/result.hpp"
#include "raster/picture.hpp"

namespace marrow::raster {

/// Viewers slow down frames that are shorter than this.
inline constexpr double shortest_gif_frame = 0.02;

/// Loops for ever. Frames are opaque, have one size, and get a palette each.
class Gif {
 public:
  /// The format counts in hundredths of a second. What rounding takes from one frame goes to the next.
  void add(const Picture& frame, double seconds);
  /// Needs at least one frame. Gives the reason if it fails.
  [[nodiscard]] std::optional<Error> write(const std::filesystem::path& file) const;

 private:
  std::string bytes_;
  double seconds_ = 0;
};

}  // namespace marrow::raster
