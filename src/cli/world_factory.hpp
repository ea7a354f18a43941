// The instruction set and the threads that a command's worlds run on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "failure.hpp"
#include "marrow/world.hpp"

namespace marrow::cli {

struct WorldSettings {
  Simd simd = Simd::best;
  std::uint32_t threads = 1;
};

/// Owns the threads, so it must outlive the worlds that it makes.
class WorldFactory {
 public:
  explicit WorldFactory(const WorldSettings& settings) : simd_(settings.simd) {
    if (!is_supported(simd_)) {
      throw Failure("this build cannot run " + std::string(name_of(simd_)) + " on this processor");
    }
    if (settings.threads > 1) pool_.emplace(settings.threads);
  }

  [[nodiscard]] World make() { return World({.simd = simd_, .executor = pool_ ? &*pool_ : nullptr}); }

 private:
  Simd simd_;
  std::optional<ThreadPool> pool_;
};

}  // namespace marrow::cli
