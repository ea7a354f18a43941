// What the public calls that derive something from a loaded rig share.
#pragma once

#include <exception>
#include <memory_resource>
#include <new>

#include "base/float_environment.hpp"
#include "marrow/result.hpp"

namespace marrow::compile {

inline std::pmr::memory_resource* or_heap(std::pmr::memory_resource* memory) {
  return memory != nullptr ? memory : std::pmr::new_delete_resource();
}

/// Calls `make`, and turns what it throws into an error.
template <class T, class Make>
Result<T> attempt(Make make) noexcept {
  const DefaultFloatEnvironment environment;
  try {
    try {
      return make();
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      return Error{error.what()};
    }
  } catch (const std::bad_alloc&) {
    return Error{"out of memory"};  // Short enough to need none.
  }
}

}  // namespace marrow::compile
