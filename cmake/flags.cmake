# The library's compiler flags, which must hold whatever an including project sets.
if(PROJECT_IS_TOP_LEVEL)
  set(embedded OFF)
else()
  set(embedded ON)
endif()
option(MARROW_OPTIMIZE "Optimise the library whatever the build type" ${embedded})
option(MARROW_ASSERTIONS "Check the library's invariants whatever the build type" OFF)

# `marrow_has_assertions` is a generator expression.
if(MARROW_ASSERTIONS OR (PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_FLAGS MATCHES "-fsanitize="))
  set(marrow_has_assertions 1)
else()
  set(marrow_has_assertions "$<AND:$<NOT:$<BOOL:${MARROW_OPTIMIZE}>>,$<OR:$<CONFIG:Debug>,$<STREQUAL:$<CONFIG>,>>>")
endif()

# Fused operations are written out, so that every path through a kernel rounds alike: the compiler must add none.
if(MSVC)
  set(marrow_arithmetic_flags /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
else()
  set(marrow_arithmetic_flags -ffp-contract=off -fno-fast-math -fno-math-errno)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(i.86|x86|x86_64|AMD64)$" AND NOT EMSCRIPTEN)
    # The x87 unit would round floats only when it happens to store them.
    list(APPEND marrow_arithmetic_flags -msse2 -mfpmath=sse)
  endif()
endif()

# Loaders throw and catch within the library. Emscripten has two ways to do that, and a program can use only one. The
# quicker is chosen unless the game has asked for the other.
set(marrow_exceptions -fexceptions)
if(EMSCRIPTEN)
  list(APPEND marrow_arithmetic_flags -msimd128)
  get_directory_property(game_options COMPILE_OPTIONS)
  if(NOT "${CMAKE_CXX_FLAGS};${game_options}" MATCHES "-fexceptions|DISABLE_EXCEPTION_CATCHING")
    set(marrow_exceptions -fwasm-exceptions)
  endif()
endif()

# `marrow_flags` go on each source file, since a file's options come after those of its target and of the project.
if(MSVC)
  set(marrow_flags ${marrow_arithmetic_flags} /EHsc)
  if(MARROW_OPTIMIZE)
    list(APPEND marrow_flags $<$<NOT:$<CONFIG:MinSizeRel>>:/O2> /Ob2)
    # Run-time checks cannot be combined with /O2. These variables are set for Marrow's folders alone.
    string(REGEX REPLACE "[-/]RTC[1csu]+" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")
    set(CMAKE_MSVC_RUNTIME_CHECKS "")
  endif()
else()
  set(marrow_flags ${marrow_arithmetic_flags} ${marrow_exceptions})
  if(MARROW_OPTIMIZE)
    list(PREPEND marrow_flags $<IF:$<CONFIG:MinSizeRel>,-Os,-O3>)
  endif()
endif()

# A game's warnings, which it may make errors, are not meant for Marrow's code.
if(embedded AND NOT MARROW_WERROR)
  list(APPEND marrow_flags -w)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # At link time, GCC would merge the library's inline functions with a game's copies before it had inlined them all.
  # The second flag keeps it inlining in position-independent code.
  list(APPEND marrow_flags -fno-lto -fno-semantic-interposition)
  if(embedded)
    list(APPEND marrow_flags -fno-single-precision-constant)
  endif()
  if(WIN32)
    # Here GCC would keep values in the registers that its own copy of an inline function leaves alone, although the
    # linker may choose another file's copy. This holds for every target of Marrow's folders.
    add_compile_options(-fno-ipa-ra)
  endif()
  if(WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT CMAKE_SYSTEM_PROCESSOR MATCHES "ARM64|aarch64")
    # Here GCC aligns the stack to 16 bytes only, yet may spill AVX registers with moves that need more (GCC bug 54412).
    list(APPEND marrow_flags -Wa,-muse-unaligned-vector-move)
  endif()
endif()

# These settings of glm only forbid conversions and member names, so the library need not share them with a game.
list(APPEND marrow_flags -UGLM_FORCE_EXPLICIT_CTOR -UGLM_FORCE_XYZW_ONLY)

# With swizzles and aligned types, glm's vec4 does not compile once a vec2 has been used, so it comes first.
if(embedded OR CMAKE_CXX_FLAGS MATCHES GLM_FORCE_SWIZZLE)
  list(APPEND marrow_flags $<IF:$<BOOL:${MSVC}>,/FI,--include=>glm/vec4.hpp)
endif()
