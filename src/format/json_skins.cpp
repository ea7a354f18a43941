// The skins and attachments of a JSON skeleton.
#include <utility>

#include "format/json_reader.hpp"

namespace marrow::format::json {
namespace {

/// The kinds of attachment, then more words for a mesh, the last two of them for a linked one.
enum class Type : std::uint8_t {
  region,
  mesh,
  hit_box,
  path,
  point,
  clipping,
  skinned,
  weighted,
  linked,
  weighted_linked
};
constexpr EnumNames<Type, 10> attachment_types{"attachment type",
                                               {"region", "mesh", "boundingbox", "path", "point", "clipping",
                                                "skinnedmesh", "weightedmesh", "linkedmesh", "weightedlinkedmesh"}};

std::span<const glm::vec2> read_points(const Reader& reader, const Value& array, float scale) {
  const Children numbers = array.items();
  if (numbers.size() % 2 != 0) array.fail("expected pairs of numbers, found ", numbers.size(), " numbers");
  const std::span<glm::vec2> points = allocate<glm::vec2>(reader.file, numbers.size() / 2);
  Children::Iterator next = numbers.begin();
  for (glm::vec2& point : points) point = glm::vec2{next.take().number(), next.take().number()} * scale;
  return points;
}

/// Each vertex is a count, and then a bone, x, y and weight for each influence.
Vertices read_weighted(const Reader& reader, const Value& array, std::size_t count) {
  const Children numbers = array.items();
  const auto refuse = [&] {
    array.fail(numbers.size(), " numbers are neither the positions nor the weights of ", count, " vertices");
  };
  if (numbers.size() < count || (numbers.size() - count) % 4 != 0) refuse();
  const std::span<std::uint32_t> counts = allocate<std::uint32_t>(reader.file, count);
  const std::span<Influence> influences = allocate<Influence>(reader.file, (numbers.size() - count) / 4);

  Children::Iterator next = numbers.begin();
  std::span<Influence> unread = influences;
  for (std::uint32_t& bones : counts) {
    bones = static_cast<std::uint32_t>(next.take().integer());
    if (bones > unread.size()) refuse();
    for (Influence& influence : unread.first(bones)) {
      influence.bone = static_cast<Index>(next.take().integer());
      influence.position = glm::vec2{next.take().number(), next.take().number()} * reader.options.scale;
      influence.weight = next.take().number();
    }
    unread = unread.subspan(bones);
  }
  if (!unread.empty()) refuse();
  return {.influence_counts = counts, .influences = influences};
}

Vertices read_vertices(const Reader& reader, const Value& object, std::size_t count) {
  const Value& array = object.at("vertices");
  if (array.items().size() != 2 * count) return read_weighted(reader, array, count);
  return {.positions = read_points(reader, array, reader.options.scale)};
}

/// Of a hit box, path or clipping polygon.
Vertices read_outline(const Reader& reader, const Value& object) {
  if (!reader.traits.weighted_outlines)
    return {.positions = read_points(reader, object.at("vertices"), reader.options.scale)};
  const Value& count = object.at("vertexCount");
  if (count.integer() < 0) count.fail("it is negative");
  return read_vertices(reader, object, static_cast<std::size_t>(count.integer()));
}

void read_image(const Reader& reader, const Value& object, Attachment& attachment) {
  attachment.path = object.text("path", object.text("name", attachment.name));
  attachment.color = read_color(object, "color");
  const Value* const sequence = reader.traits.sequences ? object.find("sequence") : nullptr;
  if (sequence == nullptr) return;
  attachment.sequence = Sequence{.count = sequence->at("count").integer(),
                                 .start = sequence->integer("start", 1),
                                 .digits = sequence->integer("digits", 0),
                                 .setup = sequence->integer("setup", 0)};
}

void read_geometry(const Reader& reader, const Value& object, Attachment& mesh) {
  mesh.uvs = read_points(reader, object.at("uvs"), 1);
  mesh.vertices = read_vertices(reader, object, mesh.uvs.size());
  mesh.triangles = reader.list(object.at("triangles").items(), [](const Value& corner) {
    const std::int32_t vertex = corner.integer();
    if (!std::in_range<std::uint16_t>(vertex)) corner.fail("there is no vertex ", vertex);
    return static_cast<std::uint16_t>(vertex);
  });
}

class SkinReader {
 public:
  explicit SkinReader(const Reader& reader) : reader_(reader), file_(reader.file) {}

