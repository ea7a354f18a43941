if(NOT TARGET marrow_raster)
  message(STATUS "Skipping the demo and the town: they need MARROW_BUILD_PROGRAM for the software rasteriser")
  return()
endif()

add_library(marrow_samples STATIC library.cpp)
target_include_directories(marrow_samples PUBLIC ..)
target_compile_definitions(marrow_samples PRIVATE MARROW_ASSETS="${MARROW_ASSETS}")
target_link_libraries(marrow_samples PUBLIC marrow::marrow marrow_raster PRIVATE marrow_warnings)
