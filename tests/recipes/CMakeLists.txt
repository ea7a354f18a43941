# The recipes of docs/recipes.md, which quotes them. MARROW_PICTURES=FOLDER makes the program write their pictures.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
marrow_add_test(recipes ${sources})
target_link_libraries(recipes_tests PRIVATE marrow_test_support marrow_raster)
target_compile_definitions(recipes_tests PRIVATE MARROW_RECIPES="${CMAKE_CURRENT_SOURCE_DIR}")
