// The order in which bones are computed and constraints run.
#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "compile/build.hpp"
#include "pose/active_set.hpp"

namespace marrow::compile {
namespace {

using enum pose::BoneTracker::State;

/// The bones that a slot's paths follow, each once.
struct PathBones {
  void add(Index bone) {
    if (known.insert(bone).second) in_order.push_back(bone);
  }

  std::set<Index> known;
  std::vector<Index> in_order;
};

/// Lists the constraints in order, with each bone just before the first constraint that reads it. A constraint that
/// moves a bone outdates its descendants, so a bone may be listed more than once.
class Scheduler {
 public:
  explicit Scheduler(Build& build)
      : build_(build),
        rig_(build.rig),
        traits_(build.file.traits),
        edited_(rig_.bones.size()),
        listed_(rig_.bones.size()) {
    tracker_.states.assign(rig_.bones.size(), outdated);
    for (const format::Attachment& attachment : build.file.attachments) {
      if (attachment.kind != AttachmentKind::path) continue;
      PathBones& bones = path_bones_[attachment.slot];
      if (!attachment.vertices.weighted()) bones.add(rig_.slots[attachment.slot].bone);
      for (const format::Influence& influence : attachment.vertices.influences) bones.add(influence.bone);
      rig_.scratch_sizes.path_rows =
          std::max(rig_.scratch_sizes.path_rows, static_cast<Index>(3 * attachment.vertices.size()));
    }
  }

  std::vector<Step> list() {
    for (Index index = 0; index < rig_.constraints.size(); ++index) add_constraint(index);
    for (Index bone = 0; bone < rig_.bones.size(); ++bone) list_bone(bone);
    return std::move(steps_);
  }

 private:
  void list_bone(Index wanted) {
    const std::size_t first = steps_.size();
    for (Index bone = wanted; bone != none && tracker_.states[bone] == outdated; bone = rig_.bones[bone].parent) {
      // Only a bone's first step is sure to be needed, and then only if no skin decides.
      const bool optional = rig_.has_skin_dependents && (rig_.bones[bone].skin_only || listed_[bone] || edited_[bone]);
      steps_.push_back(
          {.target = bone, .optional = optional, .edited = edited_[bone], .parent = rig_.bones[bone].parent});
      tracker_.states[bone] = computed;
      listed_[bone] = true;
    }
    std::ranges::reverse(std::span{steps_}.subspan(first));
  }

  void list_constrained_bones(const Constraint& constraint) {
    for (const ConstrainedBone& moved : constraint.bones) list_bone(moved.bone);
  }

  /// Whether a bone gets a step before the constraint that edits its local values. If the constraint computes the
  /// bone itself, a rig whose skins turn constraints off needs that step in any version.
  [[nodiscard]] bool lists_edited_bones() const {
    return traits_.edited_bones_first || (rig_.rules.recompute && rig_.has_skin_dependents);
  }

  void add_constraint(Index index) {
    Constraint& constraint = build_.constraints[index];
    const StepKind kind =
        std::visit([&](const auto& settings) { return prepare(constraint, settings); }, constraint.settings);
    // A world override happens in a bone's first step, so it must have one.
    for (const ConstrainedBone& moved : constraint.bones) {
      if (!listed_[moved.bone]) list_bone(moved.bone);
    }
    const bool optional =
        constraint.skin_only || (constraint.anchor != none && rig_.bones[constraint.anchor].skin_only);
    steps_.push_back({index, kind, optional});
    tracker_.pass(rig_, steps_.back(), optional);
    for (const ConstrainedBone& moved : constraint.bones) edited_[moved.bone] = true;
    rig_.arena.expect(steps_.size() * sizeof(Step));
  }

  // Each of these lists the bones that a kind of constraint reads.

  StepKind prepare(const Constraint& constraint, const format::Ik& ik) {
    list_bone(ik.target);
    list_bone(constraint.bones[0].bone);
    if (constraint.bones.size() == 1) return StepKind::one_bone_ik;
    if (lists_edited_bones()) list_bone(constraint.bones[1].bone);
    return StepKind::two_bone_ik;
  }

  StepKind prepare(const Constraint& constraint, const format::Transform& transform) {
    if (traits_.property_mappings) {
      if (!transform.local_source) list_bone(transform.source);
      if (!transform.local_target) list_constrained_bones(constraint);
      return StepKind::mapped_transform;
    }
    list_bone(transform.source);
    for (const ConstrainedBone& moved : constraint.bones) {
      if (transform.local_target) list_bone(rig_.bones[moved.bone].parent);
      if (!transform.local_target || lists_edited_bones()) list_bone(moved.bone);
    }
    return transform.local_target ? StepKind::local_transform : StepKind::world_transform;
  }

