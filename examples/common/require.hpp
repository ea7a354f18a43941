// Marrow reports failure as values. The demo and the town cannot go on after one, so they throw it to `main`.
#pragma once

#include <marrow/result.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace samples {

inline void require(marrow::Status status) {
  if (status != marrow::Status::ok) throw std::runtime_error(std::string(marrow::describe(status)));
}

inline void require(const std::optional<marrow::Error>& error) {
  if (error) throw std::runtime_error(error->message);
}

template <class T>
T require(marrow::Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

}  // namespace samples
