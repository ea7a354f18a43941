// The parts of an animation, and those of its timelines that have no curves.
#include <array>
#include <optional>
#include <vector>

#include "format/binary_curves.hpp"
#include "format/binary_reader.hpp"
#include "format/normalize_keys.hpp"

namespace marrow::format::binary {
namespace {

using enum Keyed;

/// What each code in a group of timelines stands for. A gap is a code that is not one of a `CurveTimeline`.
template <std::size_t Size>
using Codes = std::array<std::optional<Keyed>, Size>;
using CodeTable = std::span<const std::optional<Keyed>>;
constexpr std::nullopt_t gap = std::nullopt;

// The `whole_` tables are for versions without `Traits::partial_timelines`.
constexpr Codes<3> whole_slot_codes{gap, rgba, rgba2};
constexpr Codes<6> slot_codes{gap, rgba, rgb, rgba2, rgb2, alpha};
constexpr Codes<4> whole_bone_codes{rotate, translate, scale, shear};
constexpr Codes<11> bone_codes{rotate,  translate, translate_x, translate_y, scale,  scale_x,
                               scale_y, shear,     shear_x,     shear_y,     inherit};
// For `BinaryTraits::one_code_range`.
constexpr Codes<5> joint_slot_codes{gap, gap, gap, gap, rgba};
constexpr Codes<7> joint_bone_codes{scale, rotate, translate, gap, gap, flip_x, flip_y};
constexpr std::uint32_t joint_attachment_code = 3;

constexpr Codes<3> path_codes{path_position, path_spacing, path_mix};
constexpr Codes<8> physics_codes{inertia, strength, damping, gap, mass, wind, gravity, physics_mix};
constexpr Codes<2> slider_codes{slider_time, slider_mix};
constexpr std::uint32_t attachment_code = 0;
constexpr std::uint32_t reset_code = 8;

class AnimationReader {
 public:
  AnimationReader(Reader& reader, const AttachmentIndex& attachments, std::span<const EventDefaults> events)
      : in_(reader), file_(reader.file), attachments_(attachments), events_(events) {}

  Animation read() {
    animation_ = {.name = in_.enter_named("animations", file_.animations.size())};
    if (in_.traits.binary.animation_counts) in_.varint();  // The number of timelines.
    in_.each([&] { read_slot_group(); });
    in_.each([&] { read_bone_group(); });
    in_.each([&] { read_ik_timeline(); });
    if (has(ConstraintKind::transform)) in_.each([&] { add_curves(transform, constraint(ConstraintKind::transform)); });
    if (has(ConstraintKind::path)) in_.each([&] { read_group(path_codes, constraint(ConstraintKind::path)); });
    if (has(ConstraintKind::physics)) in_.each([&] { read_physics_group(); });
    if (has(ConstraintKind::slider)) in_.each([&] { read_group(slider_codes, constraint(ConstraintKind::slider)); });
    in_.each([&] { read_skin_group(); });
    read_draw_order({});
    if (in_.traits.draw_order_folders) in_.each([&] { read_folder(); });
    animation_.events = in_.array(in_.key_count(), [&] { return read_event_key(); });
    if (in_.traits.binary.editor_animation_color && in_.nonessential) in_.rgba();  // Its colour in the editor.
    animation_.curves = curves_;
    curves_.clear();
    normalize_keys(file_, animation_);
    return std::move(animation_);
  }

 private:
  [[nodiscard]] bool has(ConstraintKind kind) const {
    return static_cast<unsigned>(kind) < in_.traits.constraint_kinds;
  }
  Index constraint(ConstraintKind kind) { return in_.constraint(kind, in_.varint()); }

  std::size_t key_count() {
    const std::size_t count = in_.key_count();
    if (count == 0) in_.refuse("a timeline has no keys");
    return count;
  }

  [[nodiscard]] Keyed decode(CodeTable codes, std::uint32_t code) const {
    const std::optional<Keyed> keyed = code < codes.size() ? codes[code] : gap;
    if (!keyed) in_.refuse_code(code, "timeline type");
    return *keyed;
  }

  [[nodiscard]] float unit_for(Keyed keyed, Index target) const {
    if (keyed == path_position || keyed == path_spacing) {
      const Path& path = std::get<Path>(file_.constraints[target].settings);
      return keyed == path_position ? position_unit(path, in_.scale) : spacing_unit(path, in_.scale);
    }
    return keyed >= translate && keyed <= translate_y ? in_.scale : 1;
  }

  void add_curves(Keyed keyed, Index target) {
    curves_.push_back({keyed, target, read_curves(in_, keyed, key_count(), unit_for(keyed, target))});
  }

  void read_group(CodeTable codes, Index target) {
    in_.each([&] { add_curves(decode(codes, in_.u8()), target); });
  }

  void read_slot_group() {
    const bool joint = in_.traits.binary.one_code_range;
    CodeTable codes = in_.traits.partial_timelines ? CodeTable(slot_codes) : whole_slot_codes;
    if (joint) codes = joint_slot_codes;
    const Index slot = in_.slot();
    in_.each([&] {
      const std::uint32_t code = in_.u8();
      code == (joint ? joint_attachment_code : attachment_code) ? read_attachment_keys(slot)
                                                                : add_curves(decode(codes, code), slot);
    });
  }

