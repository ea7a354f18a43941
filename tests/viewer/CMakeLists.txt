find_program(XDOTOOL xdotool)
if(NOT COMMAND marrow_add_display_test OR NOT XDOTOOL)
  message(STATUS "Skipping the tests that drive a window: they need xvfb-run and xdotool")
  return()
endif()

set(drive sh ${CMAKE_CURRENT_SOURCE_DIR}/drive.sh)
marrow_add_display_test(game_window ${drive} "^Hits: [1-9]" space Escape $<TARGET_FILE:marrow_game>)

if(TARGET marrow_viewer)
  add_executable(viewer_tests overlays_test.cpp viewer_test.cpp)
  target_link_libraries(viewer_tests PRIVATE marrow_viewer_parts marrow_raster marrow_test_support)
  marrow_add_display_test(viewer $<TARGET_FILE:viewer_tests>)
  marrow_add_display_test(viewer_program ${drive} "^hero.json" Down ctrl+q $<TARGET_FILE:marrow_viewer>
                          ${MARROW_ASSETS}/hero.json)
endif()
