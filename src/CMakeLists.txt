file(GLOB sources CONFIGURE_DEPENDS base/*.cpp format/*.cpp compile/*.cpp rig/*.cpp simd/*.cpp animate/*.cpp pose/*.cpp
     draw/*.cpp draw/*/*.cpp slots/*.cpp scene/*.cpp jobs/*.cpp world/*.cpp save/*.cpp c/*.cpp)
add_library(marrow STATIC ${sources})
add_library(marrow::marrow ALIAS marrow)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${marrow_flags}")
target_compile_features(marrow PUBLIC cxx_std_20)
target_include_directories(marrow PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(marrow PUBLIC glm::glm PRIVATE hwy::hwy Threads::Threads $<BUILD_INTERFACE:marrow_internal>)

# Engine plug-ins and language bindings are shared libraries.
set_target_properties(marrow PROPERTIES POSITION_INDEPENDENT_CODE ON)

# What it takes to compile the headers of src/, here and in the unit tests.
add_library(marrow_internal INTERFACE)
target_include_directories(marrow_internal INTERFACE .)
target_link_libraries(marrow_internal INTERFACE hwy::hwy nlohmann_json::nlohmann_json marrow_warnings)
target_compile_definitions(marrow_internal INTERFACE $<${marrow_has_assertions}:MARROW_ASSERTIONS>)
if(NOT MSVC)
  target_compile_options(marrow_internal INTERFACE -ffp-contract=off -fno-math-errno)
endif()
