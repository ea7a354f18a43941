#include "draw/gpu/frame_writer.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace marrow::draw::gpu {
namespace {

constexpr std::size_t items_per_task = 256;

using Pair = std::array<float, 2>;

}  // namespace

std::size_t FrameWriter::task_count() const {
  return items_.blocks.size() + plan_.transients.size() + (items_.slots.size() + items_per_task - 1) / items_per_task;
}

void FrameWriter::run(std::size_t task, WriteScratch& scratch) const {
  if (task == 0 && plan_.pairs() % 2 != 0) put_at_pair(static_cast<std::size_t>(plan_.pairs()), Pair{});
  if (task < items_.blocks.size()) return write_palettes(task);
  task -= items_.blocks.size();
  if (task < plan_.transients.size()) return write_transients(plan_.transients[task], scratch.losses);
  task -= plan_.transients.size();
  const std::size_t end = std::min((task + 1) * items_per_task, items_.slots.size());
  for (std::size_t index = task * items_per_task; index < end; ++index) write_slots(static_cast<Index>(index), scratch);
}

template <class T>
void FrameWriter::put_at_pair(std::size_t pair, const T& value) const {
  std::memcpy(target_.vertices + pair * pair_bytes, &value, sizeof value);
}

Record FrameWriter::record_of(Index triangles, VertexColors colors, MeshKind kind, Losses& losses) const {
  const VertexFormat& format = options_.layout.format;
  losses.note(colors, format);
  const auto [r, g, b, a] = std::bit_cast<std::array<std::uint8_t, 4>>(format.colors >= 2 ? colors.dark : 0);
  const auto flags = static_cast<std::uint8_t>(colors.texture | index_of(kind) << 4U | (a & 1U) << 6U);
  return {triangles, format.colors >= 1 ? colors.light : slots::white, {r, g, b}, flags, 0};
}

void FrameWriter::write_palettes(std::size_t block) const {
  const float* const transforms = items_.blocks[block].transforms;
  const std::size_t width = items_.blocks[block].width;
  for (Index lane = 0; lane < width; ++lane) {
    const Palette palette = plan_.palettes[block * max_lanes + lane];
    const float* const first = transforms + pose::pair_offset(lane, items_.blocks[block].width);
    std::byte* out = target_.vertices + (plan_.first_palette_pair() + palette.pair) * pair_bytes;
    for (const Index bone : std::span{plan_.rigs[block]->palette}.first(palette.bones)) {
      const float* const transform = first + bone * pose::transform_rows * width;
      for (Index column = 0; column < pairs_per_bone; ++column, out += pair_bytes)
        std::memcpy(out, transform + 2 * column * width, pair_bytes);
    }
  }
}

void FrameWriter::write_chunks(Index first, Index count, Place place, Index palette) const {
  const Texel offsets{plan_.first_record() + place.record, palette, 0, 0};
  std::byte* out = target_.vertices + std::size_t{place.chunk} * gpu_texel_bytes;
  for (const Chunk& chunk : std::span{plan_.run_chunks}.subspan(first, count)) {
    auto texel = std::bit_cast<Texel>(chunk);
    for (std::size_t word = 0; word < texel.size(); ++word) texel[word] += offsets[word];
    std::memcpy(std::exchange(out, out + sizeof texel), &texel, sizeof texel);
  }
}

void FrameWriter::write_slots(Index index, WriteScratch& scratch) const {
  const SlotPlan& plan = plan_.slots[index];
  const SharedRun& run = plan_.runs[plan.run];
  write_chunks(run.first_chunk, run.chunk_count, plan.place,
               plan_.first_palette_pair() + plan_.palettes[plan.palette].pair);
  if (plan.writes_records) write_slot_records(index, scratch);
}

void FrameWriter::write_slot_records(Index index, WriteScratch& scratch) const {
  const SlotItem& item = items_.slots[index];
  const SlotPlan& plan = plan_.slots[index];
  const RunMesh* const meshes = &plan_.run_meshes[plan_.runs[plan.run].first_mesh];
  Index pair = plan_.first_vertex_pair() + plan.place.pair;
  slots::Colors last_colors;
  VertexColors shown;
  for (Index at = 0; at < item.count; ++at) {
    // Most items need nothing of their character's slots, which are unlikely to be in the cache.
    const Index slot = item.colored || item.deformed ? slots_of(item)[at] : none;
    const slots::Colors colors = item.colored ? item.states->slots[slot].colors : slots::Colors{meshes[at].setup_color};
    if (at == 0 || colors != last_colors) shown = vertex_colors(last_colors = colors, items_.tint_of(item), item.use);

    const bool deformed = item.deformed && is_deformed(item, slot);
    const float z = options_.layout.format.z ? z_of(items_.depths[index], options_.z_step, item.first + at) : 0;
    Record record =
        record_of(meshes[at].triangles, shown, deformed ? MeshKind::deformed : MeshKind::skinned, scratch.losses);
    record.z_or_address = deformed ? pair : std::bit_cast<std::uint32_t>(z);
    put_at_pair(2 * (plan_.first_record() + plan.place.record + at), record);
    if (deformed) pair = write_deformed(index, slot, z, pair, scratch.points.data());
  }
}

Index FrameWriter::write_deformed(Index index, Index slot, float z, Index pair, float* scratch) const {
  const SlotItem& item = items_.slots[index];
  const ItemBlock& block = items_.blocks[items_.block_of[index]];
  const rig::Drawable& drawable = *item.states->slots[slot].drawable;
  const float* const points = deformed_points(drawable, item.states->deforms, scratch);
  kernels(target_.simd)
      .skin(drawable.mesh, points, {block.transforms, block.width, item.lane}, reinterpret_cast<glm::vec2*>(scratch));
  put_at_pair(pair, Pair{z, 0});
  std::memcpy(target_.vertices + (pair + 1) * pair_bytes, scratch, drawable.mesh.vertices * pair_bytes);
  return pair + 1 + drawable.mesh.vertices;
}

void FrameWriter::write_transients(const TransientPlan& run, Losses& losses) const {
  write_chunks(run.first_chunk, run.chunk_count, run.place, 0);
  const TransientMeshes& meshes = items_.meshes;
  Index address = plan_.first_record() + run.place.record;
  Index pair = plan_.first_vertex_pair() + run.place.pair;
  Index triangles = 0;
  for (const MeshItem& item : std::span{items_.transients}.subspan(run.first, run.end - run.first)) {
    const TransientMeshes::Mesh mesh = meshes.list[item.mesh];
    if (mesh.index_count == 0) continue;
    Record record = record_of(pair + 1 + 2 * mesh.vertex_count - triangles, item.colors, MeshKind::transient, losses);
    record.z_or_address = pair;
    put_at_pair(2 * address++, record);
    put_at_pair(pair++, Pair{options_.layout.format.z ? item.z : 0, 0});
    for (Index vertex = mesh.first_vertex; vertex < mesh.first_vertex + mesh.vertex_count; ++vertex) {
      put_at_pair(pair++, Pair{meshes.positions[vertex].x, meshes.positions[vertex].y});
      put_at_pair(pair++, Pair{meshes.uvs[vertex].x, meshes.uvs[vertex].y});
    }
    for (Index at = mesh.first_index; at < mesh.first_index + mesh.index_count; at += 3, ++triangles)
      put_at_pair(pair++,
                  std::array<std::uint16_t, 4>{meshes.indices[at], meshes.indices[at + 1], meshes.indices[at + 2]});
  }
}

}  // namespace marrow::draw::gpu
