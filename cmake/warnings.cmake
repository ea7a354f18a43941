# Every target of the project links `marrow_warnings` privately.
option(MARROW_WERROR "Treat warnings in Marrow's own code as errors: ON with the compilers that CI uses, or ALWAYS" OFF)

add_library(marrow_warnings INTERFACE)
if(MSVC)
  target_compile_options(marrow_warnings INTERFACE /utf-8) # Or else it reads sources in the local code page.
else()
  target_compile_options(marrow_warnings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    # There Clang would report each index that is added to an iterator. GCC for ARM would note, hundreds of times,
    # that GCC 6 passed some arguments in another way.
    target_compile_options(marrow_warnings INTERFACE -Wno-sign-conversion -Wno-psabi)
  endif()
endif()

# Other versions have other warnings, which should not stop anyone's first build.
if(MARROW_WERROR STREQUAL ALWAYS
   OR (MARROW_WERROR AND "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(GNU 12|Clang 14)"))
  target_compile_options(marrow_warnings INTERFACE $<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
endif()
