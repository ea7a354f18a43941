// The constraints of a JSON skeleton.
#include <algorithm>

#include "format/json_reader.hpp"

namespace marrow::format::json {
namespace {

constexpr EnumNames<ScaleY, 3> scale_y_modes{"scaleY mode", {"none", "uniform", "volume"}};
constexpr EnumNames<Property, 6> properties{"property", {"rotate", "x", "y", "scaleX", "scaleY", "shearY"}};
constexpr EnumNames<bool, 2> percent_modes{"position mode", {"fixed", "percent"}};
constexpr EnumNames<Spacing, 4> spacing_modes{"spacing mode", {"length", "fixed", "percent", "proportional"}};
constexpr EnumNames<PathRotation, 3> rotation_modes{"rotate mode", {"tangent", "chain", "chainScale"}};

Ik read_ik(const Reader& reader, const Value& object) {
  Ik ik{.target = reader.bones.named_by(object, "target"),
        .mix = object.number("mix", 1),
        .bend_positive = object.flag("bendPositive", true)};
  if (reader.traits.ik_softness) ik.softness = object.number("softness", 0) * reader.options.scale;
  if (!reader.traits.ik_stretch) return ik;

  ik.compress = object.flag("compress", false);
  ik.stretch = object.flag("stretch", false);
  if (reader.traits.scale_y_modes) {
    ik.scale_y = scale_y_modes.optional(object, "scaleY");
  } else if (object.flag("uniform", false)) {
    ik.scale_y = ScaleY::uniform;
  }
  return ik;
}

std::span<const Mapping> read_mappings(const Reader& reader, Children sources) {
  std::size_t count = 0;
  for (const Value& source : sources) count += source.members("to").size();
  const std::span<Mapping> mappings = allocate<Mapping>(reader.file, count);

  Mapping* mapping = mappings.data();
  for (const Value& source : sources) {
    const Property from = properties.parse(source, source.key());
    const float from_unit = unit_of(from, reader.options.scale);
    const float from_origin = source.number("offset", 0) * from_unit;
    for (const Value& destination : source.members("to")) {
      const Property to = properties.parse(destination, destination.key());
      const float to_unit = unit_of(to, reader.options.scale);
      *mapping++ = {.from = from,
                    .to = to,
                    .from_origin = from_origin,
                    .to_origin = destination.number("offset", 0) * to_unit,
                    .factor = destination.number("scale", 1) * to_unit / from_unit,
                    .to_limit = destination.number("max", 1) * to_unit};
    }
  }
  return mappings;
}

/// With mappings, only a property that is mapped to has a setup mix.
std::array<float, 6> read_mapped_mixes(const Value& object, std::span<const Mapping> mappings) {
  const auto mix = [&](Property property, std::string_view key, float fallback) {
    return std::ranges::find(mappings, property, &Mapping::to) != mappings.end() ? object.number(key, fallback) : 0;
  };
  const float x = mix(Property::x, "mixX", 1);
  const float scale_x = mix(Property::scale_x, "mixScaleX", 1);
  return {mix(Property::rotation, "mixRotate", 1),
          x,
          mix(Property::y, "mixY", x),
          scale_x,
          mix(Property::scale_y, "mixScaleY", scale_x),
          mix(Property::shear_y, "mixShearY", 1)};
}

Transform read_transform(const Reader& reader, const Value& object) {
  const glm::vec2 position = reader.position(object);
  Transform transform{.offsets = {object.number("rotation", 0), position.x, position.y, object.number("scaleX", 0),
                                  object.number("scaleY", 0), object.number("shearY", 0)}};
  transform.source = reader.bones.named_by(object, reader.traits.json.source_member ? "source" : "target");
  if (reader.traits.property_mappings) {
    transform.local_source = object.flag("localSource", false);
    transform.local_target = object.flag("localTarget", false);
    transform.additive = object.flag("additive", false);
    transform.clamp = object.flag("clamp", false);
    transform.mappings = read_mappings(reader, object.members("properties"));
    transform.mixes = read_mapped_mixes(object, transform.mappings);
  } else {
    transform.local_source = transform.local_target = reader.traits.local_transforms && object.flag("local", false);
    transform.additive = reader.traits.local_transforms && object.flag("relative", false);
    transform.mixes = read_transform_mixes(reader, object);
  }
  return transform;
}

Path read_path(const Reader& reader, const Value& object) {
  const auto [mix_rotation, mix_x, mix_y] = read_path_mixes(reader, object);
  Path path{.slot = reader.slots.named_by(object, reader.traits.json.source_member ? "slot" : "target"),
            .percent_position = percent_modes.optional(object, "positionMode", true),
            .spacing_mode = spacing_modes.optional(object, "spacingMode"),
            .rotation_mode = rotation_modes.optional(object, "rotateMode"),
            .rotation = object.number("rotation", 0),
            .mix_rotation = mix_rotation,
            .mix_position = {mix_x, mix_y}};
  path.position = object.number("position", 0) * position_unit(path, reader.options.scale);
  path.spacing = object.number("spacing", 0) * spacing_unit(path, reader.options.scale);
  return path;
}

Physics read_physics(const Reader& reader, const Value& object) {
  const JsonTraits& defaults = reader.traits.json;
  const auto global = [&](std::string_view key) { return object.flag(key, false); };
  return {.x = object.number("x", 0),
          .y = object.number("y", 0),
          .rotation = object.number("rotate", 0),
          .scale_x = object.number("scaleX", 0),
          .shear_x = object.number("shearX", 0),
          .limit = object.number("limit", 5000) * reader.options.scale,
          .steps_per_second = object.integer("fps", 60),
          .scale_y = reader.traits.scale_y_modes ? scale_y_modes.optional(object, "scaleY") : ScaleY::unchanged,
          .values = {object.number("inertia", defaults.inertia), object.number("strength", 100),
                     object.number("damping", defaults.damping), object.number("mass", 1), object.number("wind", 0),
                     object.number("gravity", 0), object.number("mix", 1)},
          .global = {global("inertiaGlobal"), global("strengthGlobal"), global("dampingGlobal"), global("massGlobal"),
                     global("windGlobal"), global("gravityGlobal"), global("mixGlobal")}};
}

Slider read_slider(const Reader& reader, const Value& object) {
  Slider slider{.animation = reader.animations.named_by(object, "animation"),
                .additive = object.flag("additive", false),
                .loop = object.flag("loop", false),
                .mix = object.number("mix", 1)};
  if (object.find("bone") == nullptr) {
    slider.time = object.number("time", 0);
    return slider;
  }
  slider.bone = reader.bones.named_by(object, "bone");
  slider.property = properties.required(object, "property");
  slider.local = object.flag("local", false);
  const float unit = unit_of(slider.property, reader.options.scale);
  slider.from_origin = object.number("from", 0) * unit;
  slider.to_origin = object.number("to", 0);
  slider.factor = object.number("scale", 1) / unit;
  return slider;
}

std::span<const Index> read_moved_bones(const Reader& reader, const Value& object, ConstraintKind kind) {
  if (kind == ConstraintKind::slider) return {};
  if (kind != ConstraintKind::physics) {
    return reader.list(object.at("bones").items(),
                       [&](const Value& name) { return reader.bones.find(object, name.text()); });
  }
  const std::span<Index> bone = allocate<Index>(reader.file, 1);
  bone[0] = reader.bones.named_by(object, "bone");
  return bone;
}

Constraint read_constraint(const Reader& reader, const Value& object, ConstraintKind kind) {
  Constraint constraint{.name = object.at("name").text(),
                        .skin_only = reader.traits.skin_required && object.flag("skin", false),
                        .bones = read_moved_bones(reader, object, kind)};
  switch (kind) {
    case ConstraintKind::ik: constraint.settings = read_ik(reader, object); break;
    case ConstraintKind::transform: constraint.settings = read_transform(reader, object); break;
    case ConstraintKind::path: constraint.settings = read_path(reader, object); break;
    case ConstraintKind::physics: constraint.settings = read_physics(reader, object); break;
    case ConstraintKind::slider: constraint.settings = read_slider(reader, object); break;
  }
  return constraint;
}

/// For versions in which each kind has a list of its own.
void read_separate_lists(const Reader& reader, const Value& root) {
  std::vector<std::int32_t> orders;
  for (std::size_t kind = 0; kind < reader.traits.constraint_kinds; ++kind) {
    for (const Value& object : root.items(constraint_kinds.words[kind])) {
      reader.file.constraints.push_back(read_constraint(reader, object, static_cast<ConstraintKind>(kind)));
      if (reader.traits.order_numbers) orders.push_back(object.integer("order", 0));
    }
  }
  sort_constraints(reader.file, orders);
}

/// A file whose version was edited, or an early beta, would otherwise lose its constraints in silence.
void warn_of_unread_lists(const Reader& reader, const Value& root) {
  const auto unread = [&](std::string_view key) {
    if (root.find(key) == nullptr) return;
    warn(reader.file.warnings, join(Quoted{key}, " is ignored: this version has no such list of constraints"));
  };
  const bool one_list = reader.traits.one_constraint_list;
  if (!one_list) unread("constraints");
  for (const std::string_view key :
       std::span(constraint_kinds.words).subspan(one_list ? 0 : reader.traits.constraint_kinds)) {
    unread(key);
  }
}

}  // namespace

std::array<float, 6> read_transform_mixes(const Reader& reader, const Value& object) {
  const auto [rotation, x, y] = read_path_mixes(reader, object);
  if (!reader.traits.mix_per_axis) {
    const float scale = object.number("scaleMix", 1);
    return {rotation, x, y, scale, scale, object.number("shearMix", 1)};
  }
  const float scale_x = object.number("mixScaleX", 1);
  const float scale_y = object.number("mixScaleY", reader.traits.json.mix_scale_y_follows_x ? scale_x : 1);
  return {rotation, x, y, scale_x, scale_y, object.number("mixShearY", 1)};
}

std::array<float, 3> read_path_mixes(const Reader& reader, const Value& object) {
  if (!reader.traits.mix_per_axis) {
    const float translation = object.number("translateMix", 1);
    return {object.number("rotateMix", 1), translation, translation};
  }
  const float x = object.number("mixX", 1);
  return {object.number("mixRotate", 1), x, object.number("mixY", x)};
}

void read_constraints(Reader& reader, const Value& root) {
  std::vector<Constraint>& constraints = reader.file.constraints;
  if (reader.traits.one_constraint_list) {
    for (const Value& object : root.items("constraints")) {
      constraints.push_back(read_constraint(reader, object, constraint_kinds.required(object, "type")));
    }
  } else {
    read_separate_lists(reader, root);
  }
  warn_of_unread_lists(reader, root);
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    reader.constraints[constraints[i].settings.index()].add(constraints[i].name, i);
  }
}

}  // namespace marrow::format::json
