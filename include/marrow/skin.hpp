// Skins that are made after a rig has loaded: in code, or from another export of the same skeleton.
#pragma once

#include <memory>
#include <string_view>
#include <utility>

#include "marrow/ids.hpp"
#include "marrow/rig.hpp"

namespace marrow {

/// Wear it with `Character::set_skins`, among any of the rig's own skins. It is immutable, cheap to copy and safe to
/// share between characters, threads and worlds. It keeps its rig alive, and a character that wears it keeps it alive.
class Skin {
 public:
  /// UTF-8 and null-terminated. Saved state refers to the skin by this.
  [[nodiscard]] std::string_view name() const noexcept;

  /// The result does not keep the skin alive.
  operator SkinRef() const noexcept;

  // A move copies, so that no skin is ever empty.
  Skin(const Skin&) = default;
  Skin& operator=(const Skin&) = default;
  ~Skin() = default;

  friend bool operator==(const Skin&, const Skin&) = default;

 private:
  friend detail::Access;
  explicit Skin(std::shared_ptr<const detail::SkinData> data) : data_(std::move(data)) {}

  std::shared_ptr<const detail::SkinData> data_;
};

}  // namespace marrow
