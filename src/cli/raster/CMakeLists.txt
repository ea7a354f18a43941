add_library(marrow_raster STATIC
  buffers.cpp export_paths.cpp gif.cpp palette.cpp picture.cpp picture_file.cpp rasteriser.cpp textures.cpp)
target_include_directories(marrow_raster PUBLIC ..)
target_link_libraries(marrow_raster PUBLIC marrow::marrow PRIVATE marrow_stb marrow_warnings)
