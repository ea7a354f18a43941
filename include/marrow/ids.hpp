// Typed ids for the parts of a rig. Names are for set-up; ids are for the frame loop.
#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

namespace marrow {

/// One part of one rig. It is valid for that rig and its copies; others report `Status::wrong_rig`.
/// A default id names nothing and tests false.
template <class Info>
struct Id {
  std::uint32_t rig = 0;    ///< Tells loaded rigs apart. It differs from run to run, so do not store it.
  std::uint32_t index = 0;  ///< The position in the rig's list of that kind.

  explicit operator bool() const noexcept { return rig != 0; }
  friend bool operator==(Id, Id) = default;
};

using BoneId = Id<struct BoneInfo>;
using SlotId = Id<struct SlotInfo>;
using SkinId = Id<struct SkinInfo>;
using ClipId = Id<struct ClipInfo>;
using EventId = Id<struct EventInfo>;
using ConstraintId = Id<struct ConstraintInfo>;
using AttachmentId = Id<struct AttachmentInfo>;

/// An argument that takes an id or a name. It does not own the name.
template <class Info>
struct Ref {
  Ref(Id<Info> by_id) noexcept : id(by_id) {}
  template <std::convertible_to<std::string_view> Text>
  Ref(const Text& by_name) noexcept : name(by_name) {}

  Id<Info> id;
  std::string_view name;
};

namespace detail {
struct SkinData;
}

/// It also takes a `Skin`, which it does not own either.
template <>
struct Ref<SkinInfo> {
  Ref(SkinId by_id) noexcept : id(by_id) {}
  template <std::convertible_to<std::string_view> Text>
  Ref(const Text& by_name) noexcept : name(by_name) {}

  SkinId id;
  std::string_view name;
  const detail::SkinData* made = nullptr;  ///< Null unless it came from a `Skin`.
};

using BoneRef = Ref<BoneInfo>;
using SlotRef = Ref<SlotInfo>;
using SkinRef = Ref<SkinInfo>;
using ClipRef = Ref<ClipInfo>;
using ConstraintRef = Ref<ConstraintInfo>;

}  // namespace marrow
