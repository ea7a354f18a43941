// Writes a few alike runs in step.
#if defined(MARROW_DRAW_SQUAD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_SQUAD_INL
#undef MARROW_DRAW_SQUAD_INL
#else
#define MARROW_DRAW_SQUAD_INL
#endif

#include "draw/indices-inl.hpp"
#include "draw/lookahead.hpp"
#include "draw/pack-inl.hpp"
#include "draw/teams.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

using draw::Place;
using draw::Run;
using draw::WriteJob;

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
  [[nodiscard]] HWY_INLINE std::byte* start_of(std::size_t member) const { return job_.vertices_at(*places_[member]); }

  [[nodiscard]] HWY_INLINE std::byte* staged(std::size_t member) const {
    return job_.staging + member * places_[0]->vertices * job_.encoding.count * sizeof(float);
  }

  const WriteJob& job_;
  const Each<const Place*, Members>& places_;
};

using BoneLookahead = draw::BoneLookahead<rig::rows_in<rig::WorldRow> * vector_bytes>;

/// What the squads of one team share.
struct Team {
  [[nodiscard]] HWY_INLINE const rig::Piece& piece_in(Index slot) const {
    return group.rig->pieces[leader.look->slots[slot].piece];
  }

  const WriteJob& job;
  const draw::Group& group;
  const Run& leader;  ///< Its slots stand for everyone's.
  BoneLookahead& next_bones;
};

template <Shape Kind, std::size_t Members>
class Squad {
 public:
  /// Writes the vertices, and gives how many indices went with them. A squad that is short repeats a member.
  static HWY_INLINE std::size_t write(const Team& team, std::span<const Run* const> members) {
    Each<const Run*, Members> runs;
    Each<const Place*, Members> places;
    for (std::size_t i = 0; i < Members; ++i) {
      runs[i] = members[std::min(i, members.size() - 1)];
      places[i] = &runs[i]->place;
    }
    Squad squad(team, members, runs, places);
    squad.write_slots();
    squad.out_.finish();
    return squad.trickle_.done();
  }

 private:
  HWY_INLINE Squad(const Team& team, draw::Lineup::Team members, const Each<const Run*, Members>& runs,
                   const Each<const Place*, Members>& places)
      : team_(team), runs_(runs), lookahead_(team.job, members), out_(team.job, places), trickle_(team.job, places) {
    for (std::size_t i = 0; i < Members; ++i) bones_[i] = team.group.bones + rig::pair_of(runs[i]->lane, width);
  }

  HWY_INLINE void write_slots() {
    const Run& leader = team_.leader;
    const auto is_bent = [&](Index slot) HWY_ATTR { return is_deformed(team_.piece_in(slot), leader.look->deforms); };
    for (const std::uint16_t *at = &leader.look->drawn[leader.first], *const end = at + leader.count; at != end;) {
      const std::uint16_t* const bent = Members == 1 && leader.deformed ? std::find_if(at, end, is_bent) : end;
      while (at != bent) at = write_shade(at, bent, nullptr);
      if (at != end) {
        at = write_shade(
            at, at + 1, deformed_points(*team_.group.rig, team_.piece_in(*at), leader.look->deforms, team_.job.points));
      }
    }
  }

  /// Goes on for as long as the colours stay the same, and gives the next slot. It calls nothing, so that the packer
  /// stays in registers.
  HWY_NOINLINE HWY_FLATTEN const std::uint16_t* write_shade(const std::uint16_t* at, const std::uint16_t* end,
                                                            const float* deformed) {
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
    const Sink<Members> sink = out_.sink;
    const Bones<Members> bones = bones_;
    std::size_t offset = written_;
    do {
      const rig::Piece& piece = pieces[slots[*at].piece];
      const float* const points = Members == 1 && deformed != nullptr ? deformed : piece.mesh.points;
      const float* uvs = piece.uvs;
      team_.next_bones.fetch_more();
      const auto emit = [&](const Each<Float, Members>& positions, Index count) HWY_ATTR MARROW_INLINE_LAMBDA {
        lookahead_.fetch(offset, count * packer.stride());
        packer.put(positions, load_unaligned(std::exchange(uvs, uvs + width)), count, offset, sink);
        offset += count * packer.stride();
        trickle_.keep_up(offset);
      };
      // Quads are so common that they get code in which the count is a constant.
      const bool quad = Kind != Shape::shorts && piece.mesh.vertices == 4 && piece.mesh.weights == nullptr;
      quad ? skin_rigid(piece.mesh.bone, 4, points, bones, emit) : skin(piece.mesh, points, bones, emit);
    } while (++at != end && keeps_colors(*at));
    written_ = offset;
    return at;
  }

  const Team& team_;
  const Each<const Run*, Members>& runs_;
  draw::VertexLookahead<Members> lookahead_;
  Bones<Members> bones_;
  Output<Members> out_;
  Trickle<Members> trickle_;
  std::size_t written_ = 0;  ///< Bytes of vertices.
};

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
