find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui>=1.84)
endif()
if(NOT imgui_FOUND)
  message(STATUS "Skipping the viewer: it needs Dear ImGui 1.84 or later")
  return()
endif()

find_file(MARROW_VIEWER_FONT DejaVuSans.ttf PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/TTF
          DOC "A TrueType font for the viewer")

add_library(marrow_viewer_parts STATIC document.cpp gui.cpp overlays.cpp panels.cpp profiler.cpp scene.cpp viewport.cpp
                                       viewer.cpp workspace.cpp)
target_include_directories(marrow_viewer_parts PUBLIC .)
target_compile_definitions(marrow_viewer_parts PRIVATE MARROW_VIEWER_FONT="${MARROW_VIEWER_FONT}")
target_link_libraries(marrow_viewer_parts PUBLIC marrow_renderers PkgConfig::imgui PRIVATE marrow_raster marrow_warnings)

add_executable(marrow_viewer main.cpp)
set_target_properties(marrow_viewer PROPERTIES OUTPUT_NAME marrow-viewer)
target_link_libraries(marrow_viewer PRIVATE marrow_viewer_parts CLI11::CLI11 marrow_warnings)
