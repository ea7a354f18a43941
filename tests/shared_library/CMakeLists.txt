# The C example, linked with the shared library by the C compiler alone.
add_executable(shared_library_example ${PROJECT_SOURCE_DIR}/examples/c/main.c)
target_link_libraries(shared_library_example PRIVATE marrow::c)
set_target_properties(shared_library_example PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME shared_library COMMAND shared_library_example ${MARROW_ASSETS}/hero.json ${MARROW_ASSETS}/hero.atlas)
set_tests_properties(shared_library PROPERTIES PASS_REGULAR_EXPRESSION "footstep.*strike.*texture 1: [1-9][0-9]* triangles")

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_test(NAME shared_library_exports COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/exports.sh ${CMAKE_NM} $<TARGET_FILE:marrow>
                                               $<TARGET_FILE:marrow_c>)
endif()
