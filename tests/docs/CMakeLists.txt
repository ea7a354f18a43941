# Compiles and runs every code sample of the manual. extract.cmake says how a sample is written.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(
  OUTPUT samples.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DPAGES=${pages}" -DOUTPUT=samples.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake
  DEPENDS extract.cmake ${pages}
  DEPFILE samples.cpp.d
  VERBATIM)

add_executable(marrow_doc_samples samples.cpp)
target_include_directories(marrow_doc_samples PRIVATE .)
target_link_libraries(marrow_doc_samples PRIVATE marrow::marrow)
# Samples state their results with assert, name values that they do not go on to use, and may hide the scene's names.
target_compile_options(marrow_doc_samples PRIVATE -UNDEBUG -Wno-unused -Wno-unused-parameter -Wno-shadow)
add_test(NAME doc_samples COMMAND marrow_doc_samples WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
