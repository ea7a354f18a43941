// Telling the version of a JSON skeleton that does not state one.
#include <algorithm>

#include "format/json_reader.hpp"
#include "format/text.hpp"

namespace marrow::format::json {
namespace {

/// A key that only the versions from `first` to `last` write.
struct VersionedKey {
  std::string_view name;
  Version first = Version::v2;
  Version last = Version::newest;
};

using enum Version;
constexpr auto root_members =
    std::to_array<VersionedKey>({{"path", v3_3, v4_2}, {"physics", v4_2, v4_2}, {"constraints", v4_3}});
constexpr auto header_members = std::to_array<VersionedKey>({{"referenceScale", v4_2}});
constexpr auto bone_members = std::to_array<VersionedKey>({{"inheritScale", v2, v3_7},
                                                           {"inheritRotation", v2, v3_7},
                                                           {"flipX", v2, v2},
                                                           {"flipY", v2, v2},
                                                           {"shearX", v3_3},
                                                           {"shearY", v3_3},
                                                           {"transform", v3_5, v4_1},
                                                           {"inherit", v4_2}});
constexpr auto slot_members = std::to_array<VersionedKey>({{"additive", v2, v2}, {"dark", v3_6}});
constexpr auto constraint_members = std::to_array<VersionedKey>({{"order", v3_5},
                                                                 {"softness", v3_8},
                                                                 {"rotateMix", v3_3, v3_8},
                                                                 {"translateMix", v2, v3_8},
                                                                 {"mixRotate", v4_0},
                                                                 {"mixX", v4_0}});
constexpr auto transform_members = std::to_array<VersionedKey>({{"bones", v3_3, v4_2}});
constexpr auto attachment_members =
    std::to_array<VersionedKey>({{"vertexCount", v3_3}, {"sequence", v4_1}, {"parent", v2, v4_2}, {"source", v4_3}});
constexpr auto animation_members = std::to_array<VersionedKey>({{"ffd", v2, v3_7},
                                                                {"deform", v3_3, v4_0},
                                                                {"paths", v3_3, v3_7},
                                                                {"path", v3_8},
                                                                {"attachments", v4_1},
                                                                {"slider", v4_3},
                                                                {"drawOrderFolder", v4_3}});
constexpr auto timeline_members = std::to_array<VersionedKey>({{"flipX", v2, v2},
                                                               {"flipY", v2, v2},
                                                               {"color", v2, v3_8},
                                                               {"twoColor", v3_6, v3_8},
                                                               {"shear", v3_3},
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

  /// Real exports without a version are of 2.x or older. Other files get 4.3's changed defaults only if they show its
  /// keys, and the inherit modes of 3.5 to 3.7 likewise.
  [[nodiscard]] Version best() const {
    const bool oldest = first_ == unstated_version || (first_ == v3_3 && last_ < v3_8);
    return oldest ? first_ : std::clamp(v4_2, first_, last_);
  }

  // Signs of 3.0 to 3.2, which lie between the versions that Marrow reads. They count only if nothing later shows.
  bool has_early_form = false;
  bool has_links = false;
  bool has_ffd = false;

 private:
  Version first_ = v2;
  Version last_ = newest;
};

void narrow_by_attachments(Candidates& candidates, Children slots) {
  for (const Value& slot : slots) {
    for (const Value& attachment : slot.members()) {
      candidates.narrow(attachment, attachment_members);
      const std::string_view type = attachment.text("type", "");
      if (equal_ignoring_case(type, "clipping")) candidates.narrow(attachment, v3_6, newest);
      candidates.has_links |= equal_ignoring_case(type, "linkedmesh");
      candidates.has_early_form |=
          equal_ignoring_case(type, "weightedmesh") || equal_ignoring_case(type, "weightedlinkedmesh");
    }
  }
}

/// Comes last, because converters write either shape of `skins` in any version.
void narrow_by_skins(Candidates& candidates, const Value& skins) {
  if (skins.is(Value::Type::object)) {
    for (const Value& skin : skins.members()) narrow_by_attachments(candidates, skin.members());
    return candidates.prefer(v2, v3_7);
  }
  for (const Value& skin : skins.items()) narrow_by_attachments(candidates, skin.members("attachments"));
  candidates.prefer(v3_8, newest);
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
      if (!curve->is(Value::Type::array)) continue;
      if (curve->items().size() > 4) candidates.narrow(*curve, v4_0, newest);
      if (key.find("angle") != nullptr) candidates.narrow(*curve, v2, v3_7);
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
  for (const std::string_view kind : {"ik", "transform", "path"}) {
    for (const Value& constraint : root.items(kind)) candidates.narrow(constraint, constraint_members);
  }
  for (const Value& constraint : root.items("transform")) {
    candidates.narrow(constraint, transform_members);
    candidates.has_early_form |= constraint.find("bone") != nullptr;
  }
  for (const Value& animation : root.members("animations")) {
    candidates.narrow(animation, animation_members);
    candidates.has_ffd |= animation.find("ffd") != nullptr;
    for (const std::string_view group : {"slots", "bones"}) {
      for (const Value& owner : animation.members(group)) narrow_by_timelines(candidates, owner);
    }
  }
  if (const Value* const skins = root.find("skins")) narrow_by_skins(candidates, *skins);
  const Version best = candidates.best();
  if (best == unstated_version && (candidates.has_early_form || (candidates.has_links && candidates.has_ffd)))
    fail("the file states no version, and has the keys of Spine 3.0 to 3.2, which is not supported. ", version_advice);
  return best;
}

}  // namespace marrow::format::json
