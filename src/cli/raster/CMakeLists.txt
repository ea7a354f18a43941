find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

# stb comes as headers that hold their own implementation. It is not held to Marrow's warnings.
file(CONFIGURE OUTPUT stb.cpp CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_GIF
#include <stb_image.h>
#include <stb_image_write.h>
]])

add_library(marrow_raster STATIC
  buffers.cpp picture.cpp picture_file.cpp rasteriser.cpp textures.cpp ${CMAKE_CURRENT_BINARY_DIR}/stb.cpp)
target_include_directories(marrow_raster PUBLIC ..)
target_include_directories(marrow_raster SYSTEM PUBLIC ${STB_INCLUDE_DIR})
target_link_libraries(marrow_raster PUBLIC marrow::marrow)
