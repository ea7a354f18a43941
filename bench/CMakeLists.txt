add_executable(marrow_bench crowds.cpp games.cpp ladder.cpp scaling.cpp scene.cpp techniques.cpp)
set_target_properties(marrow_bench PROPERTIES OUTPUT_NAME marrow-bench)
target_compile_definitions(marrow_bench PRIVATE MARROW_ASSETS="${MARROW_ASSETS}")
target_link_libraries(marrow_bench PRIVATE marrow::marrow marrow_naive benchmark::benchmark_main marrow_warnings)
