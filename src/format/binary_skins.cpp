// Skins and their attachments. Up to 4.1 every field is stored; later files have flags, and another order.
#include <algorithm>
#include <unordered_map>
#include <vector>

#include "format/binary_float_lists.hpp"
#include "format/binary_reader.hpp"

namespace marrow::format::binary {
namespace {

enum class Type : std::uint8_t { region, hit_box, mesh, linked_mesh, path, point, clipping };
/// For `BinaryTraits::vertices_as_floats`.
enum class FloatType : std::uint8_t { region, hit_box, mesh, weighted_mesh };

class SkinReader {
 public:
  explicit SkinReader(Reader& reader)
      : in_(reader), file_(reader.file), packed_(reader.traits.binary.packed_attachments) {}

  AttachmentIndex read() {
    in_.enter({"skins", 0, "default"});
    if (const std::size_t slots = in_.count(); slots > 0) {
      file_.default_skin = 0;
      file_.skins.push_back({.name = "default"});
      read_contents(slots);
    }
    in_.enter({"skins"});
    in_.each([&] { read_skin(); });

    if (!packed_) find_source_skins();
    AttachmentIndex attachments(file_);
    link_meshes(file_, attachments, links_);
    return attachments;
  }

 private:
  void read_skin() {
    Skin& skin = file_.skins.emplace_back(
        Skin{.name = in_.enter_named("skins", file_.skins.size(), in_.traits.binary.names_in_table)});
    if (in_.traits.binary.editor_visibility) skip_editor_color();
    if (in_.traits.skin_required) {
      skin.bones = in_.indices(file_.bones.size(), "bone");
      skin.constraints = read_skin_constraints();
    }
    read_contents(in_.count());
  }

  std::span<const Index> read_skin_constraints() {
    if (in_.traits.one_constraint_list) return in_.indices(file_.constraints.size(), "constraint");
    std::vector<Index> constraints;
    for (std::size_t kind = 0; kind < in_.traits.constraint_kinds; ++kind) {
      in_.each([&] { constraints.push_back(in_.constraint(static_cast<ConstraintKind>(kind), in_.varint())); });
    }
    return in_.keep(constraints);
  }

  void read_contents(std::size_t slots) {
    const auto skin = static_cast<Index>(file_.skins.size() - 1);
    for (; slots > 0; --slots) {
      const Index slot = in_.slot();
      in_.each([&] {
        // An attachment can take three bytes in the file, and no other limit counts them.
        check_limit((file_.attachments.size() + 1) * sizeof(AttachmentInfo), "bytes of attachments",
                    in_.limits.rig_bytes, "rig_bytes");
        read_attachment(file_.attachments.emplace_back(
            Attachment{.name = in_.required(in_.shared_string()), .skin = skin, .slot = slot}));
      });
    }
  }

  void read_attachment(Attachment& attachment) {
    if (packed_) flags_ = in_.flags();
    own_name_ = shared_string_or(3, attachment.name);
    if (in_.traits.binary.vertices_as_floats) return read_float_attachment(attachment);
    switch (in_.decode(packed_ ? flags_.field(0, 3) : in_.u8(), Type::clipping, "attachment type")) {
      case Type::region: return read_region(attachment);
      case Type::hit_box: return read_hit_box(attachment);
      case Type::mesh: return packed_ ? read_packed_mesh(attachment) : read_full_mesh(attachment);
      case Type::linked_mesh: return read_linked_mesh(attachment);
      case Type::path: return read_path(attachment);
      case Type::point: return read_point(attachment);
      case Type::clipping: return read_clipping(attachment);
    }
  }

