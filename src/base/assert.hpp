// Checks of the library's own invariants. They are compiled in when MARROW_ASSERTIONS is defined, as it is in Marrow's
// debug and sanitizer builds. A caller's mistake is never an assertion: it gets a `Status` or an `Error`.
#pragma once

#ifdef MARROW_ASSERTIONS
#include <cstdio>
#include <cstdlib>

namespace marrow {

[[noreturn]] inline void fail_assertion(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: Marrow's assertion failed: %s\n", file, line, condition);
  std::abort();
}

}  // namespace marrow

#define MARROW_ASSERT(condition) ((condition) ? void() : ::marrow::fail_assertion(#condition, __FILE__, __LINE__))
#else
#define MARROW_ASSERT(condition) static_cast<void>(sizeof(!(condition)))
#endif
