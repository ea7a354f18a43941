option(MARROW_UNITY_BUILD "Compile each folder of the library as one file, which is faster" ON)

# Adds the files NAME.cpp of a folder to `sources`. CMake's own unity builds pass over files that have their own flags,
# as all of these do. Kernels stay apart, since Highway includes each again for every instruction set.
function(marrow_add_sources folder)
  list(TRANSFORM ARGN REPLACE ".+" "${folder}/\\0.cpp" OUTPUT_VARIABLE files)
  if(MARROW_UNITY_BUILD)
    set(joined ${files})
    list(FILTER joined EXCLUDE REGEX _kernels)
    list(REMOVE_ITEM files ${joined})
    list(TRANSFORM joined REPLACE ".+" "#include \"\\0\"\n")
    list(JOIN joined "" text)
    file(CONFIGURE OUTPUT ${folder}_unity.cpp CONTENT "${text}")
    list(APPEND files ${CMAKE_CURRENT_BINARY_DIR}/${folder}_unity.cpp)
  endif()
  set(sources ${sources} ${files} PARENT_SCOPE)
endfunction()

# The slowest to compile come first.
set(sources "")
marrow_add_sources(draw item_builder slot_geometry clip/clipper clip/cut_mesh clip/cutter clip/outline cpu/encoding cpu/recolor
                   cpu/write_kernels cpu/writer gpu/frame_writer gpu/geometry gpu/plan gpu/shader)
marrow_add_sources(pose active_set pose pose_block pose_kernels across_bones_kernels four_lane_kernels one_lane_kernels)
marrow_add_sources(world block character culling data draw_list equipment hierarchy instance_pool measure_bounds
                   override_commands overrides placement pose_interval pose_lanes queries regroup snapshot
                   track_commands update validator values view world world_table)
marrow_add_sources(format assemble atlas binary binary_animations binary_constraints binary_curves binary_float_lists
                   binary_reader binary_skins binary_stream error json json_animation json_constraints json_curves
                   json_parse json_reader json_skins json_tree json_version normalize_keys page_pixels utf8 version)
marrow_add_sources(compile adopt_skins build_attachments build_catalogs build_clips build_names build_skeleton
                   build_steps check check_animations compile curve_sets images influence_blocks load make_skin regions
                   skin_builder step_shortcuts with_atlas)
marrow_add_sources(save apply capture file matcher records restore)
marrow_add_sources(animate advance animator attachment_state fast_clock key_table mixer sample_kernels blend_kernels four_lane_kernels one_lane_kernels track_block track_entry
                   tracks)
set(c_api character drawing loading overrides saving skins tracks world)
marrow_add_sources(c ${c_api})
marrow_add_sources(scene clip_bounds depth_sorter pose_bounds sprite)
marrow_add_sources(slots draw_order slot_states slot_validity update_slots)
marrow_add_sources(rig rig skin worn_skins)
marrow_add_sources(base arena geometry settings status)
marrow_add_sources(jobs job_queue thread_pool)
marrow_add_sources(simd dispatch processor)

add_library(marrow STATIC ${sources})
add_library(marrow::marrow ALIAS marrow)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${marrow_flags}")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Kernels pass structs of vectors by value. Left to itself, GCC copies the larger through memory in halves, which a
  # load of a whole vector must then wait for.
  set_property(SOURCE pose/pose_kernels.cpp pose/four_lane_kernels.cpp pose/across_bones_kernels.cpp animate/sample_kernels.cpp APPEND
               PROPERTY COMPILE_OPTIONS --param=sra-max-scalarization-size-Ospeed=512)
  # Here it would pack plain numbers into vectors only to take them out again.
  set_property(SOURCE pose/one_lane_kernels.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-tree-slp-vectorize)
  # GCC gives this warning falsely where it inlines `value_or` for a std::optional that another file has left empty.
  set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/world_unity.cpp APPEND PROPERTY COMPILE_OPTIONS -Wno-maybe-uninitialized)
endif()
target_compile_features(marrow PUBLIC cxx_std_20)
target_include_directories(marrow PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(marrow PUBLIC glm::glm PRIVATE Threads::Threads $<BUILD_INTERFACE:marrow_internal>)

if(EMSCRIPTEN)
  target_compile_options(marrow INTERFACE ${marrow_exceptions})
  target_link_options(marrow INTERFACE ${marrow_exceptions})
else()
  # Engine plug-ins and language bindings are shared libraries.
  set_target_properties(marrow PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()

# What it takes to compile the headers of src/, here and in the unit tests.
add_library(marrow_internal INTERFACE)
target_include_directories(marrow_internal INTERFACE .)
target_link_libraries(marrow_internal INTERFACE marrow_highway nlohmann_json::nlohmann_json marrow_warnings)
target_compile_definitions(marrow_internal INTERFACE $<${marrow_has_assertions}:MARROW_ASSERTIONS>)
target_compile_options(marrow_internal INTERFACE ${marrow_arithmetic_flags} $<$<BOOL:${MSVC}>:/bigobj>)

if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  include(c/wasm_module.cmake)
elseif(NOT EMSCRIPTEN AND (PROJECT_IS_TOP_LEVEL OR BUILD_SHARED_LIBS))
  include(c/shared_library.cmake)
endif()
