# `marrow_catch` is Catch2 with its main function, "support/catch.hpp" and the macro MARROW_ASSETS.
add_library(marrow_catch INTERFACE)
target_include_directories(marrow_catch INTERFACE .)
target_compile_definitions(marrow_catch INTERFACE MARROW_ASSETS="${MARROW_ASSETS}")
if(NOT TARGET Catch2::Catch2WithMain) # Some packages of Catch2 2 hold the header alone.
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(marrow_catch_main STATIC ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
  target_link_libraries(marrow_catch_main PUBLIC Catch2::Catch2)
  add_library(Catch2::Catch2WithMain ALIAS marrow_catch_main)
endif()
target_link_libraries(marrow_catch INTERFACE Catch2::Catch2WithMain marrow_warnings)
# Tests take longer to compile than to run.
target_compile_options(marrow_catch INTERFACE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)

# Adds the program NAME_tests from the sources given, and runs it as the test NAME.
function(marrow_add_test name)
  add_executable(${name}_tests ${ARGN})
  target_link_libraries(${name}_tests PRIVATE marrow::marrow marrow_catch)
  add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

add_library(marrow_test_support STATIC support/allocations.cpp support/checks.cpp support/commands.cpp support/rigs.cpp
                                       ${PROJECT_SOURCE_DIR}/src/cli/heap.cpp)
target_link_libraries(marrow_test_support PUBLIC marrow::marrow marrow_catch marrow_internal marrow_naive)

# The unit tests mirror src/, with one program to a folder. `unit_tests` builds them all.
add_custom_target(unit_tests)

# Adds the tests of one folder. Each further argument NAME stands for the file NAME_test.cpp in it.
function(marrow_add_unit_tests folder)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(arm|ARM)")
    list(REMOVE_ITEM ARGN stage update_slots) # They put two characters in a block, which needs vector kernels.
    if(NOT ARGN)
      return()
    endif()
  endif()
  list(TRANSFORM ARGN REPLACE ".+" "${folder}/\\0_test.cpp")
  marrow_add_test(${folder} ${ARGN})
  target_link_libraries(${folder}_tests PRIVATE marrow_test_support)
  set_tests_properties(${folder} PROPERTIES LABELS unit)
  add_dependencies(unit_tests ${folder}_tests)
endfunction()

marrow_add_unit_tests(base aligned_array arena compact_vector geometry)
marrow_add_unit_tests(format atlas binary binary_refusal converter_forms export_details json json_tree older_binary
                             page_pixels)
marrow_add_unit_tests(compile check load skins)
marrow_add_unit_tests(animate control layers mixing stage timelines)
marrow_add_unit_tests(pose bones constraints finite older physics stage)
marrow_add_unit_tests(slots update_slots)
marrow_add_unit_tests(scene culling stage)
marrow_add_unit_tests(draw attachments batcher batches clipper gpu_skinning view)
marrow_add_unit_tests(world adjusting determinism gameplay host random_commands shortcuts tags time widths world)
marrow_add_unit_tests(save save)
marrow_add_unit_tests(jobs jobs thread_pool)
marrow_add_unit_tests(c api export_details gameplay overrides saving skins versions)
target_compile_definitions(c_tests PRIVATE MARROW_PROJECT_VERSION="${PROJECT_VERSION}")
if(TARGET marrow_c)
  add_subdirectory(shared_library)
endif()

# Each public header compiles alone, as engines compile it: without exceptions or RTTI, and marrow.h as C99.
# They are found, not listed, so that none escapes the check.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/marrow/*)
add_library(marrow_headers OBJECT)
foreach(header IN LISTS headers)
  cmake_path(GET header FILENAME name)
  string(REPLACE .h .c source ${name})
  file(CONFIGURE OUTPUT alone/${source} CONTENT "#include <marrow/${name}>\n")
  target_sources(marrow_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/alone/${source})
endforeach()
if(WIN32) # Engines include <windows.h> first, and its macros take many ordinary names.
  file(CONFIGURE OUTPUT alone/after_windows.cpp
       CONTENT "#include <windows.h>\n#include <marrow/marrow.hpp>\n#include <marrow/marrow.h>\n")
  target_sources(marrow_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/alone/after_windows.cpp)
endif()
if(MINGW) # So do their unity builds.
  target_compile_options(marrow PRIVATE -include windows.h)
endif()
target_link_libraries(marrow_headers PRIVATE marrow::marrow marrow_warnings)
target_compile_options(marrow_headers PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-fno-exceptions;-fno-rtti>")
set_target_properties(marrow_headers PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF EXPORT_COMPILE_COMMANDS OFF)

# settings/run.sh builds this file in its own ways. The target is here so that the linter sees it.
add_library(marrow_settings_game OBJECT EXCLUDE_FROM_ALL settings/game.cpp)
target_link_libraries(marrow_settings_game PRIVATE marrow::marrow marrow_warnings)

add_subdirectory(docs)
add_subdirectory(fuzz)
if(MARROW_BUILD_PROGRAM OR MARROW_BUILD_EXAMPLES)
  add_subdirectory(pictures)
  add_subdirectory(raster)
  add_subdirectory(recipes)
endif()
if(MARROW_BUILD_PROGRAM)
  add_subdirectory(cli)
  add_subdirectory(conformance)
endif()
if(MARROW_BUILD_EXAMPLES)
  add_subdirectory(renderers)
  add_subdirectory(love)
  add_subdirectory(town)
  add_subdirectory(viewer)
endif()
