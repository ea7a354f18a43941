// Which bones and steps are active under some skins.
//
// A rig has one list of steps, made as if everything were active. Each character has a bit for each bone and step, and
// a step runs under a mask of lanes, so characters in different skins can share a block.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "pose/layout.hpp"
#include "rig/worn_skins.hpp"

namespace marrow::pose {

/// Follows which bones' world transforms are up to date along a list of steps.
class BoneTracker {
 public:
  enum class State : std::uint8_t { inactive, outdated, computed };

  explicit BoneTracker(std::pmr::memory_resource* memory) : states(memory), stack_(memory), walked_(memory) {}

  /// Accounts for a constraint's step. With `parents_first`, a bone below an outdated one stays outdated.
  void pass(const rig::RigData& rig, const rig::Step& step, bool parents_first);

  std::pmr::vector<State> states;  ///< One for each bone.

 private:
  void outdate_below(const rig::RigData& rig, Index top);

  std::pmr::vector<Index> stack_;
  std::pmr::vector<bool> walked_;
};

/// Whether showing the attachment takes bones that only some skins make active.
bool needs_skin_bones(const rig::RigData& rig, const rig::PinnedAttachment& pin);

/// Works out active bits. It holds only scratch memory.
class ActiveSet {
 public:
  explicit ActiveSet(std::pmr::memory_resource* memory) : tracker_(memory), listed_(memory), words_(memory) {}

  /// One word for each of `Layout::active_rows`, for a rig that has any. The span lasts until the next call.
  std::span<const std::uint32_t> find(const rig::RigData& rig, const rig::WornSkins& worn);

 private:
  void list_bone(const rig::RigData& rig, Index bone);
  void list_needs(const rig::RigData& rig, const rig::PinnedAttachment& pin);

  BoneTracker tracker_;
  std::pmr::vector<bool> listed_;  ///< For each constraint: whether a skin that is worn lists it.
  std::pmr::vector<std::uint32_t> words_;
};

}  // namespace marrow::pose
