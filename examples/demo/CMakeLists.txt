add_executable(marrow_demo backdrop.cpp battle.cpp main.cpp naive_comparison.cpp)
set_target_properties(marrow_demo PROPERTIES OUTPUT_NAME marrow-demo)
target_link_libraries(marrow_demo PRIVATE marrow_samples marrow_naive CLI11::CLI11 marrow_warnings)
# main.cpp is mostly the argument parser, which is slow to optimise. Nothing that the demo times is in it.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)

if(MARROW_BUILD_TESTS)
  add_test(NAME demo COMMAND marrow_demo ${CMAKE_CURRENT_BINARY_DIR}/demo.png --width 320)
endif()
