#include "scene/clip_bounds.hpp"

#include <glm/geometric.hpp>

#include "scene/pose_bounds.hpp"

namespace marrow::scene {
namespace {

using rig::Inherit;

/// Finds the `Invariance` of each kind of constraint. It errs toward the lower, which costs only speed.
class ConstraintInvariance {
 public:
  explicit ConstraintInvariance(const rig::RigData& rig) : rig_(rig), inherit_keyed_(rig.bones.size()) {
    for (const rig::Clip& clip : rig.clips) {
      for (const rig::ChannelMask mask : clip.keyed) {
        if (mask.target < rig.bones.size() && (mask.channels >> index_of(rig::BoneChannel::inherit)) != 0)
          inherit_keyed_[mask.target] = true;
      }
    }
  }

  Invariance operator()(const rig::Constraint& constraint, const rig::Ik& /*ik*/) const {
    // IK works in the space of the first bone's parent, but measures in the world for some modes of inheriting.
    const auto is_local = [this](rig::ConstrainedBone moved) {
      const Inherit inherit = rig_.bones[moved.bone].inherit;
      return !inherit_keyed_[moved.bone] && (inherit == Inherit::normal || inherit == Inherit::no_rotation);
    };
    return !rig_.rules.classic && std::ranges::all_of(constraint.bones, is_local) ? Invariance::uniform_scale
                                                                                  : Invariance::translation;
  }

  Invariance operator()(const rig::Constraint& constraint, const rig::Transform& transform) const {
    if (transform.local_source && transform.local_target) return Invariance::uniform_scale;
    // These can add a position in the world to a bone's own, or map it to something else.
    if (transform.additive || !transform.mappings.empty()) return Invariance::never;
    const bool offsets_scale = transform.offsets[index_of(rig::Property::scale_x)] != 0 ||
                               transform.offsets[index_of(rig::Property::scale_y)] != 0;
    const bool offsets_angle = transform.offsets[index_of(rig::Property::rotation)] != 0 ||
                               transform.offsets[index_of(rig::Property::shear_y)] != 0;
    if (offsets_angle && !rig_.rules.offsets_mirror) return Invariance::translation;
    return std::min(of_decomposing(constraint), offsets_scale ? Invariance::reflection : Invariance::uniform_scale);
  }

  /// Positions and spacings along a path may be lengths in the world.
  Invariance operator()(const rig::Constraint& constraint, const rig::Path& path) const {
    if (path.rotation != 0 && !rig_.rules.offsets_mirror) return Invariance::translation;
    return std::min(of_decomposing(constraint), Invariance::reflection);
  }

  Invariance operator()(const rig::Constraint& /*constraint*/, const rig::Physics& /*physics*/) const {
    return Invariance::never;
  }

  Invariance operator()(const rig::Constraint& /*constraint*/, const rig::Slider& slider) const {
    return slider.bone == none || slider.local ? Invariance::uniform_scale : Invariance::never;
  }

 private:
  /// Unless a bone inherits everything from a parent, its decomposed values can take in the root transform.
  [[nodiscard]] Invariance of_decomposing(const rig::Constraint& constraint) const {
    Invariance least = Invariance::uniform_scale;
    for (const auto [bone, decompose] : constraint.bones) {
      if (!decompose) continue;
      if (rig_.bones[bone].parent == none) return Invariance::never;
      if (inherit_keyed_[bone] || rig_.bones[bone].inherit != Inherit::normal) least = Invariance::translation;
    }
    return least;
  }

