// Writes the vertices of a *group*: a few items that show the same meshes, and so can be written together. Each
// vector of points and texture coordinates is then loaded and shuffled once for them all.
#if defined(MARROW_DRAW_GROUP_WRITER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MARROW_DRAW_GROUP_WRITER_INL
#undef MARROW_DRAW_GROUP_WRITER_INL
#else
#define MARROW_DRAW_GROUP_WRITER_INL
#endif

#include "draw/cpu/alike_items.hpp"
#include "draw/cpu/deform-inl.hpp"
#include "draw/cpu/indices-inl.hpp"
#include "draw/cpu/lookahead.hpp"
#include "draw/cpu/pack-inl.hpp"
#include "draw/cpu/recolor.hpp"

HWY_BEFORE_NAMESPACE();
namespace MARROW_NAMESPACE {

using draw::BufferRange;
using draw::SlotItem;
using draw::WriteJob;

/// Where a group's vertices go: straight to the caller's buffer, or to scratch memory and from there by `finish`.
template <std::size_t Members>
class Output {
 public:
  HWY_INLINE Output(const WriteJob& job, const Each<const BufferRange*, Members>& ranges) : job_(job), ranges_(ranges) {
    for (std::size_t i = 0; i < Members; ++i)
      starts[i] = reinterpret_cast<std::uint8_t*>(job.encoding.direct ? start_of(i) : staged(i));
  }

  /// `members` leaves out the repeats that fill a short group.
  HWY_INLINE void finish(std::size_t members) const {
    for (std::size_t i = 0; i < members && !job_.encoding.direct; ++i)
      draw::spread(staged(i), ranges_[i]->vertices, job_.options.layout, start_of(i));
  }

  Each<std::uint8_t*, Members> starts;  ///< See `Sink`.

 private:
  [[nodiscard]] HWY_INLINE std::byte* start_of(std::size_t member) const { return job_.vertices_at(*ranges_[member]); }

  [[nodiscard]] HWY_INLINE std::byte* staged(std::size_t member) const {
    return job_.staging + member * ranges_[0]->vertices * job_.encoding.count * sizeof(float);
  }

  const WriteJob& job_;
  const Each<const BufferRange*, Members>& ranges_;
};

/// Items that are written together. A group of fewer than `Members` has its last more than once.
template <std::size_t Members>
struct Group {
  [[nodiscard]] HWY_INLINE Group<1> member(std::size_t index) const {
    return {job,
            task,
            next_bones,
            indices,
            items.subspan(index).template first<1>(),
            starts.subspan(index).template first<1>(),
            lookahead.member(index)};
  }

  const WriteJob& job;
  const draw::SlotTask& task;
  draw::BoneLookahead& next_bones;
  EarlyIndices& indices;
  // These are not copies, since a wide load of values just stored one by one waits for all earlier stores.
  std::span<const SlotItem* const, Members> items;
  std::span<std::uint8_t* const, Members> starts;  ///< See `Sink`.
  draw::VertexLookahead<Members> lookahead;
};

/// The slots that any of some items may deform.
class DeformedSlots {
 public:
  HWY_INLINE explicit DeformedSlots(draw::ItemSpan items) {
    for (const SlotItem* const item : items) bits_ |= item->deformed ? item->states->deformed_slots : 0;
  }

  [[nodiscard]] HWY_INLINE bool empty() const { return bits_ == 0; }
  [[nodiscard]] HWY_INLINE bool has(Index slot) const { return (bits_ >> slot % 64 & 1U) != 0; }

