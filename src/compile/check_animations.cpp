// Checks of every kind of timeline.
#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "compile/check_parts.hpp"
#include "format/assemble.hpp"

namespace marrow::compile {
namespace {

using format::fail;
using format::join;
using format::Keyed;
using format::Quoted;

/// In the order of `Keyed`.
constexpr auto keyed_names = std::to_array<std::string_view>(
    {"rotate", "translate", "translatex", "translatey", "scale",   "scalex", "scaley",  "shear",    "shearx",
     "sheary", "inherit",   "flipX",      "flipY",      "rgba",    "rgb",    "alpha",   "rgba2",    "rgb2",
     "IK",     "IK",        "transform",  "position",   "spacing", "mix",    "inertia", "strength", "damping",
     "mass",   "wind",      "gravity",    "mix",        "time",    "mix"});
static_assert(keyed_names.size() == static_cast<std::size_t>(Keyed::slider_mix) + 1);

ConstraintKind constraint_kind_of(Keyed keyed) {
  if (keyed >= Keyed::slider_time) return ConstraintKind::slider;
  if (keyed >= Keyed::inertia) return ConstraintKind::physics;
  if (keyed >= Keyed::path_position) return ConstraintKind::path;
  return keyed == Keyed::transform ? ConstraintKind::transform : ConstraintKind::ik;
}

/// A set of small numbers that is emptied in constant time.
class IndexSet {
 public:
  explicit IndexSet(std::size_t size) : generations_(size) {}

  void clear() { ++generation_; }
  /// False if it was there already.
  bool insert(std::size_t number) { return std::exchange(generations_[number], generation_) != generation_; }

 private:
  std::vector<std::size_t> generations_;
  std::size_t generation_ = 1;
};

class AnimationCheck {
 public:
  AnimationCheck(const format::Description& file, const Limits& limits)
      : file_(file), key_limit_(limits.keys), seen_(file.slots.size()) {}

  void check(const format::Animation& animation) {
    check_each(animation.curves);
    check_each(animation.attachments);
    check_each(animation.deforms);
    check_each(animation.sequences);
    check_each(animation.orders);
    check_each(animation.resets);
    if (!animation.events.empty()) within([] { return "events"; }, [&] { check_keys(animation.events); });
  }

 private:
  template <class Timeline>
  void check_each(const std::vector<Timeline>& timelines) {
    for (const Timeline& timeline : timelines) {
      check_target(timeline);
      within([&] { return place_of(timeline); }, [&] { check_keys(timeline); });
    }
  }

  // Targets.

  /// Only physics timelines may be global.
  void check_constraint(Index index, ConstraintKind kind) const {
    if (index == none && kind == ConstraintKind::physics) return;
    const format::Constraint& constraint = checked_at(file_.constraints, index, "constraint");
    if (constraint.settings.index() != static_cast<std::size_t>(kind)) {
      fail("constraint ", Quoted{constraint.name}, " has a timeline of another kind of constraint");
    }
  }

  void check_target(const format::CurveTimeline& timeline) const {
    if (timeline.keyed < Keyed::rgba) {
      checked_at(file_.bones, timeline.target, "bone");
    } else if (timeline.keyed < Keyed::ik) {
      const format::Slot& slot = checked_at(file_.slots, timeline.target, "slot");
      if (timeline.keyed >= Keyed::rgba2 && !slot.dark) fail("slot ", Quoted{slot.name}, " has no dark colour to key");
    } else {
      check_constraint(timeline.target, constraint_kind_of(timeline.keyed));
    }
  }

  void check_target(const format::AttachmentTimeline& timeline) const {
    checked_at(file_.slots, timeline.slot, "slot");
  }

  void check_target(const format::DeformTimeline& timeline) const {
    const format::Attachment& target = checked_at(file_.attachments, timeline.attachment, "attachment");
    if (target.kind == AttachmentKind::region || target.kind == AttachmentKind::point) {
      fail(format::place_of(file_, target), " has no vertices to deform");
    }
  }

  void check_target(const format::SequenceTimeline& timeline) const {
    const format::Attachment& target = checked_at(file_.attachments, timeline.attachment, "attachment");
    const bool image = target.kind == AttachmentKind::region || target.kind == AttachmentKind::mesh;
    if (!image || (!target.sequence && !file_.traits.implied_sequences)) {
      fail(format::place_of(file_, target), " has no sequence to key");
    }
  }

  void check_target(const format::OrderTimeline& timeline) {
    seen_.clear();
    for (const Index index : timeline.folder) {
      const format::Slot& slot = checked_at(file_.slots, index, "slot");
      if (!seen_.insert(index)) fail("a draw order folder lists slot ", Quoted{slot.name}, " twice");
    }
  }

  void check_target(const format::ResetTimeline& timeline) const {
    check_constraint(timeline.constraint, ConstraintKind::physics);
  }

  // Places, for messages.

  [[nodiscard]] std::string constraint_place(Index index) const {
    return index == none ? "global physics" : join("constraint ", Quoted{file_.constraints[index].name});
  }

