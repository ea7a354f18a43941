add_subdirectory(raster)
