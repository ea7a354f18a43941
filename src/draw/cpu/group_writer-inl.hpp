// Writes the vertices of a *group*: a few items that show the same meshes, and so can be written together. Each
// vector of points and texture coordinates is then loaded and shuffled once for them all.
#if defined(MARROW_DRAW_GROUP_WRITER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_GROUP_WRITER_INL
#undef MARROW_DRAW_GROUP_WRITER_INL
#else
#define MARROW_DRAW_GROUP_WRITER_INL
#endif

#include "draw/cpu/alike_items.hpp"
#include "draw/cpu/lookahead.hpp"
#include "draw/cpu/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace marrow::HWY_NAMESPACE {

using draw::BufferRange;
using draw::SlotItem;
using draw::WriteJob;

/// Where a group's vertices go: straight to the caller's buffer, or to scratch memory and from there by `finish`.
template <std::size_t Members>
class Output {
 public:
  HWY_INLINE Output(const WriteJob& job, const Each<const BufferRange*, Members>& ranges) : job_(job), ranges_(ranges) {
    for (std::size_t i = 0; i < Members; ++i)
      sink.starts[i] = reinterpret_cast<std::uint8_t*>(job.encoding.direct ? start_of(i) : staged(i));
  }

  HWY_INLINE void finish() const {
    for (std::size_t i = 0; i < Members && !job_.encoding.direct; ++i)
      draw::spread(staged(i), ranges_[i]->vertices, job_.options.layout, start_of(i));
  }

  Sink<Members> sink;

 private:
  [[nodiscard]] HWY_INLINE std::byte* start_of(std::size_t member) const { return job_.vertices_at(*ranges_[member]); }

  [[nodiscard]] HWY_INLINE std::byte* staged(std::size_t member) const {
    return job_.staging + member * ranges_[0]->vertices * job_.encoding.count * sizeof(float);
  }

  const WriteJob& job_;
  const Each<const BufferRange*, Members>& ranges_;
};

using BoneLookahead = draw::BoneLookahead<pose::transform_rows * vector_bytes>;

/// What is common to all of a block's items that show the same meshes.
struct GroupContext {
  const WriteJob& job;
  const float* transforms;  ///< The block's.
  const SlotItem& model;    ///< One of the items. Its slots are read for them all.
  BoneLookahead& next_bones;
};

template <VertexKind Kind, std::size_t Members>
class GroupWriter {
 public:
  /// A group of fewer than `Members` writes its last member more than once.
  static HWY_INLINE void write(const GroupContext& context, draw::ItemSpan members) {
    Each<const SlotItem*, Members> items;
    Each<const BufferRange*, Members> ranges;
    for (std::size_t i = 0; i < Members; ++i) {
      items[i] = members[std::min(i, members.size() - 1)];
      ranges[i] = &items[i]->range;
    }
    GroupWriter writer(context, members, items, ranges);
    writer.write_slots();
    writer.out_.finish();
  }

 private:
  HWY_INLINE GroupWriter(const GroupContext& context, draw::ItemSpan members,
                         const Each<const SlotItem*, Members>& items, const Each<const BufferRange*, Members>& ranges)
      : context_(context), items_(items), lookahead_(context.job, members), out_(context.job, ranges) {
    for (std::size_t i = 0; i < Members; ++i) bones_[i] = context.transforms + pose::pair_offset(items[i]->lane, width);
  }

  /// A deformed item is never grouped with another, so only a group of one looks for deforms.
  HWY_INLINE void write_slots() {
    const SlotItem& model = context_.model;
    const slots::SlotStates& states = *model.states;
    const auto has_deform = [&](Index slot)
                                HWY_ATTR { return is_deformed(*states.slots[slot].drawable, states.deforms); };
    for (const std::uint16_t *at = &states.drawn[model.first], *const end = at + model.count; at != end;) {
      const std::uint16_t* const deformed = Members == 1 && model.deformed ? std::find_if(at, end, has_deform) : end;
      while (at != deformed) at = write_same_colors(at, deformed, nullptr);
      if (at != end) {
        at = write_same_colors(at, at + 1,
                               deformed_points(*states.slots[*at].drawable, states.deforms, context_.job.points));
      }
    }
  }

  /// Writes slots for as long as their colours stay the same, and returns the next slot. It calls nothing, so that the
  /// packer stays in registers.
  HWY_NOINLINE HWY_FLATTEN const std::uint16_t* write_same_colors(const std::uint16_t* at, const std::uint16_t* end,
                                                                  const float* deformed) {
    const slots::SlotState* const states = context_.model.states->slots.data();
    const Index first_slot = *at;
    // A group's items have plain colours in the same slots, so mostly only the model's are read.
    const bool plain = states[first_slot].colors == slots::plain_colors;
    const auto colors_of = [&](std::size_t member, Index slot)
                               HWY_ATTR { return items_[member]->states->slots[slot].colors; };
    const auto keeps_colors = [&](Index slot) HWY_ATTR {
      bool same = states[slot].colors == states[first_slot].colors;
      for (std::size_t member = 0; member < Members && same && !plain; ++member)
        same = colors_of(member, slot) == colors_of(member, first_slot);
      return same;
    };
    Each<draw::VertexColors, Members> colors;
    for_each_of<Members>([&](std::size_t member) HWY_ATTR {
      const SlotItem& item = *items_[member];
      colors[member] = vertex_colors(plain ? slots::plain_colors : colors_of(member, first_slot),
                                     context_.job.items.tint_of(item), item.use);
    });

    const Packer<Kind, Members> packer(context_.job, colors);
    const Sink<Members> sink = out_.sink;
    const Bones<Members> bones = bones_;
    std::size_t offset = written_;
    do {
      const rig::Drawable& drawable = *states[*at].drawable;
      const rig::Mesh& mesh = drawable.mesh;
      const float* const points = Members == 1 && deformed != nullptr ? deformed : mesh.points;
      const float* uvs = drawable.uvs;
      context_.next_bones.prefetch_more();
      const auto emit = [&](const Each<Float, Members>& positions, Index count) HWY_ATTR MARROW_INLINE_LAMBDA {
        lookahead_.prefetch(offset, count * packer.stride());
        packer.put(positions, load_unaligned(std::exchange(uvs, uvs + width)), count, offset, sink);
        offset += count * packer.stride();
      };
      // Quads are so common that they get code in which the count is a constant.
      const bool quad = Kind != VertexKind::shorts && mesh.vertices == 4 && mesh.weights == nullptr;
      quad ? skin_rigid(mesh.bone, 4, points, bones, emit) : skin(mesh, points, bones, emit);
    } while (++at != end && keeps_colors(*at));
    written_ = offset;
    return at;
  }

  const GroupContext& context_;
  const Each<const SlotItem*, Members>& items_;
  draw::VertexLookahead<Members> lookahead_;
  Bones<Members> bones_;
  Output<Members> out_;
  std::size_t written_ = 0;  ///< Bytes of each member's vertices.
};

}  // namespace marrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
