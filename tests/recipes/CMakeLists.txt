# The recipes of docs/recipes.md, which quotes them. MARROW_PICTURES=FOLDER makes the program write their pictures.
set(sources drawing_test.cpp equipment_test.cpp playing_test.cpp posing_test.cpp saving_test.cpp scene.cpp)
marrow_add_test(recipes ${sources})
target_link_libraries(recipes_tests PRIVATE marrow_test_support marrow_raster)
target_compile_definitions(recipes_tests PRIVATE MARROW_RECIPES="${CMAKE_CURRENT_SOURCE_DIR}")
