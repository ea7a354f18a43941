#pragma once

#include <algorithm>
#include <memory_resource>
#include <vector>

#include "rig/rows.hpp"

namespace marrow::world {

using rig::Index;
using rig::none;

/// A list of objects that own memory. Those that are dropped are kept for reuse, and assignment fills those that
/// exist, so neither churn nor rollback allocates once it is warm.
template <class T>
class Pool {
 public:
  explicit Pool(std::pmr::memory_resource* memory) : items_(memory) {}
  Pool(const Pool&) = delete;
  Pool(Pool&&) noexcept = default;
  Pool& operator=(Pool&&) noexcept = default;
  ~Pool() = default;

  Pool& operator=(const Pool& other) {
    if (this == &other) return *this;
    size_ = 0;
    for (const T& item : other) add() = item;
    return *this;
  }

  /// The object may have been used before.
  T& add() {
    if (size_ == items_.size()) items_.emplace_back(items_.get_allocator().resource());
    return items_[size_++];
  }
  void drop_last() { --size_; }
  void destroy_dropped() { items_.erase(items_.begin() + size_, items_.end()); }
  void reserve(Index count) { items_.reserve(count); }

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] T* begin() { return items_.data(); }
  [[nodiscard]] T* end() { return begin() + size_; }
  [[nodiscard]] const T* begin() const { return items_.data(); }
  [[nodiscard]] const T* end() const { return begin() + size_; }
  [[nodiscard]] T& last() { return items_[size_ - 1]; }
  T& operator[](Index index) { return items_[index]; }
  const T& operator[](Index index) const { return items_[index]; }

 private:
  std::pmr::vector<T> items_;
  Index size_ = 0;
};

}  // namespace marrow::world