  void read_float_attachment(Attachment& attachment) {
    const FloatType type = in_.decode(in_.u8(), FloatType::weighted_mesh, "attachment type");
    if (type == FloatType::region) return read_region(attachment);
    if (type == FloatType::hit_box) {
      attachment.kind = AttachmentKind::hit_box;
      attachment.vertices.positions = read_float_points(in_, in_.scale);
      return;
    }
    attachment.kind = AttachmentKind::mesh;
    attachment.path = in_.string().value_or(own_name_);
    attachment.uvs = read_float_points(in_, 1);
    attachment.triangles = read_triangles();
    attachment.vertices = type == FloatType::mesh ? Vertices{read_float_points(in_, in_.scale)}
                                                  : read_float_weights(in_, attachment.uvs.size());
    read_color(attachment);
    in_.varint();                                           // The hull.
    if (in_.nonessential) in_.each([&] { in_.varint(); });  // The editor's edges.
    skip_image_size();
  }

  void read_region(Attachment& region) {
    region.kind = AttachmentKind::region;
    region.path = shared_string_or(4, own_name_);
    if (packed_) read_color_and_sequence(region);
    const bool rotation_late = in_.traits.binary.rotation_after_scale;
    region.rotation = in_.number_if(stored(7) && !rotation_late);
    region.position = in_.point();
    region.scale = in_.pair();
    if (rotation_late) region.rotation = in_.number();
    region.size = in_.point();
    if (!packed_) read_color_and_sequence(region);
  }

  void read_hit_box(Attachment& box) {
    box.kind = AttachmentKind::hit_box;
    box.vertices = read_vertices(vertex_count(), 4);
    skip_editor_color();
  }

  void start_mesh(Attachment& mesh) {
    mesh.kind = AttachmentKind::mesh;
    mesh.path = shared_string_or(4, own_name_);
    read_color(mesh);
    if (packed_) read_sequence(mesh);
  }

  void read_packed_mesh(Attachment& mesh) {
    start_mesh(mesh);
    const std::size_t hull = in_.varint();
    const std::size_t vertices = vertex_count();
    mesh.vertices = read_vertices(vertices, 7);
    mesh.uvs = read_uvs(vertices);
    // The number of triangles is not stored: Euler's formula gives it.
    if (hull > vertices || 2 * vertices < hull + 2)
      in_.refuse("no mesh has ", vertices, " vertices and a hull of ", hull);
    mesh.triangles = in_.array(in_.fitting(3 * (2 * vertices - hull - 2), 1),
                               [&] { return static_cast<std::uint16_t>(in_.index(vertices, "vertex")); });
    // The slots of the meshes that link to this one, which follow from the links.
    if (in_.traits.links_across_slots) in_.each([&] { in_.slot(); });
    if (in_.nonessential) in_.each([&] { in_.varint(); });  // The editor's edges.
    skip_image_size();
  }

  void read_full_mesh(Attachment& mesh) {
    start_mesh(mesh);
    const std::size_t vertices = vertex_count();
    mesh.uvs = read_uvs(vertices);
    mesh.triangles = read_triangles();
    mesh.vertices = read_vertices(vertices, 7);
    in_.varint();  // The hull.
    read_sequence(mesh);
    if (in_.nonessential) in_.skip(2 * in_.count(2));  // The editor's edges.
    skip_image_size();
  }

  void read_linked_mesh(Attachment& mesh) {
    start_mesh(mesh);
    Placeholder source;
    source.slot = in_.traits.links_across_slots ? in_.slot() : mesh.slot;
    if (packed_) {
      source.skin = in_.varint();
    } else {
      source_skins_.push_back(in_.shared_string().value_or("default"));
    }
    source.name = in_.required(in_.shared_string());
    links_.push_back({static_cast<Index>(file_.attachments.size() - 1), source});
    mesh.inherits_timelines = flag(7);
    if (!packed_) read_sequence(mesh);
    skip_image_size();
  }

  void read_path(Attachment& path) {
    path.kind = AttachmentKind::path;
    path.closed = flag(4);
    path.constant_speed = flag(5);
    path.vertices = read_vertices(vertex_count(), 6);
    path.lengths = in_.array(path.vertices.size() / 3, [&] { return in_.length(); });
    skip_editor_color();
  }

  void read_point(Attachment& point) {
    point.kind = AttachmentKind::point;
    point.rotation = in_.number();
    point.position = in_.point();
    skip_editor_color();
  }

