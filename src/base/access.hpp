// The library's way into the private members of its public classes, which name this struct as their friend.
#pragma once

#include <utility>

namespace marrow::detail {

struct Access {
  template <class Object, class Data>
  static Object make(Data data) {
    return Object(std::move(data));
  }

  template <class Object>
  static auto& data(Object& object) {
    return object.data_;
  }
};

}  // namespace marrow::detail
