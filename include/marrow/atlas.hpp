// Texture atlases, as plain values. Marrow decodes no image. Before you load a rig, decode each page's image, pass it
// to `prepare_page`, upload it, and put your handle in the page.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "marrow/result.hpp"
#include "marrow/settings.hpp"

namespace marrow {

/// Whatever your renderer calls a texture. Marrow only compares it and hands it back in batches.
using Texture = std::uint64_t;

enum class Filter : std::uint8_t {
  nearest,
  linear,
  nearest_mipmap_nearest,
  linear_mipmap_nearest,
  nearest_mipmap_linear,
  linear_mipmap_linear,
};

/// One image file of an atlas.
struct Page {
  /// UTF-8, relative to the atlas's folder. It is text from the file and may hold `..` or be absolute.
  std::string name;
  /// Starts as a hash of the atlas and the name, so equal pages share batches until you assign your own.
  Texture texture = 0;
  /// Pixels. Old atlases leave it (0, 0), and `prepare_page` fills it in.
  glm::ivec2 size{0};
  /// Whether colours are premultiplied by alpha. Empty if the atlas does not say, which counts as no.
  /// `prepare_page` makes it true.
  std::optional<bool> premultiplied{};
  Filter minify = Filter::nearest;
  Filter magnify = Filter::nearest;
  bool repeat_x = false;
  bool repeat_y = false;
  /// Set by `prepare_page`. The page's alpha is then known, so `LoadOptions::premultiplied` does not apply to it.
  bool prepared = false;
};

struct PageOptions {
  /// Whether the pixels are already premultiplied, whatever the atlas says and however they look. If it is true they
  /// are left exactly as they are, which keeps any that are brighter than their alpha on purpose.
  std::optional<bool> premultiplied{};
};

/// What `prepare_page` found. A game can ignore it; a tool can warn of the last two.
struct PageReport {
  bool was_premultiplied = false;  ///< The pixels were taken as premultiplied, and so were not multiplied again.
  bool alpha_differs = false;      ///< The pixels clearly have the other kind of alpha than the atlas states.
  bool size_differs = false;       ///< The atlas states another size, which is kept: right only for a scaled copy.
};

/// Readies a page and its decoded image for upload, whatever the export's settings were. Afterwards the pixels are
/// premultiplied, as multiply and screen slots and texture filtering need, and the page says so and has a size.
///
/// `rgba` holds `size.x * size.y` pixels of four bytes, or else the result is `Status::bad_argument`.
/// If the atlas does not state the kind of alpha, the pixels decide. They overrule `pma: true` only if they cannot be
/// premultiplied, and never overrule `pma: false`. Colour that lossy compression left above its alpha is removed.
///
/// A second call with the prepared pixels changes nothing. To decode the image again, as after losing a graphics
/// context, pass a copy of the page as it was loaded. It allocates nothing, and any thread may call it.
Query<PageReport> prepare_page(Page& page, std::span<std::uint8_t> rgba, glm::ivec2 size,
                               const PageOptions& options = {}) noexcept;

/// Where a picture lies on its page, in pixels. Only `position` depends on how it was turned.
struct Packing {
  glm::ivec2 position{0};       ///< The top left corner on the page.
  glm::ivec2 size{1};           ///< After its transparent border was stripped.
  glm::ivec2 original_size{1};  ///< Before that.
  glm::ivec2 stripped{0};       ///< Removed from the left and from the bottom.
  std::int32_t rotation = 0;    ///< Counter-clockwise: 0, 90, 180 or 270.
};

/// Pixels from each edge of a picture.
struct Borders {
  std::int32_t left = 0;
  std::int32_t right = 0;
  std::int32_t top = 0;
  std::int32_t bottom = 0;

  friend bool operator==(const Borders&, const Borders&) = default;
};

/// An entry of a region whose key the format does not define, such as `muzzle: 12, 40`.
struct CustomValue {
  std::string name;
  std::string text{};                    ///< All that follows the colon, trimmed.
  std::vector<std::int32_t> integers{};  ///< Its first four values. Empty unless those are all whole numbers.
};

struct Region {
  std::string name;
  std::uint32_t page = 0;  ///< An index into `Atlas::pages`.
  Packing packing{};

  // Skeletons use none of these.
  std::optional<std::int32_t> index{};  ///< Its number among regions of one name, such as the frames of a flip-book.
  std::optional<Borders> split{};       ///< The borders of a nine-patch.
  std::optional<Borders> pad{};         ///< The padding round a nine-patch's content.
  std::vector<CustomValue> values{};    ///< In file order, each name once.
};

/// A picture for a sprite or a slot. `Image{texture}` is the whole of a texture with straight alpha.
struct Image {
  Texture texture = 0;
  bool premultiplied = false;
  glm::ivec2 page_size{1};
  Packing packing{};
};

/// A rig copies what it needs, so an atlas may be edited before a load and dropped after it.
struct Atlas {
  std::vector<Page> pages;
  std::vector<Region> regions;
  std::vector<std::string> warnings;

  /// The first region of that name.
  [[nodiscard]] std::optional<Image> image(std::string_view name) const noexcept;
  /// Empty if the atlas has no such page as the region's.
  [[nodiscard]] std::optional<Image> image_of(const Region& region) const noexcept;
  /// The first region of that name, and of that `Region::index` if one is given. Null if there is none.
  [[nodiscard]] const Region* find_region(std::string_view name, std::optional<std::int32_t> index = {}) const noexcept;
};

}  // namespace marrow
