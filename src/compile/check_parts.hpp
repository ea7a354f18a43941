// What the parts of `check` share.
#pragma once

#include <cmath>
#include <limits>
#include <span>
#include <string_view>
#include <type_traits>

#include "format/description.hpp"
#include "format/error.hpp"
#include "marrow/load.hpp"

namespace marrow::compile {

/// Runs a check, and says where if it fails. The place is put into words only then.
template <class Place, class Check>
void within(Place place, Check check) {
  try {
    check();
  } catch (const format::BadFile& bad) {
    format::fail(place(), ": ", bad.what());
  }
}

template <class Item>
const Item& checked_at(const std::vector<Item>& items, Index index, std::string_view what) {
  if (index >= items.size()) format::fail("there is no ", what, " ", static_cast<std::int32_t>(index));
  return items[index];
}

/// The bound keeps the product of any two numbers finite too.
inline bool is_finite(float value) { return std::abs(value) <= 1e18F; }
inline bool is_finite(glm::vec2 value) { return is_finite(value.x) && is_finite(value.y); }

template <std::ranges::range Range>
bool is_finite(const Range& values) {
  unsigned faults = 0;  // With no early exit, the loop is vectorised.
  for (const auto& value : values) faults |= is_finite(value) ? 0U : 1U;
  return faults == 0;
}

inline bool is_finite(std::span<format::Handles> handles) {
  return is_finite(std::span{reinterpret_cast<const float*>(handles.data()), handles.size_bytes() / sizeof(float)});
}

template <class... Values>
void check_finite(const Values&... values) {
  if (!(is_finite(values) && ...)) format::fail("a number is not finite, or is above 1e18");
}

/// The skeleton and its attachments have been checked.
void check_animations(const format::Description& file, const Limits& limits);

}  // namespace marrow::compile
