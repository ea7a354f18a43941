// The names and lists that `Rig` returns.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <numeric>
#include <tuple>

#include "compile/build.hpp"
#include "compile/check_parts.hpp"

namespace marrow::compile {
namespace {

/// From the rig's address and the time, so that a rig is told from the freed one whose memory it got.
std::uint32_t tag_of(const RigData& rig) {
  constexpr std::uint64_t golden = 0x9E37'79B9'7F4A'7C15;
  const auto now = static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
  return std::max(static_cast<std::uint32_t>((reinterpret_cast<std::uintptr_t>(&rig) * golden + now) * golden >> 32U),
                  1U);
}

template <class Info>
Id<Info> id_of(const RigData& rig, Index index) {
  return index == none ? Id<Info>{} : Id<Info>{rig.tag, index};
}

/// Indices from 0, sorted by a key and then by themselves.
template <class Key>
std::span<const Index> sorted_by(Arena& arena, std::size_t count, Key key) {
  const std::span<Index> order = arena.make<Index>(count);
  std::iota(order.begin(), order.end(), Index{0});
  std::ranges::sort(order, [&key](Index a, Index b) {
    const auto difference = key(a) <=> key(b);
    return std::is_neq(difference) ? std::is_lt(difference) : a < b;
  });
  return order;
}

template <class Info, class Part, class Fill>
std::span<Info> list_of(RigData& rig, const std::vector<Part>& parts, Fill fill) {
  const std::span<Info> items = rig.arena.make<Info>(parts.size());
  for (Index i = 0; i < items.size(); ++i) {
    items[i].name = rig.arena.text(parts[i].name);
    items[i].id = id_of<Info>(rig, i);
    fill(items[i], parts[i]);
  }
  return items;
}

template <class Info, class Part, class Fill>
std::span<Info> fill_catalog(RigData& rig, Catalog<Info>& catalog, const std::vector<Part>& parts, Fill fill) {
  const std::span<Info> items = list_of<Info>(rig, parts, fill);
  catalog = {items, sorted_by(rig.arena, items.size(), [items](Index i) { return items[i].name; })};
  return items;
}

void list_attachments(const format::Description& file, RigData& rig) {
  const auto list =
      list_of<AttachmentInfo>(rig, file.attachments, [&rig](AttachmentInfo& info, const format::Attachment& from) {
        const bool quad = from.kind == AttachmentKind::region;
        info.region = from.path == from.name ? info.name : rig.arena.text(from.path);
        info.slot = id_of<SlotInfo>(rig, from.slot);
        info.skin = id_of<SkinInfo>(rig, from.skin);
        info.vertices = quad ? 4 : from.kind == AttachmentKind::point ? 1 : static_cast<Index>(from.vertices.size());
        info.triangles = quad ? 2 : count_of(from.triangles) / 3;
        info.kind = from.kind;
      });
  rig.attachment_list = list;
  rig.by_name = sorted_by(rig.arena, list.size(), [list](Index i) {
    return std::pair{list[i].slot.index, list[i].name};
  });
}

/// For the numbers that only describe the file, and that `check` therefore lets through.
float finite_or(float value, float fallback) { return is_finite(value) ? value : fallback; }

ExportInfo export_info_of(const format::Header& header, Arena& arena) {
  ExportInfo info{
      .hash = arena.text(header.hash), .images = arena.text(header.images), .audio = arena.text(header.audio)};
  if (finite_or(header.fps, 0) > 0) info.fps = header.fps;
  const bool has_size = header.size.x >= 0 && header.size.y >= 0 && header.size != glm::vec2(0);
  if (has_size && is_finite(header.position) && is_finite(header.size)) {
    info.bounds = {header.position, header.position + header.size};
  }
  return info;
}

void list_events(const format::Description& file, RigData& rig) {
  fill_catalog(rig, rig.event_list, file.events, [&rig](EventInfo& info, const format::Event& event) {
    info.audio = rig.arena.text(event.audio);
    info.text = rig.arena.text(event.defaults.text);
    info.integer = event.defaults.integer;
    info.number = finite_or(event.defaults.number, info.number);
    info.volume = finite_or(event.defaults.volume, info.volume);
    info.balance = finite_or(event.defaults.balance, info.balance);
  });
}

/// The events have been listed.
std::span<const EventKeyInfo> list_event_keys(std::span<const format::EventKey> keys, RigData& rig) {
  if (keys.empty()) return {};
  const std::span<EventKeyInfo> items = rig.arena.make<EventKeyInfo>(keys.size());
  std::ranges::transform(keys, items.begin(), [&rig](const format::EventKey& key) {
    const EventInfo& event = rig.event_list.items[key.event];
    return EventKeyInfo{.name = event.name,
                        .id = event.id,
                        .time = key.time,
                        .integer = key.integer,
                        .text = key.text == event.text ? event.text : rig.arena.text(key.text),
                        .number = key.number,
                        .volume = key.volume,
                        .balance = key.balance};
  });
  return items;
}

}  // namespace

void build_catalogs(Build& build) {
  build.rig.tag = tag_of(build.rig);
  const format::Description& file = build.file;
  RigData& rig = build.rig;

  rig.version = rig.arena.text(file.version_text);
  rig.export_info = export_info_of(file.header, rig.arena);
  fill_catalog(rig, rig.bone_list, file.bones, [&rig](BoneInfo& info, const format::Bone& bone) {
    info.parent = id_of<BoneInfo>(rig, bone.parent);
    info.length = bone.length;
  });
  fill_catalog(rig, rig.slot_list, file.slots, [&rig](SlotInfo& info, const format::Slot& slot) {
    info.bone = id_of<BoneInfo>(rig, slot.bone);
    info.blend = slot.blend;
  });
  fill_catalog(rig, rig.constraint_list, file.constraints,
               [](ConstraintInfo& info, const format::Constraint& constraint) {
                 info.kind = static_cast<ConstraintKind>(constraint.settings.index());
               });
  list_events(file, rig);
  fill_catalog(rig, rig.skin_list, file.skins, [](SkinInfo& /*info*/, const format::Skin& /*skin*/) {});
  build.clip_list =
      fill_catalog(rig, rig.clip_list, file.animations, [&rig](ClipInfo& info, const format::Animation& animation) {
        info.events = list_event_keys(animation.events, rig);
      });
  list_attachments(file, rig);
}

}  // namespace marrow::compile
