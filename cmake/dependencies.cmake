find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

if(MARROW_BUILD_TESTS)
  find_package(Catch2 REQUIRED)
endif()

if(MARROW_BUILD_BENCHMARKS)
  find_package(benchmark REQUIRED)
endif()

if(MARROW_BUILD_PROGRAM OR MARROW_BUILD_EXAMPLES)
  find_package(CLI11 REQUIRED)

  # stb has no CMake package. `marrow_stb` holds the code of <stb_image.h> and <stb_image_write.h>.
  find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
  add_library(marrow_stb STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/stb.c)
  target_include_directories(marrow_stb SYSTEM PUBLIC ${STB_INCLUDE_DIR})
endif()
