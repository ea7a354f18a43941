marrow_add_test(cli inspect_test.cpp pipeline_test.cpp play_test.cpp render_test.cpp)
target_link_libraries(cli_tests PRIVATE marrow_program marrow_stb nlohmann_json::nlohmann_json)

# The tests above call the program as a function. These start the executable.
add_test(NAME cli_succeeds COMMAND marrow_cli check ${MARROW_ASSETS}/hero.json ${MARROW_ASSETS}/mob.json)
add_test(NAME cli_fails COMMAND marrow_cli info ${MARROW_ASSETS}/hero.atlas)
set_tests_properties(cli_fails PROPERTIES WILL_FAIL TRUE)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  add_test(NAME cli_out_of_memory COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/out_of_memory.sh $<TARGET_FILE:marrow_cli>
                                          ${MARROW_ASSETS}/hero.json)
endif()

add_test(NAME cli_unicode COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:marrow_cli>"
                                  -DASSETS=${MARROW_ASSETS} -P ${CMAKE_CURRENT_SOURCE_DIR}/unicode.cmake)
