// The timelines of one animation of a JSON skeleton.
#include <algorithm>

#include "format/json_reader.hpp"
#include "format/normalize_keys.hpp"

namespace marrow::format::json {
namespace {

/// What files call a timeline of numbers.
struct TimelineName {
  std::string_view name;
  Keyed keyed = Keyed::rotate;
};

constexpr auto slot_timelines = std::to_array<TimelineName>({
    {"rgba", Keyed::rgba},
    {"rgb", Keyed::rgb},
    {"alpha", Keyed::alpha},
    {"rgba2", Keyed::rgba2},
    {"rgb2", Keyed::rgb2},
});
constexpr auto old_slot_timelines = std::to_array<TimelineName>({{"color", Keyed::rgba}, {"twoColor", Keyed::rgba2}});
constexpr auto bone_timelines = std::to_array<TimelineName>({
    {"rotate", Keyed::rotate},
    {"translate", Keyed::translate},
    {"scale", Keyed::scale},
    {"shear", Keyed::shear},
    {"translatex", Keyed::translate_x},
    {"translatey", Keyed::translate_y},
    {"scalex", Keyed::scale_x},
    {"scaley", Keyed::scale_y},
    {"shearx", Keyed::shear_x},
    {"sheary", Keyed::shear_y},
    {"inherit", Keyed::inherit},
    {"flipX", Keyed::flip_x},
    {"flipY", Keyed::flip_y},
});
constexpr auto path_timelines = std::to_array<TimelineName>({
    {"position", Keyed::path_position},
    {"spacing", Keyed::path_spacing},
    {"mix", Keyed::path_mix},
});
constexpr auto physics_timelines = std::to_array<TimelineName>({
    {"inertia", Keyed::inertia},
    {"strength", Keyed::strength},
    {"damping", Keyed::damping},
    {"mass", Keyed::mass},
    {"wind", Keyed::wind},
    {"gravity", Keyed::gravity},
    {"mix", Keyed::physics_mix},
});
constexpr auto slider_timelines =
    std::to_array<TimelineName>({{"time", Keyed::slider_time}, {"mix", Keyed::slider_mix}});

constexpr EnumNames<SequenceMode, 7> sequence_modes{
    "sequence mode", {"hold", "once", "loop", "pingpong", "onceReverse", "loopReverse", "pingpongReverse"}};

bool has_timeline(const Traits& traits, Keyed keyed) {
  switch (keyed) {
    case Keyed::translate_x:
    case Keyed::translate_y:
    case Keyed::scale_x:
    case Keyed::scale_y:
    case Keyed::shear_x:
    case Keyed::shear_y:
    case Keyed::rgb:
    case Keyed::alpha:
    case Keyed::rgb2: return traits.partial_timelines;
    case Keyed::shear: return traits.shear;
    case Keyed::inherit: return traits.inherit_timelines;
    case Keyed::flip_x:
    case Keyed::flip_y: return traits.bone_flips;
    case Keyed::rgba2: return traits.dark_colors;
    default: return true;
  }
}

/// Timelines without keys are dropped.
class AnimationReader {
 public:
  AnimationReader(Reader& reader, const AttachmentIndex& attachments, const Value& object)
      : reader_(reader), attachments_(attachments), object_(object), animation_{.name = object.key()} {}

  Animation read() && {
    for (const Value& owner : object_.members("slots")) read_slot(owner);
    for (const Value& owner : object_.members("bones")) {
      read_owner(owner, reader_.bones.find(owner, owner.key()), bone_timelines);
    }
    read_constraints();
    read_attachments();
    read_draw_orders();
    read_events(count(object_.items("events")));
    normalize_keys(reader_.file, animation_);
    return std::move(animation_);
  }

 private:
  Children count(Children keys) {
    reader_.keys += keys.size();
    check_limit(reader_.keys, "keys", reader_.options.limits.keys, "keys");
    return keys;
  }

  void skip(const Value& timeline) {
    warn(reader_.file.warnings, join("animation ", Quoted{animation_.name}, ": a timeline of the unknown kind ",
                                     Quoted{timeline.key()}, " is ignored"));
  }

  void add_curves(Keyed keyed, Index target, Children keys) {
    if (!keys.empty()) animation_.curves.push_back(read_curve_timeline(reader_, keyed, target, keys));
  }

  void read_curves(const Value& timeline, Index target, std::span<const TimelineName> known) {
    const auto kind = std::ranges::find(known, timeline.key(), &TimelineName::name);
    if (kind == known.end() || !has_timeline(reader_.traits, kind->keyed)) {
      skip(timeline);
    } else {
      add_curves(kind->keyed, target, count(timeline.items()));
    }
  }

  void read_owner(const Value& owner, Index target, std::span<const TimelineName> known) {
    for (const Value& timeline : owner.members()) read_curves(timeline, target, known);
  }

  void read_slot(const Value& owner) {
    const Index slot = reader_.slots.find(owner, owner.key());
    const auto known =
        reader_.traits.json.rgba_members ? std::span<const TimelineName>(slot_timelines) : old_slot_timelines;
    for (const Value& timeline : owner.members()) {
      if (timeline.key() != "attachment") {
        read_curves(timeline, slot, known);
      } else if (const Children keys = count(timeline.items()); !keys.empty()) {
        const auto names = reader_.list(keys, [](const Value& key) { return key.text("name", ""); });
        animation_.attachments.push_back({slot, read_times(reader_, keys), names});
      }
    }
  }

  void read_physics(const Value& owner, Index constraint) {
    for (const Value& timeline : owner.members()) {
      if (timeline.key() != "reset") {
        read_curves(timeline, constraint, physics_timelines);
      } else if (const Children keys = count(timeline.items()); !keys.empty()) {
        animation_.resets.push_back({constraint, read_times(reader_, keys)});
      }
    }
  }

