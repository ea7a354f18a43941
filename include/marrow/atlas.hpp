// Texture atlases, as plain values. Marrow decodes no image: load each page yourself, and put your handle in it.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
  /// Pixels. Old atlases leave it (0, 0): set it from the image before loading a rig.
  glm::ivec2 size{0};
  /// Whether colours are premultiplied by alpha. Empty if the atlas does not say, which counts as no.
  std::optional<bool> premultiplied{};
  Filter minify = Filter::nearest;
  Filter magnify = Filter::nearest;
  bool repeat_x = false;
  bool repeat_y = false;
};

/// Where a picture lies on its page, in pixels. Only `position` depends on how it was turned.
struct Packing {
  glm::ivec2 position{0};       ///< The top left corner on the page.
  glm::ivec2 size{1};           ///< After its transparent border was stripped.
  glm::ivec2 original_size{1};  ///< Before that.
  glm::ivec2 stripped{0};       ///< Removed from the left and from the bottom.
  std::int32_t rotation = 0;    ///< Counter-clockwise: 0, 90, 180 or 270.
};

struct Region {
  std::string name;
  std::uint32_t page = 0;  ///< An index into `Atlas::pages`.
  Packing packing{};
};

/// A picture for a sprite or a slot. `Image{texture}` is the whole of a plain texture.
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
};

}  // namespace marrow
