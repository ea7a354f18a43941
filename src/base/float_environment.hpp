// Shields Marrow's arithmetic from the floating-point settings of the thread that calls it.
#pragma once

#include <atomic>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#define MARROW_HAS_MXCSR
#else
#include <cfenv>
#endif

namespace marrow {

/// While one exists, this thread traps no floating-point exception, rounds to nearest and keeps denormals.
///
/// Kernels compute every lane and then discard the unwanted ones, so they divide by zero and compare NaNs as a matter
/// of course. Every public call that does arithmetic, and every task on another thread, therefore begins with one.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() noexcept {
    enter();
    std::atomic_signal_fence(std::memory_order_seq_cst);  // Keeps the compiler from moving work out of the scope.
  }

  ~DefaultFloatEnvironment() {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    leave();
  }

  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

 private:
#ifdef MARROW_HAS_MXCSR
  // <cfenv> would also save the x87 unit, which Marrow does not use, at more than the cost of most commands.
  static constexpr unsigned default_csr = 0x1F80;
  static constexpr unsigned raised_flags = 0x3F;

  [[nodiscard]] bool differs() const { return (saved_ & ~raised_flags) != default_csr; }

  void enter() {
    if (differs()) _mm_setcsr(default_csr);
  }

  void leave() {
    if (differs()) _mm_setcsr(saved_);
  }

  unsigned saved_ = _mm_getcsr();
#else
  void enter() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }

  void leave() { std::fesetenv(&saved_); }

  std::fenv_t saved_{};
#endif
};

}  // namespace marrow
