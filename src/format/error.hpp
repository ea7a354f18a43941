#pragma once

#include <stdexcept>

namespace marrow::format {

/// The place in a file and what is wrong there. The load functions catch it and add the file's name.
struct BadFile : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace marrow::format
