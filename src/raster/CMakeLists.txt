# The software rasteriser and the image files around it. It uses only Marrow's public API.
add_library(marrow_raster STATIC
  buffers.cpp export_paths.cpp file.cpp gif.cpp pages.cpp picture.cpp picture_file.cpp rasteriser.cpp textures.cpp)
target_include_directories(marrow_raster PUBLIC ..)
target_link_libraries(marrow_raster PUBLIC marrow::marrow PRIVATE marrow_giflib marrow_stb marrow_webp marrow_warnings)

# Its narrow paths are UTF-8, so those of every program that links it must be too.
if(MSVC)
  target_sources(marrow_raster INTERFACE windows/utf8.manifest)
elseif(WIN32)
  target_sources(marrow_raster INTERFACE windows/utf8.rc)
endif()
