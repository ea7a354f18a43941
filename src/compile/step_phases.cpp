// Sorts steps into phases, each of some bones and then of constraints that do not depend on each other. The processor
// then overlaps those constraints, and bones come in long runs. Steps that touch the same bone keep their order.
#include <algorithm>
#include <utility>

#include "compile/build.hpp"

namespace marrow::compile {
namespace {

class Phases {
 public:
  explicit Phases(const RigData& rig) : rig_(rig), written_(rig.bones.size()), read_(rig.bones.size()) {}

  void sort(std::vector<Step>& steps) {
    std::vector<std::pair<Index, Step>> ranked;
    ranked.reserve(steps.size());
    for (const Step& step : steps) ranked.emplace_back(rank_of(step), step);
    std::ranges::stable_sort(ranked, {}, &std::pair<Index, Step>::first);
    std::ranges::transform(ranked, steps.begin(), &std::pair<Index, Step>::second);
  }

 private:
  /// Bones have even ranks and constraints odd ones. Bones of one rank may depend on each other, as they keep their
  /// order.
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

}  // namespace

void sort_into_phases(const RigData& rig, std::vector<Step>& steps) {
  // In these rigs, a step can depend on more than the bones that it names.
  if (!rig.has_skin_dependents && !rig.rules.steps_reset) Phases(rig).sort(steps);
}

}  // namespace marrow::compile