 private:
  std::uint64_t bits_ = 0;  ///< See `slots::SlotStates::deformed_slots`.
};

/// Writes some of the slots of `model`, in its colours, for every member. Only a group of one may have deformed slots.
/// It begins `offset` bytes into each member's vertices, and returns the offset at which it ends.
/// With `Streams` it also writes `EarlyIndices`, whose code would take registers from the loop even while unused.
template <VertexKind Kind, std::size_t Members, bool Streams = false>
HWY_NOINLINE HWY_FLATTEN std::size_t write_slots(const Group<Members>& group, const SlotItem& model,
                                                 std::span<const std::uint16_t> drawn, std::size_t offset) {
  // Copies, which the compiler knows that no store changes.
  const slots::SlotState* const states = model.states->slots.data();
  const Sink<Members> sink{group.starts};
  const bool prefetches = simd::controls_caches && group.job.prefetches;
  Each<const float*, Members> firsts;
  for (std::size_t i = 0; i < Members; ++i) firsts[i] = group.items[i]->transforms;
  const Bones<Members> bones(firsts, group.task.width);
  Packer<Kind, Members> packer(group.job);
  const DeformedSlots deformed(group.items.first(Members == 1 ? 1 : 0));

  const std::size_t item_bytes = model.range.vertices * packer.stride();
  slots::Colors colors;  // No slot that is drawn has these.
  for (const Index slot : drawn) {
    if (HWY_UNLIKELY(states[slot].colors != colors))
      packer.set_colors(vertex_colors(colors = states[slot].colors, group.job.items.tint_of(model), model.use));
    const rig::Drawable& drawable = *states[slot].drawable;
    const rig::Mesh& mesh = drawable.mesh;
    const float* const points = HWY_UNLIKELY(deformed.has(slot))
                                    ? deform(drawable, group.items[0]->states->deforms, group.job.points)
                                    : mesh.points;
    const float* uvs = drawable.uvs;
    if (prefetches) group.next_bones.advance();
    const auto emit = [&](const Each<Float, Members>& positions, auto count) HWY_ATTR MARROW_INLINE_LAMBDA {
      // Whole quads, so that the number of lines is a constant.
      if (prefetches && count > 4) group.lookahead.prefetch(offset, vector_vertices * packer.stride());
      if (prefetches && count <= 4) group.lookahead.prefetch(offset, std::min(vector_vertices, 4U) * packer.stride());
      packer.put(positions, load_unaligned(std::exchange(uvs, uvs + width)), count, offset, item_bytes, sink);
      offset += count * packer.stride();
      if constexpr (Streams) group.indices.advance();
    };
    // Quads are so common that they get code in which the count is a constant.
    const bool quad = Kind != VertexKind::long_with_shorts && mesh.vertices == 4 && mesh.weights == nullptr;
    quad ? skin_quad(mesh.bone, points, bones, emit) : skin(mesh, points, bones, emit);
  }
  return offset;
}

/// `write_slots`, with the kind of vertex that is quickest for that many members.
template <VertexKind Kind, std::size_t Members>
HWY_INLINE std::size_t write_some(const Group<Members>& group, const SlotItem& model,
                                  std::span<const std::uint16_t> drawn, std::size_t offset) {
  if constexpr (Kind == VertexKind::five && (width == 8 || (width == 4 && Members == 1))) {
    if (group.job.encoding.begins_as_standard) return write_slots<VertexKind::standard>(group, model, drawn, offset);
  }
  if constexpr (EarlyIndices::pays) {
    if (group.indices.is_used()) return write_slots<Kind, Members, true>(group, model, drawn, offset);
  }
  return write_slots<Kind>(group, model, drawn, offset);
}

/// `model` is an item that shows the same meshes. Slots that any member deforms are written for one member at a time.
/// `WriteJob::triangles` must already hold the model's indices.
template <VertexKind Kind, std::size_t Members>
HWY_INLINE void write_group(const WriteJob& job, const draw::SlotTask& task, const SlotItem& model,
                            draw::ItemSpan members, draw::BoneLookahead& next_bones) {
  Each<const SlotItem*, Members> items;
  Each<const BufferRange*, Members> ranges;
  for (std::size_t i = 0; i < Members; ++i) {
    items[i] = members[std::min(i, members.size() - 1)];
    ranges[i] = &items[i]->range;
  }
  const Output<Members> out(job, ranges);
  EarlyIndices indices(job, members);
  const Group<Members> group{job, task, next_bones, indices, items, out.starts, {job, members}};

  std::size_t offset = 0;
  const DeformedSlots deformed(Members > 1 ? members : draw::ItemSpan{});
  for (const std::uint16_t *at = &model.states->drawn[model.first], *const end = at + model.count; at != end;) {
    const std::uint16_t* const first = std::exchange(at, deformed.empty() ? end : at + 1);
    const bool apart = deformed.has(*first);
    while (at != end && deformed.has(*at) == apart) ++at;
    const std::size_t start = offset;
    if (!apart) offset = write_some<Kind>(group, model, {first, at}, start);
    for (std::size_t i = 0; apart && i < members.size(); ++i)
      offset = write_some<Kind>(group.member(i), model, {first, at}, start);
  }
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (draw::may_differ_in_color(*items[i], model)) draw::recolor(job, *items[i], model, out.starts[i]);
  }
  out.finish(members.size());
  for (const SlotItem* const item : members) write_indices(job, job.triangles, item->range, indices.done());
}

}  // namespace MARROW_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
