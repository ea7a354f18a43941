// Where `marrow render` puts its frames. The file's name picks the kind of output.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "raster/gif.hpp"
#include "raster/picture.hpp"

namespace marrow::cli {

enum class OutputKind : std::uint8_t {
  sheet,     ///< One PNG, with the frames in rows.
  numbered,  ///< A PNG for each frame: the last run of `#` in the name becomes its number, from 0.
  gif,
};

/// Throws `Failure` for a name that ends in neither .png nor .gif.
[[nodiscard]] OutputKind kind_of(const std::filesystem::path& file);

class Output {
 public:
  /// `interval` is in seconds. Throws `Failure` if the frames do not suit that kind of file, or if any file that it
  /// would write is one of `inputs`.
  Output(std::filesystem::path file, glm::ivec2 frame_size, int frames, double interval,
         std::span<const std::filesystem::path> inputs);

  /// The frame's colours are premultiplied.
  void add(const raster::Picture& frame);
  void finish();

 private:
  std::filesystem::path file_;
  OutputKind kind_;
  double interval_;
  int columns_;
  int added_ = 0;
  raster::Picture sheet_;
  raster::Gif gif_;
};

}  // namespace marrow::cli
