#include <stb_image.h>
#include <stb_image_write.h>

#include <cstring>
#include <memory>
#include <string>
#include <system_error>

#include "raster/file.hpp"
#include "raster/picture.hpp"

namespace marrow::raster {
namespace {

constexpr int channels = sizeof(Pixel);

Error failure(const std::filesystem::path& file, const std::string& cause) { return {file.string() + ": " + cause}; }

Error unreadable(const std::filesystem::path& file) {
  return failure(file, std::string("not a readable PNG or JPEG image: ") + stbi_failure_reason());
}

}  // namespace

Result<glm::ivec2> read_picture_size(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return failure(file, "no such image file");
  glm::ivec2 size{0};
  if (stbi_info(file.string().c_str(), &size.x, &size.y, nullptr) == 0) return unreadable(file);
  if (size.x > max_picture_side || size.y > max_picture_side) {
    return failure(file, "a side is longer than " + std::to_string(max_picture_side) + " pixels");
  }
  return size;
}

Result<Picture> read_picture(const std::filesystem::path& file) {
  Result<glm::ivec2> size = read_picture_size(file);
  if (!size) return size.error();
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> bytes(
      stbi_load(file.string().c_str(), &size->x, &size->y, nullptr, channels), stbi_image_free);
  if (!bytes) return unreadable(file);
  Picture picture(*size);
  std::memcpy(picture.pixels().data(), bytes.get(), picture.pixels().size_bytes());
  return picture;
}

std::optional<Error> write_png(const Picture& picture, const std::filesystem::path& file) {
  // Not through stb's own file output, which does not notice a full disk.
  std::string png;
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
  };
  const glm::ivec2 size = picture.size();
  if (stbi_write_png_to_func(append, &png, size.x, size.y, channels, picture.pixels().data(), 0) == 0) {
    return failure(file, "not enough memory to encode it");
  }
  return write_file(file, png);
}

}  // namespace marrow::raster
