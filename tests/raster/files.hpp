// Files that tests write and read back.
#pragma once

#include <stb_image.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <vector>

#include "raster/file.hpp"
#include "raster/picture.hpp"
#include "support/catch.hpp"

namespace marrow::test {

/// A new folder that goes when this does.
class Folder {
 public:
  Folder() : path_(std::filesystem::temp_directory_path() / ("marrow-" + std::to_string(std::random_device{}()))) {
    REQUIRE(std::filesystem::create_directory(path_));
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path_); }

  [[nodiscard]] std::string operator/(const std::string& name) const { return (path_ / name).string(); }

  std::string write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    REQUIRE_FALSE(raster::write_file(path_ / name, text));
    return *this / name;
  }

 private:
  std::filesystem::path path_;
};

inline std::string text_in(const std::string& file) {
  std::ifstream in(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

inline raster::Picture picture_in(const std::string& file) {
  Result<raster::Picture> picture = raster::read_picture(file);
  REQUIRE(picture.error().message.empty());
  return *std::move(picture);
}

struct DecodedGif {
  std::vector<raster::Picture> frames;
  std::vector<int> milliseconds;
};

/// Decoded by stb, which shares no code with the writer.
inline DecodedGif gif_in(const std::string& file) {
  std::ifstream in(file, std::ios::binary);
  const std::vector<stbi_uc> bytes(std::istreambuf_iterator<char>(in), {});
  int* delays = nullptr;
  glm::ivec2 size{0};
  int count = 0;
  int channels = 0;
  stbi_uc* pixels = stbi_load_gif_from_memory(bytes.data(), static_cast<int>(bytes.size()), &delays, &size.x, &size.y,
                                              &count, &channels, 4);
  REQUIRE(pixels != nullptr);
  DecodedGif decoded{.frames = {}, .milliseconds = {delays, delays + count}};
  for (const stbi_uc* next = pixels; count > 0; --count) {
    const std::span frame = decoded.frames.emplace_back(size).pixels();
    std::memcpy(frame.data(), next, frame.size_bytes());
    next += frame.size_bytes();
  }
  stbi_image_free(pixels);
  stbi_image_free(delays);
  return decoded;
}

}  // namespace marrow::test
