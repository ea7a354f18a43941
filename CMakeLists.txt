cmake_minimum_required(VERSION 3.22)
project(marrow VERSION 1.0.0 DESCRIPTION "2D skeletal animation for crowds" LANGUAGES CXX)

find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(src)
