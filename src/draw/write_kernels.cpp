// This file is compiled once for each instruction set.
#include "simd/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/write_kernels.cpp"
#include <hwy/foreach_target.h>

#include "draw/indices-inl.hpp"
#include "draw/pack-inl.hpp"
#include "draw/teams.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {
namespace {

using draw::Place;
using draw::Run;
using draw::WriteJob;
using simd::prefetch;

/// As many as there are registers for.
constexpr std::size_t squad_size = width == 4 ? 2 : WriteJob::largest_squad;

/// Where a squad's vertices go: to their places, or to be spread there afterwards.
template <std::size_t Members>
class Output {
 public:
  HWY_INLINE Output(const WriteJob& job, const Each<const Place*, Members>& places) : job_(job), places_(places) {
    for (std::size_t i = 0; i < Members; ++i)
      sink.starts[i] = reinterpret_cast<std::uint8_t*>(job.encoding.direct ? start_of(i) : staged(i));
  }

  HWY_INLINE void finish() const {
    for (std::size_t i = 0; i < Members && !job_.encoding.direct; ++i)
      draw::spread(staged(i), places_[i]->vertices, job_.options.layout, start_of(i));
  }

  Sink<Members> sink;

 private:
  [[nodiscard]] HWY_INLINE std::byte* start_of(std::size_t member) const {
    return job_.vertices + std::size_t{places_[member]->first_vertex} * job_.options.layout.stride;
  }

  [[nodiscard]] HWY_INLINE std::byte* staged(std::size_t member) const {
    return job_.staging + member * places_[0]->vertices * job_.encoding.count * sizeof(float);
  }

  const WriteJob& job_;
  const Each<const Place*, Members>& places_;
};

/// What the squads of one team share.
struct Team {
  [[nodiscard]] HWY_INLINE const rig::Piece& piece_in(Index slot) const {
    return group.rig->pieces[leader.look->slots[slot].piece];
  }

  const WriteJob& job;
  const draw::Group& group;
  const Run& leader;  ///< Its slots stand for everyone's.
};

constexpr std::size_t bone_floats = rig::rows_in<rig::WorldRow> * width;
constexpr std::size_t fetched_floats = 2 * simd::line_bytes / sizeof(float);

/// The next block is likely to use the same bones. Squads take turns to fetch parts of them, so that few wait at once.
HWY_INLINE void fetch_bone(const float* part, Index bone) {
  simd::prefetch_bytes(part + bone * bone_floats, fetched_floats * sizeof(float));
}

/// Writes the vertices of one squad.
template <Shape Kind, std::size_t Members>
class Squad {
 public:
  /// A squad that is short repeats a member.
  static HWY_INLINE void write(const Team& team, draw::Lineup::Team members, const float* coming) {
    Squad squad(team);
    Each<const Place*, Members> places;
    for (std::size_t i = 0; i < Members; ++i) {
      squad.runs_[i] = members[std::min(i, members.size() - 1)];
      squad.bones_[i] = team.group.bones + rig::pair_of(squad.runs_[i]->lane, width);
      places[i] = &squad.runs_[i]->place;
    }
    squad.coming_ = coming;
    const Output<Members> out(team.job, places);
    squad.write_slots(out.sink);
    out.finish();
  }

 private:
  HWY_INLINE explicit Squad(const Team& team) : team_(team) {}

  HWY_INLINE void write_slots(const Sink<Members>& sink) {
    const Run& leader = team_.leader;
    const auto is_bent = [&](Index slot) HWY_ATTR { return is_deformed(team_.piece_in(slot), leader.look->deforms); };
    for (const std::uint16_t *at = &leader.look->drawn[leader.first], *const end = at + leader.count; at != end;) {
      const std::uint16_t* const bent = Members == 1 && leader.deformed ? std::find_if(at, end, is_bent) : end;
      while (at != bent) at = write_shade(at, bent, nullptr, sink);
      if (at != end) {
        at = write_shade(at, at + 1,
                         deformed_points(*team_.group.rig, team_.piece_in(*at), leader.look->deforms, team_.job.points),
                         sink);
      }
    }
  }

