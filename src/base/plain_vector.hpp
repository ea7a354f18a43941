// A vector for the inner loops of drawing.
#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <cstddef>
#include <memory_resource>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace marrow {

/// Holds plain values. It grows by many at once, and does not fill what it hands out.
template <class T>
requires std::is_trivially_destructible_v<T>
class PlainVector {
 public:
  explicit PlainVector(std::pmr::memory_resource* memory) : storage_(memory) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() { return storage_.data(); }
  [[nodiscard]] const T* data() const { return storage_.data(); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }
  [[nodiscard]] T& back() { return storage_[size_ - 1]; }
  T& operator[](std::size_t index) { return storage_[index]; }
  const T& operator[](std::size_t index) const { return storage_[index]; }

  /// Appends `count` stale values for the caller to overwrite.
  T* extend(std::size_t count) {
    const std::size_t first = std::exchange(size_, size_ + count);
    if (size_ > capacity_) [[unlikely]] {
      grow();
    }
    return data() + first;
  }

  void push_back(const T& value) { *extend(1) = value; }
  T pop_back() { return storage_[--size_]; }
  void append(std::span<const T> values) { std::ranges::copy(values, extend(values.size())); }

  /// Drops the values from `end` on.
  void truncate(const T* end) { size_ = static_cast<std::size_t>(end - data()); }
  void reserve(std::size_t count) {
    if (count > capacity_) storage_.resize(count);
    capacity_ = storage_.size();
  }
  void clear() { size_ = 0; }

  /// Both must use the same memory resource.
  void swap(PlainVector& other) noexcept {
    storage_.swap(other.storage_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  HWY_NOINLINE void grow() {
    storage_.reserve(size_ + size_ / 8 + 8);
    storage_.resize(storage_.capacity());
    capacity_ = storage_.size();
  }

  std::pmr::vector<T> storage_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;  ///< The size of `storage_`, which would take a division to find.
};

}  // namespace marrow
