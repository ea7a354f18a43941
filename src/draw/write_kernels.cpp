// This file is compiled once for each instruction set.
#include "simd/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/write_kernels.cpp"
#include <hwy/foreach_target.h>

#include "draw/pack-inl.hpp"
#include "draw/teams.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {
namespace {

using draw::Place;
using draw::WriteJob;
using rig::none;

/// As many as there are registers for.
constexpr std::size_t team_size = width / 4;
static_assert(team_size <= WriteJob::largest_team);

/// Where a team's vertices and indices go.
template <std::size_t Members>
class Output {
 public:
  /// Stores may spill into `behind`, which this thread writes next.
  HWY_INLINE Output(const WriteJob& job, const Each<const Place*, Members>& places, const Place& behind = {})
      : job_(job), places_(places) {
    const std::size_t stride = job.options.layout.stride;
    const std::size_t index_bytes = draw::size_of(job.options.index_type);
    const auto at = [](std::byte* buffer, std::size_t offset) {
      return reinterpret_cast<std::uint8_t*>(buffer + offset);
    };
    vertices.size = (std::size_t{places[0]->vertices} + (job.encoding.direct ? behind.vertices : 0)) *
                    job.encoding.count * sizeof(float);
    indices.size = (std::size_t{places[0]->indices} + behind.indices) * index_bytes;
    for (std::size_t i = 0; i < Members; ++i) {
      vertices.starts[i] =
          job.encoding.direct ? at(job.vertices, places[i]->first_vertex * stride) : at(job.staging, i * vertices.size);
      indices.starts[i] = at(job.indices, places[i]->first_index * index_bytes);
      bases[i] = places[i]->base;
    }
  }

  HWY_INLINE void finish() const {
    const VertexLayout& layout = job_.options.layout;
    for (std::size_t i = 0; i < Members && !job_.encoding.direct; ++i) {
      draw::spread(job_.staging + i * vertices.size, places_[i]->vertices, layout,
                   job_.vertices + std::size_t{places_[i]->first_vertex} * layout.stride);
    }
  }

  Sink<Members> vertices;
  Sink<Members> indices;
  Each<Index, Members> bases;

 private:
  const WriteJob& job_;
  const Each<const Place*, Members>& places_;
};

/// Writes one team's runs.
template <std::size_t Vectors, bool Shorts, std::size_t Members>
class TeamWriter {
 public:
  HWY_INLINE TeamWriter(const WriteJob& job, const draw::Group& group, const Each<const draw::Run*, Members>& team,
                        const Output<Members>& out)
      : job_(job),
        rig_(*group.rig),
        team_(team),
        run_(*team[0]),
        out_(out),
        drawn_(run_.look->drawn.data() + run_.first, run_.count) {
    for (std::size_t i = 0; i < Members; ++i) bones_[i] = group.bones + rig::pair_of(team[i]->lane, width);
  }

  HWY_INLINE void write() {
    const std::span<const rig::DeformTerm> deforms = run_.look->deforms;
    const auto is_bent = [&](Index slot) { return is_deformed(piece_in(slot), deforms); };
    for (const std::uint16_t *at = drawn_.data(), *const end = at + drawn_.size(); at != end;) {
      const std::uint16_t* const bent = deforms.empty() ? end : std::find_if(at, end, is_bent);
      while (at != bent) at = write_vertices(at, bent, nullptr);
      if (at != end) at = write_vertices(at, at + 1, deformed_points(rig_, piece_in(*at), deforms, job_.points));
    }
    write_all_triangles();
  }

 private:
  [[nodiscard]] HWY_INLINE const rig::Piece& piece_in(Index slot) const {
    return rig_.pieces[run_.look->slots[slot].piece];
  }

