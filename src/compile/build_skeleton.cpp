// Bones, slots, constraints and skins, and their channels of the setup pose.
#include <algorithm>
#include <initializer_list>
#include <limits>

#include "compile/build.hpp"
#include "format/error.hpp"

namespace marrow::compile {
namespace {

constexpr std::size_t max_slots = 65'535;  // Draw orders are kept in 16 bits.

float flag(bool on) { return on ? 1 : 0; }

void set_channels(Build& build, Index first, std::initializer_list<float> values) {
  std::ranges::copy(values, build.setup.begin() + first);
}

void add_bones(Build& build) {
  RigData& rig = build.rig;
  rig.bones = build.bones = rig.arena.make<Bone>(build.file.bones.size());
  for (Index index = count_of(rig.bones); index-- > 0;) {
    const format::Bone& from = build.file.bones[index];
    Bone& bone = build.bones[index];
    bone.parent = from.parent;
    if (from.parent != none) bone.next_sibling = std::exchange(build.bones[from.parent].first_child, index);
    bone.length = from.length;
    bone.inherit = from.inherit;
    bone.skin_only = from.skin_only;
    bone.inherit_scale = from.inherit_scale;
    bone.inherit_rotation = from.inherit_rotation;
    rig.has_skin_dependents |= from.skin_only;

    // No version has both flips and shear, so they share two channels.
    const glm::vec2 shear = build.file.traits.bone_flips ? glm::vec2{flag(from.flip_x), flag(from.flip_y)} : from.shear;
    set_channels(build, bone_channels(index),
                 {from.position.x, from.position.y, from.rotation, from.scale.x, from.scale.y, shear.x, shear.y,
                  static_cast<float>(from.inherit)});
  }
}

void add_slots(Build& build) {
  RigData& rig = build.rig;
  if (build.file.slots.size() > max_slots) format::fail("a rig has at most ", max_slots, " slots");
  const std::span<Slot> slots = rig.arena.make<Slot>(build.file.slots.size());
  for (Index index = 0; index < slots.size(); ++index) {
    const format::Slot& from = build.file.slots[index];
    slots[index] = {from.bone, from.dark.has_value()};
    const glm::vec3 dark = from.dark.value_or(glm::vec3{0});
    set_channels(build, rig.channels.slot(index),
                 {from.color.a, from.color.r, from.color.g, from.color.b, dark.r, dark.g, dark.b});
  }
  rig.slots = slots;
}

/// Fills in what is particular to each kind of constraint.
struct ConstraintSetup {
  Build& build;
  Constraint& constraint;

  void operator()(format::Ik& ik) const {
    constraint.anchor = ik.target;
    if (!build.file.traits.two_bone_ik_scales_y && constraint.bones.size() == 2) ik.scale_y = format::ScaleY::unchanged;
    set_channels(build, constraint.channel,
                 {ik.mix, ik.softness, ik.bend_positive ? 1.F : -1.F, flag(ik.compress), flag(ik.stretch)});
  }

  void operator()(format::Transform& transform) const {
    constraint.anchor = transform.source;
    constraint.mixes = count_of(transform.mixes);
    transform.mappings = build.rig.arena.copy(transform.mappings);
    std::ranges::copy(transform.mixes, build.setup.begin() + constraint.channel);
  }

  void operator()(const format::Path& path) const {
    constraint.anchor = build.rig.slots[path.slot].bone;
    constraint.mixes = 3;
    set_channels(build, constraint.channel,
                 {path.mix_rotation, path.mix_position.x, path.mix_position.y, path.position, path.spacing});
  }

  void operator()(const format::Physics& physics) const {
    constraint.anchor = constraint.bones[0].bone;
    std::ranges::rotate_copy(physics.values, physics.values.end() - 1, build.setup.begin() + constraint.channel);
  }

  void operator()(const format::Slider& slider) const {
    constraint.anchor = slider.bone;
    build.rig.has_sliders = true;
    set_channels(build, constraint.channel, {slider.mix, slider.time});
  }
};

void add_constraints(Build& build) {
  RigData& rig = build.rig;
  rig.constraints = build.constraints = rig.arena.make<Constraint>(build.file.constraints.size());
  std::vector<Index> physics_constraints;
  for (Index index = 0; index < rig.constraints.size(); ++index) {
    const format::Constraint& from = build.file.constraints[index];
    Constraint& constraint = build.constraints[index];
    constraint.settings = from.settings;
    constraint.bones = rig.arena.make<ConstrainedBone>(from.bones.size());
    std::ranges::transform(from.bones, constraint.bones.begin(), [](Index bone) { return ConstrainedBone{bone}; });
    constraint.channel = rig.channels.constraint(index);
    constraint.skin_only = from.skin_only;
    rig.has_skin_dependents |= from.skin_only;
    std::visit(ConstraintSetup{build, constraint}, constraint.settings);
    if (std::holds_alternative<format::Physics>(from.settings)) {
      constraint.physics = count_of(physics_constraints);
      physics_constraints.push_back(index);
    }
  }
  rig.physics = rig.arena.copy(physics_constraints);
}

void add_skins(Build& build) {
  Arena& arena = build.rig.arena;
  const std::span<rig::Skin> skins = arena.make<rig::Skin>(build.file.skins.size());
  std::ranges::transform(build.file.skins, skins.begin(), [&arena](const format::Skin& skin) {
    return rig::Skin{arena.copy(skin.bones), arena.copy(skin.constraints)};
  });
  build.rig.skins = skins;
  build.rig.default_skin = build.file.default_skin;
}

}  // namespace

void build_skeleton(Build& build) {
  const format::Description& file = build.file;
  ChannelLayout& channels = build.rig.channels;
  build.add_channels(count_of(file.bones) * target_channels);
  channels.slots = build.add_channels(count_of(file.slots) * target_channels);
  channels.constraints = build.add_channels(count_of(file.constraints) * target_channels);

  add_bones(build);
  add_slots(build);
  add_constraints(build);
  add_skins(build);
}

}  // namespace marrow::compile
