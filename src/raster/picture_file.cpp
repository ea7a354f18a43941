#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstring>
#include <fstream>
#include <memory>
#include <new>
#include <string>
#include <system_error>
#include <vector>

#include "raster/file.hpp"
#include "raster/picture.hpp"

namespace {

// Clang 14 miscompiles a direct call of `operator delete` in one of stb's conditional expressions.
void release(void* memory) { ::operator delete(memory); }

void* reallocate(void* old, std::size_t old_size, std::size_t size) {
  void* grown = ::operator new(size);
  if (old != nullptr) std::memcpy(grown, old, std::min(old_size, size));
  release(old);
  return grown;
}

}  // namespace

// stb's writer overruns its buffer if `realloc` fails, so it gets `new`, which throws instead.
#define STBIW_MALLOC(size) ::operator new(size)
#define STBIW_REALLOC_SIZED(old, old_size, size) reallocate(old, old_size, size)
#define STBIW_FREE(memory) release(memory)
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace marrow::raster {
namespace {

namespace fs = std::filesystem;

constexpr int channels = sizeof(Pixel);

Error failure(const fs::path& file, const std::string& cause) { return {file.string() + ": " + cause}; }

Error undecodable(const fs::path& file, const std::string& cause) {
  return failure(file, cause == "outofmem" ? "out of memory" : "not a readable PNG, WebP or JPEG image: " + cause);
}

std::string stb_failure() {
  const char* reason = stbi_failure_reason();
  return reason != nullptr && *reason != '\0' ? reason : "it is damaged";
}

/// An image file whose header has been read.
struct EncodedImage {
  std::vector<std::uint8_t> bytes;
  glm::ivec2 size{0};
  bool is_webp = false;

  [[nodiscard]] int length() const { return static_cast<int>(bytes.size()); }
};

Result<EncodedImage> read_encoded(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t length = fs::file_size(file, error);
  if (error) return failure(file, "no such image file");
  if (length > INT_MAX) return failure(file, "the file is larger than 2 GiB");
  EncodedImage image{std::vector<std::uint8_t>(static_cast<std::size_t>(length))};
  std::ifstream in(file, std::ios::binary);
  if (!in.read(reinterpret_cast<char*>(image.bytes.data()), image.length())) return failure(file, "cannot read it");

  glm::ivec2& size = image.size;
  image.is_webp = WebPGetInfo(image.bytes.data(), image.bytes.size(), &size.x, &size.y) != 0;
  if (!image.is_webp && stbi_info_from_memory(image.bytes.data(), image.length(), &size.x, &size.y, nullptr) == 0) {
    return undecodable(file, stb_failure());
  }
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_picture_side) {
    return failure(file, "each side must have 1 to " + std::to_string(max_picture_side) + " pixels");
  }
  return image;
}

}  // namespace

Result<glm::ivec2> read_picture_size(const fs::path& file) {
  const Result<EncodedImage> image = read_encoded(file);
  if (!image) return image.error();
  return image->size;
}

Result<Picture> read_picture(const fs::path& file) {
  const Result<EncodedImage> image = read_encoded(file);
  if (!image) return image.error();
  if (image->is_webp) {
    Picture picture(image->size);
    const std::span<std::uint8_t> rgba = picture.bytes();
    const int stride = channels * image->size.x;
    if (WebPDecodeRGBAInto(image->bytes.data(), image->bytes.size(), rgba.data(), rgba.size(), stride) == nullptr) {
      return undecodable(file, "it is damaged or animated");
    }
    return picture;
  }
  glm::ivec2 size{0};
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> rgba(
      stbi_load_from_memory(image->bytes.data(), image->length(), &size.x, &size.y, nullptr, channels),
      stbi_image_free);
  if (!rgba) return undecodable(file, stb_failure());
  Picture picture(size);
  std::memcpy(picture.bytes().data(), rgba.get(), picture.bytes().size());
  return picture;
}

std::optional<Error> write_png(const Picture& picture, const fs::path& file) {
  std::string png;
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
  };
  const glm::ivec2 size = picture.size();
  if (stbi_write_png_to_func(append, &png, size.x, size.y, channels, picture.pixels().data(), 0) == 0) {
    return failure(file, "cannot encode it");
  }
  return write_file(file, png);
}

}  // namespace marrow::raster
