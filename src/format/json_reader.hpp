// What the parts of the JSON skeleton reader share.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "format/assemble.hpp"
#include "format/description.hpp"
#include "format/json_tree.hpp"
#include "marrow/load.hpp"

namespace marrow::format::json {

/// The names of one list. Repeats are left for `compile::check` to refuse.
class Names {
 public:
  explicit Names(std::string_view what) : what_(what) {}

  void add(std::string_view name, std::size_t index) { indices_.emplace(name, static_cast<Index>(index)); }
  /// Blames `user` for an unknown name.
  [[nodiscard]] Index find(const Value& user, std::string_view name, std::string_view where = "") const;
  /// What an object's required member names.
  [[nodiscard]] Index named_by(const Value& object, std::string_view key) const {
    return find(object, object.at(key).text());
  }

 private:
  std::string_view what_;
  std::unordered_map<std::string_view, Index> indices_;
};

/// How files spell an enumeration, in the order of its values.
template <class Enum, std::size_t Size>
struct EnumNames {
  std::string_view what;
  std::array<std::string_view, Size> words;

  [[nodiscard]] Enum parse(const Value& user, std::string_view word) const;
  [[nodiscard]] Enum required(const Value& object, std::string_view key) const {
    return parse(object, object.at(key).text());
  }
  [[nodiscard]] Enum optional(const Value& object, std::string_view key, Enum fallback = {}) const {
    const Value* const member = object.find(key);
    return member != nullptr ? parse(object, member->text()) : fallback;
  }
};

std::size_t find_enum_name(const Value& user, std::string_view word, std::string_view what,
                           std::span<const std::string_view> words);

template <class Enum, std::size_t Size>
Enum EnumNames<Enum, Size>::parse(const Value& user, std::string_view word) const {
  return static_cast<Enum>(find_enum_name(user, word, what, words));
}

inline constexpr EnumNames<Inherit, 5> inherit_modes{
    "inherit mode", {"normal", "onlyTranslation", "noRotationOrReflection", "noScale", "noScaleOrReflection"}};
inline constexpr EnumNames<ConstraintKind, 5> constraint_kinds{"constraint type",
                                                               {"ik", "transform", "path", "physics", "slider"}};

/// The state of one read.
struct Reader {
  Description& file;
  const LoadOptions& options;
  const Traits& traits = file.traits;

  Names bones{"bone"};
  Names slots{"slot"};
  Names skins{"skin"};
  Names events{"event"};
  Names animations{"animation"};
  /// By `ConstraintKind`.
  std::array<Names, 5> constraints{Names("IK constraint"), Names("transform constraint"), Names("path constraint"),
                                   Names("physics constraint"), Names("slider")};
  std::size_t keys = 0;

  /// An object's `x` and `y`, times the load scale.
  [[nodiscard]] glm::vec2 position(const Value& object) const {
    return glm::vec2(object.number("x", 0), object.number("y", 0)) * options.scale;
  }

  /// What an animation or a linked mesh calls its member for deforms.
  [[nodiscard]] std::string_view deform_key(const Value& object) const {
    return traits.json.ffd_member && object.find("ffd") != nullptr ? "ffd" : "deform";
  }

  /// Reads each child into a list that the description keeps.
  template <class Read>
  auto list(Children children, Read read) const {
    using Item = std::invoke_result_t<Read, const Value&>;
    const std::span<Item> items = allocate<Item>(file, children.size());
    Item* item = items.data();
    for (const Value& child : children) *item++ = read(child);
    return std::span<const Item>(items);
  }

  /// An optional array of lengths, times the load scale.
  [[nodiscard]] std::span<const float> lengths(Children numbers) const;
  /// An optional array of names.
  [[nodiscard]] std::span<const Index> indices(const Value& object, std::string_view key, const Names& names) const;
};

glm::vec4 read_color(const Value& value);
/// An object's optional member.
glm::vec4 read_color(const Value& object, std::string_view key, glm::vec4 fallback = glm::vec4(1));

/// An object's `scaleX` and `scaleY`.
inline glm::vec2 read_scale(const Value& object) { return {object.number("scaleX", 1), object.number("scaleY", 1)}; }

// The parts, each in a file of its own.

/// The only editors that left their version out are read as this.
inline constexpr Version unstated_version = Version::v2;

/// The version of a file that does not state one, from the keys that it uses.
Version infer_version(const Value& root);

void read_constraints(Reader& reader, const Value& root);
/// Constraints and their keys spell these alike. The orders are those of `Keyed`.
std::array<float, 6> read_transform_mixes(const Reader& reader, const Value& object);
std::array<float, 3> read_path_mixes(const Reader& reader, const Value& object);

AttachmentIndex read_skins(Reader& reader, const Value& root);

/// What an event or one of its keys carries, over the given defaults.
EventKey read_event_values(const Value& object, const Event& event);
Animation read_animation(Reader& reader, const AttachmentIndex& attachments, const Value& object);

std::span<const float> read_times(const Reader& reader, Children keys);
/// There is at least one key. A constraint that `target` names has been read.
CurveTimeline read_curve_timeline(const Reader& reader, Keyed keyed, Index target, Children keys);
/// The curves of a deform timeline.
Curves read_deform_curves(const Reader& reader, Children keys);

}  // namespace marrow::format::json