  /// Goes on for as long as the colours stay the same, and gives the next slot. It calls nothing, so that the packer
  /// stays in registers.
  HWY_NOINLINE HWY_FLATTEN const std::uint16_t* write_shade(const std::uint16_t* at, const std::uint16_t* end,
                                                            const float* deformed, const Sink<Members>& out) {
    const rig::Piece* const pieces = team_.group.rig->pieces.data();
    const draw::Look::Shown* const slots = team_.leader.look->slots.data();
    const Index first_slot = *at;
    // Alike runs have plain colours in the same slots, so mostly only the leader's are read.
    const bool plain = slots[first_slot].colors == draw::plain_colors;
    const auto colors_of = [&](std::size_t member, Index slot)
                               HWY_ATTR { return runs_[member]->look->slots[slot].colors; };
    const auto keeps_colors = [&](Index slot) HWY_ATTR {
      bool same = slots[slot].colors == slots[first_slot].colors;
      for (std::size_t member = 0; member < Members && same && !plain; ++member)
        same = colors_of(member, slot) == colors_of(member, first_slot);
      return same;
    };
    Each<draw::Shade, Members> shades;
    for_each_of<Members>([&](std::size_t member) HWY_ATTR {
      shades[member] = runs_[member]->ink.shade(plain ? draw::plain_colors : colors_of(member, first_slot));
    });

    const Packer<Kind, Members> packer(team_.job, shades);
    const Sink<Members> sink = out;
    const Bones<Members> bones = bones_;
    const float* const coming = coming_;
    std::size_t offset = written_;
    do {
      const rig::Piece& piece = pieces[slots[*at].piece];
      const float* const points = Members == 1 && deformed != nullptr ? deformed : piece.mesh.points;
      const float* uvs = piece.uvs;
      fetch_bone(coming, piece.mesh.bone);
      const auto emit = [&](const Each<Float, Members>& positions, Index count) HWY_ATTR {
        packer.put(positions, load_unaligned(std::exchange(uvs, uvs + width)), count, offset, sink);
        offset += count * packer.stride();
      };
      // Quads are so common that they get code in which the count is a constant.
      const bool quad = Kind == Shape::usual && piece.mesh.vertices == 4 && piece.mesh.weights == nullptr;
      quad ? skin_rigid(piece.mesh.bone, 4, points, bones, emit) : skin(piece.mesh, points, bones, emit);
    } while (++at != end && keeps_colors(*at));
    written_ = offset;
    return at;
  }

  const Team& team_;
  Each<const Run*, Members> runs_;
  Bones<Members> bones_;
  const float* coming_;      ///< See `fetch_bone`.
  std::size_t written_ = 0;  ///< Bytes.
};

/// What lies too near the start of a run for its own stores to fetch.
HWY_INLINE void fetch_start(const WriteJob& job, const Place& place) {
  const std::byte* const vertices = job.vertices + std::size_t{place.first_vertex} * job.options.layout.stride;
  simd::prefetch_bytes(vertices, lead);
}

HWY_INLINE void fetch_indices(const WriteJob& job, const Place& place) {
  const std::size_t size = draw::size_of(job.options.index_type);
  const std::byte* const indices = job.indices + place.first_index * size;
  simd::prefetch_bytes(indices, is_streamed(job, place) ? 1 : std::min(lead, place.indices * size));
  prefetch(indices, place.indices * size - 1);
}

HWY_INLINE void fetch_look(const draw::Look& look) {
  prefetch(look.drawn.data());
  simd::prefetch_bytes(look.slots.data(), std::span{look.slots}.size_bytes());
}

template <Shape Kind>
HWY_NOINLINE void write_all(const WriteJob& job, std::span<const Run> runs, const draw::Group& group,
                            const draw::Group* next) {
  if (next != nullptr) prefetch(&runs[next->first_run].look->drawn), prefetch(&runs[next->first_run].look->slots);
  std::size_t part = 0;
  draw::Lineup lineup(runs, group, next);
  for (draw::Lineup::Team members; !(members = lineup.next_team()).empty();) {
    const Team team{job, group, *members[0]};
    const draw::Look& next_look = *members.data()[members.size()]->look;
    prefetch(&next_look.drawn), prefetch(&next_look.slots);
    join_triangles(*group.rig, team.leader, job.triangles);
    while (!members.empty()) {
      const draw::Lineup::Team squad = members.first(std::min(squad_size, members.size()));
      members = members.subspan(squad.size());
      for (const Run* const run : squad) fetch_indices(job, run->place);
      if (members.empty()) fetch_look(next_look);
      const float* const coming = (next != nullptr ? next->bones : group.bones) + part;
      part = part + fetched_floats < bone_floats ? part + fetched_floats : 0;
      // A squad costs less than two runs alone.
      squad.size() > 1 ? Squad<Kind, squad_size>::write(team, squad, coming)
                       : Squad<Kind, 1>::write(team, squad, coming);
      for (std::size_t i = 0; i < squad.size(); ++i) {
        fetch_start(job, members.data()[i]->place);
        lineup.fetch_later();
        write_indices(job, job.triangles, squad[i]->place);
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
    case Shape::usual: write_all<Shape::usual>(job, work...); break;
    case Shape::floats: write_all<Shape::floats>(job, work...); break;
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
