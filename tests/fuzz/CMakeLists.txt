option(MARROW_FUZZ "Build the libFuzzer targets, which needs Clang" OFF)

add_library(marrow_fuzz_harness STATIC harness.cpp exercise.cpp saved_state.cpp)
target_link_libraries(marrow_fuzz_harness PUBLIC marrow::marrow marrow_warnings PRIVATE marrow_internal)
target_compile_definitions(marrow_fuzz_harness PUBLIC MARROW_FUZZ_FILES="${CMAKE_CURRENT_SOURCE_DIR}")

marrow_add_test(fuzz_replay replay_test.cpp saved_state_test.cpp)
target_link_libraries(fuzz_replay_tests PRIVATE marrow_fuzz_harness)

add_executable(write_binary_seeds EXCLUDE_FROM_ALL write_binary_seeds.cpp)
target_link_libraries(write_binary_seeds PRIVATE marrow_warnings)
target_compile_features(write_binary_seeds PRIVATE cxx_std_20)

add_executable(write_saved_seeds EXCLUDE_FROM_ALL write_saved_seeds.cpp)
target_link_libraries(write_saved_seeds PRIVATE marrow_fuzz_harness)

if(NOT MARROW_FUZZ)
  return()
endif()

# Many arrays share one block of memory, so only the standard library's own checks see an index stray into the next.
target_compile_definitions(marrow PRIVATE _GLIBCXX_ASSERTIONS)
target_compile_options(marrow PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)

function(add_fuzzer name kind)
  add_executable(${name} target.cpp ${ARGN})
  target_compile_definitions(${name} PRIVATE MARROW_FUZZ_KIND=${kind})
  target_link_libraries(${name} PRIVATE marrow_fuzz_harness)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endfunction()

add_fuzzer(fuzz_json skeleton json_mutator.cpp)
add_fuzzer(fuzz_binary skeleton)
add_fuzzer(fuzz_atlas atlas)
add_fuzzer(fuzz_saved saved_state)
