add_library(marrow_samples STATIC assets.cpp)
target_include_directories(marrow_samples PUBLIC ..)
target_compile_definitions(marrow_samples PRIVATE MARROW_ASSETS="${MARROW_ASSETS}")
target_link_libraries(marrow_samples PUBLIC marrow::marrow marrow_raster PRIVATE marrow_warnings)