  void read_clipping(Attachment& clipping) {
    clipping.kind = AttachmentKind::clipping;
    clipping.convex = in_.traits.clipping_modes && flags_[5];
    clipping.inverse = in_.traits.clipping_modes && flags_[6];
    clipping.end_slot = in_.slot();
    clipping.vertices = read_vertices(vertex_count(), 4);
    skip_editor_color();
  }

  std::size_t vertex_count() {
    const std::size_t count = in_.count(2 * sizeof(float));
    const std::uint32_t limit = std::min(in_.limits.vertices, Limits{}.vertices);
    check_limit(count, "vertices in one attachment", limit, "vertices");
    return count;
  }

  std::span<const glm::vec2> read_uvs(std::size_t count) {
    return in_.array(count, [&] { return in_.pair(); });
  }

  std::span<const std::uint16_t> read_triangles() {
    return in_.array(in_.count(2), [&] { return static_cast<std::uint16_t>(in_.u16()); });
  }

  Vertices read_vertices(std::size_t count, std::size_t weighted_bit) {
    if (!flag(weighted_bit)) return {.positions = in_.array(count, [&] { return in_.point(); })};

    const std::uint32_t total = in_.traits.binary.weight_total ? in_.varint() : 0;
    influences_.clear();
    const std::span<const std::uint32_t> counts = in_.array(count, [&] {
      const std::size_t before = influences_.size();
      in_.each([&] { influences_.push_back({in_.bone(), in_.point(), in_.number()}); });
      return static_cast<std::uint32_t>(influences_.size() - before);
    });
    if (in_.traits.binary.weight_total && total != count + influences_.size()) {
      in_.refuse(count, " vertices and ", influences_.size(), " influences do not add up to ", total);
    }
    return {.influence_counts = counts, .influences = in_.keep(influences_)};
  }

  void read_color(Attachment& image) {
    if (stored(5)) image.color = in_.rgba();
  }

  void read_sequence(Attachment& image) {
    if (!in_.traits.sequences || !flag(6)) return;
    image.sequence = Sequence{in_.signed_varint(), in_.signed_varint(), in_.signed_varint(), in_.signed_varint()};
  }

  void read_color_and_sequence(Attachment& image) {
    read_color(image);
    read_sequence(image);
  }

  void skip_editor_color() {
    if (in_.nonessential) in_.rgba();
  }

  void skip_image_size() {
    if (in_.nonessential) in_.pair();
  }

  /// One of the attachment's flags. If they are not packed, it is a byte of its own, at this point of the file.
  bool flag(std::size_t bit) { return packed_ ? flags_[bit] : in_.boolean(); }
  [[nodiscard]] bool stored(std::size_t bit) const { return !packed_ || flags_[bit]; }
  std::string_view shared_string_or(std::size_t bit, std::string_view otherwise) {
    return stored(bit) ? in_.shared_string().value_or(otherwise) : otherwise;
  }

  /// If attachments are not packed, a link gives its source's skin by name.
  void find_source_skins() {
    std::unordered_map<std::string_view, Index> skins;
    for (Index i = 0; i < file_.skins.size(); ++i) skins.emplace(file_.skins[i].name, i);
    for (std::size_t i = 0; i < links_.size(); ++i) {
      const auto found = skins.find(source_skins_[i]);
      if (found == skins.end()) {
        fail(place_of(file_, file_.attachments[links_[i].mesh]), ": no skin named ", Quoted{source_skins_[i]});
      }
      links_[i].source.skin = found->second;
    }
  }

  Reader& in_;
  Description& file_;
  const bool packed_;

  // Of the attachment that is being read.
  Flags flags_;
  std::string_view own_name_;
  std::vector<Influence> influences_;

  std::vector<LinkedMesh> links_;
  std::vector<std::string_view> source_skins_;  ///< One for each link, if attachments are not packed.
};

}  // namespace

AttachmentIndex read_skins(Reader& in) { return SkinReader(in).read(); }

}  // namespace marrow::format::binary
