// Draw lists.
#include <algorithm>

#include "c/bridge.hpp"

using namespace marrow;
using namespace marrow::c;

static_assert(sizeof(marrow_vertex) == sizeof(Vertex) && MARROW_MAX_BATCH_TEXTURES == max_batch_textures);
static_assert(MARROW_GPU_TEXTURE_WIDTH == gpu_texture_width && MARROW_GPU_TEXEL_BYTES == gpu_texel_bytes);

namespace {

VertexFormat format_of(marrow_vertex_format it) {
  return {it.colors, it.short_position, it.short_uv, it.texture_index, it.z};
}

marrow_vertex_layout layout_to_c(const VertexLayout& it) {
  const auto [colors, short_position, short_uv, texture_index, z] = it.format;
  return {{colors, short_position, short_uv, texture_index, z},
          it.stride,
          it.position,
          it.uv,
          it.color,
          it.dark,
          it.texture_index,
          it.z,
          {}};
}

DrawOptions options_of(const marrow_draw_options* options) {
  if (any_null(options)) return {};
  const marrow_vertex_layout& it = options->layout;
  return {.layers = options->layers,
          .layout = {format_of(it.format), it.stride, it.position, it.uv, it.color, it.dark, it.texture_index, it.z},
          .index_type = options->long_indices ? IndexType::uint32 : IndexType::uint16,
          .textures_per_batch = options->textures_per_batch,
          .merge_additive = options->merge_additive,
          .origin = from_c(options->origin),
          .unit = options->unit,
          .z_step = options->z_step,
          .absolute_indices = options->absolute_indices,
          .gpu_skinning = options->gpu_skinning};
}

/// Calls `World::prepare` or `World::draw`, through the list's own view if the options cull or sort.
template <class Fill>
marrow_status fill_list(marrow_world* world, marrow_draw_list* list, const marrow_draw_options* given, Fill fill) {
  if (any_null(world, list)) return MARROW_NULL_ARGUMENT;
  DrawOptions options = options_of(given);
  if (given != nullptr && (given->has_area || given->y_sorted_layers != 0)) {
    const Box area{from_c(given->area.min), from_c(given->area.max)};
    const Status looked = world->value.look(
        list->view, {.area = maybe(given->has_area, area), .y_sorted_layers = given->y_sorted_layers});
    if (looked != Status::ok) return to_c(looked);
    options.view = &list->view;
  }
  return to_c(std::invoke(fill, world->value, list->value, options));
}

}  // namespace

marrow_draw_options marrow_default_draw_options() {
  const DrawOptions defaults;
  marrow_draw_options options{};
  options.layers = defaults.layers;
  options.layout = layout_to_c(defaults.layout);
  options.textures_per_batch = defaults.textures_per_batch;
  options.unit = defaults.unit;
  return options;
}

marrow_vertex_layout marrow_packed_layout(marrow_vertex_format format) {
  return layout_to_c(packed_layout(format_of(format)));
}

const char* marrow_gpu_skinning_glsl() { return gpu_skinning_glsl().data(); }

marrow_draw_list* marrow_draw_list_create() { return new marrow_draw_list{DrawList{}, View{}}; }

void marrow_draw_list_destroy(marrow_draw_list* list) { delete list; }

marrow_status marrow_draw_list_data(const marrow_draw_list* list, marrow_draw_data* data) {
  if (any_null(list, data)) return MARROW_NULL_ARGUMENT;
  const DrawList& it = list->value;
  *data = {.batch_count = it.batches().size(),
           .vertex_count = it.vertex_count(),
           .index_count = it.index_count(),
           .vertex_bytes = it.vertex_bytes(),
           .index_bytes = it.index_bytes(),
           .vertices = it.vertices<std::byte>().data(),
           .indices = it.indices<std::byte>().data(),
           .lost_tint = it.lost_tint(),
           .geometry_generation = it.gpu_geometry().generation,
           .geometry = it.gpu_geometry().bytes.data(),
           .geometry_bytes = it.gpu_geometry().bytes.size(),
           .reserved = {}};
  return MARROW_OK;
}

marrow_status marrow_draw_list_batch(const marrow_draw_list* list, size_t index, marrow_batch* batch) {
  return element(list, &DrawList::batches, index, batch, [](const Batch& it) {
    marrow_batch result{it.first_vertex,
                        it.vertex_count,
                        it.first_index,
                        it.index_count,
                        it.material,
                        to_c(it.blend),
                        it.premultiplied,
                        it.texture_count,
                        {},
                        {}};
    std::ranges::copy(it.textures, result.textures);
    return result;
  });
}

marrow_status marrow_world_draw(marrow_world* world, marrow_draw_list* list, const marrow_draw_options* options) {
  return fill_list(world, list, options, &World::draw);
}

marrow_status marrow_world_prepare(marrow_world* world, marrow_draw_list* list, const marrow_draw_options* options) {
  return fill_list(world, list, options, &World::prepare);
}

marrow_status marrow_world_write(marrow_world* world, marrow_draw_list* list, void* vertices, size_t vertex_bytes,
                                 void* indices, size_t index_bytes) {
  if (any_null(world, list) || (any_null(vertices) && vertex_bytes != 0) || (any_null(indices) && index_bytes != 0)) {
    return MARROW_NULL_ARGUMENT;
  }
  return to_c(world->value.write(list->value, {static_cast<std::byte*>(vertices), vertex_bytes},
                                 {static_cast<std::byte*>(indices), index_bytes}));
}
