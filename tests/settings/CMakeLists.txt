# A game that builds Marrow from source, with as many awkward settings as fit in one project. run.sh builds it.
cmake_minimum_required(VERSION 3.22...3.25)
project(game LANGUAGES C CXX)

set(CMAKE_BUILD_TYPE Debug)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
set(CMAKE_UNITY_BUILD ON)
string(APPEND CMAKE_CXX_FLAGS " -ffast-math -D_GLIBCXX_DEBUG")
set(CMAKE_CXX_FLAGS_DEBUG "-O0 -ffinite-math-only")
add_compile_options(-funsafe-math-optimizations -ffp-contract=fast -fno-exceptions -fno-rtti)
add_compile_definitions(GLM_FORCE_SIZE_T_LENGTH GLM_FORCE_EXPLICIT_CTOR GLM_FORCE_INTRINSICS)

find_package(glm REQUIRED)
target_compile_definitions(glm::glm INTERFACE GLM_FORCE_CTOR_INIT GLM_FORCE_DEFAULT_ALIGNED_GENTYPES GLM_FORCE_SWIZZLE)

add_subdirectory(../.. marrow)
target_compile_options(marrow PRIVATE -Ofast)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE marrow::marrow)
