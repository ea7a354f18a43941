# All of the program but `main`, so that tests can run it in their own process.
add_library(marrow_program STATIC
  background_crowd.cpp bench.cpp bench_report.cpp check.cpp costs.cpp export_files.cpp framing.cpp heap.cpp info.cpp
  names.cpp output.cpp program.cpp render.cpp requirements.cpp rig_files.cpp sample.cpp scene.cpp script.cpp text.cpp
  trace.cpp workload.cpp)
target_include_directories(marrow_program INTERFACE .)
target_compile_definitions(marrow_program PRIVATE MARROW_VERSION="${PROJECT_VERSION}")
target_link_libraries(marrow_program PUBLIC marrow_raster PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json marrow_warnings)

add_executable(marrow_cli main.cpp)
set_target_properties(marrow_cli PROPERTIES OUTPUT_NAME marrow)
target_link_libraries(marrow_cli PRIVATE marrow_program marrow_warnings)
if(EMSCRIPTEN) # It runs under Node, on the real file system.
  target_link_options(marrow_cli PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
endif()
