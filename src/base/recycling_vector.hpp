// A vector for objects that own memory, and that come and go in every frame.
#pragma once

#include <algorithm>
#include <memory_resource>
#include <vector>

#include "base/assert.hpp"
#include "base/index.hpp"

namespace marrow {

/// Dropped elements are kept for reuse, and assignment fills the elements that exist, so neither spawning nor rollback
/// allocates once it is warm. `T` is constructed from a memory resource.
template <class T>
class RecyclingVector {
 public:
  explicit RecyclingVector(std::pmr::memory_resource* memory) : items_(memory) {}
  RecyclingVector(const RecyclingVector&) = delete;
  RecyclingVector(RecyclingVector&&) noexcept = default;
  RecyclingVector& operator=(RecyclingVector&&) noexcept = default;
  ~RecyclingVector() = default;

  RecyclingVector& operator=(const RecyclingVector& other) {
    if (this == &other) return *this;
    clear();
    for (const T& item : other) add() = item;
    return *this;
  }

  /// The element may have been used before, and then still has its old value.
  T& add() {
    if (size_ == items_.size()) items_.emplace_back(items_.get_allocator().resource());
    return items_[size_++];
  }

  void drop_last() {
    MARROW_ASSERT(size_ > 0);
    --size_;
  }

  void clear() { size_ = 0; }
  void destroy_dropped() { items_.erase(items_.begin() + size_, items_.end()); }
  void reserve(Index count) { items_.reserve(count); }

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* begin() { return items_.data(); }
  [[nodiscard]] T* end() { return begin() + size_; }
  [[nodiscard]] const T* begin() const { return items_.data(); }
  [[nodiscard]] const T* end() const { return begin() + size_; }
  [[nodiscard]] T& last() { return (*this)[size_ - 1]; }

  T& operator[](Index index) {
    MARROW_ASSERT(index < size_);
    return items_[index];
  }

  const T& operator[](Index index) const {
    MARROW_ASSERT(index < size_);
    return items_[index];
  }

 private:
  std::pmr::vector<T> items_;
  Index size_ = 0;
};

}  // namespace marrow
