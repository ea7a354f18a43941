file(GLOB sources CONFIGURE_DEPENDS format/*.cpp rig/*.cpp simd/*.cpp animate/*.cpp pose/*.cpp draw/*.cpp world/*.cpp)
add_library(marrow STATIC ${sources})
add_library(marrow::marrow ALIAS marrow)
target_compile_features(marrow PUBLIC cxx_std_20)
target_include_directories(marrow PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(marrow PUBLIC glm::glm PRIVATE hwy::hwy nlohmann_json::nlohmann_json Threads::Threads)
# Fused operations are written out, so that every path through a kernel rounds alike.
target_compile_options(marrow PRIVATE -ffp-contract=off -fno-math-errno)
