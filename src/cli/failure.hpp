// A command that cannot go on throws `Failure`, and the program prints its message.
#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <utility>

#include "marrow/result.hpp"

namespace marrow::cli {

class Failure : public std::exception {
 public:
  explicit Failure(std::string message) : message_(std::move(message)) {}

  /// Unlike `what`, this is not cut short by a null character in a name.
  [[nodiscard]] const std::string& message() const noexcept { return message_; }
  [[nodiscard]] const char* what() const noexcept override { return message_.c_str(); }

 private:
  std::string message_;
};

template <class T>
T require(Result<T> result) {
  if (!result) throw Failure(result.error().message);
  return *std::move(result);
}

inline void require(const std::optional<Error>& error) {
  if (error) throw Failure(error->message);
}

inline void require(Status status) {
  if (status != Status::ok) throw Failure(std::string(describe(status)));
}

}  // namespace marrow::cli
