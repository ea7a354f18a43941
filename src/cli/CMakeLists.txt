add_subdirectory(raster)

# All of the program but `main`, so that tests can run it in their own process.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(marrow_program STATIC ${sources})
target_compile_definitions(marrow_program PRIVATE MARROW_VERSION="${PROJECT_VERSION}")
target_link_libraries(marrow_program PUBLIC marrow_raster PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json marrow_warnings)

add_executable(marrow_cli main.cpp)
set_target_properties(marrow_cli PROPERTIES OUTPUT_NAME marrow)
target_link_libraries(marrow_cli PRIVATE marrow_program marrow_warnings)