  StepKind prepare(const Constraint& constraint, const format::Path& path) {
    for (const Index bone : path_bones_[path.slot].in_order) list_bone(bone);
    list_constrained_bones(constraint);
    return StepKind::path;
  }

  StepKind prepare(const Constraint& constraint, const format::Physics& /*physics*/) {
    list_constrained_bones(constraint);
    return StepKind::physics;
  }

  StepKind prepare(Constraint& constraint, const format::Slider& slider) {
    if (!slider.local) list_bone(slider.bone);
    std::vector<ConstrainedBone> moved_bones;
    for (const ChannelMask mask : rig_.clips[slider.animation].keyed) {
      if (mask.target < rig_.bones.size()) moved_bones.push_back({mask.target});
    }
    std::ranges::sort(moved_bones, {}, &ConstrainedBone::bone);
    constraint.bones = rig_.arena.copy(moved_bones);
    return StepKind::slider;
  }

  Build& build_;
  RigData& rig_;
  const format::Traits& traits_;
  pose::BoneTracker tracker_{std::pmr::new_delete_resource()};
  std::map<Index, PathBones> path_bones_;  ///< By slot.
  std::vector<bool> edited_;               ///< For each bone: whether a constraint has moved it.
  std::vector<bool> listed_;               ///< For each bone: whether it has a step.
  std::vector<Step> steps_;
};

/// In 2.1 and older, an IK constraint owns its chain and all below it. Those bones are computed just before and after
/// it.
std::vector<Step> classic_steps(const Build& build) {
  const RigData& rig = build.rig;
  std::vector<Index> owners(rig.bones.size(), none);
  for (Index index = count_of(rig.constraints); index-- > 0;) {
    const std::span<const ConstrainedBone> moved_bones = rig.constraints[index].bones;
    for (Index bone = moved_bones.back().bone; bone != none && bone >= moved_bones[0].bone;
         bone = rig.bones[bone].parent)
      owners[bone] = index;
  }
  std::vector<std::vector<Index>> runs(rig.constraints.size() + 1);
  for (Index bone = 0; bone < rig.bones.size(); ++bone) {
    if (owners[bone] == none && rig.bones[bone].parent != none) owners[bone] = owners[rig.bones[bone].parent];
    runs[owners[bone] == none ? 0 : owners[bone]].push_back(bone);
    if (owners[bone] != none) runs[owners[bone] + 1].push_back(bone);
  }

  std::vector<Step> steps;
  for (Index run = 0; run < runs.size(); ++run) {
    for (const Index bone : runs[run]) steps.push_back({bone, StepKind::classic_bone, false, owners[bone] < run});
    if (run == rig.constraints.size()) break;
    steps.push_back({run, StepKind::classic_ik});
  }
  return steps;
}

bool edits_world(const Step& step, const Constraint& constraint) {
  if (step.kind == StepKind::mapped_transform) return !constraint.as<format::Transform>().local_target;
  return step.kind == StepKind::world_transform || step.kind == StepKind::path || step.kind == StepKind::physics;
}

/// After a constraint edits a bone's world transform, its local values are worked out from that. This is slow, so it is
/// asked for only where a later step reads them.
void plan_decompositions(Build& build) {
  std::vector<bool> read_later(build.bones.size());
  for (std::size_t index = build.rig.steps.size(); index-- > 0;) {
    const Step& step = build.rig.steps[index];
    if (step.is_bone()) {
      read_later[step.target] = true;
      continue;
    }
    const Constraint& constraint = build.constraints[step.target];
    for (ConstrainedBone& moved : constraint.bones) {
      moved.decompose = read_later[moved.bone];
      if (!edits_world(step, constraint)) read_later[moved.bone] = true;
    }
    const auto* const transform = std::get_if<format::Transform>(&constraint.settings);
    const auto* const slider = std::get_if<format::Slider>(&constraint.settings);
    if (transform != nullptr && transform->local_source) read_later[transform->source] = true;
    if (slider != nullptr && slider->local && slider->bone != none) read_later[slider->bone] = true;
  }
}

void find_independent_bones(Build& build) {
  std::vector<bool> later(build.bones.size());
  for (Constraint& constraint : build.constraints) {
    constraint.independent_bones = true;
    for (std::size_t at = constraint.bones.size(); at-- > 0;) {
      const auto [bone, decompose] = constraint.bones[at];
      const Index parent = build.bones[bone].parent;
      if (later[bone] || (decompose && parent != none && later[parent])) constraint.independent_bones = false;
      later[bone] = true;
    }
    for (const ConstrainedBone& moved : constraint.bones) later[moved.bone] = false;
  }
}

/// For each bone, whether any clip keys its inherit mode.
std::vector<bool> find_inherit_keys(const RigData& rig) {
  std::vector<bool> keyed(rig.bones.size());
  for (const Clip& clip : rig.clips) {
    for (const ChannelMask mask : clip.keyed) {
      if (mask.target < rig.bones.size() && (mask.channels >> index_of(BoneChannel::inherit)) != 0)
        keyed[mask.target] = true;
    }
  }
  return keyed;
}

/// Gives a saved local pose to each bone whose animated values are still needed after a constraint has changed them.
void plan_saved_locals(Build& build, const std::vector<bool>& inherit_keys) {
  RigData& rig = build.rig;
  std::vector<Index> saved_bones;
  for (const Constraint& constraint : rig.constraints) {
    for (const auto [bone, decompose] : constraint.bones) {
      const bool may_drop_scale = inherit_keys[bone] || rig.bones[bone].inherit >= format::Inherit::no_scale;
      const bool reads_rotation = rig.rules.decomposition == Decomposition::by_mode && decompose && may_drop_scale;
      if (build.bones[bone].saved_local != none || !(rig.rules.classic || rig.rules.steps_reset || reads_rotation))
        continue;
      build.bones[bone].saved_local = build.add_channels(target_channels);
      saved_bones.push_back(bone);
    }
  }
  rig.saved_bones = rig.arena.copy(saved_bones);
}

/// A bone with one inherit flag off takes the other thing from its ancestors' local values, up to the first of them
/// that does not inherit it. Each hands its running total down, so that a step need not walk up the tree.
void plan_inherited_channels(Build& build) {
  bool any = false;
  for (std::size_t index = build.bones.size(); index-- > 0;) {
    const Bone& bone = build.bones[index];
    if (bone.parent == none) continue;
    Bone& parent = build.bones[bone.parent];
    parent.hands_down_rotation |= bone.inherit_rotation && (!bone.inherit_scale || bone.hands_down_rotation);
    parent.hands_down_stretch |= bone.inherit_scale && (!bone.inherit_rotation || bone.hands_down_stretch);
    any |= parent.hands_down_rotation || parent.hands_down_stretch;
  }
  if (any) build.rig.channels.inherited = build.add_channels(count_of(build.bones) * target_channels);
}

}  // namespace

void build_steps(Build& build) {
  RigData& rig = build.rig;
  const std::vector<bool> inherit_keys = find_inherit_keys(rig);
  std::vector<Index> skin_only_bones;
  for (Index bone = 0; bone < rig.bones.size(); ++bone) {
    Bone& own = build.bones[bone];
    own.always_inherits_all =
        own.inherit == format::Inherit::normal && !inherit_keys[bone] && own.inherit_rotation && own.inherit_scale;
    if (own.skin_only) skin_only_bones.push_back(bone);
  }
  rig.skin_only_bones = rig.arena.copy(skin_only_bones);
  const bool classic = build.file.traits.ik_owns_descendants;
  std::vector<Step> steps = classic ? classic_steps(build) : Scheduler(build).list();
  if (!classic) {
    plan_inherited_channels(build);
    plan_shortcuts(build, steps);
  }
  std::array<Index, physics_lead> later_physics;
  later_physics.fill(none);
  for (Index at = count_of(steps); at-- > 0;) {
    if (steps[at].is_bone()) continue;
    Constraint& constraint = build.constraints[steps[at].target];
    constraint.step = at;
    constraint.later_physics = later_physics.back();
    if (steps[at].kind != StepKind::physics) continue;
    std::shift_right(later_physics.begin(), later_physics.end(), 1);
    later_physics[0] = steps[at].target;
  }
  rig.first_physics = later_physics;
  steps.emplace_back();
  rig.steps = rig.arena.copy(steps).first(steps.size() - 1);
  plan_decompositions(build);
  find_independent_bones(build);
  plan_saved_locals(build, inherit_keys);
  rig.channels.world_overrides = count_of(build.setup);
  build.setup.resize(rig.channels.world_override(count_of(rig.bones)), std::numeric_limits<float>::infinity());
}

}  // namespace marrow::compile
