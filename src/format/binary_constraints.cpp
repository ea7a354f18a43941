// Constraints have three layouts: every field in full up to 4.1, flags that leave fields out in 4.2, and in 4.3
// one list of all kinds, with other flags.
#include <array>
#include <vector>

#include "format/binary_reader.hpp"

namespace marrow::format::binary {
namespace {

Property read_property(Reader& in) { return in.decode(in.u8(), Property::shear_y, "property"); }

void read_ik(Reader& in, Constraint& constraint) {
  Ik& ik = constraint.settings.emplace<Ik>();
  ik.target = in.bone();
  if (!in.traits.binary.packed_constraints) {
    ik.mix = in.number();
    if (in.traits.ik_softness) ik.softness = in.length();
    ik.bend_positive = in.bend_positive();
    if (!in.traits.ik_stretch) return;
    ik.compress = in.boolean();
    ik.stretch = in.boolean();
    if (in.boolean()) ik.scale_y = ScaleY::uniform;
    return;
  }

  const Flags flags = in.flags();
  constraint.skin_only = flags[0];
  if (in.traits.scale_y_modes) {
    if (flags[1]) ik.scale_y = in.decode(in.u8(), ScaleY::volume, "y scale mode");
    ik.bend_positive = !flags[2];
    ik.compress = flags[3];
    ik.stretch = flags[4];
  } else {
    ik.bend_positive = flags[1];
    ik.compress = flags[2];
    ik.stretch = flags[3];
    if (flags[4]) ik.scale_y = ScaleY::uniform;
  }
  ik.mix = in.packed_mix(flags, 5);
  ik.softness = in.number_if(flags[7]) * in.scale;
}

/// Each value has a flag that says whether it is stored or is 0.
void read_flagged(Reader& in, Flags flags, std::size_t first_bit, std::span<float> values) {
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = in.number_if(flags[first_bit + i]);
}

std::span<const Mapping> read_mappings(Reader& in, unsigned sources) {
  std::vector<Mapping> mappings;
  for (; sources > 0; --sources) {
    const Property from = read_property(in);
    const float from_origin = in.number() * unit_of(from, in.scale);
    for (unsigned targets = in.u8(); targets > 0; --targets) {
      Mapping mapping{.from = from, .to = read_property(in), .from_origin = from_origin};
      const float unit = unit_of(mapping.to, in.scale);
      mapping.to_origin = in.number() * unit;
      mapping.to_limit = in.number() * unit;
      mapping.factor = in.number() * unit / unit_of(from, in.scale);
      mappings.push_back(mapping);
    }
  }
  return in.keep(mappings);
}

void read_transform(Reader& in, Constraint& constraint) {
  Transform& transform = constraint.settings.emplace<Transform>();
  const std::span<float> offsets = transform.offsets;
  transform.source = in.bone();
  if (in.traits.property_mappings) {
    const Flags flags = in.flags();
    constraint.skin_only = flags[0];
    transform.local_source = flags[1];
    transform.local_target = flags[2];
    transform.additive = flags[3];
    transform.clamp = flags[4];
    transform.mappings = read_mappings(in, flags.field(5, 3));
    read_flagged(in, in.flags(), 0, offsets);
    read_flagged(in, in.flags(), 0, transform.mixes);
  } else if (in.traits.binary.packed_constraints) {
    const Flags flags = in.flags();
    constraint.skin_only = flags[0];
    transform.local_source = transform.local_target = flags[1];
    transform.additive = flags[2];
    read_flagged(in, flags, 3, offsets.first(5));
    const Flags more = in.flags();
    read_flagged(in, more, 0, offsets.last(1));
    read_flagged(in, more, 1, transform.mixes);
  } else {
    transform.local_source = transform.local_target = in.traits.local_transforms && in.boolean();
    transform.additive = in.traits.local_transforms && in.boolean();
    for (float& offset : offsets) offset = in.number();
    in.mixes(transform.mixes);
  }
  for (const Property axis : {Property::x, Property::y}) offsets[static_cast<std::size_t>(axis)] *= in.scale;
}

void read_path(Reader& in, Constraint& constraint) {
  Path& path = constraint.settings.emplace<Path>();
  path.slot = in.slot();
  const bool packed = in.traits.binary.packed_constraints;
  Flags flags = packed ? in.flags() : Flags{};
  const bool has_rotation = !packed || flags[7];
  if (in.traits.one_constraint_list) {
    constraint.skin_only = flags[0];
    flags.bits >>= 1U;
  }

  const auto mode = [&](std::size_t bit, unsigned width) { return packed ? flags.field(bit, width) : in.varint(); };
  const Spacing last_spacing = in.traits.proportional_spacing ? Spacing::proportional : Spacing::percent;
  path.percent_position = in.decode(mode(0, 1), true, "position mode");
  path.spacing_mode = in.decode(mode(1, 2), last_spacing, "spacing mode");
  path.rotation_mode = in.decode(mode(3, 2), PathRotation::chain_scale, "rotate mode");

  path.rotation = in.number_if(has_rotation);
  path.position = in.number() * position_unit(path, in.scale);
  path.spacing = in.number() * spacing_unit(path, in.scale);
  std::array<float, 3> mixes{};
  in.mixes(mixes);
  path.mix_rotation = mixes[0];
  path.mix_position = {mixes[1], mixes[2]};
}

/// With `Traits::scale_y_modes` the weight of the x scale carries the y scale mode, by the negative range that it is
/// moved to.
void split_scale_mode(Physics& physics) {
  if (physics.scale_x >= 0) return;
  const bool volume = physics.scale_x < -2;
  physics.scale_y = volume ? ScaleY::volume : ScaleY::uniform;
  physics.scale_x = (volume ? -2.0F : -1.0F) - physics.scale_x;
}

void read_physics(Reader& in, Constraint& constraint) {
  Physics& physics = constraint.settings.emplace<Physics>();
  constraint.bones = in.array(1, [&] { return in.bone(); });
  const Flags flags = in.flags();
  constraint.skin_only = flags[0];
  physics.x = in.number_if(flags[1]);
  physics.y = in.number_if(flags[2]);
  physics.rotation = in.number_if(flags[3]);
  physics.scale_x = in.number_if(flags[4]);
  if (in.traits.scale_y_modes) split_scale_mode(physics);
  physics.shear_x = in.number_if(flags[5]);
  physics.limit = in.number_if(flags[6], physics.limit) * in.scale;
  physics.steps_per_second = static_cast<std::int32_t>(in.u8());

  auto& [inertia, strength, damping, mass, wind, gravity, mix] = physics.values;
  inertia = in.number();
  strength = in.number();
  damping = in.number();
  const float inverse_mass = in.number_if(flags[7], 1);
  if (inverse_mass == 0) in.refuse("the mass is infinite");
  mass = 1 / inverse_mass;
  wind = in.number();
  gravity = in.number();
  const Flags more = in.flags();
  for (std::size_t i = 0; i < physics.global.size(); ++i) physics.global[i] = more[i];
  mix = in.number_if(more[7], 1);
}

void read_slider(Reader& in, Constraint& constraint) {
  Slider& slider = constraint.settings.emplace<Slider>();
  const Flags flags = in.flags();
  const bool driven = flags[6];
  constraint.skin_only = flags[0];
  slider.loop = flags[1];
  slider.additive = flags[2];
  slider.time = in.number_if(flags[3]);
  if (driven && in.nonessential) slider.time = 0;  // It was the end of the editor's range.
  slider.mix = in.packed_mix(flags, 4);
  if (!driven) return;

  slider.local = flags[7];
  slider.bone = in.bone();
  const float from_origin = in.number();
  slider.property = read_property(in);
  slider.from_origin = from_origin * unit_of(slider.property, in.scale);
  slider.to_origin = in.number();
  slider.factor = in.number() / unit_of(slider.property, in.scale);
}

void read_body(Reader& in, ConstraintKind kind, Constraint& constraint) {
  if (kind < ConstraintKind::physics) constraint.bones = in.indices(in.file.bones.size(), "bone");
  switch (kind) {
    case ConstraintKind::ik: return read_ik(in, constraint);
    case ConstraintKind::transform: return read_transform(in, constraint);
    case ConstraintKind::path: return read_path(in, constraint);
    case ConstraintKind::physics: return read_physics(in, constraint);
    case ConstraintKind::slider: return read_slider(in, constraint);
  }
}

/// Adds a list of constraints, each of which starts with its name.
template <class Read>
void read_list(Reader& in, std::string_view place, const Read& read_rest) {
  in.enter({place});
  const std::size_t count = in.count();
  check_limit(in.file.constraints.size() + count, "constraints", in.limits.constraints, "constraints");
  for (std::size_t i = 0; i < count; ++i) {
    read_rest(in.file.constraints.emplace_back(Constraint{.name = in.enter_named(place, i)}));
  }
}

void read_one_list(Reader& in) {
  using enum ConstraintKind;
  read_list(in, "constraints", [&](Constraint& constraint) {
    constexpr std::array kinds{ik, path, transform, physics, slider};
    read_body(in, kinds[in.decode(in.u8(), kinds.size() - 1, "constraint type")], constraint);
  });
}

void read_list_of_each_kind(Reader& in) {
  constexpr std::array<std::string_view, 4> places{"ik", "transform", "path", "physics"};
  std::vector<std::int32_t> orders;
  for (std::size_t i = 0; i < in.traits.constraint_kinds; ++i) {
    const auto kind = static_cast<ConstraintKind>(i);
    read_list(in, places[i], [&](Constraint& constraint) {
      in.constraints_by_kind[i].push_back(static_cast<Index>(in.file.constraints.size() - 1));
      if (in.traits.order_numbers) orders.push_back(in.signed_varint());
      if (!in.traits.binary.packed_constraints || kind == ConstraintKind::path)
        constraint.skin_only = in.traits.skin_required && in.boolean();
      read_body(in, kind, constraint);
    });
  }

  const std::vector<Index> sorted = sort_constraints(in.file, orders);
  for (std::vector<Index>& of_kind : in.constraints_by_kind) {
    for (Index& index : of_kind) index = sorted[index];
  }
}

}  // namespace

void read_constraints(Reader& in) { in.traits.one_constraint_list ? read_one_list(in) : read_list_of_each_kind(in); }

}  // namespace marrow::format::binary
