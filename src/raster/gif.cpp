#include "raster/gif.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <glm/vec3.hpp>
#include <new>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "raster/file.hpp"

// giflib exports this, but only some of its packages declare it in gif_lib.h.
// NOLINTNEXTLINE(readability-redundant-declaration, readability-identifier-naming)
extern "C" int GifQuantizeBuffer(unsigned int, unsigned int, int*, GifByteType*, GifByteType*, GifByteType*,
                                 GifByteType*, GifColorType*);

namespace marrow::raster {
namespace {

constexpr int index_bits = 8;
constexpr int palette_size = 1 << index_bits;

struct IndexedPicture {
  std::array<GifColorType, palette_size> palette{};
  std::vector<GifByteType> indices;
};

void set_palette_to_means(IndexedPicture& indexed, const Picture& picture) {
  std::array<std::array<std::uint64_t, 4>, palette_size> sums{};  // Red, green, blue and the count.
  for (std::size_t i = 0; i < indexed.indices.size(); ++i) {
    auto& sum = sums[indexed.indices[i]];
    for (std::size_t c = 0; c < 3; ++c) sum[c] += picture.pixels()[i][c];
    ++sum[3];
  }
  std::ranges::transform(sums, indexed.palette.begin(), [](const auto& sum) {
    const std::uint64_t count = std::max<std::uint64_t>(sum[3], 1);
    const auto mean = [&](std::size_t c) { return static_cast<GifByteType>((sum[c] + count / 2) / count); };
    return GifColorType{mean(0), mean(1), mean(2)};
  });
}

void set_indices_to_nearest(IndexedPicture& indexed, const Picture& picture) {
  // Colours that agree in the top six bits of each channel share one search, from the middle of their range.
  std::vector<std::optional<GifByteType>> nearest(std::size_t{1} << 18U);
  std::ranges::transform(picture.pixels(), indexed.indices.begin(), [&](Pixel pixel) {
    const glm::ivec3 cell = glm::ivec3(pixel[0], pixel[1], pixel[2]) / 4;
    const auto distance = [cell](GifColorType color) {
      const glm::ivec3 gap = 2 * glm::ivec3(color.Red, color.Green, color.Blue) - (8 * cell + 3);  // In half steps.
      return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z;
    };
    std::optional<GifByteType>& index = nearest[static_cast<std::size_t>(cell.x << 12 | cell.y << 6 | cell.z)];
    if (!index) {
      index =
          static_cast<GifByteType>(std::ranges::min_element(indexed.palette, {}, distance) - indexed.palette.begin());
    }
    return *index;
  });
}

IndexedPicture quantised(const Picture& picture) {
  std::array<std::vector<GifByteType>, 3> planes;
  for (const Pixel pixel : picture.pixels()) {
    for (std::size_t c = 0; c < planes.size(); ++c) planes[c].push_back(pixel[c]);
  }
  IndexedPicture indexed{.indices = std::vector<GifByteType>(picture.pixels().size())};
  const glm::uvec2 size = picture.size();
  int colors = palette_size;
  if (GifQuantizeBuffer(size.x, size.y, &colors, planes[0].data(), planes[1].data(), planes[2].data(),
                        indexed.indices.data(), indexed.palette.data()) != GIF_OK) {
    throw std::bad_alloc();
  }
  // giflib keeps five bits of each channel, and may give a pixel a colour far from its own. Rounds of k-means mend
  // both.
  set_palette_to_means(indexed, picture);
  for (int round = 0; round < 3; ++round) {
    set_indices_to_nearest(indexed, picture);
    set_palette_to_means(indexed, picture);
  }
  return indexed;
}

/// Receives giflib's output. No exception may pass through its C code.
int append(GifFileType* gif, const GifByteType* bytes, int count) try {
  static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), static_cast<size_t>(count));
  return count;
} catch (const std::bad_alloc&) {
  return 0;
}

}  // namespace

struct Gif::Encoder {
  Encoder() : gif(EGifOpen(&bytes, append, nullptr)) {
    if (gif == nullptr) throw std::bad_alloc();
  }
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { close(); }

  void close() {
    if (gif != nullptr) EGifCloseFile(std::exchange(gif, nullptr), nullptr);
  }

  void require(int result) const {
    if (result != GIF_OK) throw std::runtime_error("cannot encode the GIF: giflib error " + std::to_string(gif->Error));
  }

  void put_header(glm::ivec2 size) const {
    constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
    EGifSetGifVersion(gif, /*gif89=*/true);
    require(EGifPutScreenDesc(gif, size.x, size.y, index_bits, 0, nullptr));
    require(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
    require(EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0"));
    require(EGifPutExtensionBlock(gif, loop_for_ever.size(), loop_for_ever.data()));
    require(EGifPutExtensionTrailer(gif));
  }

  void put_frame(const Picture& frame, int hundredths) const {
    const GraphicsControlBlock timing{DISPOSE_DO_NOT, false, hundredths, NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&timing, extension.data());
    require(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

    IndexedPicture indexed = quantised(frame);
    const ColorMapObject palette{palette_size, index_bits, false, indexed.palette.data()};
    require(EGifPutImageDesc(gif, 0, 0, frame.size().x, frame.size().y, false, &palette));
    require(EGifPutLine(gif, indexed.indices.data(), static_cast<int>(indexed.indices.size())));
  }

  std::string bytes;
  GifFileType* gif;
};

Gif::Gif() : encoder_(std::make_unique<Encoder>()) {}
Gif::Gif(Gif&& other) noexcept = default;
Gif& Gif::operator=(Gif&& other) noexcept = default;
Gif::~Gif() = default;

void Gif::add(const Picture& frame, double seconds) {
  if (encoder_->bytes.empty()) encoder_->put_header(frame.size());
  const long start = std::lround(seconds_ * 100);
  seconds_ += seconds;
  encoder_->put_frame(frame, static_cast<int>(std::min(std::lround(seconds_ * 100) - start, long{UINT16_MAX})));
}

std::optional<Error> Gif::write(const std::filesystem::path& file) && {
  encoder_->close();
  return write_file(file, encoder_->bytes);
}

}  // namespace marrow::raster
