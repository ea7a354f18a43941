# Each dependency is the including project's own target, or else an installed package, or else a pinned release.
option(MARROW_FETCH "Download the dependencies that are not installed" ON)

include(FetchContent)

# Makes `target` available from the package `name`. PINNED is a GitHub repository and a tag. OPTIONS are cache
# entries, as KEY=VALUE, for a fetched copy.
function(marrow_require name target)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" OLDEST "PINNED;OPTIONS")
  if(NOT TARGET ${target})
    find_package(${name} ${arg_OLDEST} CONFIG QUIET)
  endif()
  if(TARGET ${target})
    return()
  endif()

  list(POP_FRONT arg_PINNED repository tag)
  marrow_announce_fetch(${name} ${tag})
  foreach(option IN LISTS arg_OPTIONS)
    string(REPLACE "=" ";" option ${option})
    set(${option} CACHE BOOL "")
  endforeach()
  set(BUILD_SHARED_LIBS OFF)
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} GIT_SHALLOW ON)
  FetchContent_MakeAvailable(${name})
  FetchContent_GetProperties(${name} SOURCE_DIR folder)
  marrow_silence_headers(${folder})
  if(NOT name STREQUAL glm) # Only what Marrow links is built, and only glm is installed.
    set_property(DIRECTORY ${folder} PROPERTY EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# Makes system headers of those that a fetched project offers, as FetchContent's SYSTEM does from CMake 3.25 on.
function(marrow_silence_headers folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_SYSTEM_INCLUDE_DIRECTORIES
                 $<BUILD_INTERFACE:$<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>>)
  endforeach()
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(child IN LISTS children)
    marrow_silence_headers(${child})
  endforeach()
endfunction()

function(marrow_announce_fetch name tag)
  if(NOT MARROW_FETCH)
    message(FATAL_ERROR "${name} is missing or too old. Install it, or set MARROW_FETCH=ON to download it.")
  endif()
  message(STATUS "${name} is missing or too old, so using the pinned ${tag}")
endfunction()

find_package(Threads REQUIRED)

# A game's glm target carries its settings, and some copies of glm give it only this name.
if(TARGET glm AND NOT TARGET glm::glm)
  add_library(glm::glm ALIAS glm)
endif()
# Users of an installed Marrow need glm, so a fetched copy is installed with it.
marrow_require(glm glm::glm PINNED g-truc/glm 1.0.1 OPTIONS GLM_BUILD_LIBRARY=OFF GLM_BUILD_INSTALL=${MARROW_INSTALL})
marrow_require(nlohmann_json nlohmann_json::nlohmann_json OLDEST 3.11 PINNED nlohmann/json v3.11.3)

# Marrow uses only Highway's headers, so a fetched copy is neither configured nor built.
if(NOT TARGET hwy AND NOT TARGET hwy::hwy)
  find_package(hwy 1.0.3 CONFIG QUIET)
endif()
if(TARGET hwy::hwy OR TARGET hwy) # Only Highway's installed package gives it the first name.
  set(highway_headers $<TARGET_PROPERTY:$<IF:$<TARGET_EXISTS:hwy>,hwy,hwy::hwy>,INTERFACE_INCLUDE_DIRECTORIES>)
else()
  marrow_announce_fetch(hwy 1.4.0)
  FetchContent_Declare(hwy GIT_REPOSITORY https://github.com/google/highway.git GIT_TAG 1.4.0 GIT_SHALLOW ON
                       SOURCE_SUBDIR hwy)
  FetchContent_MakeAvailable(hwy)
  set(highway_headers ${hwy_SOURCE_DIR})
endif()
add_library(marrow_highway INTERFACE)
target_include_directories(marrow_highway SYSTEM INTERFACE ${highway_headers})

if(MARROW_BUILD_TESTS)
  marrow_require(Catch2 Catch2::Catch2 PINNED catchorg/Catch2 v3.7.1)
endif()

if(MARROW_BUILD_BENCHMARKS)
  marrow_require(benchmark benchmark::benchmark_main PINNED google/benchmark v1.9.1
                 OPTIONS BENCHMARK_ENABLE_TESTING=OFF BENCHMARK_ENABLE_INSTALL=OFF BENCHMARK_ENABLE_WERROR=OFF)
endif()

if(MARROW_BUILD_PROGRAM OR MARROW_BUILD_EXAMPLES)
  marrow_require(CLI11 CLI11::CLI11 PINNED CLIUtils/CLI11 v2.5.0)

  # stb has neither a CMake package nor releases.
  find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
  if(NOT STB_INCLUDE_DIR)
    set(stb_commit 5c205738c191bcb0abc65c4febfa9bd25ff35234)
    marrow_announce_fetch(stb ${stb_commit})
    FetchContent_Declare(stb GIT_REPOSITORY https://github.com/nothings/stb.git GIT_TAG ${stb_commit})
    FetchContent_MakeAvailable(stb)
    set(STB_INCLUDE_DIR ${stb_SOURCE_DIR})
  endif()
  add_library(marrow_stb STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/stb.c)
  target_include_directories(marrow_stb SYSTEM PUBLIC ${STB_INCLUDE_DIR})

  # Not every package of libwebp comes with CMake files.
  find_path(WEBP_INCLUDE_DIR webp/decode.h)
  find_library(WEBP_LIBRARY webp)
  add_library(marrow_webp INTERFACE)
  if(WEBP_INCLUDE_DIR AND WEBP_LIBRARY AND NOT TARGET webp)
    target_include_directories(marrow_webp SYSTEM INTERFACE ${WEBP_INCLUDE_DIR})
    target_link_libraries(marrow_webp INTERFACE ${WEBP_LIBRARY})
  else()
    set(webp_tools ANIM_UTILS CWEBP DWEBP EXTRAS GIF2WEBP IMG2WEBP LIBWEBPMUX VWEBP WEBPINFO WEBPMUX)
    list(TRANSFORM webp_tools REPLACE .+ WEBP_BUILD_\\0=OFF)
    marrow_require(libwebp webp PINNED webmproject/libwebp v1.5.0 OPTIONS ${webp_tools})
    target_link_libraries(marrow_webp INTERFACE webp)
  endif()

  # giflib's own build is a makefile, so a fetched copy is compiled here.
  find_package(GIF 5.1 QUIET)
  if(GIF_FOUND)
    add_library(marrow_giflib INTERFACE)
    target_link_libraries(marrow_giflib INTERFACE GIF::GIF)
  else()
    marrow_announce_fetch(giflib 5.2.2)
    FetchContent_Declare(giflib GIT_REPOSITORY https://git.code.sf.net/p/giflib/code GIT_TAG 5.2.2)
    FetchContent_MakeAvailable(giflib)
    set(giflib_sources egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c)
    list(TRANSFORM giflib_sources PREPEND ${giflib_SOURCE_DIR}/)
    add_library(marrow_giflib STATIC EXCLUDE_FROM_ALL ${giflib_sources})
    target_include_directories(marrow_giflib SYSTEM PUBLIC ${giflib_SOURCE_DIR})
  endif()
endif()