  void read_constraint(const Value& owner, ConstraintKind kind, Index constraint) {
    switch (kind) {
      case ConstraintKind::ik:
        add_curves(Keyed::ik, constraint, count(owner.items()));
        add_curves(Keyed::ik_flags, constraint, owner.items());
        break;
      case ConstraintKind::transform: add_curves(Keyed::transform, constraint, count(owner.items())); break;
      case ConstraintKind::path: read_owner(owner, constraint, path_timelines); break;
      case ConstraintKind::physics: read_physics(owner, constraint); break;
      case ConstraintKind::slider: read_owner(owner, constraint, slider_timelines); break;
    }
  }

  void read_constraints() {
    for (std::size_t index = 0; index < reader_.traits.constraint_kinds; ++index) {
      const auto kind = static_cast<ConstraintKind>(index);
      const bool plural = kind == ConstraintKind::path && reader_.traits.json.paths_member;
      for (const Value& owner : object_.members(plural ? "paths" : constraint_kinds.words[index])) {
        const bool global = kind == ConstraintKind::physics && owner.key().empty();
        read_constraint(owner, kind, global ? none : reader_.constraints[index].find(owner, owner.key()));
      }
    }
  }

  void read_deform(Index attachment, Children keys) {
    if (keys.empty()) return;
    const auto runs = reader_.list(keys, [&](const Value& key) {
      const std::int32_t first = key.integer("offset", 0);
      if (first < 0) key.fail("its offset is negative");
      const std::span<const float> offsets = reader_.lengths(key.items("vertices"));
      return DeformKey{offsets.empty() ? 0 : static_cast<std::uint32_t>(first), offsets};
    });
    animation_.deforms.push_back({attachment, read_deform_curves(reader_, keys), runs});
  }

  void read_sequence(Index attachment, Children keys) {
    if (keys.empty()) return;
    float delay = 0;
    const auto read_key = [&](const Value& key) {
      delay = key.number("delay", delay);
      return SequenceKey{key.number("time", 0), sequence_modes.optional(key, "mode"), key.integer("index", 0), delay};
    };
    animation_.sequences.push_back({attachment, reader_.list(keys, read_key)});
  }

  void read_attachment(const Value& owner, const Placeholder& placeholder) {
    const Index attachment = attachments_.find(placeholder);
    if (attachment == none) owner.fail("that skin and slot have no attachment named ", Quoted{placeholder.name});
    if (!reader_.traits.json.attachments_member) {
      read_deform(attachment, count(owner.items()));
      return;
    }
    for (const Value& timeline : owner.members()) {
      if (timeline.key() == "deform") {
        read_deform(attachment, count(timeline.items()));
      } else if (timeline.key() == "sequence") {
        read_sequence(attachment, count(timeline.items()));
      } else {
        skip(timeline);
      }
    }
  }

  void read_attachments() {
    const bool in_attachments = reader_.traits.json.attachments_member;
    for (const Value& by_skin : object_.members(in_attachments ? "attachments" : reader_.deform_key(object_))) {
      const Index skin = reader_.skins.find(by_skin, by_skin.key());
      for (const Value& by_slot : by_skin.members()) {
        const Index slot = reader_.slots.find(by_slot, by_slot.key());
        for (const Value& owner : by_slot.members()) read_attachment(owner, {skin, slot, owner.key()});
      }
    }
  }

  /// `items` names the positions in the list whose draw order the keys change.
  void read_draw_order(std::span<const Index> folder, const Names& items, Children keys) {
    if (keys.empty()) return;
    const auto read_offset = [&](const Value& entry) {
      return OrderOffset{items.named_by(entry, "slot"), entry.at("offset").integer()};
    };
    const auto read_key = [&](const Value& key) {
      return OrderKey{key.number("time", 0), reader_.list(key.items("offsets"), read_offset)};
    };
    animation_.orders.push_back({folder, reader_.list(keys, read_key)});
  }

  void read_draw_orders() {
    const std::string_view key = object_.find("drawOrder") != nullptr ? "drawOrder" : "draworder";
    read_draw_order({}, reader_.slots, count(object_.items(key)));
    if (!reader_.traits.draw_order_folders) return;
    for (const Value& object : object_.items("drawOrderFolder")) {
      const std::span<const Index> folder = reader_.indices(object, "slots", reader_.slots);
      if (folder.empty()) object.fail("the folder has no slots");
      Names items("slot of this folder");
      for (std::size_t i = 0; i < folder.size(); ++i) items.add(reader_.file.slots[folder[i]].name, i);
      read_draw_order(folder, items, count(object.items("keys")));
    }
  }

  void read_events(Children keys) {
    animation_.events = reader_.list(keys, [&](const Value& object) {
      const Index event = reader_.events.named_by(object, "name");
      EventKey key = read_event_values(object, reader_.file.events[event]);
      key.time = object.number("time", 0);
      key.event = event;
      return key;
    });
  }

  Reader& reader_;
  const AttachmentIndex& attachments_;
  const Value& object_;
  Animation animation_;
};

}  // namespace

EventKey read_event_values(const Value& object, const Event& event) {
  const EventKey& defaults = event.defaults;
  const bool audible = !event.audio.empty();
  return {.integer = object.integer("int", defaults.integer),
          .number = object.number("float", defaults.number),
          .text = object.text("string", defaults.text),
          .volume = audible ? object.number("volume", defaults.volume) : defaults.volume,
          .balance = audible ? object.number("balance", defaults.balance) : defaults.balance};
}

Animation read_animation(Reader& reader, const AttachmentIndex& attachments, const Value& object) {
  return AnimationReader(reader, attachments, object).read();
}

}  // namespace marrow::format::json
