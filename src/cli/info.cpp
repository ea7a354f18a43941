#include <algorithm>
#include <map>
#include <ostream>

#include "commands.hpp"
#include "json.hpp"
#include "marrow/load.hpp"
#include "names.hpp"
#include "text.hpp"

namespace marrow::cli {
namespace {

auto bytes_of(const Rig& rig) {
  const RigBytes bytes = rig.bytes();
  const std::size_t other = bytes.total - bytes.skeleton - bytes.meshes - bytes.keys - bytes.names;
  return std::to_array<std::pair<std::string, std::size_t>>({{"skeleton", bytes.skeleton},
                                                             {"meshes", bytes.meshes},
                                                             {"keys", bytes.keys},
                                                             {"names", bytes.names},
                                                             {"other", other},
                                                             {"total", bytes.total}});
}

/// A row for all the parts, and one for each kind that occurs.
template <class Info>
void count_kinds(std::vector<Row>& rows, const std::string& title, std::span<const Info> parts) {
  std::map<decltype(Info::kind), std::size_t> counts;
  for (const Info& part : parts) ++counts[part.kind];
  rows.push_back({title, std::to_string(parts.size())});
  for (const auto& [kind, count] : counts) rows.push_back({"  " + std::string(name_of(kind)), std::to_string(count)});
}

/// Prints nothing for an empty list.
void print_list(std::ostream& out, Row heading, const auto& items, auto row_of) {
  std::vector<Row> rows{std::move(heading)};
  for (const auto& item : items) rows.push_back(row_of(item));
  if (rows.size() > 1) print_table(out << '\n', rows);
}

void print_export(std::ostream& out, const ExportInfo& info) {
  for (const auto& [title, text] : {std::pair{"hash", info.hash}, {"images", info.images}, {"audio", info.audio}}) {
    if (!text.empty()) out << title << ": " << printable(text) << '\n';
  }
  out << "fps: " << info.fps << '\n';
  if (info.bounds.empty()) return;
  const auto point = [](glm::vec2 at) {
    return std::string("(").append(decimal(at.x, 1)) + ", " + decimal(at.y, 1) + ")";
  };
  out << "bounds: " << point(info.bounds.min) << " to " << point(info.bounds.max) << '\n';
}

void print_skeleton(std::ostream& out, const Rig& rig) {
  const auto bone_name = [&](BoneId bone) { return std::string(bone ? rig.bones()[bone.index].name : "-"); };
  print_list(out, {"bone", "parent"}, rig.bones(), [&](const BoneInfo& bone) {
    return Row{std::string(bone.name), bone_name(bone.parent)};
  });
  print_list(out, {"slot", "bone", "blend"}, rig.slots(), [&](const SlotInfo& slot) {
    return Row{std::string(slot.name), bone_name(slot.bone), std::string(name_of(slot.blend))};
  });
  print_list(out, {"constraint", "kind"}, rig.constraints(), [](const ConstraintInfo& constraint) {
    return Row{std::string(constraint.name), std::string(name_of(constraint.kind))};
  });
}

void print_event_keys(std::ostream& out, const Rig& rig) {
  std::vector<Row> rows{{"event key in", "event", "seconds", "frame"}};
  for (const ClipInfo& clip : rig.clips()) {
    for (const EventKeyInfo& key : clip.events) {
      rows.push_back({std::string(clip.name), std::string(key.name), decimal(key.time, 3),
                      decimal(key.time * rig.export_info().fps, 1)});
    }
  }
  if (rows.size() > 1) print_table(out << '\n', rows);
}

void print_text(std::ostream& out, const Rig& rig, const std::string& atlas_file) {
  out << "version: " << (rig.version().empty() ? "not given" : printable(rig.version())) << '\n';
  out << "atlas: " << (atlas_file.empty() ? "none" : printable(atlas_file)) << '\n';
  print_export(out, rig.export_info());

  std::vector<Row> counts{{"bones", std::to_string(rig.bones().size())}, {"slots", std::to_string(rig.slots().size())}};
  count_kinds(counts, "constraints", rig.constraints());
  count_kinds(counts, "attachments", rig.attachments());
  print_table(out << '\n', counts);

  print_skeleton(out, rig);
  print_list(out, {"animation", "seconds"}, rig.clips(), [](const ClipInfo& clip) {
    return Row{std::string(clip.name), decimal(clip.duration, 3)};
  });
  std::vector<std::size_t> attachments(rig.skins().size());
  for (const AttachmentInfo& attachment : rig.attachments()) ++attachments[attachment.skin.index];
  print_list(out, {"skin", "attachments"}, rig.skins(), [&](const SkinInfo& skin) {
    return Row{std::string(skin.name), std::to_string(attachments[skin.id.index])};
  });
  print_list(out, {"event"}, rig.events(), [](const EventInfo& event) { return Row{std::string(event.name)}; });
  print_event_keys(out, rig);
  print_list(out, {"page", "width", "height", "alpha"}, rig.pages(), [](const Page& page) {
    return Row{page.name, std::to_string(page.size.x), std::to_string(page.size.y),
               page.premultiplied.value_or(false) ? "premultiplied" : "straight"};
  });
  print_list(out, {"memory", "bytes", "share"}, bytes_of(rig), [&](const auto& part) {
    const double share = static_cast<double>(part.second) / static_cast<double>(rig.bytes().total);
    return Row{part.first, std::to_string(part.second), percent(share)};
  });
}

Json bones_json(const Rig& rig) {
  return json_array(rig.bones(), [&](const BoneInfo& bone) {
    Json json{{"name", bone.name}};
    if (bone.parent) json["parent"] = rig.bones()[bone.parent.index].name;
    return json;
  });
}

Json bounds_json(const Box& box) {
  if (box.empty()) return nullptr;
  return {{"x", box.min.x}, {"y", box.min.y}, {"width", box.max.x - box.min.x}, {"height", box.max.y - box.min.y}};
}

/// Adds the values of an event or of an event key.
Json with_values(Json json, const auto& event) {
  json.update(Json{{"int", event.integer},
                   {"float", event.number},
                   {"string", event.text},
                   {"volume", event.volume},
                   {"balance", event.balance}});
  return json;
}

Json clip_json(const ClipInfo& clip) {
  const auto key_json = [](const EventKeyInfo& key) {
    return with_values({{"name", key.name}, {"time", key.time}}, key);
  };
  return {{"name", clip.name}, {"duration", clip.duration}, {"events", json_array(clip.events, key_json)}};
}

void print_json(std::ostream& out, const Rig& rig, const std::string& atlas_file) {
  const ExportInfo& about = rig.export_info();
  Json json{{"version", rig.version()},
            {"atlas", atlas_file},
            {"hash", about.hash},
            {"images", about.images},
            {"audio", about.audio},
            {"fps", about.fps},
            {"bounds", bounds_json(about.bounds)},
            {"bones", bones_json(rig)}};
  json["slots"] = json_array(rig.slots(), [&](const SlotInfo& slot) {
    return Json{{"name", slot.name}, {"bone", rig.bones()[slot.bone.index].name}, {"blend", name_of(slot.blend)}};
  });
  json["constraints"] = json_array(rig.constraints(), [](const ConstraintInfo& constraint) {
    return Json{{"name", constraint.name}, {"kind", name_of(constraint.kind)}};
  });
  json["attachments"] = json_array(rig.attachments(), [&](const AttachmentInfo& attachment) {
    return Json{{"name", attachment.name},
                {"kind", name_of(attachment.kind)},
                {"slot", rig.slots()[attachment.slot.index].name},
                {"skin", rig.skins()[attachment.skin.index].name},
                {"vertices", attachment.vertices},
                {"triangles", attachment.triangles}};
  });
  json["animations"] = json_array(rig.clips(), clip_json);
  json["skins"] = json_array(rig.skins(), [](const SkinInfo& skin) { return Json{{"name", skin.name}}; });
  json["events"] = json_array(rig.events(), [](const EventInfo& event) {
    return with_values({{"name", event.name}, {"audio", event.audio}}, event);
  });
  json["pages"] = json_array(rig.pages(), [](const Page& page) {
    return Json{{"name", page.name},
                {"width", page.size.x},
                {"height", page.size.y},
                {"premultiplied", page.premultiplied.value_or(false)}};
  });
  for (const auto& [part, bytes] : bytes_of(rig)) json["bytes"][part] = bytes;
  print_line(out, json);
}

/// Gives each page that the rig uses the kind of alpha that its image file has, and warns as `check` would.
void inspect_images(Atlas& atlas, const std::filesystem::path& atlas_file, const RigFiles& files,
                    const Console& console) {
  for (const std::size_t index : require(raster::used_pages(files.skeleton, atlas))) {
    Page copy = atlas.pages[index];
    const Result<raster::PageImage> image = raster::load_page(copy, atlas_file, files.atlas.pages);
    if (image) {
      atlas.pages[index].premultiplied = image->was_premultiplied;
      warn(console, image->warnings);
    } else {
      warn(console, image.error().message);
    }
  }
}

}  // namespace

void info(const InfoOptions& options, const Console& console) {
  const Result<std::filesystem::path> atlas_file = find_atlas(options.files);
  std::optional<Atlas> atlas;
  if (atlas_file) {
    atlas = load_sized_atlas(*atlas_file, options.files);
    inspect_images(*atlas, *atlas_file, options.files, console);
  }
  const Rig rig = require(load_rig(options.files.skeleton, atlas ? &*atlas : nullptr, {.allow_missing_regions = true}));
  warn(console, rig.warnings());
  (options.json ? print_json : print_text)(console.out, rig, atlas_file ? atlas_file->string() : "");
}

}  // namespace marrow::cli
