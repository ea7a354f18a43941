// Finds what saved state names, in a rig that may have been edited since, and notes what is no longer there.
#pragma once

#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "marrow/save.hpp"
#include "rig/data.hpp"
#include "save/saved_state.hpp"

namespace marrow::save {

/// Each look-up that fails gives an empty id, a null or no value, and reports the name.
class Matcher {
 public:
  explicit Matcher(const SaveNames& names);

  [[nodiscard]] const Rig* rig(Name name);
  [[nodiscard]] BoneId bone(const Rig& rig, Name name);
  [[nodiscard]] SlotId slot(const Rig& rig, Name name);
  [[nodiscard]] ClipId clip(const Rig& rig, Name name);
  [[nodiscard]] ConstraintId constraint(const Rig& rig, Name name, ConstraintKind kind);
  [[nodiscard]] AttachmentId attachment(const Rig& rig, SlotId slot, const SavedAttachment& saved);
  [[nodiscard]] std::optional<SkinRef> skin(const Rig& rig, const SavedSkin& saved);
  [[nodiscard]] std::optional<Texture> texture(const Rig& rig, const SavedImage& saved);
  [[nodiscard]] Ease ease(const Rig& rig, Name name);

  void report(const Rig* rig, MissingKind kind, Name name);
  [[nodiscard]] const std::vector<Missing>& missing() const { return missing_; }

 private:
  template <class Found>
  Found reporting(Found found, const Rig& rig, MissingKind kind, Name name) {
    if (!found) report(&rig, kind, name);
    return found;
  }

  const SaveNames& names_;
  std::vector<Named<Ease>> eases_;
  std::vector<Missing> missing_;
  std::set<std::tuple<std::uint32_t, MissingKind, Name>> reported_;  ///< With the rig's `RigData::tag`, or 0.
};

}  // namespace marrow::save
