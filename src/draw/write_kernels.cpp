// This file is compiled once for each instruction set.
#include "simd/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/write_kernels.cpp"
#include <hwy/foreach_target.h>

#include "draw/squad-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {
namespace {

using simd::prefetch;

/// As many as there are registers for.
constexpr std::size_t squad_size = width == 4 ? 2 : WriteJob::largest_squad;

HWY_INLINE void fetch_indices(const WriteJob& job, const Place& place) {
  constexpr std::size_t lead = 256;
  const std::size_t size = draw::size_of(job.options.index_type);
  const std::byte* const indices = job.indices + place.first_index * size;
  simd::prefetch_bytes(indices, is_streamed(job, place) ? 1 : std::min(lead, place.indices * size));
  prefetch(indices, place.indices * size - 1);
}

/// A look is fetched in two steps: its own members, and then what they point at.
HWY_INLINE void fetch_members(const draw::Look& look) {
  prefetch(&look.drawn);
  prefetch(&look.slots);
}

HWY_INLINE void fetch_slots(const draw::Look& look) {
  prefetch(look.drawn.data());
  simd::prefetch_bytes(look.slots.data(), std::span{look.slots}.size_bytes());
}

template <Shape Kind>
HWY_NOINLINE void write_all(const WriteJob& job, const draw::Runs& runs, const draw::Group& group,
                            const draw::Group* next) {
  BoneLookahead next_bones(next);
  draw::Lineup lineup(runs, group);
  for (std::span<const Run* const> members; !(members = lineup.next_team()).empty();) {
    const Run& leader = *members[0];
    const draw::Look& next_look = *draw::Lineup::follower(members, 0).look;
    fetch_members(next_look);
    join_triangles(*group.rig, leader, job.triangles);
    const Team team{job, group, leader, next_bones};
    while (!members.empty()) {
      const std::span<const Run* const> squad = members.first(std::min(squad_size, members.size()));
      members = members.subspan(squad.size());
      for (const Run* const run : squad) fetch_indices(job, run->place);
      if (members.empty()) fetch_slots(next_look);

      // A squad costs less than two runs alone.
      const std::size_t trickled =
          squad.size() > 1 ? Squad<Kind, squad_size>::write(team, squad) : Squad<Kind, 1>::write(team, squad);
      for (const Run* const run : squad) {
        lineup.fetch_later();
        write_indices(job, job.triangles, run->place, trickled);
      }
    }
  }
}

template <Shape Kind>
HWY_NOINLINE void write_all(const WriteJob& job, const draw::Patches& patches, std::span<const draw::PatchRun> runs) {
  for (const draw::PatchRun& run : runs) {
    const Each<const Place*, 1> place{&run.place};
    const Output<1> out(job, place);
    const Packer<Kind, 1> packer(job, {run.shade});
    const draw::Patches::Patch patch = patches.list[run.patch];
    for (Index first = 0; first < patch.vertex_count; first += vector_vertices) {
      const Index pair = patch.first_vertex + first;
      packer.put(Each<Float, 1>{load_unaligned(&patches.positions[pair].x)}, load_unaligned(&patches.uvs[pair].x),
                 std::min(patch.vertex_count - first, vector_vertices), first * packer.stride(), out.sink);
    }
    out.finish();
    write_indices(job, &patches.indices[patch.first_index], run.place);
  }
}

template <class... Work>
void write(const WriteJob& job, Work... work) {
  switch (shape_of(job)) {
    case Shape::four: write_all<Shape::four>(job, work...); break;
    case Shape::five: write_all<Shape::five>(job, work...); break;
    case Shape::six: write_all<Shape::six>(job, work...); break;
    case Shape::seven: write_all<Shape::seven>(job, work...); break;
    case Shape::shorts: write_all<Shape::shorts>(job, work...); break;
  }
  if (job.streams) hwy::FlushStream();
}

void skin_mesh(const rig::Mesh& mesh, const float* points, const float* bones, Index lane, glm::vec2* out) {
  if (mesh.vertices == 0) return;
  skin<1>(mesh, points, {{bones + rig::pair_of(lane, width)}},
          [&out](const Each<Float, 1>& pairs, Index /*count*/)
              HWY_ATTR { hn::StoreU(pairs[0].raw, Floats{}, &std::exchange(out, out + vector_vertices)->x); });
}

constexpr draw::Kernels write_kernels{skin_mesh, write<const draw::Runs&, const draw::Group&, const draw::Group*>,
                                      write<const draw::Patches&, std::span<const draw::PatchRun>>};

}  // namespace
}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const marrow::draw::Kernels& marrow::draw::kernels(Simd simd) {
  return simd::pick<Kernels>(MARROW_PER_TARGET(write_kernels), simd);
}
#endif