  void read_attachments(Index skin, Children slots) {
    for (const Value& group : slots) {
      const Index slot = reader_.slots.find(group, group.key());
      for (const Value& object : group.members()) {
        file_.attachments.push_back({.name = object.key(), .skin = skin, .slot = slot});
        read_attachment(object, file_.attachments.back());
      }
    }
  }

  [[nodiscard]] std::span<const LinkedMesh> links() const { return links_; }

 private:
  void read_attachment(const Value& object, Attachment& attachment) {
    const Type type = attachment_types.optional(object, "type");
    attachment.kind = type <= Type::clipping ? static_cast<AttachmentKind>(type) : AttachmentKind::mesh;
    switch (attachment.kind) {
      case AttachmentKind::region:
        read_image(reader_, object, attachment);
        attachment.scale = read_scale(object);
        attachment.size = glm::vec2{object.at("width").number(), object.at("height").number()} * reader_.options.scale;
        [[fallthrough]];
      case AttachmentKind::point:
        attachment.position = reader_.position(object);
        attachment.rotation = object.number("rotation", 0);
        break;
      case AttachmentKind::mesh:
        read_image(reader_, object, attachment);
        if (type >= Type::linked || object.find(source_key()) != nullptr) {
          read_link(object, attachment);
        } else {
          read_geometry(reader_, object, attachment);
        }
        break;
      case AttachmentKind::hit_box: attachment.vertices = read_outline(reader_, object); break;
      case AttachmentKind::path:
        attachment.vertices = read_outline(reader_, object);
        attachment.closed = object.flag("closed", false);
        attachment.constant_speed = object.flag("constantSpeed", true);
        attachment.lengths = reader_.lengths(object.at("lengths").items());
        break;
      case AttachmentKind::clipping:
        attachment.vertices = read_outline(reader_, object);
        if (object.find("end") != nullptr) attachment.end_slot = reader_.slots.named_by(object, "end");
        attachment.convex = reader_.traits.clipping_modes && object.flag("convex", false);
        attachment.inverse = reader_.traits.clipping_modes && object.flag("inverse", false);
        break;
    }
  }

  [[nodiscard]] std::string_view source_key() const { return reader_.traits.json.source_member ? "source" : "parent"; }

  void read_link(const Value& object, Attachment& mesh) {
    mesh.inherits_timelines =
        object.flag(reader_.traits.json.timelines_member ? "timelines" : reader_.deform_key(object), true);
    const bool other_slot = reader_.traits.links_across_slots && object.find("slot") != nullptr;
    links_.push_back({.mesh = static_cast<Index>(file_.attachments.size() - 1),
                      .source = {.skin = reader_.skins.find(object, object.text("skin", "default")),
                                 .slot = other_slot ? reader_.slots.named_by(object, "slot") : mesh.slot,
                                 .name = object.at(source_key()).text()}});
  }

  const Reader& reader_;
  Description& file_;
  std::vector<LinkedMesh> links_;
};

Skin read_skin(const Reader& reader, const Value& object) {
  std::size_t count = 0;
  const auto kinds = std::span(constraint_kinds.words).first(reader.traits.constraint_kinds);
  for (const std::string_view kind : kinds) count += object.items(kind).size();
  const std::span<Index> constraints = allocate<Index>(reader.file, count);
  Index* constraint = constraints.data();
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    for (const Value& name : object.items(kinds[kind])) {
      *constraint++ = reader.constraints[kind].find(object, name.text());
    }
  }
  return {object.at("name").text(), reader.indices(object, "bones", reader.bones), constraints};
}

}  // namespace

AttachmentIndex read_skins(Reader& reader, const Value& root) {
  Description& file = reader.file;
  // The editor writes an object of skins before 3.8 and an array since, but converters write either.
  const Value* const list = root.find("skins");
  const bool by_name = list != nullptr && list->is(Value::Type::object);
  const Children skins = by_name ? list->members() : root.items("skins");

  // A linked mesh may name a later skin.
  for (const Value& object : skins) {
    const Skin skin = by_name ? Skin{.name = object.key()} : read_skin(reader, object);
    if (skin.name == "default") file.default_skin = static_cast<Index>(file.skins.size());
    reader.skins.add(skin.name, file.skins.size());
    file.skins.push_back(skin);
  }

  SkinReader contents(reader);
  Index skin = 0;
  for (const Value& object : skins) {
    contents.read_attachments(skin++, by_name ? object.members() : object.members("attachments"));
  }
  AttachmentIndex attachments(file);
  link_meshes(file, attachments, contents.links());
  return attachments;
}

}  // namespace marrow::format::json
