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

void print_text(std::ostream& out, const Rig& rig, const std::string& atlas_file) {
  out << "version: " << (rig.version().empty() ? "not given" : printable(rig.version())) << '\n';
  out << "atlas: " << (atlas_file.empty() ? "none" : printable(atlas_file)) << "\n\n";

  std::vector<Row> counts{{"bones", std::to_string(rig.bones().size())}, {"slots", std::to_string(rig.slots().size())}};
  count_kinds(counts, "constraints", rig.constraints());
  count_kinds(counts, "attachments", rig.attachments());
  print_table(out, counts);

  print_list(out, {"animation", "seconds"}, rig.clips(), [](const ClipInfo& clip) {
    return Row{std::string(clip.name), decimal(clip.duration, 3)};
  });
  std::vector<std::size_t> attachments(rig.skins().size());
  for (const AttachmentInfo& attachment : rig.attachments()) ++attachments[attachment.skin.index];
  print_list(out, {"skin", "attachments"}, rig.skins(), [&](const SkinInfo& skin) {
    return Row{std::string(skin.name), std::to_string(attachments[skin.id.index])};
  });
  print_list(out, {"event"}, rig.events(), [](const EventInfo& event) { return Row{std::string(event.name)}; });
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

void print_json(std::ostream& out, const Rig& rig, const std::string& atlas_file) {
  Json json{{"version", rig.version()}, {"atlas", atlas_file}, {"bones", bones_json(rig)}};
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
  json["animations"] = json_array(rig.clips(), [](const ClipInfo& clip) {
    return Json{{"name", clip.name}, {"duration", clip.duration}};
  });
  json["skins"] = json_array(rig.skins(), [](const SkinInfo& skin) { return Json{{"name", skin.name}}; });
  json["events"] = json_array(rig.events(), [](const EventInfo& event) {
    return Json{{"name", event.name}, {"audio", event.audio}};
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
