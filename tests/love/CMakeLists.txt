find_program(LOVE love)
if(NOT LOVE OR NOT TARGET marrow_love OR NOT COMMAND marrow_add_display_test)
  message(STATUS "Skipping the test of the LÖVE example: it needs love and xvfb-run")
  return()
endif()

marrow_add_display_test(love bash ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${LOVE} ${PROJECT_BINARY_DIR}/love
                        $<TARGET_FILE:compare_picture>)
