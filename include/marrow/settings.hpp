// Stops a program from linking with a library that was built with other settings of glm or of the standard library,
// where those change how the API's types are laid out or passed. The other headers include it.
//
// An undefined reference to `needs_library_built<with_X>` means that your file has the setting X and the library does
// not; `without_X` means the reverse. Build Marrow from source with your settings, as docs/building.md shows.
#pragma once

#include <glm/vec4.hpp>
#include <type_traits>

namespace marrow::settings {

// These types exist for their names, which the linker prints.

// Before glm 1.0, this setting gives vectors a copy constructor, so that they are passed in memory, not in registers.
using GlmCopying = std::conditional_t<std::is_trivially_copyable_v<glm::vec4>, struct without_GLM_FORCE_CTOR_INIT,
                                      struct with_GLM_FORCE_CTOR_INIT>;

using GlmAlignment = std::conditional_t<
    glm::defaultp == glm::packed_highp, struct without_GLM_FORCE_DEFAULT_ALIGNED_GENTYPES,
    std::conditional_t<(alignof(glm::vec4) > alignof(float)), struct with_GLM_FORCE_DEFAULT_ALIGNED_GENTYPES,
                       struct with_GLM_FORCE_DEFAULT_ALIGNED_GENTYPES_and_GLM_FORCE_XYZW_ONLY>>;

using GlmLength = std::conditional_t<std::is_same_v<glm::length_t, int>, struct without_GLM_FORCE_SIZE_T_LENGTH,
                                     struct with_GLM_FORCE_SIZE_T_LENGTH>;

// Swizzles that are members, as opposed to functions, move vectors into integer registers.
using GlmSwizzles = std::conditional_t<GLM_CONFIG_SWIZZLE == GLM_SWIZZLE_OPERATOR && !GLM_CONFIG_XYZW_ONLY,
                                       struct with_GLM_FORCE_SWIZZLE, struct without_GLM_FORCE_SWIZZLE>;

// Microsoft's library checks its own settings, such as _ITERATOR_DEBUG_LEVEL.
#if defined(_LIBCPP_VERSION) && _LIBCPP_ABI_VERSION == 1
using StandardLibrary = struct with_libcxx_and_LIBCPP_ABI_VERSION_1;
#elif defined(_LIBCPP_VERSION)
using StandardLibrary = struct with_libcxx_and_LIBCPP_ABI_VERSION_2;
#elif defined(__GLIBCXX__) && _GLIBCXX_USE_CXX11_ABI
using StandardLibrary = struct with_libstdcxx_and_GLIBCXX_USE_CXX11_ABI_1;
#elif defined(__GLIBCXX__)
using StandardLibrary = struct with_libstdcxx_and_GLIBCXX_USE_CXX11_ABI_0;
#else
using StandardLibrary = struct with_another_standard_library;
#endif

#if defined(__GLIBCXX__) && defined(_GLIBCXX_DEBUG)
using Containers = struct with_GLIBCXX_DEBUG;
#else
using Containers = struct without_GLIBCXX_DEBUG;
#endif

/// The library defines this for its own settings alone. It does nothing, and returns true.
template <class Setting>
bool needs_library_built() noexcept;

// Each source file makes the calls at start-up, since a linker may discard a reference that nothing uses.
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wglobal-constructors"
#pragma clang diagnostic ignored "-Wundefined-func-template"
#endif
[[maybe_unused]] static const bool checked =
    needs_library_built<GlmCopying>() && needs_library_built<GlmAlignment>() && needs_library_built<GlmLength>() &&
    needs_library_built<GlmSwizzles>() && needs_library_built<StandardLibrary>() && needs_library_built<Containers>();
#ifdef __clang__
#pragma clang diagnostic pop
#endif

}  // namespace marrow::settings
