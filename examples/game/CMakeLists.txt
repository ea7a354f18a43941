# A project of its own, against an installed Marrow. It needs ../renderers and ../assets beside it.
cmake_minimum_required(VERSION 3.22...3.25)
project(game LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(marrow 1.0 REQUIRED)
  find_package(SDL2 2.0.20 CONFIG REQUIRED)
  find_package(OpenGL REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
  set(libraries PkgConfig::stb)
  add_subdirectory(../renderers renderers)
  enable_testing()
else()
  set(libraries marrow_stb marrow_warnings)
endif()

add_executable(marrow_game game.cpp main.cpp play.cpp script.cpp)
set_target_properties(marrow_game PROPERTIES OUTPUT_NAME marrow-game)
target_compile_definitions(marrow_game PRIVATE GAME_ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/../assets")
target_link_libraries(marrow_game PRIVATE marrow::marrow marrow_renderers ${libraries})

add_test(NAME game_script COMMAND marrow_game --script)
