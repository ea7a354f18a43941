set(cases classic clipping curves curves-mixing ik inherit meshes paths physics sequences skins transform)
foreach(case IN LISTS cases)
  set(archive ${CMAKE_CURRENT_SOURCE_DIR}/cases/${case}.zip)
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${CMAKE_CURRENT_BINARY_DIR})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${archive})
endforeach()
list(JOIN cases "\",\"" names)

marrow_add_test(conformance compare.cpp conformance_test.cpp)
target_link_libraries(conformance_tests PRIVATE marrow_program nlohmann_json::nlohmann_json)
target_compile_definitions(conformance_tests PRIVATE MARROW_CONFORMANCE="${CMAKE_CURRENT_SOURCE_DIR}"
                           MARROW_CASES="${CMAKE_CURRENT_BINARY_DIR}" MARROW_CASE_NAMES="${names}")