  void read_attachment_keys(Index slot) {
    const std::span<float> times = allocate<float>(file_, key_count());
    const std::span<std::string_view> names = allocate<std::string_view>(file_, times.size());
    for (std::size_t key = 0; key < times.size(); ++key) {
      times[key] = in_.number();
      names[key] = in_.shared_string().value_or("");
    }
    animation_.attachments.push_back({slot, times, names});
  }

  void read_bone_group() {
    CodeTable codes = bone_codes;
    if (!in_.traits.inherit_timelines) codes = codes.first(codes.size() - 1);
    if (!in_.traits.partial_timelines) codes = whole_bone_codes;
    if (in_.traits.binary.one_code_range) codes = joint_bone_codes;
    read_group(codes, in_.bone());
  }

  void read_ik_timeline() {
    const Index target = constraint(ConstraintKind::ik);
    const IkCurves curves = read_ik_curves(in_, key_count());
    curves_.push_back({ik, target, curves.numbers});
    curves_.push_back({ik_flags, target, curves.flags});
  }

  void read_physics_group() {
    const std::uint32_t owner = in_.varint();
    const Index target = owner == 0 ? none : in_.constraint(ConstraintKind::physics, owner - 1);
    in_.each([&] {
      const std::uint32_t code = in_.u8();
      if (code != reset_code) return add_curves(decode(physics_codes, code), target);
      animation_.resets.push_back({target, in_.array(key_count(), [&] { return in_.number(); })});
    });
  }

  void read_skin_group() {
    const Index skin = in_.index(file_.skins.size(), "skin");
    in_.each([&] {
      const Index slot = in_.slot();
      in_.each([&] { read_attachment_timeline({skin, slot, in_.required(in_.shared_string())}); });
    });
  }

  void read_attachment_timeline(const Placeholder& placeholder) {
    const Index attachment = attachments_.find(placeholder);
    if (attachment == none) {
      in_.refuse("skin ", Quoted{file_.skins[placeholder.skin].name}, " has no attachment ", Quoted{placeholder.name},
                 " in slot ", Quoted{file_.slots[placeholder.slot].name});
    }
    const bool sequence = in_.traits.sequences && in_.decode(in_.u8(), true, "timeline type");
    if (sequence) {
      animation_.sequences.push_back({attachment, in_.array(key_count(), [&] { return read_sequence_key(); })});
    } else {
      animation_.deforms.push_back(read_deform(in_, attachment, key_count()));
    }
  }

  SequenceKey read_sequence_key() {
    const float time = in_.number();
    const std::uint32_t packed = in_.u32();
    return {.time = time,
            .mode = in_.decode(packed % 16, SequenceMode::pingpong_reverse, "sequence mode"),
            .index = static_cast<std::int32_t>(packed) >> 4,
            .delay = in_.number()};
  }

  void read_folder() {
    const std::span<const Index> slots = in_.indices(file_.slots.size(), "slot");
    if (slots.empty()) in_.refuse("a draw order folder has no slots");
    read_draw_order(slots);
  }

  void read_draw_order(std::span<const Index> folder) {
    const std::size_t items = folder.empty() ? file_.slots.size() : folder.size();
    const auto read_offset = [&] { return OrderOffset{in_.index(items, "slot"), in_.signed_varint()}; };
    const auto read_key = [&] {
      OrderKey key{in_.number_if(!in_.traits.binary.order_time_last), in_.array(in_.count(2), read_offset)};
      key.time = in_.number_if(in_.traits.binary.order_time_last, key.time);
      return key;
    };
    const std::span<const OrderKey> keys = in_.array(in_.key_count(), read_key);
    if (!keys.empty()) animation_.orders.push_back({folder, keys});
  }

  EventKey read_event_key() {
    EventKey key{in_.number(), in_.index(events_.size(), "event"), in_.zigzag(), in_.number()};
    const EventDefaults& event = events_[key.event];
    const bool stores_text = !in_.traits.binary.event_text_flag || in_.boolean();
    const std::optional<std::string_view> text = stores_text ? in_.string() : std::nullopt;
    key.text = text ? *text : in_.reuse(event.text);
    if (event.has_audio) {
      key.volume = in_.number();
      key.balance = in_.number();
    }
    return key;
  }

  Reader& in_;
  Description& file_;
  const AttachmentIndex& attachments_;
  std::span<const EventDefaults> events_;

  Animation animation_;
  std::vector<CurveTimeline> curves_;  ///< Gathered here, so that each animation's list is allocated once.
};

}  // namespace

void read_animations(Reader& in, const AttachmentIndex& attachments, std::span<const EventDefaults> events) {
  AnimationReader reader(in, attachments, events);
  in.enter({"animations"});
  in.each([&] { in.file.animations.push_back(reader.read()); });
}

}  // namespace marrow::format::binary
