// The outline of a binary file, and its short parts: the header, bones, slots and events.
#include "format/binary.hpp"

#include <algorithm>
#include <optional>

#include "format/binary_reader.hpp"
#include "format/version.hpp"

namespace marrow::format {
namespace {

using binary::EventDefaults;
using binary::Reader;

/// What development builds of the editor wrote for a version. The official sample of 2.1 has it.
constexpr std::string_view development_version = "Dev";

/// How a file starts: with a hash, and then the editor's version.
struct Signature {
  std::string_view version;
  bool hash_is_text = false;
};

bool is_version(std::string_view text) {
  constexpr std::string_view allowed = "0123456789.-ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  constexpr std::string_view digits = allowed.substr(0, 10);
  const std::size_t stop = text.find_first_not_of(digits);
  return text.size() < 63 && stop != 0 && stop != std::string_view::npos && text[stop] == '.' &&
         text.find_first_of(digits, stop) == stop + 1 && text.find_first_not_of(allowed) == std::string_view::npos;
}

/// The string at an offset, if it is short enough for its length to take one byte.
std::optional<std::string_view> short_string(std::span<const std::byte> bytes, std::size_t offset) {
  if (offset >= bytes.size()) return std::nullopt;
  const auto size = std::to_integer<std::size_t>(bytes[offset]);
  if (size >= 0x80 || size > bytes.size() - offset) return std::nullopt;
  return binary::Stream(bytes.subspan(offset)).raw_string().value_or("");
}

std::optional<Signature> find_signature(std::span<const std::byte> bytes) {
  const auto after_hash = [&](std::size_t hash_size, bool hash_is_text) -> std::optional<Signature> {
    const std::string_view version = short_string(bytes, hash_size).value_or("");
    constexpr std::size_t text_hash_size = 28;
    if (!is_version(version) && (version != development_version || hash_size != text_hash_size)) return std::nullopt;
    return Signature{version, hash_is_text};
  };
  if (const std::optional<Signature> signature = after_hash(8, false)) return signature;

  // A quotation mark is not Base64. It shows that the supposed length was the first character of some JSON.
  const std::optional<std::string_view> hash = short_string(bytes, 0);
  if (!hash || hash->find('"') != std::string_view::npos) return std::nullopt;
  return after_hash(1 + hash->size(), true);
}

/// The eight bytes of a hash as JSON exports spell them: in Base64 without padding. All zeros mean that there is none.
std::string_view read_hash(Reader& in) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::uint64_t bits = std::uint64_t{in.u32()} << 32U;
  bits |= in.u32();
  if (bits == 0) return {};
  const std::span<char> text = allocate<char>(in.file, 11);
  for (char& digit : text) {
    digit = digits[static_cast<std::size_t>(bits >> 58U)];
    bits <<= 6U;
  }
  return {text.data(), text.size()};
}

void read_header(Reader& in, const Signature& signature) {
  const std::optional<Version> version =
      parse_version(signature.version == development_version ? "2.1" : signature.version, Encoding::binary);
  if (!version) refuse_version(signature.version);
  in.file.traits = traits_of(*version);
  const BinaryTraits& layout = in.traits.binary;
  if (signature.hash_is_text != layout.text_hash) refuse_version(signature.version);
  in.file.version_text = signature.version;

  Header& header = in.file.header;
  header.hash = signature.hash_is_text ? in.string_or_empty() : read_hash(in);
  in.raw_string();  // The version.
  if (layout.header_position) header.position = in.point();
  header.size = in.point();
  in.file.reference_scale = in.number_if(layout.reference_scale, in.file.reference_scale) * in.scale;
  in.nonessential = in.boolean();
  if (in.nonessential) {
    header.fps = in.number_if(layout.editor_fps, header.fps);
    header.images = in.string_or_empty();
    if (layout.audio) header.audio = in.string_or_empty();
  }
}

void skip_bone_appearance(Reader& in) {
  in.rgba();
  if (!in.traits.binary.editor_visibility) return;
  in.raw_string();                                        // The icon,
  if (in.traits.binary.editor_icon_transform) in.pair();  // with its size and rotation.
  in.boolean();                                           // Whether the editor shows the bone.
}

void read_inheritance(Reader& in, Bone& bone) {
  if (!in.traits.inherit_flags) {
    bone.inherit = in.inherit();
    return;
  }
  bone.inherit_rotation = in.boolean();
  bone.inherit_scale = in.boolean();
  if (in.traits.binary.scale_flag_first) std::swap(bone.inherit_rotation, bone.inherit_scale);
}

Bone read_bone(Reader& in, std::size_t index) {
  const BinaryTraits& layout = in.traits.binary;
  Bone bone{.name = in.enter_named("bones", index)};
  if (layout.root_has_parent) {
    if (const std::uint32_t number = in.varint(); number > 0) bone.parent = in.below(number - 1, index, "parent bone");
  } else if (index > 0) {
    bone.parent = in.index(index, "parent bone");
  }
  if (!layout.rotation_after_scale) bone.rotation = in.number();
  bone.position = in.point();
  bone.scale = in.pair();
  if (layout.rotation_after_scale) bone.rotation = in.number();
  if (in.traits.shear) bone.shear = in.pair();
  if (!layout.length_after_inherit) bone.length = in.length();
  bone.flip_x = in.traits.bone_flips && in.boolean();
  bone.flip_y = in.traits.bone_flips && in.boolean();
  read_inheritance(in, bone);
  if (layout.length_after_inherit) bone.length = in.length();
  bone.skin_only = in.traits.skin_required && in.boolean();
  if (in.nonessential) skip_bone_appearance(in);
  return bone;
}

Slot read_slot(Reader& in, std::size_t index) {
  Slot slot{.name = in.enter_named("slots", index), .bone = in.bone(), .color = in.rgba()};
  if (const glm::vec4 xrgb = in.traits.dark_colors ? in.rgba() : glm::vec4(1); xrgb != glm::vec4(1))
    slot.dark = {xrgb[1], xrgb[2], xrgb[3]};
  slot.attachment = in.shared_string().value_or("");
  slot.blend = in.decode(in.varint(), Blend::screen, "blend mode");
  if (in.nonessential && in.traits.binary.editor_visibility) in.boolean();  // Whether the editor shows it.
  return slot;
}

/// `things` is also the name of their limit.
template <class T>
std::vector<T> read_list(Reader& in, std::string_view things, std::size_t limit, T (*read)(Reader&, std::size_t)) {
  in.enter({things});
  const std::size_t count = in.count(8);  // No bone or slot is smaller.
  check_limit(count, things, limit, things);
  std::vector<T> list;
  list.reserve(count);
  while (list.size() < count) list.push_back(read(in, list.size()));
  return list;
}

std::vector<EventDefaults> read_events(Reader& in) {
  std::vector<EventDefaults> defaults;
  in.enter({"events"});
  in.each([&] {
    const std::string_view name = in.enter_named("events", defaults.size(), in.traits.binary.names_in_table);
    EventKey values{.integer = in.zigzag(), .number = in.number(), .text = in.string().value_or("")};
    const std::optional<std::string_view> audio = in.traits.binary.audio ? in.string() : std::nullopt;
    if (audio) {
      values.volume = in.number();
      values.balance = in.number();
    }
    in.file.events.push_back({name, audio.value_or(""), values});
    defaults.push_back({values.text, audio.has_value()});
  });
  return defaults;
}

void read_slider_animations(Reader& in) {
  for (std::size_t i = 0; Constraint & constraint : in.file.constraints) {
    in.enter({"constraints", i++, constraint.name});
    if (auto* const slider = std::get_if<Slider>(&constraint.settings)) {
      slider->animation = in.index(in.file.animations.size(), "animation");
    }
  }
}

void read_body(Reader& in) {
  Description& file = in.file;
  if (in.traits.binary.string_table) in.read_string_table();
  file.bones = read_list(in, "bones", in.limits.bones, read_bone);
  if (in.traits.binary.slots_after_constraints) binary::read_constraints(in);
  file.slots = read_list(in, "slots", in.limits.slots, read_slot);
  if (!in.traits.binary.slots_after_constraints) binary::read_constraints(in);
  const AttachmentIndex attachments = binary::read_skins(in);
  binary::read_animations(in, attachments, read_events(in));
  read_slider_animations(in);

  in.enter({"after the last animation"});
  if (in.left() > 0) in.refuse(in.left(), " bytes are left over: the file is damaged, or from an early beta");
}

}  // namespace

bool looks_binary(std::span<const std::byte> bytes) { return find_signature(bytes).has_value(); }

Description read_binary(std::span<const std::byte> bytes, const LoadOptions& options) {
  const std::optional<Signature> signature = find_signature(bytes);
  if (!signature) fail("expected a binary skeleton, which starts with a hash and the editor's version");

  // Real files need about twice their size, so one block is nearly always enough.
  Description file{.storage = std::make_unique<std::pmr::monotonic_buffer_resource>(2 * bytes.size())};
  Reader in(bytes, options, file);
  read_header(in, *signature);
  try {
    read_body(in);
  } catch (const BadFile& bad) {
    if (signature->version != development_version) throw;
    fail(bad.what(), ". Its version is ", Quoted{development_version},
         ", which is read as 2.1, though some builds of 3.0 and 3.1 wrote that too. ", version_advice);
  }
  return file;
}

}  // namespace marrow::format