  const rig::RigData& rig_;
  std::vector<bool> inherit_keyed_;  ///< For each bone.
};

/// An inactive bone is all zeros, so whatever it moves is pulled toward the world's origin.
bool may_draw_with_inactive_bone(const rig::RigData& rig) {
  if (!rig.has_skin_dependents) return false;
  const auto outlives_parent = [&rig](const rig::Bone& bone) {
    return !bone.skin_only && bone.parent != none && rig.bones[bone.parent].skin_only;
  };
  if (std::ranges::any_of(rig.bones, outlives_parent)) return true;

  // Attachments come skin by skin. Wearing the default skin activates nothing.
  std::vector<Index> activated_by(rig.bones.size(), none);
  Index skin = none;
  for (const rig::Attachment& attachment : rig.attachments) {
    if (std::exchange(skin, attachment.skin) != attachment.skin && skin != rig.default_skin) {
      for (const Index listed : rig.skins[skin].bones) {
        for (Index bone = listed; bone != none && activated_by[bone] != skin; bone = rig.bones[bone].parent)
          activated_by[bone] = skin;
      }
    }
    const auto may_be_inactive = [&](const rig::BoneReach& reach) {
      return reach.bone != rig.slots[attachment.slot].bone && rig.bones[reach.bone].skin_only &&
             activated_by[reach.bone] != skin;
    };
    if (std::ranges::any_of(attachment.reach, may_be_inactive)) return true;
  }
  return false;
}

float radius_of(const Box& box) { return glm::length(glm::max(glm::abs(box.min), glm::abs(box.max))); }

float largest_reach(const rig::RigData& rig) {
  float reach = 0;
  for (const rig::Attachment& attachment : rig.attachments) reach = std::max(reach, reach_of(attachment));
  float deform = 0;
  for (const rig::Clip& clip : rig.clips) {
    for (const rig::DeformTimeline& timeline : clip.deforms) {
      for (const rig::DeformKey& key : timeline.keys) deform = std::max(deform, key.reach);
    }
  }
  return reach + glm::length(glm::vec2{deform});
}

}  // namespace

float reach_of(const rig::Attachment& attachment) {
  float most = 0;
  for (const rig::BoneReach& reach : attachment.reach) most = std::max(most, radius_of(reach.box));
  return most;
}

float reach_of(const Quad& quad) {
  return glm::length(quad.position) + radius_of({-quad.pivot * quad.size, (1.F - quad.pivot) * quad.size});
}

Invariance invariance_of(const rig::RigData& rig) {
  if (may_draw_with_inactive_bone(rig)) return Invariance::never;
  const ConstraintInvariance find(rig);
  const auto mirrors_inexactly = [&rules = rig.rules](const rig::Bone& bone) {
    return bone.inherit == Inherit::no_rotation ? rules.stretch_keeps_flips
                                                : bone.inherit >= Inherit::no_scale && rules.reflects_after_shear;
  };
  Invariance least =
      std::ranges::any_of(rig.bones, mirrors_inexactly) ? Invariance::translation : Invariance::uniform_scale;
  for (const rig::Constraint& constraint : rig.constraints) {
    const auto of_settings = [&](const auto& settings) { return find(constraint, settings); };
    least = std::min(least, std::visit(of_settings, constraint.settings));
  }
  return least;
}

bool skins_combine_freely(const rig::RigData& rig) {
  return !rig.has_skin_dependents && rig.scratch_sizes.path_rows == 0;
}

void ClipBounds::assign(const rig::RigData& rig, const RigBounds& bounds) {
  invariance_ = bounds.complete ? invariance_of(rig) : Invariance::never;
  margin_ = bounds.margin;
  // Constraints and partial inheritance treat a very small bone as collapsed, by its size in the world.
  const bool is_linear = rig.constraints.empty() && rig.rules.unscaled_stretch;
  least_scale_ = is_linear ? 0 : 1.F / 16;
  weight_error_ = 0;
  for (const rig::Attachment& attachment : rig.attachments)
    weight_error_ = std::max(weight_error_, attachment.weight_error);

  boxes_.assign(1, bounds.setup);
  boxes_.insert(boxes_.end(), bounds.clips.begin(), bounds.clips.end());
  radius_ = 0;
  for (Box& box : boxes_) {
    box = padded(box.empty() ? Box{{0, 0}, {0, 0}} : box, glm::vec2{margin_});
    radius_ = std::max(radius_, radius_of(box));
  }
  bone_distance_ = bounds.bone_distance + margin_;
  bone_scale_ = bounds.bone_distance >= 0 ? bounds.bone_scale : -1;
  reach_ = largest_reach(rig);
}

bool ClipBounds::reaches(const rig::Clip& clip, const pose::RootTransform& root, const Box& area) const {
  MARROW_ASSERT(is_set() && holds_at(root.scale));
  const Box& box = boxes_[clip.index != none ? clip.index + 1 : 0];
  return area.overlaps(with_skinning_error(transformed(box, root.axes(), root.origin), weight_error_));
}

}  // namespace marrow::scene
