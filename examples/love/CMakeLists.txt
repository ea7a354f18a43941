# Gathers the game in the folder `love` of the build, with the shared library, its header and the sample art.
set(game ${PROJECT_BINARY_DIR}/love)
add_custom_target(marrow_love ALL
  COMMAND ${CMAKE_COMMAND} -E make_directory ${game}/assets
  COMMAND ${CMAKE_COMMAND} -E copy_directory marrow ${game}/marrow
  COMMAND ${CMAKE_COMMAND} -E copy conf.lua main.lua scene.lua ${game}
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/include/marrow/marrow.h ${game}/marrow
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:marrow_c>
          ${game}/$<TARGET_FILE_PREFIX:marrow_c>marrow_c$<TARGET_FILE_SUFFIX:marrow_c>
  COMMAND ${CMAKE_COMMAND} -E chdir ${MARROW_ASSETS} ${CMAKE_COMMAND} -E copy hero.json hero.atlas hero.png mob.json
          mob.atlas mob.png ${game}/assets
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
