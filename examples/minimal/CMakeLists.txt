# A project of its own: copy this folder to start one.
cmake_minimum_required(VERSION 3.22...3.25)
project(minimal LANGUAGES CXX)

set(MARROW_GIT_URL "" CACHE STRING "Build Marrow from this repository instead of using an installed one")
set(MARROW_GIT_TAG main CACHE STRING "The tag or commit to build")

if(MARROW_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(marrow GIT_REPOSITORY ${MARROW_GIT_URL} GIT_TAG ${MARROW_GIT_TAG})
  FetchContent_MakeAvailable(marrow)
elseif(NOT TARGET marrow::marrow)
  find_package(marrow 1.0 REQUIRED)
endif()

add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE marrow::marrow)