  /// Goes on for as long as the colours stay the same, and gives the next slot. It calls nothing, so that the packer
  /// stays in registers.
  HWY_NOINLINE const std::uint16_t* write_vertices(const std::uint16_t* at, const std::uint16_t* end,
                                                   const float* deformed) {
    const rig::Piece* const pieces = rig_.pieces.data();
    const Index first_slot = *at;
    Each<const draw::Look::Shown*, Members> slots;
    Each<draw::Shade, Members> shades;
    for_each_member<Members>([&](std::size_t member) HWY_ATTR {
      slots[member] = team_[member]->look->slots.data();
      shades[member] = team_[member]->ink.shade(slots[member][first_slot].colors);
    });
    const auto keeps_colors = [&](Index slot) HWY_ATTR {
      bool same = true;
      for_each_member<Members>([&](std::size_t member) HWY_ATTR {
        same = same && slots[member][slot].colors == slots[member][first_slot].colors;
      });
      return same;
    };
    const Packer<Vectors, Shorts, Members> packer(job_, shades);
    const Sink<Members> sink = out_.vertices;
    const Each<const float*, Members> bones = bones_;
    std::size_t offset = written_;
    do {
      const rig::Piece& piece = pieces[slots[0][*at].piece];
      const float* const points = deformed != nullptr ? deformed : piece.mesh.points;
      const float* const uvs = piece.uvs;
      const Index vertices = piece.mesh.vertices;
      if (vector_vertices > 4 && vertices == 4 && piece.mesh.weights == nullptr) {
        skin_rigid({.bone = piece.mesh.bone, .vertices = 4}, points, bones,
                   [&](Index /*first*/, const Each<Float, Members>& positions)
                       HWY_ATTR { packer.template put<4>(positions, load_unaligned(uvs), 4, offset, sink); });
      } else {
        skin(piece.mesh, points, bones, [&](Index first, const Each<Float, Members>& positions) HWY_ATTR {
          packer.put(positions, load_unaligned(uvs + 2 * std::size_t{first}), vertices - first,
                     offset + first * packer.stride, sink);
        });
      }
      offset += vertices * packer.stride;
    } while (++at != end && keeps_colors(*at));
    written_ = offset;
    return at;
  }

  HWY_NOINLINE void write_all_triangles() const {
    const draw::Look::Shown* const slots = run_.look->slots.data();
    const rig::Piece* const pieces = rig_.pieces.data();
    const IndexType type = job_.options.index_type;
    const Sink<Members> sink = out_.indices;
    const Each<Index, Members> bases = out_.bases;
    Index base = 0;
    std::size_t first = 0;
    for (const Index slot : drawn_) {
      const rig::Piece& piece = pieces[slots[slot].piece];
      const Index count = piece.indices;
      write_triangles(type, piece.triangles, count, bases, std::exchange(base, base + piece.mesh.vertices), first,
                      sink);
      first += count;
    }
  }

