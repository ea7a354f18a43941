// Memory for data that is built once and freed all together.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <ranges>
#include <span>
#include <string_view>
#include <type_traits>

namespace marrow {

/// Arrays packed end to end in a few chunks.
class Arena {
 public:
  /// Kernels load whole vectors, so this many bytes can be read past the end of any array.
  static constexpr std::size_t slack = 64;

  /// `budget` is `Limits::rig_bytes`.
  Arena(std::pmr::memory_resource* memory, std::size_t budget) : memory_(memory), budget_(budget) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  /// Throws `std::runtime_error` if that many more bytes would pass the budget. Sizes have 64 bits even where
  /// `size_t` has 32, so that a product of counts from a file cannot wrap round.
  void expect(std::uint64_t bytes) const;

  template <class T>
  std::span<T> make(std::uint64_t count, std::size_t alignment = alignof(T)) {
    static_assert(std::is_trivially_destructible_v<T>);
    T* const items = static_cast<T*>(take(count * sizeof(T), alignment));
    const std::span<T> made{items, static_cast<std::size_t>(count)};
    std::uninitialized_value_construct(made.begin(), made.end());
    return made;
  }

  template <std::ranges::contiguous_range Items>
  auto copy(const Items& items) {
    using T = std::ranges::range_value_t<Items>;
    static_assert(std::is_trivially_destructible_v<T>);
    const std::span kept{static_cast<T*>(take(std::span{items}.size_bytes(), alignof(T))), std::ranges::size(items)};
    std::uninitialized_copy(std::ranges::begin(items), std::ranges::end(items), kept.data());
    return kept;
  }

  /// The copy is null-terminated.
  std::string_view text(std::string_view text);

  [[nodiscard]] std::size_t used() const { return used_; }
  [[nodiscard]] std::size_t held() const { return held_; }

 private:
  struct Chunk {
    Chunk* next;
    std::size_t bytes;
  };

  void* take(std::uint64_t wanted, std::size_t alignment);
  std::span<std::byte> add_chunk(std::size_t bytes);

  std::pmr::memory_resource* memory_;
  std::size_t budget_;
  Chunk* chunks_ = nullptr;
  void* free_ = nullptr;
  std::size_t room_ = 0;
  std::size_t used_ = 0;
  std::size_t held_ = 0;
};

}  // namespace marrow
