// How Marrow reports failure. Nothing throws across the API, and nothing is printed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace marrow {

/// The outcome of a command or query. A command that fails changes nothing.
enum class Status : std::uint8_t {
  ok,
  stale_handle,  ///< The character was despawned, or never existed.
  unknown_name,  ///< The rig has nothing of that name.
  wrong_rig,     ///< An id or snapshot belongs to another rig or world, or is empty.
  bad_argument,  ///< A number is NaN, infinite or outside its documented range.
  absent,        ///< There is nothing to read: an empty track or slot, or an inactive bone.
  cycle,         ///< A character would be attached to itself, however indirectly.
  outdated,      ///< The world has changed since the view or draw list was made.
  too_small,     ///< A buffer is shorter than the draw list needs.
  overflow,      ///< Everything was written, but a value did not fit in 16 bits and was clamped.
  no_effect,     ///< The part has no such value, so the command was refused.
};

/// A short English phrase, null-terminated and of static lifetime.
[[nodiscard]] std::string_view describe(Status status) noexcept;

/// Why a file did not load.
struct Error {
  /// The file, the place in it and the cause: `knight.json: slots[3] "arm": no bone named "uper-arm"`.
  /// Names appear as they are in the file, so escape control characters before printing it.
  std::string message;
};

/// A value, or the reason that there is none. Test it before using `*` or `->`.
template <class T, class E = Error>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(E error) : error_(std::move(error)) {}

  explicit operator bool() const noexcept { return value_.has_value(); }
  T& operator*() & noexcept { return *value_; }
  const T& operator*() const& noexcept { return *value_; }
  T operator*() && noexcept { return *std::move(value_); }
  T* operator->() noexcept { return &*value_; }
  const T* operator->() const noexcept { return &*value_; }

  /// An empty message or `Status::ok` when there is a value.
  [[nodiscard]] const E& error() const noexcept { return error_; }

 private:
  std::optional<T> value_;
  E error_{};
};

/// The answer to a question about a character. Failing allocates nothing.
template <class T>
using Query = Result<T, Status>;

}  // namespace marrow
