// Tells from a page's pixels whether they are premultiplied, and premultiplies them.
//
// Two things give the kind of alpha away. A premultiplied colour is never above its alpha, but for noise from lossy
// compression. And where alpha falls from one pixel to the next, a premultiplied colour falls with it, while a
// straight one stays the same.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>

#include "base/float_environment.hpp"
#include "marrow/atlas.hpp"

namespace marrow {
namespace {

constexpr std::size_t pixel_bytes = 4;
constexpr int opaque = 255;

struct Texel {
  int color = 0;  ///< The largest of red, green and blue.
  int alpha = 0;
};

Texel texel_at(std::span<const std::uint8_t> rgba, std::size_t offset) {
  return {std::max({rgba[offset], rgba[offset + 1], rgba[offset + 2]}), rgba[offset + 3]};
}

/// Counts of the pixels, and of the pairs of neighbours, that speak for one kind of alpha or the other.
class AlphaEvidence {
 public:
  AlphaEvidence(std::span<const std::uint8_t> rgba, std::size_t row_bytes) {
    for (std::size_t row = 0; row < rgba.size(); row += row_bytes) {
      for (std::size_t offset = row; offset < row + row_bytes; offset += pixel_bytes) {
        const Texel texel = texel_at(rgba, offset);
        add_pixel(texel);
        if (offset > row) add_neighbours(texel, texel_at(rgba, offset - pixel_bytes));
        if (row > 0) add_neighbours(texel, texel_at(rgba, offset - row_bytes));
      }
    }
  }

  /// Noise puts many pixels a little above their alpha and few far above it, whereas straight alpha puts most of them
  /// far above. In WebP of quality 70, up to 55% of those above were so by 16 steps and 3% by 48; in straight pages,
  /// at least 88% and 57%. A few stray pixels prove nothing.
  [[nodiscard]] bool cannot_be_premultiplied() const {
    const bool beyond_noise = 4 * above_by_16_ > 3 * above_ || 5 * above_by_48_ > above_;
    return beyond_noise && 500 * above_by_16_ > translucent_;
  }

  [[nodiscard]] bool clearly_premultiplied() const {
    constexpr std::uint64_t enough_edges = 8;
    return !cannot_be_premultiplied() && edges_ >= enough_edges && 2 * premultiplied_edges_ > edges_;
  }

  /// Straight art nearly always has a soft edge that is brighter than its alpha, so a page with none is taken as
  /// premultiplied unless something else speaks against it.
  [[nodiscard]] bool probably_premultiplied() const {
    if (colored_translucent_ == 0 || cannot_be_premultiplied()) return false;
    // Colour under an alpha of 0 counts only as a last resort, since image compressors put anything there.
    return edges_ > 0 ? 2 * straight_edges_ <= edges_ : colored_transparent_ == 0;
  }

 private:
  static constexpr int rounding = 2;

  void add_pixel(Texel texel) {
    if (texel.alpha == opaque) return;
    if (texel.alpha == 0) {
      colored_transparent_ += texel.color > rounding ? 1 : 0;
      return;
    }
    ++translucent_;
    colored_translucent_ += texel.color > 0 ? 1 : 0;
    const int excess = texel.color - texel.alpha;
    above_ += excess > rounding ? 1 : 0;
    above_by_16_ += excess > 16 ? 1 : 0;
    above_by_48_ += excess > 48 ? 1 : 0;
  }

  /// A pair is an edge if the two kinds of alpha predict clearly different colours for its fainter pixel.
  void add_neighbours(Texel faint, Texel solid) {
    if (faint.alpha > solid.alpha) std::swap(faint, solid);
    if (faint.alpha == 0 || faint.alpha == solid.alpha) return;
    const int if_premultiplied = solid.color * faint.alpha / solid.alpha;
    const int gap = solid.color - if_premultiplied;
    if (gap < 4 * rounding) return;
    ++edges_;
    straight_edges_ += 4 * std::abs(faint.color - solid.color) <= gap ? 1 : 0;
    premultiplied_edges_ += 4 * std::abs(faint.color - if_premultiplied) <= gap ? 1 : 0;
  }

  std::uint64_t colored_transparent_ = 0;
  std::uint64_t translucent_ = 0;
  std::uint64_t colored_translucent_ = 0;
  std::uint64_t above_ = 0;  ///< Translucent pixels whose colour is above their alpha.
  std::uint64_t above_by_16_ = 0;
  std::uint64_t above_by_48_ = 0;
  std::uint64_t edges_ = 0;
  std::uint64_t straight_edges_ = 0;
  std::uint64_t premultiplied_edges_ = 0;
};

/// Replaces each of red, green and blue with `convert(value, alpha)`.
void convert_colors(std::span<std::uint8_t> rgba, auto convert) {
  for (std::size_t offset = 0; offset < rgba.size(); offset += pixel_bytes) {
    const int alpha = rgba[offset + 3];
    if (alpha == opaque) continue;
    for (std::uint8_t& value : rgba.subspan(offset, 3)) value = static_cast<std::uint8_t>(convert(value, alpha));
  }
}

}  // namespace

Query<PageReport> prepare_page(Page& page, std::span<std::uint8_t> rgba, glm::ivec2 size,
                               const PageOptions& options) noexcept {
  const DefaultFloatEnvironment environment;
  if (size.x <= 0 || size.y <= 0) return Status::bad_argument;
  const std::uint64_t row_bytes = pixel_bytes * static_cast<std::uint64_t>(size.x);
  if (rgba.size() != row_bytes * static_cast<std::uint64_t>(size.y)) return Status::bad_argument;

  const AlphaEvidence evidence(rgba, static_cast<std::size_t>(row_bytes));
  PageReport report;
  if (!page.premultiplied) {
    report.was_premultiplied = evidence.probably_premultiplied();
  } else if (*page.premultiplied) {
    report.alpha_differs = evidence.cannot_be_premultiplied();
    report.was_premultiplied = !report.alpha_differs;
  } else {
    report.alpha_differs = evidence.clearly_premultiplied();
  }

  const bool keep_pixels = options.premultiplied.value_or(false);
  // On a prepared page, "straight" describes the pixels as they were before the first call.
  if (keep_pixels || (options.premultiplied && !page.prepared)) report.was_premultiplied = keep_pixels;
  if (!report.was_premultiplied) {
    convert_colors(rgba, [](int value, int alpha) { return (value * alpha + opaque / 2) / opaque; });
  } else if (!keep_pixels) {
    convert_colors(rgba, [](int value, int alpha) { return std::min(value, alpha); });
  }

  if (page.size.x == 0 || page.size.y == 0) page.size = size;
  report.size_differs = page.size != size;
  page.premultiplied = true;
  page.prepared = true;
  return report;
}

}  // namespace marrow
