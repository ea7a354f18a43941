add_library(marrow_town_scene STATIC citizens.cpp map.cpp path_search.cpp scenery.cpp town.cpp)
target_link_libraries(marrow_town_scene PUBLIC marrow_samples PRIVATE marrow_warnings)

add_executable(marrow_town main.cpp table.cpp)
set_target_properties(marrow_town PROPERTIES OUTPUT_NAME marrow-town)
target_link_libraries(marrow_town PRIVATE marrow_town_scene CLI11::CLI11 marrow_warnings)

if(TARGET marrow_renderers)
  target_sources(marrow_town PRIVATE live.cpp)
  target_compile_definitions(marrow_town PRIVATE TOWN_HAS_WINDOW)
  target_link_libraries(marrow_town PRIVATE marrow_renderers)
endif()
