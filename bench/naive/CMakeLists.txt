add_library(marrow_naive STATIC random_skeleton.cpp skeleton.cpp)
target_include_directories(marrow_naive PUBLIC ..)
target_link_libraries(marrow_naive PUBLIC marrow::marrow PRIVATE marrow_warnings)
