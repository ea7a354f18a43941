// Records the settings that the library is built with, and refuses those that would make its results wrong.
#include "marrow/settings.hpp"

// Marrow tests its input for NaN and infinity, and rounds by adding and subtracting a large number. A compiler that may
// assume finite numbers or reorder arithmetic deletes both. Marrow's CMake files turn these flags off.
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "Marrow cannot be built with -ffast-math, -Ofast, /fp:fast or their parts. Add -fno-fast-math or /fp:precise."
#elif defined(__clang__) && defined(__x86_64__)
// Clang has no macro for -funsafe-math-optimizations and its parts, but refuses this pragma under them.
#pragma float_control(except, on, push)  // Marrow cannot be built with parts of -ffast-math. Add -fno-fast-math.
#pragma float_control(pop)
#endif

namespace marrow::settings {

template <class Setting>
bool needs_library_built() noexcept {
  return true;
}

template bool needs_library_built<GlmCopying>() noexcept;
template bool needs_library_built<GlmAlignment>() noexcept;
template bool needs_library_built<GlmLength>() noexcept;
template bool needs_library_built<GlmSwizzles>() noexcept;
template bool needs_library_built<StandardLibrary>() noexcept;
template bool needs_library_built<Containers>() noexcept;

}  // namespace marrow::settings
