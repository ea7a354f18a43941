// Telling the version of a JSON skeleton that does not state one.
#include <algorithm>

#include "format/json_reader.hpp"

namespace marrow::format::json {
namespace {

/// A key that only the versions from `first` to `last` write.
struct Mark {
  std::string_view key;
  Version first = Version::v2;
  Version last = Version::newest;
};

using enum Version;
constexpr auto root_marks = std::to_array<Mark>(
    {{"transform", v3_8, v4_2}, {"path", v3_8, v4_2}, {"physics", v4_2, v4_2}, {"constraints", v4_3}});
constexpr auto header_marks = std::to_array<Mark>({{"referenceScale", v4_2}});
constexpr auto bone_marks = std::to_array<Mark>({{"inheritScale", v2, v2},
                                                 {"inheritRotation", v2, v2},
                                                 {"flipX", v2, v2},
                                                 {"flipY", v2, v2},
                                                 {"shearX", v3_8},
                                                 {"shearY", v3_8},
                                                 {"transform", v3_8, v4_1},
                                                 {"inherit", v4_2}});
constexpr auto slot_marks = std::to_array<Mark>({{"additive", v2, v2}, {"dark", v3_8}});
constexpr auto mix_marks =
    std::to_array<Mark>({{"rotateMix", v3_8, v3_8}, {"translateMix", v3_8, v3_8}, {"mixRotate", v4_0}, {"mixX", v4_0}});
constexpr auto attachment_marks = std::to_array<Mark>({{"sequence", v4_1}, {"parent", v3_8, v4_2}, {"source", v4_3}});
constexpr auto animation_marks = std::to_array<Mark>(
    {{"ffd", v2, v2}, {"deform", v3_8, v4_0}, {"attachments", v4_1}, {"slider", v4_3}, {"drawOrderFolder", v4_3}});
constexpr auto timeline_marks = std::to_array<Mark>({{"flipX", v2, v2},
                                                     {"flipY", v2, v2},
                                                     {"color", v2, v3_8},
                                                     {"twoColor", v3_8, v3_8},
                                                     {"shear", v3_8},
                                                     {"rgba", v4_0},
                                                     {"rgb", v4_0},
                                                     {"inherit", v4_2}});
constexpr auto key_marks = std::to_array<Mark>(
    {{"angle", v2, v3_8}, {"c2", v3_8, v3_8}, {"c3", v3_8, v3_8}, {"c4", v3_8, v3_8}, {"value", v4_0}});

/// The versions that could have written all the marks so far.
class Candidates {
 public:
  void narrow(const Value& evidence, Version first, Version last) {
    first_ = std::max(first_, first);
    last_ = std::min(last_, last);
    if (first_ > last_) evidence.fail("the file states no version, and mixes the keys of several");
  }

  void narrow(const Value& object, std::span<const Mark> marks) {
    for (const Mark& mark : marks) {
      if (const Value* const member = object.find(mark.key)) narrow(*member, mark.first, mark.last);
    }
  }

  /// For weak evidence, which counts only if the other marks allow it.
  void prefer(Version first, Version last) {
    if (first > last_ || last < first_) return;
    first_ = std::max(first_, first);
    last_ = std::min(last_, last);
  }

  [[nodiscard]] Version first() const { return first_; }

  /// Real exports without a version are of 2.x or older. Other files get 4.3's changed defaults only if they show its
  /// marks.
  [[nodiscard]] Version best() const { return first_ == unstated_version ? first_ : std::clamp(v4_2, first_, last_); }

 private:
  Version first_ = v2;
  Version last_ = newest;
};

/// Comes last, because converters write either shape of `skins` in any version.
void judge_skins(Candidates& candidates, const Value& skins) {
  if (skins.is(Value::Type::object)) {
    // With the marks of 3.8, this shape means 3.0 to 3.7, which would pose wrongly as either neighbour.
    if (candidates.first() < v4_0) candidates.narrow(skins, v2, v2);
    return;
  }
  candidates.prefer(v3_8, newest);
  for (const Value& skin : skins.items()) {
    for (const Value& slot : skin.members("attachments")) {
      for (const Value& attachment : slot.members()) candidates.narrow(attachment, attachment_marks);
    }
  }
}

void judge_timelines(Candidates& candidates, const Value& owner) {
  candidates.narrow(owner, timeline_marks);
  for (const Value& timeline : owner.members()) {
    if (!timeline.is(Value::Type::array)) continue;
    for (const Value& key : timeline.items()) {
      candidates.narrow(key, key_marks);
      const Value* const curve = key.find("curve");
      if (curve == nullptr) continue;
      if (curve->is(Value::Type::number)) candidates.narrow(*curve, v3_8, v3_8);
      if (curve->is(Value::Type::array) && curve->items().size() > 4) candidates.narrow(*curve, v4_0, newest);
    }
  }
}

}  // namespace

Version judge_version(const Value& root) {
  Candidates candidates;
  candidates.narrow(root, root_marks);
  if (const Value* const header = root.find("skeleton")) candidates.narrow(*header, header_marks);
  for (const Value& bone : root.items("bones")) candidates.narrow(bone, bone_marks);
  for (const Value& slot : root.items("slots")) candidates.narrow(slot, slot_marks);
  for (const std::string_view kind : {"transform", "path"}) {
    for (const Value& constraint : root.items(kind)) candidates.narrow(constraint, mix_marks);
  }
  for (const Value& animation : root.members("animations")) {
    candidates.narrow(animation, animation_marks);
    for (const std::string_view group : {"slots", "bones"}) {
      for (const Value& owner : animation.members(group)) judge_timelines(candidates, owner);
    }
  }
  if (const Value* const skins = root.find("skins")) judge_skins(candidates, *skins);
  return candidates.best();
}

}  // namespace marrow::format::json
