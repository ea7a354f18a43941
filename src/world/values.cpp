#include "world/values.hpp"

#include "world/pose_lanes.hpp"

namespace marrow {

using namespace world;

void world::find_channel_values(const InstanceRef& ref, ChannelValues& values) {
  const DefaultFloatEnvironment environment;
  const rig::RigData& rig = ref.rig();
  animate::Animator& animator = ref.world->threads.main().animator;
  const auto copy_lane = [&](Index lane, std::pmr::vector<float>& to) {
    to.resize(rig.channels.constraint(count_of(rig.constraints)));
    for (Index channel = 0; channel < to.size(); ++channel) to[channel] = animator.pose().get(channel, lane);
  };

  animator.begin(rig, ref.block->width(), lane_bit(ref.lane));
  if (animator.find_unmixed(ref.block->tracks, lane_bit(ref.lane)) != 0) {
    animator.sample_unmixed(0);
  } else {
    animate::MixInput input{.lanes = lane_bit(ref.lane), .read_only = true, .tracks = {}, .root_motions = {}};
    input.tracks[ref.lane] = &ref.block->tracks.edit(ref.lane);
    animator.mix(input);
  }
  copy_lane(ref.lane, values.animated);

  // Sliders play clips of their own while the bones are posed.
  if (!rig.has_sliders) ref.instance().overrides.apply(rig, animator.pose(), ref.block->pose, ref.lane);
  copy_lane(rig.has_sliders ? preview_of(ref).lane : ref.lane, values.overridden);
  values.id = ref.instance().id();
}

namespace {

const ChannelValues& channels_of(const InstanceRef& ref) {
  ChannelValues& values = ref.world->answers.channels;
  if (values.id != ref.instance().id() || !ref.world->shortcuts) find_channel_values(ref, values);
  return values;
}

/// Under the skins that are worn now, which may not be those of the last pose. See `pose::step_bit`.
bool is_active(const InstanceRef& ref, Index bit) {
  if (!ref.rig().has_skin_dependents || !ref.is_dirty(Dirty::skins)) return ref.block->pose.is_active(bit, ref.lane);
  const auto words = ref.world->threads.main().pose.active_set.find(ref.rig(), ref.skins());
  return (words[bit / pose::bits_per_row] >> bit % pose::bits_per_row & 1U) != 0;
}

}  // namespace

Query<LocalTransform> Character::local(BoneRef bone) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const Query<Index> index = resolve(ref.rig().bone_list, bone);
  if (!index) return index.error();

  using enum rig::BoneChannel;
  const float* const own = &channels_of(ref).animated[rig::bone_channels(*index)];
  const auto pair = [own](rig::BoneChannel first) { return glm::vec2{own[index_of(first)], own[index_of(first) + 1]}; };
  return LocalTransform{pair(x), own[index_of(rotation)], pair(scale_x),
                        ref.rig().rules.classic ? glm::vec2{0} : pair(shear_x)};
}

Query<SlotValues> Character::slot(SlotRef slot) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const rig::RigData& rig = ref.rig();
  const Query<Index> index = resolve(rig.slot_list, slot);
  if (!index) return index.error();

  using enum rig::SlotChannel;
  const float* const own = &channels_of(ref).overridden[rig.channels.slot(*index)];
  const auto get = [own](rig::SlotChannel channel) { return std::clamp(own[index_of(channel)], 0.F, 1.F); };
  const slots::AdjustedSlot adjusted = ref.block->slot_states[ref.lane].adjusted(*index);
  SlotValues values{.color = {get(red), get(green), get(blue), get(alpha)}, .hidden = adjusted.hidden};
  if (rig.slots[*index].has_dark || adjusted.has_dark) values.dark = {get(dark_red), get(dark_green), get(dark_blue)};

  const rig::Attachment* const shown = ref.skins().shown(rig, *index, static_cast<Index>(own[index_of(name)]));
  if (shown == nullptr || !is_active(ref, rig.slots[*index].bone)) return values;
  values.name = shown->index != none ? rig.attachment_list[shown->index].name : shown->made_name;
  if (shown->index != none) values.attachment = rig.attachment_list[shown->index].id;
  return values;
}

Query<ConstraintValues> Character::constraint(ConstraintRef constraint) const noexcept {
  const InstanceRef ref = find(*this);
  if (!ref) return Status::stale_handle;
  const rig::RigData& rig = ref.rig();
  const Query<Index> index = resolve(rig.constraint_list, constraint);
  if (!index) return index.error();

  const rig::Constraint& found = rig.constraints[*index];
  const float* const own = &channels_of(ref).overridden[found.channel];
  const auto get = [own](auto channel) { return own[index_of(channel)]; };
  ConstraintValues values{.kind = static_cast<ConstraintKind>(found.settings.index()),
                          .active = found.step != none && is_active(ref, pose::step_bit(rig, found.step))};
  std::copy_n(own, found.mixes, values.mixes.begin());
  switch (values.kind) {
    case ConstraintKind::ik:
      values.bend_positive = get(rig::IkChannel::bend) > 0;
      values.softness = get(rig::IkChannel::softness);
      values.stretch = get(rig::IkChannel::stretch) != 0;
      values.compress = get(rig::IkChannel::compress) != 0;
      break;
    case ConstraintKind::path:
      values.position = get(rig::PathChannel::position);
      values.spacing = get(rig::PathChannel::spacing);
      break;
    case ConstraintKind::physics:
      values.inertia = get(rig::PhysicsChannel::inertia);
      values.strength = get(rig::PhysicsChannel::strength);
      values.damping = get(rig::PhysicsChannel::damping);
      values.mass = get(rig::PhysicsChannel::mass);
      values.wind = get(rig::PhysicsChannel::wind);
      values.gravity = get(rig::PhysicsChannel::gravity);
      break;
    case ConstraintKind::slider: values.time = get(rig::SliderChannel::time); break;
    case ConstraintKind::transform: break;
  }
  return values;
}

Query<std::span<const SlotId>> Character::draw_order() const noexcept {
  const InstanceRef ref = find_posed(*this);
  if (!ref) return Status::stale_handle;
  std::pmr::vector<SlotId>& list = ref.world->answers.draw_order;
  list.clear();
  for (const Index index : ref.world->threads.main().draw_order.solve(ref.rig(), ref.posed().states.orders))
    list.push_back(ref.rig().slot_list.items[index].id);
  return std::span<const SlotId>{list};
}

}  // namespace marrow
