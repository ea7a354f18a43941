// Makes a list of steps quicker to run. It marks their shortcuts, and sorts them into phases, each of some bones and
// then of constraints that do not depend on each other. Those constraints can then run side by side, and bones come in
// long runs. Steps that touch the same bone keep their order.
#include <algorithm>
#include <utility>

#include "compile/build.hpp"

namespace marrow::compile {
namespace {

class Phases {
 public:
  explicit Phases(const RigData& rig) : rig_(rig), written_(rig.bones.size()), read_(rig.bones.size()) {}

  /// Bones have even ranks and constraints odd ones. Bones of one rank may depend on each other, as they keep their
  /// order. Call it for each step in turn.
  Index rank_of(const Step& step) {
    // Paths and sliders read what the skins and keys decide, so nothing passes them.
    if (step.kind == StepKind::path || step.kind == StepKind::slider) {
      floor_ = (highest_ + 1) | 1U;
      return highest_ = floor_++;
    }
    const Index odd = step.is_bone() ? 0 : 1;
    Index rank = floor_;
    for_each_access(step, [&](Index bone, bool writes) {
      rank = std::max({rank, written_[bone], writes ? read_[bone] : 0});
    });
    rank += (rank ^ odd) & 1U;
    for_each_access(step, [&](Index bone, bool writes) {
      Index& next = writes ? written_[bone] : read_[bone];
      next = std::max(next, rank + odd);
    });
    highest_ = std::max(highest_, rank);
    return rank;
  }

 private:
  /// Calls `visit(bone, writes)`.
  template <class Visit>
  void for_each_access(const Step& step, Visit visit) const {
    const auto write = [&](Index bone) {
      visit(bone, true);
      if (rig_.bones[bone].parent != none) visit(rig_.bones[bone].parent, false);
    };
    if (step.is_bone()) return write(step.target);
    const Constraint& constraint = rig_.constraints[step.target];
    for (const ConstrainedBone& moved : constraint.bones) write(moved.bone);
    if (const auto* const ik = std::get_if<format::Ik>(&constraint.settings)) visit(ik->target, false);
    if (const auto* const transform = std::get_if<format::Transform>(&constraint.settings))
      visit(transform->source, false);
  }

  const RigData& rig_;
  std::vector<Index> written_;  ///< For each bone: the least rank for a step that reads or writes it.
  std::vector<Index> read_;     ///< The least for one that writes it.
  Index floor_ = 0;
  Index highest_ = 0;
};

bool is_plain(const Bone& bone) {
  return bone.parent != none && bone.always_inherits_all && !bone.hands_down_rotation && !bone.hands_down_stretch;
}

Shortcut shortcut_of(const Build& build, const Step& step) {
  if (step.is_bone()) {
    if (!is_plain(build.bones[step.target]) || (step.edited && build.rig.rules.steps_reset)) return Shortcut::none;
    return step.optional || step.edited ? Shortcut::guarded_bone : Shortcut::plain_bone;
  }
  const Constraint& constraint = build.constraints[step.target];
  const bool mixed = std::ranges::any_of(std::span{build.setup}.subspan(constraint.channel, constraint.mixes),
                                         [](float mix) { return mix != 0; });
  return mixed || build.rig.rules.zero_mix_runs || step.kind == StepKind::slider ? Shortcut::none : Shortcut::idle;
}

/// IK steps of one phase can be solved together if they agree in this. It is 0 for a step that must run alone.
Index ik_group_key(const RigData& rig, const Step& step) {
  if ((step.kind != StepKind::one_bone_ik && step.kind != StepKind::two_bone_ik) || step.shortcut != Shortcut::none)
    return 0;
  const Constraint& constraint = rig.constraints[step.target];
  const Index upper = constraint.bones[0].bone;
  const Index lower = constraint.bones.back().bone;
  if (!is_plain(rig.bones[upper]) || !is_plain(rig.bones[lower])) return 0;
  if (step.kind == StepKind::two_bone_ik && rig.bones[lower].parent != upper) return 0;
  return count_of(constraint.bones) + 2 * index_of(constraint.as<format::Ik>().scale_y);
}

}  // namespace

void plan_shortcuts(Build& build, std::vector<Step>& steps) {
  const RigData& rig = build.rig;
  for (Step& step : steps) step.shortcut = shortcut_of(build, step);
  // In these rigs, a step can depend on more than the bones that it names.
  if (rig.has_skin_dependents || rig.rules.steps_reset) return;

  struct RankedStep {
    std::pair<Index, Index> rank;  ///< With a bone's depth, or a constraint's `ik_group_key`.
    Step step;
  };
  Phases phases(rig);
  std::vector<RankedStep> ranked;
  ranked.reserve(steps.size());
  // A bone waits for its parent, so bones go by depth, which interleaves their chains.
  std::vector<Index> depths;
  depths.reserve(rig.bones.size());
  for (const Bone& bone : rig.bones) depths.push_back(bone.parent != none ? depths[bone.parent] + 1 : 0);
  for (const Step& step : steps)
    ranked.push_back({{phases.rank_of(step), step.is_bone() ? depths[step.target] : ik_group_key(rig, step)}, step});
  std::ranges::stable_sort(ranked, {}, &RankedStep::rank);
  std::ranges::transform(ranked, steps.begin(), &RankedStep::step);

  for (std::size_t first = 0, size = 1; first < steps.size(); first += std::exchange(size, 1)) {
    if (ik_group_key(rig, steps[first]) == 0) continue;
    while (size < max_ik_group && first + size < steps.size() && ranked[first + size].rank == ranked[first].rank)
      ++size;
    if (size == 1) continue;
    steps[first].shortcut = Shortcut::ik_group;
    build.constraints[steps[first].target].ik_group_size = static_cast<std::uint8_t>(size);
  }
}

}  // namespace marrow::compile
