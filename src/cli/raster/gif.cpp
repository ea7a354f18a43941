#include "raster/gif.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <string_view>
#include <unordered_map>

#include "raster/file.hpp"
#include "raster/palette.hpp"

namespace marrow::raster {
namespace {

using namespace std::string_view_literals;

constexpr std::uint32_t index_bits = 8;
constexpr std::uint32_t clear_code = 1U << index_bits;
constexpr std::uint32_t end_code = clear_code + 1;
constexpr std::uint32_t last_code = 4095;

/// Packs LZW codes, lowest bit first.
class CodeStream {
 public:
  /// A code is as wide as the highest one that exists.
  void put(std::uint32_t code, std::uint32_t highest) {
    pending_ |= code << pending_bits_;
    pending_bits_ += static_cast<std::uint32_t>(std::bit_width(highest));
    for (; pending_bits_ >= 8; pending_bits_ -= 8, pending_ >>= 8U) bytes_ += static_cast<char>(pending_);
  }

  std::string finish() && { return pending_bits_ > 0 ? bytes_ + static_cast<char>(pending_) : bytes_; }

 private:
  std::string bytes_;
  std::uint32_t pending_ = 0;
  std::uint32_t pending_bits_ = 0;
};

std::string compressed(std::span<const std::uint8_t> indices) {
  std::unordered_map<std::uint32_t, std::uint32_t> longer;  // From a run's code and the index after it.
  std::uint32_t highest = end_code;
  CodeStream stream;
  stream.put(clear_code, highest);

  std::uint32_t run = indices[0];
  for (const std::uint8_t index : indices.subspan(1)) {
    const auto [entry, is_new] = longer.try_emplace(run << index_bits | index, highest + 1);
    if (!is_new) {
      run = entry->second;
      continue;
    }
    stream.put(run, highest++);
    run = index;
    if (highest == last_code) {
      stream.put(clear_code, highest);
      longer.clear();
      highest = end_code;
    }
  }
  stream.put(run, highest++);
  stream.put(end_code, highest);
  return std::move(stream).finish();
}

std::string word(long value) { return {static_cast<char>(value & 0xff), static_cast<char>(value >> 8)}; }

/// Pieces of up to 255 bytes, each after its length, and then a length of 0.
std::string sub_blocks(std::string_view data) {
  std::string blocks;
  for (std::size_t start = 0; start < data.size(); start += 255) {
    const std::string_view piece = data.substr(start, 255);
    (blocks += static_cast<char>(piece.size())) += piece;
  }
  return blocks += '\0';
}

}  // namespace

void Gif::add(const Picture& frame, double seconds) {
  const std::string size = word(frame.size().x) + word(frame.size().y);
  if (bytes_.empty()) {
    bytes_.append("GIF89a").append(size).append("\x70\0\0"sv);  // 8 bits a channel, and no global palette.
    bytes_.append("\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"sv);   // Loop for ever.
  }

  const long start = std::lround(seconds_ * 100);
  seconds_ += seconds;
  const long delay = std::min(std::lround(seconds_ * 100) - start, long{UINT16_MAX});
  bytes_.append("\x21\xf9\x04\x04"sv).append(word(delay)).append("\0\0"sv);  // Opaque, and left in place.

  const IndexedPicture indexed = quantised(frame);
  bytes_.append("\x2c\0\0\0\0"sv).append(size).append("\x87");  // At the corner, with 256 colours of its own.
  for (const auto& color : indexed.palette) bytes_.append(color.begin(), color.end());
  (bytes_ += char{index_bits}) += sub_blocks(compressed(indexed.indices));
}

std::optional<Error> Gif::write(const std::filesystem::path& file) const { return write_file(file, bytes_ + ';'); }

}  // namespace marrow::raster