  [[nodiscard]] std::string place_of(const format::CurveTimeline& timeline) const {
    const std::string_view kind = keyed_names[static_cast<std::size_t>(timeline.keyed)];
    if (timeline.keyed < Keyed::rgba) return join("bone ", Quoted{file_.bones[timeline.target].name}, ", ", kind);
    if (timeline.keyed < Keyed::ik) return join("slot ", Quoted{file_.slots[timeline.target].name}, ", ", kind);
    return join(constraint_place(timeline.target), ", ", kind);
  }
  [[nodiscard]] std::string place_of(const format::AttachmentTimeline& timeline) const {
    return join("slot ", Quoted{file_.slots[timeline.slot].name}, ", attachment");
  }
  [[nodiscard]] std::string place_of(const format::DeformTimeline& timeline) const {
    return format::place_of(file_, file_.attachments[timeline.attachment]) + ", deform";
  }
  [[nodiscard]] std::string place_of(const format::SequenceTimeline& timeline) const {
    return format::place_of(file_, file_.attachments[timeline.attachment]) + ", sequence";
  }
  [[nodiscard]] static std::string place_of(const format::OrderTimeline& timeline) {
    return timeline.folder.empty() ? "draw order" : "draw order folder";
  }
  [[nodiscard]] std::string place_of(const format::ResetTimeline& timeline) const {
    return constraint_place(timeline.constraint) + ", reset";
  }

  // Keys.

  template <class Key, class TimeOf = std::identity>
  void check_times(std::span<const Key> keys, TimeOf time_of = {}) {
    if (keys.empty()) fail("it has no keys");
    keys_ += keys.size();
    format::check_limit(keys_, "keys", key_limit_, "keys");
    float previous = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const float time = std::invoke(time_of, keys[i]);
      check_finite(time);
      if (time < previous) fail("key ", i, i == 0 ? " has a negative time" : " is earlier than the key before it");
      previous = time;
    }
  }

  void check_curves(const format::Curves& curves, std::size_t channels, bool has_values) {
    check_times(curves.times);
    check_finite(curves.values, curves.handles);
    const std::size_t keys = curves.times.size();
    const bool sized = curves.kinds.size() == keys && curves.values.size() == (has_values ? keys * channels : 0);
    const auto straight = [&] { return std::ranges::count(curves.kinds.first(keys - 1), format::Curve::bezier) == 0; };
    if (!sized || (curves.handles.size() != keys * channels && !straight())) fail("its keys are incomplete");
  }

  void check_keys(const format::CurveTimeline& timeline) {
    // An IK key is one key of the file, though it is in two timelines.
    if (timeline.keyed == Keyed::ik_flags) keys_ -= std::min(keys_, timeline.curves.times.size());
    check_curves(timeline.curves, format::channel_count(timeline.keyed), true);
  }

  void check_keys(const format::AttachmentTimeline& timeline) { check_times(timeline.times); }
  void check_keys(const format::ResetTimeline& timeline) { check_times(timeline.times); }

  void check_keys(const format::DeformTimeline& timeline) {
    check_curves(timeline.progress, 1, false);
    const std::size_t coordinates = file_.attachments[timeline.attachment].vertices.coordinates();
    for (const format::DeformKey& key : timeline.keys) {
      check_finite(key.offsets);
      if (std::uint64_t{key.first} + key.offsets.size() > coordinates) {
        fail("key ", &key - timeline.keys.data(), " runs past the attachment's ", coordinates, " coordinates");
      }
    }
  }

  void check_keys(const format::SequenceTimeline& timeline) {
    check_times(timeline.keys, &format::SequenceKey::time);
    for (const format::SequenceKey& key : timeline.keys) {
      check_finite(key.delay);
      if (key.index < 0 || key.delay < 0) fail("key ", &key - timeline.keys.data(), " has a negative index or delay");
    }
  }

  void check_keys(const format::OrderTimeline& timeline) {
    check_times(timeline.keys, &format::OrderKey::time);
    const std::size_t size = timeline.folder.empty() ? file_.slots.size() : timeline.folder.size();
    for (const format::OrderKey& key : timeline.keys) {
      within([&] { return join("key ", &key - timeline.keys.data()); }, [&] { check_permutation(key.offsets, size); });
    }
  }

  void check_permutation(std::span<const format::OrderOffset> offsets, std::size_t size) {
    seen_.clear();
    Index least = 0;
    for (const auto [item, offset] : offsets) {
      if (item >= size) fail("there is no slot ", item);
      if (item < least) fail("its slots are not listed in their setup order");
      least = item + 1;
      const std::int64_t position = std::int64_t{item} + offset;
      if (position < 0 || std::cmp_greater_equal(position, size)) fail("it moves a slot outside the list");
      if (!seen_.insert(static_cast<std::size_t>(position))) fail("it moves two slots to position ", position);
    }
  }

  void check_keys(std::span<const format::EventKey> keys) {
    check_times(keys, &format::EventKey::time);
    for (const format::EventKey& key : keys) {
      checked_at(file_.events, key.event, "event");
      check_finite(key.number, key.volume, key.balance);
    }
  }

  const format::Description& file_;
  std::size_t key_limit_;
  std::size_t keys_ = 0;
  IndexSet seen_;
};

}  // namespace

void check_animations(const format::Description& file, const Limits& limits) {
  AnimationCheck checker(file, limits);
  for (const format::Animation& animation : file.animations) {
    within([&] { return join("animation ", Quoted{animation.name}); }, [&] { checker.check(animation); });
  }
}

}  // namespace marrow::compile
