// Skins draw items into the caller's buffers. This file is compiled once for each instruction set.
#include "simd/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/cpu/write_kernels.cpp"
#include <hwy/foreach_target.h>

#include "draw/cpu/group_writer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {
namespace {

using simd::prefetch;

/// As many as there are registers for. The portable target has no vector registers.
template <VertexKind Kind>
constexpr std::size_t group_size = HWY_TARGET == HWY_EMU128 || (has_two_kinds && Kind != VertexKind::standard) ? 1
                                   : width == 4                                                                ? 2
                                                : WriteJob::max_group;

HWY_INLINE void prefetch_indices(const WriteJob& job, const BufferRange& range) {
  constexpr std::size_t lead = 256;
  const std::size_t size = draw::size_of(job.options.index_type);
  const std::byte* const indices = job.indices + range.first_index * size;
  simd::prefetch_bytes(indices, is_streamed(job, range) ? 1 : std::min(lead, range.indices * size));
  prefetch(indices, range.indices * size - 1);
}

template <VertexKind Kind>
HWY_NOINLINE void write_all(const WriteJob& job, const draw::SlotTask& task, const draw::SlotTask* next) {
  draw::BoneLookahead next_bones(job.prefetches ? next : nullptr);
  draw::ItemLookahead lookahead(job, task);
  draw::AlikeItems sets(job, task);
  for (draw::ItemSpan alike; !(alike = sets.next()).empty();) {
    if (job.prefetches) draw::ItemLookahead::begin_set(sets);
    const auto untinted = std::ranges::find(alike, none, &SlotItem::tint);
    const SlotItem& model = untinted != alike.end() ? **untinted : *alike[0];
    if (std::exchange(job.triangles_signature, model.signature) != model.signature || !job.groups)
      join_triangles(model, job.triangles);
    while (!alike.empty()) {
      const draw::ItemSpan group = alike.first(std::min(group_size<Kind>, alike.size()));
      alike = alike.subspan(group.size());
      if (job.prefetches && alike.empty()) draw::ItemLookahead::end_set(sets);
      for (const SlotItem* const item : job.prefetches ? group : draw::ItemSpan{}) prefetch_indices(job, item->range);

      // A whole group costs less than two items alone.
      group.size() > 1 ? write_group<Kind, group_size<Kind>>(job, task, model, group, next_bones)
                       : write_group<Kind, 1>(job, task, model, group, next_bones);
      for (std::size_t i = 0; job.prefetches && i < group.size(); ++i) lookahead.advance();
    }
  }
}

template <VertexKind Kind>
HWY_NOINLINE void write_all(const WriteJob& job, std::span<const draw::MeshItem> items) {
  const draw::TransientMeshes& meshes = job.items.meshes;
  for (const draw::MeshItem& item : items) {
    const Each<const BufferRange*, 1> range{&item.range};
    const Output<1> out(job, range);
    Packer<Kind, 1> packer(job);
    packer.set_colors(item.colors);
    const draw::TransientMeshes::Mesh mesh = meshes.list[item.mesh];
    for (Index first = 0; first < mesh.vertex_count; first += vector_vertices) {
      const Index pair = mesh.first_vertex + first;
      packer.put(Each<Float, 1>{load_unaligned(&meshes.positions[pair].x)}, load_unaligned(&meshes.uvs[pair].x),
                 std::min(mesh.vertex_count - first, vector_vertices), first * packer.stride(), 0, Sink<1>{out.starts});
    }
    out.finish(1);
    write_indices(job, &meshes.indices[mesh.first_index], item.range);
  }
}

template <class... Work>
void write(const WriteJob& job, Work... work) {
  if constexpr (has_two_kinds) {
    vertex_kind_of(job) == VertexKind::standard ? write_all<VertexKind::standard>(job, work...)
                                                : write_all<VertexKind::long_with_shorts>(job, work...);
  } else {
    switch (vertex_kind_of(job)) {
      case VertexKind::two: write_all<VertexKind::two>(job, work...); break;
      case VertexKind::three: write_all<VertexKind::three>(job, work...); break;
      case VertexKind::four: write_all<VertexKind::four>(job, work...); break;
      case VertexKind::standard:
      case VertexKind::five: write_all<VertexKind::five>(job, work...); break;
      case VertexKind::six: write_all<VertexKind::six>(job, work...); break;
      case VertexKind::seven: write_all<VertexKind::seven>(job, work...); break;
      case VertexKind::long_with_shorts: write_all<VertexKind::long_with_shorts>(job, work...); break;
    }
  }
  if (job.streams) hwy::FlushStream();
}

void skin_mesh(const rig::Mesh& mesh, const float* points, draw::LanePose pose, glm::vec2* out) {
  if (mesh.vertices == 0) return;
  skin<1>(mesh, points, {{pose.transforms + pose::pair_offset(pose.lane, pose.width)}, pose.width},
          [&out](const Each<Float, 1>& pairs, Index /*count*/)
              HWY_ATTR { hn::StoreU(pairs[0].raw, Floats{}, &std::exchange(out, out + vector_vertices)->x); });
}

constexpr draw::Kernels write_kernels{skin_mesh, write<const draw::SlotTask&, const draw::SlotTask*>,
                                      write<std::span<const draw::MeshItem>>};

}  // namespace
}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const marrow::draw::Kernels& marrow::draw::kernels(Simd simd) {
  return simd::pick<Kernels>(MARROW_PER_TARGET(write_kernels), simd);
}
#endif
