cmake_minimum_required(VERSION 3.22)
project(conan_test LANGUAGES C CXX)
find_package(marrow 1.1 REQUIRED)

add_executable(from_cpp ../../examples/minimal/main.cpp)
target_link_libraries(from_cpp PRIVATE marrow::marrow)
add_executable(from_c ../../examples/c/main.c)
target_link_libraries(from_c PRIVATE $<IF:$<TARGET_EXISTS:marrow::c>,marrow::c,marrow::marrow>)
