#include "format/atlas.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>
#include <utility>

#include "format/assemble.hpp"
#include "format/error.hpp"
#include "format/text.hpp"
#include "format/utf8.hpp"

namespace marrow {
namespace format {
namespace {

constexpr auto region_keys = std::to_array<std::string_view>(
    {"bounds", "xy", "size", "offsets", "offset", "orig", "rotate", "index", "split", "pad"});
constexpr auto page_keys = std::to_array<std::string_view>({"size", "format", "filter", "repeat", "pma", "scale"});
/// In the order of `Filter`.
constexpr auto filters = std::to_array<std::string_view>(
    {"Nearest", "Linear", "MipMapNearestNearest", "MipMapLinearNearest", "MipMapNearestLinear", "MipMapLinearLinear"});

/// Removes the first line from `text` and gives it, without its ending.
std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

/// What stands before the colon, or nothing if there is none.
std::string_view key_of(std::string_view line) {
  const std::size_t colon = line.find(':');
  return colon == std::string_view::npos ? std::string_view() : trim(line.substr(0, colon));
}

bool is_among(std::span<const std::string_view> keys, std::string_view key) {
  return std::ranges::find(keys, key) != keys.end();
}

/// FNV-1a, which is the same on every platform.
std::uint64_t hash_on(std::uint64_t hash, std::string_view text) {
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U;
  return hash;
}

std::optional<std::int32_t> to_integer(std::string_view text) {
  std::int32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// A line of the form `key: value, value`.
class Entry {
 public:
  Entry(std::string_view line, std::size_t number)
      : key_(key_of(line)), values_(line.substr(line.find(':') + 1)), number_(number) {}

  [[nodiscard]] std::string_view key() const { return key_; }

  std::string_view word() {
    const std::string_view value = take_value();
    if (value.empty()) refuse("a value is missing");
    return value;
  }

  std::int32_t integer() { return integer(word()); }
  glm::ivec2 pair() { return {integer(), integer()}; }
  Borders borders() { return {integer(), integer(), integer(), integer()}; }

  /// Tools write what they like under keys of their own, so nothing is refused.
  CustomValue custom() {
    CustomValue value{.name = std::string(key_), .text = std::string(trim(values_))};
    while (!values_.empty() && value.integers.size() < 4) {
      const std::optional<std::int32_t> number = to_integer(take_value());
      if (!number) {
        value.integers.clear();
        break;
      }
      value.integers.push_back(*number);
    }
    return value;
  }

  std::int32_t degrees() {
    const std::string_view value = word();
    if (equal_ignoring_case(value, "true")) return 90;
    return equal_ignoring_case(value, "false") ? 0 : integer(value);
  }

 private:
  std::string_view take_value() {
    const std::size_t comma = values_.find(',');
    const std::string_view value = trim(values_.substr(0, comma));
    values_.remove_prefix(comma == std::string_view::npos ? values_.size() : comma + 1);
    return value;
  }

  [[nodiscard]] std::int32_t integer(std::string_view text) const {
    const std::optional<std::int32_t> value = to_integer(text);
    if (!value) refuse(join("expected a whole number that fits 32 bits, found ", Quoted{text}));
    return *value;
  }

  [[noreturn]] void refuse(std::string_view cause) const { fail("line ", number_, " ", Quoted{key_}, ": ", cause); }

  std::string_view key_;
  std::string_view values_;
  std::size_t number_;
};

class AtlasReader {
 public:
  explicit AtlasReader(std::string_view text) : rest_(text) {}

  Atlas read() && {
    // Equal atlases hash alike, whatever their line endings and indentation.
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (std::size_t number = 1; !rest_.empty(); ++number) {
      const std::string_view line = take_line(rest_);
      const std::string_view content = trim(line);
      if (content.empty()) {
        owner_ = Owner::nothing;
        continue;
      }
      if (!is_utf8(content)) fail("line ", number, " is not UTF-8; save the atlas as UTF-8");
      hash = hash_on(hash_on(hash, content), "\n");
      if (is_name(line)) {
        start(content);
      } else if (owner_ == Owner::page) {
        read_page_entry({content, number}, atlas_.pages.back());
      } else if (owner_ == Owner::region) {
        read_region_entry({content, number}, atlas_.regions.back());
      }
    }
    for (Page& page : atlas_.pages) page.texture = hash_on(hash, page.name);
    for (Region& region : atlas_.regions) finish(region);
    return std::move(atlas_);
  }

 private:
  enum class Owner : std::uint8_t { nothing, page, region };

  /// A line with a colon is an entry, unless what follows shows that it must be a name.
  [[nodiscard]] bool is_name(std::string_view line) const {
    if (line.find(':') == std::string_view::npos) return true;
    std::string_view ahead = rest_;
    std::string_view next = take_line(ahead);
    if (owner_ == Owner::nothing) return !atlas_.pages.empty() || key_of(next) == "size";

    const bool indented = line.starts_with(' ') || line.starts_with('\t');
    if (indented) return false;
    if (next.starts_with(' ') && key_of(next) == "rotate") return true;

    // In the new layout: an unknown key, before a position that neither a page nor a placed region can take.
    const bool known = is_among(region_keys, key_of(line)) || is_among(page_keys, key_of(line));
    if (known || (owner_ == Owner::region && !placed_)) return false;
    for (; is_among(region_keys, key_of(next)); next = take_line(ahead)) {
      if (key_of(next) == "bounds" || key_of(next) == "xy") return true;
    }
    return false;
  }

  void start(std::string_view name) {
    if (owner_ == Owner::nothing) {
      atlas_.pages.push_back({.name = std::string(name)});
      owner_ = Owner::page;
    } else {
      atlas_.regions.push_back({.name = std::string(name),
                                .page = static_cast<std::uint32_t>(atlas_.pages.size() - 1),
                                .packing = {.size = {0, 0}, .original_size = {0, 0}}});
      owner_ = Owner::region;
      placed_ = false;
      custom_positions_.clear();
    }
  }

  Filter read_filter(std::string_view word) {
    if (equal_ignoring_case(word, "MipMap")) return Filter::linear_mipmap_linear;
    const std::size_t index = find_word(filters, word);
    if (index < filters.size()) return static_cast<Filter>(index);
    warn(atlas_.warnings, join("page ", Quoted{atlas_.pages.back().name}, ": unknown filter ", Quoted{word}));
    return Filter::nearest;
  }

  std::optional<bool> read_pma(std::string_view word) {
    if (equal_ignoring_case(word, "true")) return true;
    if (equal_ignoring_case(word, "false")) return false;
    warn(atlas_.warnings,
         join("page ", Quoted{atlas_.pages.back().name}, ": pma is neither true nor false, but ", Quoted{word}));
    return std::nullopt;
  }

  void read_page_entry(Entry entry, Page& page) {
    if (entry.key() == "size") {
      page.size = entry.pair();
    } else if (entry.key() == "filter") {
      page.minify = read_filter(entry.word());
      page.magnify = read_filter(entry.word());
    } else if (entry.key() == "repeat") {
      const std::string_view axes = entry.word();
      page.repeat_x = equal_ignoring_case(axes, "x") || equal_ignoring_case(axes, "xy");
      page.repeat_y = equal_ignoring_case(axes, "y") || equal_ignoring_case(axes, "xy");
    } else if (entry.key() == "pma") {
      page.premultiplied = read_pma(entry.word());
    }
  }

  void read_region_entry(Entry entry, Region& region) {
    Packing& packing = region.packing;
    const std::string_view key = entry.key();
    placed_ = placed_ || key == "bounds" || key == "xy";
    if (key == "bounds" || key == "xy") packing.position = entry.pair();
    if (key == "bounds" || key == "size") packing.size = entry.pair();
    if (key == "offsets" || key == "offset") packing.stripped = entry.pair();
    if (key == "offsets" || key == "orig") packing.original_size = entry.pair();
    if (key == "rotate") packing.rotation = entry.degrees();
    if (key == "index") {
      const std::int32_t index = entry.integer();
      region.index = index == -1 ? std::nullopt : std::optional(index);
    }
    if (key == "split") region.split = entry.borders();
    if (key == "pad") region.pad = entry.borders();
    if (key.empty() || is_among(region_keys, key)) return;

    const auto [known, is_new] = custom_positions_.emplace(key, region.values.size());
    if (is_new) region.values.emplace_back();
    region.values[known->second] = entry.custom();
  }

  void finish(Region& region) {
    Packing& packing = region.packing;
    if (packing.original_size == glm::ivec2(0)) packing.original_size = packing.size;

    const auto fits = [](glm::dvec2 corner, glm::dvec2 size, glm::dvec2 room) {
      return corner.x >= 0 && corner.y >= 0 && corner.x + size.x <= room.x && corner.y + size.y <= room.y;
    };
    const glm::ivec2 page = atlas_.pages[region.page].size;
    const glm::ivec2 footprint =
        packing.rotation % 180 == 0 ? packing.size : glm::ivec2(packing.size.y, packing.size.x);
    if (page != glm::ivec2(0) && !fits(packing.position, footprint, page)) {
      warn(atlas_.warnings, join("region ", Quoted{region.name}, " reaches outside its page"));
    }
    if (!fits(packing.stripped, packing.size, packing.original_size)) {
      warn(atlas_.warnings, join("region ", Quoted{region.name}, " reaches outside its original size"));
    }
  }

  std::string_view rest_;
  Atlas atlas_;
  Owner owner_ = Owner::nothing;
  bool placed_ = false;                                       // Whether the latest region has had its position.
  std::map<std::string_view, std::size_t> custom_positions_;  // In the latest region's `values`.
};

}  // namespace

Atlas read_atlas(std::span<const std::byte> bytes) {
  // The grammar takes almost any text, so the files that get mistaken for an atlas are caught here.
  const std::string_view text = as_text(bytes);
  const std::string_view content = trim(text, white_space);
  if (const std::string_view mistake = common_mistake(text); !mistake.empty()) fail("expected an atlas, but ", mistake);
  if (text.find('\0') != std::string_view::npos) fail("expected an atlas, which is UTF-8 text, but found other data");
  if (content.starts_with('{') && trim(content.substr(1), white_space).starts_with('"')) {
    fail("expected an atlas in Spine's text format, but found JSON");
  }
  return AtlasReader(text).read();
}

}  // namespace format

const Region* Atlas::find_region(std::string_view name, std::optional<std::int32_t> index) const noexcept {
  // The atlas's reader trims names, and the editor does not.
  for (const std::string_view wanted : {name, format::trim(name)}) {
    const auto found = std::ranges::find_if(
        regions, [&](const Region& region) { return region.name == wanted && (!index || region.index == index); });
    if (found != regions.end()) return &*found;
  }
  return nullptr;
}

std::optional<Image> Atlas::image_of(const Region& region) const noexcept {
  if (region.page >= pages.size()) return std::nullopt;
  const Page& page = pages[region.page];
  return Image{page.texture, page.premultiplied.value_or(false), page.size, region.packing};
}

std::optional<Image> Atlas::image(std::string_view name) const noexcept {
  const Region* const region = find_region(name);
  return region != nullptr ? image_of(*region) : std::nullopt;
}

}  // namespace marrow
