// Telling the version of a JSON skeleton that does not state one.
#include <algorithm>

#include "format/json_reader.hpp"

namespace marrow::format::json {
namespace {

/// A key that only the versions from `first` to `last` write.
struct VersionedKey {
  std::string_view name;
  Version first = Version::v2;
  Version last = Version::newest;
};

using enum Version;
constexpr auto root_members = std::to_array<VersionedKey>(
    {{"transform", v3_8, v4_2}, {"path", v3_8, v4_2}, {"physics", v4_2, v4_2}, {"constraints", v4_3}});
constexpr auto header_members = std::to_array<VersionedKey>({{"referenceScale", v4_2}});
constexpr auto bone_members = std::to_array<VersionedKey>({{"inheritScale", v2, v2},
                                                           {"inheritRotation", v2, v2},
                                                           {"flipX", v2, v2},
                                                           {"flipY", v2, v2},
                                                           {"shearX", v3_8},
                                                           {"shearY", v3_8},
                                                           {"transform", v3_8, v4_1},
                                                           {"inherit", v4_2}});
constexpr auto slot_members = std::to_array<VersionedKey>({{"additive", v2, v2}, {"dark", v3_8}});
constexpr auto mix_members = std::to_array<VersionedKey>(
    {{"rotateMix", v3_8, v3_8}, {"translateMix", v3_8, v3_8}, {"mixRotate", v4_0}, {"mixX", v4_0}});
constexpr auto attachment_members =
    std::to_array<VersionedKey>({{"sequence", v4_1}, {"parent", v3_8, v4_2}, {"source", v4_3}});
constexpr auto animation_members = std::to_array<VersionedKey>(
    {{"ffd", v2, v2}, {"deform", v3_8, v4_0}, {"attachments", v4_1}, {"slider", v4_3}, {"drawOrderFolder", v4_3}});
constexpr auto timeline_members = std::to_array<VersionedKey>({{"flipX", v2, v2},
                                                               {"flipY", v2, v2},
                                                               {"color", v2, v3_8},
                                                               {"twoColor", v3_8, v3_8},
                                                               {"shear", v3_8},
                                                               {"rgba", v4_0},
                                                               {"rgb", v4_0},
                                                               {"inherit", v4_2}});
constexpr auto key_members = std::to_array<VersionedKey>(
    {{"angle", v2, v3_8}, {"c2", v3_8, v3_8}, {"c3", v3_8, v3_8}, {"c4", v3_8, v3_8}, {"value", v4_0}});

/// The versions that could have written all the keys so far.
class Candidates {
 public:
  void narrow(const Value& evidence, Version first, Version last) {
    first_ = std::max(first_, first);
    last_ = std::min(last_, last);
    if (first_ > last_) evidence.fail("the file states no version, and mixes the keys of several");
  }

  void narrow(const Value& object, std::span<const VersionedKey> keys) {
    for (const VersionedKey& key : keys) {
      if (const Value* const member = object.find(key.name)) narrow(*member, key.first, key.last);
    }
  }

  /// For weak evidence, which counts only if the other keys allow it.
  void prefer(Version first, Version last) {
    if (first > last_ || last < first_) return;
    first_ = std::max(first_, first);
    last_ = std::min(last_, last);
  }

  [[nodiscard]] Version first() const { return first_; }

  /// Real exports without a version are of 2.x or older. Other files get 4.3's changed defaults only if they show its
  /// keys.
  [[nodiscard]] Version best() const { return first_ == unstated_version ? first_ : std::clamp(v4_2, first_, last_); }

 private:
  Version first_ = v2;
  Version last_ = newest;
};

/// Comes last, because converters write either shape of `skins` in any version.
void narrow_by_skins(Candidates& candidates, const Value& skins) {
  if (skins.is(Value::Type::object)) {
    // With the keys of 3.8, this shape means 3.0 to 3.7, which would pose wrongly as either neighbour.
    if (candidates.first() < v4_0) candidates.narrow(skins, v2, v2);
    return;
  }
  candidates.prefer(v3_8, newest);
  for (const Value& skin : skins.items()) {
    for (const Value& slot : skin.members("attachments")) {
      for (const Value& attachment : slot.members()) candidates.narrow(attachment, attachment_members);
    }
  }
}

void narrow_by_timelines(Candidates& candidates, const Value& owner) {
  candidates.narrow(owner, timeline_members);
  for (const Value& timeline : owner.members()) {
    if (!timeline.is(Value::Type::array)) continue;
    for (const Value& key : timeline.items()) {
      candidates.narrow(key, key_members);
      const Value* const curve = key.find("curve");
      if (curve == nullptr) continue;
      if (curve->is(Value::Type::number)) candidates.narrow(*curve, v3_8, v3_8);
      if (curve->is(Value::Type::array) && curve->items().size() > 4) candidates.narrow(*curve, v4_0, newest);
    }
  }
}

}  // namespace

Version infer_version(const Value& root) {
  Candidates candidates;
  candidates.narrow(root, root_members);
  if (const Value* const header = root.find("skeleton")) candidates.narrow(*header, header_members);
  for (const Value& bone : root.items("bones")) candidates.narrow(bone, bone_members);
  for (const Value& slot : root.items("slots")) candidates.narrow(slot, slot_members);
  for (const std::string_view kind : {"transform", "path"}) {
    for (const Value& constraint : root.items(kind)) candidates.narrow(constraint, mix_members);
  }
  for (const Value& animation : root.members("animations")) {
    candidates.narrow(animation, animation_members);
    for (const std::string_view group : {"slots", "bones"}) {
      for (const Value& owner : animation.members(group)) narrow_by_timelines(candidates, owner);
    }
  }
  if (const Value* const skins = root.find("skins")) narrow_by_skins(candidates, *skins);
  return candidates.best();
}

}  // namespace marrow::format::json
