// What the C handles hold, and conversions between the two APIs' values.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <functional>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "marrow/marrow.h"
#include "marrow/marrow.hpp"

struct marrow_error {
  marrow::Error value;
};

struct marrow_atlas {
  marrow::Atlas value;
};

struct marrow_rig {
  marrow::Rig value;
};

struct marrow_skin {
  marrow::Skin value;
};

struct marrow_world {
  std::unique_ptr<marrow::Executor> executor;
  marrow::World value;
};

struct marrow_draw_list {
  marrow::DrawList value;
  marrow::View view;
};

namespace marrow::c {

/// Defines both conversions for two types that are laid out alike.
#define MARROW_SAME_BITS(C, Cpp)                               \
  inline C to_c(Cpp value) { return std::bit_cast<C>(value); } \
  inline Cpp from_c(C value) { return std::bit_cast<Cpp>(value); }

MARROW_SAME_BITS(marrow_bone_id, BoneId)
MARROW_SAME_BITS(marrow_slot_id, SlotId)
MARROW_SAME_BITS(marrow_skin_id, SkinId)
MARROW_SAME_BITS(marrow_clip_id, ClipId)
MARROW_SAME_BITS(marrow_event_id, EventId)
MARROW_SAME_BITS(marrow_constraint_id, ConstraintId)
MARROW_SAME_BITS(marrow_attachment_id, AttachmentId)
MARROW_SAME_BITS(marrow_character, Character)
#undef MARROW_SAME_BITS

inline marrow_vec2 to_c(glm::vec2 v) { return {v.x, v.y}; }
inline glm::vec2 from_c(marrow_vec2 v) { return {v.x, v.y}; }
inline marrow_ivec2 to_c(glm::ivec2 v) { return {v.x, v.y}; }
inline glm::ivec2 from_c(marrow_ivec2 v) { return {v.x, v.y}; }
inline marrow_color to_c(glm::vec4 v) { return {v.x, v.y, v.z, v.w}; }
inline glm::vec4 from_c(marrow_color v) { return {v.r, v.g, v.b, v.a}; }

/// The constants of marrow.h have the values of the C++ enumerators.
template <class Enum>
requires std::is_enum_v<Enum>
constexpr std::int32_t to_c(Enum value) { return static_cast<std::int32_t>(value); }

static_assert(to_c(Status::no_effect) == MARROW_NO_EFFECT);
static_assert(to_c(Blend::screen) == MARROW_BLEND_SCREEN);
static_assert(to_c(Filter::linear_mipmap_linear) == MARROW_FILTER_LINEAR_MIPMAP_LINEAR);
static_assert(to_c(EventKind::discard) == MARROW_EVENT_DISCARD);
static_assert(to_c(ConstraintKind::slider) == MARROW_CONSTRAINT_SLIDER);
static_assert(to_c(AttachmentKind::clipping) == MARROW_ATTACHMENT_CLIPPING);

inline marrow_style to_c(const Style& style) {
  return {to_c(style.tint), style.layer,       style.order, style.material,
          style.visible,    to_c(style.flash), style.depth, {}};
}

inline Style from_c(const marrow_style& style) {
  return {from_c(style.tint), style.layer,         style.order, style.material,
          style.visible,      from_c(style.flash), style.depth};
}

inline marrow_placement to_c(const Placement& place) {
  return {to_c(place.position), to_c(place.scale), place.rotation};
}

inline Placement from_c(const marrow_placement& place) {
  return {from_c(place.position), from_c(place.scale), place.rotation};
}

inline marrow_image image_to_c(const Image& image) {
  const Packing& packing = image.packing;
  return {image.texture,      image.premultiplied,         to_c(image.page_size),  to_c(packing.position),
          to_c(packing.size), to_c(packing.original_size), to_c(packing.stripped), packing.rotation};
}

inline Image image_of(const marrow_image& it) {
  return {it.texture,
          it.premultiplied,
          from_c(it.page_size),
          {from_c(it.position), from_c(it.size), from_c(it.original_size), from_c(it.stripped), it.rotation}};
}

inline SkinRef from_c(const marrow_skin_ref& it) {
  SkinRef skin = from_c(it.id);
  skin.made = static_cast<const detail::SkinData*>(it.made);
  return skin;
}

/// For texts that are null-terminated unless they are empty.
inline const char* to_c(std::string_view text) { return text.empty() ? "" : text.data(); }

template <class T>
std::optional<T> maybe(bool has_value, const T& value) {
  return has_value ? std::optional{value} : std::nullopt;
}

template <class... T>
bool any_null(const T*... pointers) {
  return ((pointers == nullptr) || ...);
}

/// Hands out an answer, converted.
template <class T, class Out, class Convert>
marrow_status answer(const Query<T>& query, Out* out, Convert convert) {
  if (any_null(out)) return MARROW_NULL_ARGUMENT;
  if (query) *out = convert(*query);
  return to_c(query.error());
}

template <class T, class Out>
marrow_status answer(const Query<T>& query, Out* out) {
  return answer(query, out, [](const T& value) { return to_c(value); });
}

/// Hands out one element of a list that belongs to a handle, converted.
template <class Handle, class List, class Out, class Convert>
marrow_status element(const Handle* handle, List list, std::size_t index, Out* out, Convert convert) {
  if (any_null(handle, out)) return MARROW_NULL_ARGUMENT;
  const auto& items = std::invoke(list, handle->value);
  if (index >= items.size()) return MARROW_ABSENT;
  *out = convert(items[index]);
  return MARROW_OK;
}

/// Writes as much of a list as fits in an array, which may be null. Returns the length of the whole list.
template <class T, class Out>
std::size_t copy_out(std::span<const T> items, Out* out, std::size_t capacity) {
  const std::size_t count = any_null(out) ? 0 : std::min(capacity, items.size());
  for (std::size_t i = 0; i < count; ++i) out[i] = to_c(items[i]);
  return items.size();
}

/// A C array of ids as C++ values. All but very long ones stay on the stack, so that commands do not allocate.
template <class T>
class IdList {
 public:
  template <class CId>
  IdList(const CId* ids, std::size_t count) {
    items_.reserve(count);
    for (const CId id : std::span{ids, count}) items_.emplace_back(from_c(id));
  }

  [[nodiscard]] std::span<const T> items() const { return items_; }

 private:
  std::array<std::byte, 4096> buffer_;
  std::pmr::monotonic_buffer_resource memory_{buffer_.data(), buffer_.size(), std::pmr::new_delete_resource()};
  std::pmr::vector<T> items_{&memory_};
};

/// A null `handle` drops the value.
template <class Handle, class T>
marrow_status hand_out(Result<T> result, marrow_status failure, Handle** handle, marrow_error** error) {
  if (!result) {
    if (error != nullptr) *error = new marrow_error{result.error()};
    return failure;
  }
  if (handle != nullptr) *handle = new Handle{*std::move(result)};
  return MARROW_OK;
}

}  // namespace marrow::c
