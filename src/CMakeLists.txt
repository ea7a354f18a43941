file(GLOB sources CONFIGURE_DEPENDS format/*.cpp compile/*.cpp rig/*.cpp simd/*.cpp animate/*.cpp pose/*.cpp draw/*.cpp world/*.cpp
     c/*.cpp)
add_library(marrow STATIC ${sources})
add_library(marrow::marrow ALIAS marrow)
target_compile_features(marrow PUBLIC cxx_std_20)
target_include_directories(marrow PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(marrow PUBLIC glm::glm PRIVATE hwy::hwy Threads::Threads $<BUILD_INTERFACE:marrow_internal>)

# Engine plug-ins and language bindings are shared libraries. The flag keeps GCC inlining in such code.
set_target_properties(marrow PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(marrow PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

# What it takes to compile the headers of src/, here and in the unit tests.
add_library(marrow_internal INTERFACE)
target_include_directories(marrow_internal INTERFACE .)
target_link_libraries(marrow_internal INTERFACE hwy::hwy nlohmann_json::nlohmann_json marrow_warnings)
if(NOT MSVC)
  # Fused operations are written out, so that every path through a kernel rounds alike.
  target_compile_options(marrow_internal INTERFACE -ffp-contract=off -fno-math-errno)
endif()
