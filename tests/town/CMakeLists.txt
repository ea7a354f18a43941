marrow_add_test(town town_test.cpp)
target_link_libraries(town_tests PRIVATE marrow_town_scene)

add_test(NAME town_program COMMAND marrow_town ${CMAKE_CURRENT_BINARY_DIR}/town.png --count 100 --frames 4 --width 160)

find_program(XVFB_RUN xvfb-run)
if(TARGET marrow_renderers AND XVFB_RUN)
  add_test(NAME town_window COMMAND ${XVFB_RUN} -a $<TARGET_FILE:marrow_town> --window --count 100 --frames 3)
endif()
