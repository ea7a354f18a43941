set(sources
    base/arena.cpp base/geometry.cpp base/settings.cpp base/status.cpp
    format/assemble.cpp format/atlas.cpp format/binary.cpp format/binary_animations.cpp format/binary_constraints.cpp
    format/binary_curves.cpp format/binary_reader.cpp format/binary_skins.cpp format/binary_stream.cpp format/error.cpp
    format/json.cpp format/json_animation.cpp format/json_constraints.cpp format/json_curves.cpp format/json_parse.cpp
    format/json_reader.cpp format/json_skins.cpp format/json_tree.cpp format/json_version.cpp format/normalize_keys.cpp
    format/page_pixels.cpp format/utf8.cpp format/version.cpp
    compile/adopt_skins.cpp compile/build_attachments.cpp compile/build_catalogs.cpp compile/build_clips.cpp
    compile/build_names.cpp compile/build_skeleton.cpp compile/build_steps.cpp compile/check.cpp
    compile/check_animations.cpp compile/compile.cpp compile/curve_sets.cpp compile/images.cpp
    compile/influence_blocks.cpp compile/load.cpp compile/make_skin.cpp compile/regions.cpp compile/skin_builder.cpp
    compile/with_atlas.cpp
    rig/rig.cpp rig/skin.cpp rig/worn_skins.cpp
    simd/dispatch.cpp
    animate/advance.cpp animate/animator.cpp animate/attachment_state.cpp animate/fast_clock.cpp animate/mixer.cpp
    animate/sample_kernels.cpp animate/track_block.cpp animate/track_entry.cpp animate/tracks.cpp
    pose/active_set.cpp pose/pose.cpp pose/pose_block.cpp pose/pose_kernels.cpp
    slots/draw_order.cpp slots/slot_states.cpp slots/update_slots.cpp
    scene/clip_bounds.cpp scene/depth_sorter.cpp scene/pose_bounds.cpp scene/sprite.cpp
    draw/item_builder.cpp draw/slot_geometry.cpp
    draw/clip/clipper.cpp draw/clip/cut_mesh.cpp draw/clip/cutter.cpp draw/clip/outline.cpp
    draw/cpu/encoding.cpp draw/cpu/write_kernels.cpp draw/cpu/writer.cpp
    jobs/job_queue.cpp jobs/thread_pool.cpp
    world/block.cpp world/character.cpp world/culling.cpp world/data.cpp world/draw_list.cpp world/equipment.cpp
    world/hierarchy.cpp world/instance_pool.cpp world/measure_bounds.cpp world/override_commands.cpp world/overrides.cpp
    world/placement.cpp world/pose_interval.cpp world/pose_lanes.cpp world/queries.cpp world/regroup.cpp
    world/snapshot.cpp world/track_commands.cpp world/update.cpp world/validator.cpp world/values.cpp world/view.cpp
    world/world.cpp world/world_table.cpp
    save/apply.cpp save/capture.cpp save/file.cpp save/matcher.cpp save/records.cpp save/restore.cpp
    c/character.cpp c/drawing.cpp c/loading.cpp c/overrides.cpp c/saving.cpp c/skins.cpp c/tracks.cpp c/world.cpp)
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
