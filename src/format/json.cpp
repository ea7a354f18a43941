// The top level of a JSON skeleton, with its header, bones, slots and events.
#include "format/json.hpp"

#include "format/json_reader.hpp"
#include "format/text.hpp"
#include "format/version.hpp"

namespace marrow::format {
namespace json {
namespace {

constexpr EnumNames<Blend, 4> blend_modes{"blend mode", {"normal", "additive", "multiply", "screen"}};

Header read_export_details(const Value& object, float scale) {
  const auto number = [&](std::string_view name, float fallback) {
    const Value* const value = object.find(name);
    return value != nullptr && value->fits_float() ? value->number() : fallback;
  };
  const auto text = [&](std::string_view name) {
    const Value* const value = object.find(name);
    return value != nullptr && value->is(Value::Type::text) ? value->text() : std::string_view();
  };
  return {.position = glm::vec2(number("x", 0), number("y", 0)) * scale,
          .size = glm::vec2(number("width", 0), number("height", 0)) * scale,
          .fps = number("fps", Header{}.fps),
          .hash = text("hash"),
          .images = text("images"),
          .audio = text("audio")};
}

void read_header(Reader& reader, const Value& root) {
  Description& file = reader.file;
  const Value* const header = root.is(Value::Type::object) ? root.find("skeleton") : nullptr;
  if (header == nullptr && (!root.is(Value::Type::object) || root.find("bones") == nullptr)) {
    fail(R"(this JSON is not a Spine skeleton: expected an object with "skeleton" or "bones" in it)");
  }
  if (header != nullptr) file.version_text = header->text("spine", "");

  const std::optional<Version> stated = parse_version(file.version_text, Encoding::json);
  const Version version = stated ? *stated : infer_version(root);
  file.traits = traits_of(version);
  if (!stated && version != unstated_version)
    warn(file.warnings, "the file states no version; it was judged by its keys");

  if (header != nullptr) {
    file.reference_scale = header->number("referenceScale", file.reference_scale);
    file.header = read_export_details(*header, reader.options.scale);
  }
  file.reference_scale *= reader.options.scale;
}

Bone read_bone(const Reader& reader, const Value& object) {
  Bone bone{.name = object.at("name").text(),
            .length = object.number("length", 0) * reader.options.scale,
            .position = reader.position(object),
            .rotation = object.number("rotation", 0),
            .scale = read_scale(object)};
  if (const Value* const parent = object.find("parent")) {
    bone.parent = reader.bones.find(object, parent->text(), " before this one");
  }
  const Traits& traits = reader.traits;
  if (traits.inherit_flags) {
    bone.inherit_scale = object.flag("inheritScale", true);
    bone.inherit_rotation = object.flag("inheritRotation", true);
  } else {
    bone.inherit = inherit_modes.optional(object, traits.json.inherit_member ? "inherit" : "transform");
  }
  if (traits.bone_flips) {
    bone.flip_x = object.flag("flipX", false);
    bone.flip_y = object.flag("flipY", false);
  }
  if (traits.shear) bone.shear = {object.number("shearX", 0), object.number("shearY", 0)};
  bone.skin_only = traits.skin_required && object.flag("skin", false);
  return bone;
}

Slot read_slot(const Reader& reader, const Value& object) {
  Slot slot{.name = object.at("name").text(),
            .bone = reader.bones.named_by(object, "bone"),
            .color = read_color(object, "color"),
            .attachment = object.text("attachment", ""),
            .blend = blend_modes.optional(object, "blend")};
  if (const Value* const dark = object.find("dark")) slot.dark = glm::vec3(read_color(*dark));
  if (reader.traits.json.additive_member && object.flag("additive", false)) slot.blend = Blend::additive;
  return slot;
}

/// Reads each child onto the end of a list, and makes its name known.
template <class Item, class Read>
void read_named(Children children, std::vector<Item>& items, Names& names, Read read) {
  for (const Value& child : children) {
    items.push_back(read(child));
    names.add(items.back().name, items.size() - 1);
  }
}

void read_skeleton(Reader& reader, const Value& root) {
  Description& file = reader.file;
  read_header(reader, root);
  read_named(root.items("bones"), file.bones, reader.bones,
             [&](const Value& object) { return read_bone(reader, object); });
  read_named(root.items("slots"), file.slots, reader.slots,
             [&](const Value& object) { return read_slot(reader, object); });
  read_named(root.members("events"), file.events, reader.events, [&](const Value& object) {
    Event event{object.key(), object.text("audio", "")};
    event.defaults = read_event_values(object, event);
    return event;
  });

  // Sliders name animations, which in turn name constraints.
  const Children animations = root.members("animations");
  std::size_t count = 0;
  for (const Value& object : animations) reader.animations.add(object.key(), count++);
  read_constraints(reader, root);

  const AttachmentIndex attachments = read_skins(reader, root);
  file.animations.reserve(count);
  for (const Value& object : animations) file.animations.push_back(read_animation(reader, attachments, object));
}

}  // namespace
}  // namespace json

bool looks_json(std::span<const std::byte> bytes) {
  const std::string_view text = trim(as_text(bytes), white_space);
  return text.starts_with('{') || text.starts_with('[') || text.starts_with("//") || text.starts_with("/*");
}

Description read_json(std::span<const std::byte> bytes, const LoadOptions& options) {
  Description file;
  const std::vector<json::Value> tree = json::parse(as_text(bytes), options.limits.nesting, *file.storage);
  try {
    json::Reader reader{file, options};
    json::read_skeleton(reader, tree.front());
  } catch (const json::BadValue& bad) {
    fail(tree.front().path_to(*bad.value), ": ", bad.what());
  }
  return file;
}

}  // namespace marrow::format
