// The steps of filling a description that are the same for every encoding.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "format/description.hpp"

namespace marrow::format {

/// Room for items that last as long as the description. The caller bounds `count` by the file's size.
template <class T>
std::span<T> allocate_unset(Description& file, std::size_t count) {
  static_assert(std::is_trivially_destructible_v<T>);
  if (count == 0) return {};
  return {std::pmr::polymorphic_allocator<T>(file.storage.get()).allocate(count), count};  // It checks the product.
}

/// The same, value-initialised.
template <class T>
std::span<T> allocate(Description& file, std::size_t count) {
  const std::span<T> items = allocate_unset<T>(file, count);
  std::uninitialized_value_construct(items.begin(), items.end());
  return items;
}

/// Adds a warning, unless there are very many already.
void warn(std::vector<std::string>& warnings, std::string message);

// What a value is multiplied by: the load scale if it is a length, and otherwise 1.
inline float unit_of(Property property, float scale) {
  return property == Property::x || property == Property::y ? scale : 1;
}
inline float position_unit(const Path& path, float scale) { return path.percent_position ? 1 : scale; }
inline float spacing_unit(const Path& path, float scale) {
  return path.spacing_mode == Spacing::length || path.spacing_mode == Spacing::fixed ? scale : 1;
}

/// Puts the constraints, read kind by kind, in the order that they run, and returns the new index of each. `orders`
/// has their `order` numbers, or is empty without `Traits::order_numbers`.
std::vector<Index> sort_constraints(Description& file, std::span<const std::int32_t> orders);

/// The skin, slot and name that identify one attachment.
struct Placeholder {
  Index skin = none;
  Index slot = none;
  std::string_view name;

  friend bool operator==(const Placeholder&, const Placeholder&) = default;
};

/// A linked mesh, and where it says that its source is.
struct LinkedMesh {
  Index mesh = none;
  Placeholder source{};
};

/// Finds attachments once all skins have been read.
class AttachmentIndex {
 public:
  /// Throws if a placeholder repeats, or its skin or slot does not exist. It must not outlast the description.
  explicit AttachmentIndex(const Description& file);

  /// Gives `none` if there is no such attachment.
  [[nodiscard]] Index find(const Placeholder& placeholder) const;

 private:
  struct Hash {
    std::size_t operator()(const Placeholder& placeholder) const;
  };
  std::pmr::unordered_map<Placeholder, Index, Hash> indices_;
};

/// Gives each linked mesh its `linked_to` and its source's geometry. Throws for a missing source and for a cycle.
void link_meshes(Description& file, const AttachmentIndex& attachments, std::span<const LinkedMesh> links);

/// An attachment's place, for messages. Its skin and slot must exist.
std::string place_of(const Description& file, const Attachment& attachment);

}  // namespace marrow::format
