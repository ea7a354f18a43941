// A vector for the lists that every character has, most of which are empty or short.
#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <utility>

#include "base/assert.hpp"
#include "base/index.hpp"

namespace marrow {

/// It has half the size of `std::pmr::vector`, and a character has about twenty such lists. Its memory resource is kept
/// just before its elements, or in their place while it has no room for any. Its members mean what the standard's do,
/// except that move assignment exchanges the two vectors, memory resources included.
template <class T>
class CompactVector {
 public:
  using value_type = T;

  explicit CompactVector(std::pmr::memory_resource* memory) : storage_(memory) {}
  CompactVector(const CompactVector&) = delete;
  CompactVector(CompactVector&& other) noexcept : storage_(other.resource()) { swap(other); }
  CompactVector& operator=(CompactVector&& other) noexcept {
    swap(other);
    return *this;
  }

  CompactVector& operator=(const CompactVector& other) {
    if (this != &other) assign(other.begin(), other.end());
    return *this;
  }

  ~CompactVector() {
    clear();
    if (capacity_ > 0) resource()->deallocate(header(), bytes_for(capacity_), alignof(Header));
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() { return static_cast<T*>(storage_); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(storage_); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }
  [[nodiscard]] T& back() { return (*this)[size_ - 1]; }

  T& operator[](std::size_t index) {
    MARROW_ASSERT(index < size_);
    return data()[index];
  }

  const T& operator[](std::size_t index) const {
    MARROW_ASSERT(index < size_);
    return data()[index];
  }

  friend bool operator==(const CompactVector& a, const CompactVector& b) { return std::ranges::equal(a, b); }

  void reserve(std::size_t count) {
    if (count > capacity_) reallocate(count);
  }

  void assign(const T* first, const T* last) {
    clear();
    reserve(static_cast<std::size_t>(last - first));
    size_ = static_cast<Index>(std::uninitialized_copy(first, last, data()) - data());
  }

  void push_back(T value) {
    make_room(1);
    std::construct_at(data() + size_++, std::move(value));
  }

  void insert(const T* position, std::size_t count, T value) {
    const std::ptrdiff_t at = position - data();
    make_room(count);
    std::uninitialized_fill_n(end(), count, value);
    size_ += static_cast<Index>(count);
    std::move_backward(data() + at, end() - count, end());
    std::fill_n(data() + at, count, value);
  }

  void erase(T* first, T* last) {
    if (first == last) return;
    std::destroy(std::move(last, end(), first), end());
    size_ -= static_cast<Index>(last - first);
  }

  void pop_back() { erase(end() - 1, end()); }
  void clear() { std::destroy_n(data(), std::exchange(size_, 0)); }

 private:
  struct Header {
    alignas(std::pmr::memory_resource*) alignas(T) std::pmr::memory_resource* memory;
  };

  // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may be pointers.
  static std::size_t bytes_for(std::size_t count) { return sizeof(Header) + count * sizeof(T); }
  [[nodiscard]] Header* header() const { return static_cast<Header*>(storage_) - 1; }
  [[nodiscard]] std::pmr::memory_resource* resource() const {
    return capacity_ > 0 ? header()->memory : static_cast<std::pmr::memory_resource*>(storage_);
  }

  void swap(CompactVector& other) noexcept {
    std::swap(storage_, other.storage_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  void make_room(std::size_t more) {
    if (size_ + more > capacity_) [[unlikely]]
      reallocate(std::max(size_ + more, std::size_t{2} * capacity_));
  }

  HWY_NOINLINE void reallocate(std::size_t count) {
    std::pmr::memory_resource* const memory = resource();
    CompactVector grown(memory);
    grown.storage_ = new (memory->allocate(bytes_for(count), alignof(Header))) Header{memory} + 1;
    grown.capacity_ = static_cast<Index>(count);
    grown.size_ = size_;
    std::uninitialized_move(begin(), end(), grown.data());
    swap(grown);
  }

  void* storage_;  ///< The elements, or else the memory resource.
  Index size_ = 0;
  Index capacity_ = 0;
};

}  // namespace marrow
