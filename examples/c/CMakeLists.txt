add_executable(marrow_c_example main.c)
set_target_properties(marrow_c_example PROPERTIES OUTPUT_NAME marrow-c-example C_STANDARD 99 C_STANDARD_REQUIRED ON
                                                  C_EXTENSIONS OFF)
target_link_libraries(marrow_c_example PRIVATE marrow::marrow marrow_warnings)

if(MARROW_BUILD_TESTS)
  add_test(NAME c_example COMMAND marrow_c_example ${MARROW_ASSETS}/hero.json ${MARROW_ASSETS}/hero.atlas)
  set_tests_properties(c_example PROPERTIES PASS_REGULAR_EXPRESSION "footstep.*strike.*texture 1: [1-9][0-9]* triangles")
endif()