  const WriteJob& job_;
  const rig::RigData& rig_;
  const Each<const draw::Run*, Members>& team_;
  const draw::Run& run_;  ///< The first, which stands for them all.
  const Output<Members>& out_;
  std::span<const std::uint16_t> drawn_;
  Each<const float*, Members> bones_;
  std::size_t written_ = 0;  ///< Bytes of vertices.
};

/// What lies too near the start of a run for its own stores to fetch.
HWY_INLINE void fetch_start(const WriteJob& job, const Place& place) {
  const auto fetch = [](const std::byte* buffer, std::size_t first, std::size_t count, std::size_t size) HWY_ATTR {
    for (std::size_t offset = 0; offset < std::min(lead, count * size); offset += line_bytes)
      prefetch(buffer, first * size + offset);
  };
  fetch(job.vertices, place.first_vertex, place.vertices, job.options.layout.stride);
  fetch(job.indices, place.first_index, place.indices, draw::size_of(job.options.index_type));
}

HWY_INLINE void fetch_look(const draw::Look& look) {
  prefetch(look.drawn.data(), 0);
  for (std::size_t offset = 0; offset < std::span{look.slots}.size_bytes(); offset += line_bytes)
    prefetch(look.slots.data(), offset);
}

template <std::size_t Vectors, bool Shorts>
HWY_NOINLINE void write_all(const WriteJob& job, std::span<const draw::Run> runs, const draw::Group& group,
                            const draw::Group* next) {
  const std::size_t bone_bytes =
      next != nullptr ? next->rig->bones.size() * rig::rows_in<rig::WorldRow> * vector_bytes : 0;
  std::size_t fetched = 0;
  for (Index at = next != nullptr ? next->first_run : none; at != none; at = runs[at].next) {
    prefetch(runs[at].look, 0);
    prefetch(&runs[at].look->orders, 0);
  }
  const auto meet = [&](const draw::Run& run) HWY_ATTR {
    fetch_start(job, run.place);
    if (run.next != none && runs[run.next].look != run.look) fetch_look(*runs[run.next].look);
    // The next block's bones come a share at a time.
    for (const std::size_t until = std::min(bone_bytes, fetched + bone_bytes / width); fetched < until;
         fetched += line_bytes)
      prefetch(next->bones, fetched);
  };
  draw::for_each_team<team_size>(runs, group, meet,
                                 [&]<std::size_t Members>(const Each<const draw::Run*, Members>& team) HWY_ATTR {
                                   Each<const Place*, Members> places;
                                   for (std::size_t i = 0; i < Members; ++i) places[i] = &team[i]->place;
                                   const Output<Members> out(job, places);
                                   TeamWriter<Vectors, Shorts, Members>(job, group, team, out).write();
                                   out.finish();
                                 });
}

template <std::size_t Vectors, bool Shorts>
HWY_NOINLINE void write_all(const WriteJob& job, const draw::Patches& patches, std::span<const draw::PatchRun> runs) {
  for (std::size_t at = 0; at < runs.size(); ++at) {
    const draw::PatchRun& run = runs[at];
    const Place& next = runs[std::min(at + 1, runs.size() - 1)].place;
    const Each<const Place*, 1> place{&run.place};
    const Output<1> out(job, place, next.first_vertex == run.place.first_vertex + run.place.vertices ? next : Place{});
    const Packer<Vectors, Shorts, 1> packer(job, {run.shade});
    const draw::Patches::Patch patch = patches.list[run.patch];
    for (Index first = 0; first < patch.vertex_count; first += vector_vertices) {
      const Index pair = patch.first_vertex + first;
      packer.put(Each<Float, 1>{load_unaligned(&patches.positions[pair].x)}, load_unaligned(&patches.uvs[pair].x),
                 patch.vertex_count - first, first * packer.stride, out.vertices);
    }
    write_triangles(job.options.index_type, &patches.indices[patch.first_index], patch.index_count, out.bases, 0, 0,
                    out.indices);
    out.finish();
  }
}

/// Each size of vertex has a loop of its own.
template <class... Work>
void write(const WriteJob& job, Work... work) {
  const bool shorts = job.options.layout.format.short_position || job.options.layout.format.short_uv;
  if (shorts) return job.encoding.count <= 4 ? write_all<2, true>(job, work...) : write_all<3, true>(job, work...);
  if (job.encoding.count <= 4) return write_all<2, false>(job, work...);
  job.encoding.count <= 6 ? write_all<3, false>(job, work...) : write_all<4, false>(job, work...);
}

void skin_mesh(const rig::Mesh& mesh, const float* points, const float* bones, Index lane, glm::vec2* out) {
  skin<1>(mesh, points, {bones + rig::pair_of(lane, width)}, [out](Index first, const Each<Float, 1>& pairs) HWY_ATTR {
    hn::StoreU(pairs[0].raw, Floats{}, &out[first].x);
  });
}

constexpr draw::Kernels write_kernels{skin_mesh,
                                      write<std::span<const draw::Run>, const draw::Group&, const draw::Group*>,
                                      write<const draw::Patches&, std::span<const draw::PatchRun>>};

}  // namespace
}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const marrow::draw::Kernels& marrow::draw::kernels(Simd simd) {
  return simd::pick<Kernels>(MARROW_PER_TARGET(write_kernels), simd);
}
#endif
