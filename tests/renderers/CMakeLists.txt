find_program(GLSLANG glslangValidator)
find_program(SPIRV_CROSS spirv-cross)
if(GLSLANG AND SPIRV_CROSS AND UNIX)
  add_test(NAME shader_languages COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/shader_languages.sh ${GLSLANG} ${SPIRV_CROSS})
endif()

find_program(XVFB_RUN xvfb-run)
if(NOT TARGET marrow_renderers OR NOT XVFB_RUN)
  message(STATUS "Skipping the tests that open a window: they need the example renderers and xvfb-run")
  return()
endif()

# Runs the command on a screen of its own, drawn by Mesa's software driver.
function(marrow_add_display_test name)
  add_test(NAME ${name} COMMAND ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1280x800x24 -noreset" ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS display TIMEOUT 300 RESOURCE_LOCK xvfb
                                          ENVIRONMENT "SDL_VIDEODRIVER=x11;LIBGL_ALWAYS_SOFTWARE=1")
endfunction()

add_executable(renderers_tests canvas.cpp gpu_skinning_test.cpp renderers_test.cpp test_rig.cpp)
target_link_libraries(renderers_tests PRIVATE marrow_renderers marrow_raster marrow_catch)
marrow_add_display_test(renderers $<TARGET_FILE:renderers_tests>)
