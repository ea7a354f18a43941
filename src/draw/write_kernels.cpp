// This file is compiled once for each instruction set.
#include "simd/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/write_kernels.cpp"
#include <hwy/foreach_target.h>

#include "draw/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {
namespace {

using draw::Place;
using draw::WriteJob;
using rig::none;

/// The vertex and index buffers, from one place on.
class Output {
 public:
  /// Stores may spill into `following` if the same thread writes it next, and it lies right behind.
  HWY_INLINE Output(const WriteJob& job, const Place& place, const Place* following)
      : job_(job), place_(place), wide_(job.options.index_type == IndexType::uint32), base_(place.base) {
    const bool adjoins = following != nullptr && following->first_vertex == place.first_vertex + place.vertices;
    const std::size_t stride = job.encoding.count * sizeof(float);
    const std::size_t index_bytes = wide_ ? 4 : 2;
    vertices.at = job.encoding.direct ? job.vertices + place.first_vertex * stride : job.staging;
    vertices.limit =
        vertices.at + (place.vertices + (adjoins && job.encoding.direct ? following->vertices : 0)) * stride;
    indices_.at = job.indices + place.first_index * index_bytes;
    indices_.limit = indices_.at + (place.indices + (adjoins ? following->indices : 0)) * index_bytes;
  }

  /// Call it for each mesh, in order.
  HWY_INLINE void add_triangles(const std::uint16_t* from, Index count, Index mesh_vertices) {
    if (wide_) {
      write_indices<Words>(from, count, base_, indices_);
    } else if (count <= 8) {
      write_indices<hn::CappedTag<std::uint16_t, 8>>(from, count, base_, indices_);
    } else {
      write_indices<hn::ScalableTag<std::uint16_t>>(from, count, base_, indices_);
    }
    base_ += mesh_vertices;
  }

  HWY_INLINE void finish() const {
    const VertexLayout& layout = job_.options.layout;
    if (!job_.encoding.direct)
      draw::spread(job_.staging, place_.vertices, layout,
                   job_.vertices + std::size_t{place_.first_vertex} * layout.stride);
  }

  Sink vertices;

 private:
  Sink indices_;
  const WriteJob& job_;
  const Place& place_;
  bool wide_;
  Index base_;
};

template <class Packer>
HWY_INLINE void write_run(const WriteJob& job, Packer& packer, const rig::RigData& rig, const draw::Run& run,
                          const float* palette, Output out) {
  const draw::Look& look = *run.look;
  const draw::Look::Shown* const slots = look.slots.data();
  const rig::Piece* const pieces = rig.pieces.data();
  const bool plain = look.deforms.empty() && look.darks.empty();
  draw::Color color = 0;  // That of no drawn slot.
  for (const Index slot : std::span{look.drawn}.subspan(run.first, run.count)) {
    const rig::Piece& piece = pieces[slots[slot].piece];
    const float* points = piece.mesh.points;
    if (HWY_UNLIKELY(slots[slot].color != color || !plain)) {
      color = slots[slot].color;
      packer.set_shade(run.ink.shade(color, look.dark(slot)));
      points = deformed_points(rig, piece, look.deforms, job.points);
    }
    const float* const uvs = piece.uvs;
    const Index vertices = piece.mesh.vertices;
    skin(piece.mesh, points, palette, [&](Index first, Float positions) HWY_ATTR {
      packer.put(positions, load_unaligned(uvs + 2 * first), vertices - first, out.vertices);
    });
    out.add_triangles(piece.triangles, piece.indices, vertices);
  }
  out.finish();
}

template <class Packer>
HWY_NOINLINE void write_all(const WriteJob& job, const draw::Group& group, std::span<const draw::Run> runs,
                            const float* palette) {
  Packer packer(job);
  for (Index at = group.first_run; at != none; at = runs[at].next) {
    const draw::Run& run = runs[at];
    write_run(job, packer, *group.rig, run, lane_palette(palette, run.lane),
              Output(job, run.place, run.next != none ? &runs[run.next].place : nullptr));
  }
}

template <class Packer>
HWY_NOINLINE void write_all(const WriteJob& job, const draw::Patches& patches, std::span<const draw::PatchRun> runs) {
  Packer packer(job);
  for (const draw::PatchRun& run : runs) {
    const draw::Patches::Patch patch = patches.list[run.patch];
    Output out(job, run.place, &run != &runs.back() ? &(&run)[1].place : nullptr);
    packer.set_shade(run.shade);
    for (Index first = 0; first < patch.vertex_count; first += vector_vertices) {
      const Index at = patch.first_vertex + first;
      packer.put(load_unaligned(&patches.positions[at].x), load_unaligned(&patches.uvs[at].x),
                 patch.vertex_count - first, out.vertices);
    }
    out.add_triangles(&patches.indices[patch.first_index], patch.index_count, patch.vertex_count);
    out.finish();
  }
}

/// Each size of vertex has a loop of its own.
template <class... Work>
void write(const WriteJob& job, Work... work) {
  const bool shorts = job.options.layout.format.short_position || job.options.layout.format.short_uv;
  if (shorts)
    return job.encoding.count <= 4 ? write_all<Packer<2, true>>(job, work...)
                                   : write_all<Packer<3, true>>(job, work...);
  if (job.encoding.count <= 4) return write_all<Packer<2, false>>(job, work...);
  job.encoding.count <= 6 ? write_all<Packer<3, false>>(job, work...) : write_all<Packer<4, false>>(job, work...);
}

void skin_mesh(const rig::Mesh& mesh, const float* points, const float* palette, Index lane, glm::vec2* out) {
  skin(mesh, points, lane_palette(palette, lane),
       [out](Index first, Float pairs) HWY_ATTR { hn::StoreU(pairs.raw, Floats{}, &out[first].x); });
}

constexpr draw::Kernels write_kernels{fill_palette, skin_mesh,
                                      write<const draw::Group&, std::span<const draw::Run>, const float*>,
                                      write<const draw::Patches&, std::span<const draw::PatchRun>>};

}  // namespace
}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const marrow::draw::Kernels& marrow::draw::kernels(Simd simd) {
  return simd::pick<Kernels>(MARROW_PER_TARGET(write_kernels), simd);
}
#endif
