#include <algorithm>
#include <map>
#include <ostream>

#include "commands.hpp"
#include "json_writer.hpp"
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

void write_parts(JsonWriter& json, const Rig& rig) {
  const auto list = [&](std::string_view title, const auto& parts, auto write_details) {
    json.key(title).objects(parts, [&](const auto& part) {
      json.member("name", part.name);
      write_details(part);
    });
  };
  list("bones", rig.bones(), [&](const BoneInfo& bone) {
    if (bone.parent) json.member("parent", rig.bones()[bone.parent.index].name);
  });
  list("slots", rig.slots(), [&](const SlotInfo& slot) {
    json.member("bone", rig.bones()[slot.bone.index].name);
    json.member("blend", name_of(slot.blend));
  });
  list("constraints", rig.constraints(), [&](const ConstraintInfo& part) { json.member("kind", name_of(part.kind)); });
  list("attachments", rig.attachments(), [&](const AttachmentInfo& attachment) {
    json.member("kind", name_of(attachment.kind));
    json.member("slot", rig.slots()[attachment.slot.index].name);
    json.member("skin", rig.skins()[attachment.skin.index].name);
    json.member("vertices", attachment.vertices);
    json.member("triangles", attachment.triangles);
  });
  list("animations", rig.clips(), [&](const ClipInfo& clip) { json.member("duration", clip.duration); });
  list("skins", rig.skins(), [](const SkinInfo& /*unused*/) {});
  list("events", rig.events(), [&](const EventInfo& event) { json.member("audio", event.audio); });
  list("pages", rig.pages(), [&](const Page& page) {
    json.member("width", page.size.x);
    json.member("height", page.size.y);
    json.member("premultiplied", page.premultiplied.value_or(false));
  });
}

void print_json(std::ostream& out, const Rig& rig, const std::string& atlas_file) {
  JsonWriter json;
  json.object([&] {
    json.member("version", rig.version());
    json.member("atlas", atlas_file);
    write_parts(json, rig);
    json.key("bytes").object([&] {
      for (const auto& [part, bytes] : bytes_of(rig)) json.member(part, bytes);
    });
  });
  out << json.text() << '\n';
}

}  // namespace

void info(const InfoOptions& options, const Console& console) {
  const Result<std::filesystem::path> atlas_file = find_atlas(options.files);
  std::optional<Atlas> atlas;
  if (atlas_file) atlas = require(load_sized_atlas(*atlas_file, options.files.atlas.pages));
  const Rig rig = require(load_rig(options.files.skeleton, atlas ? &*atlas : nullptr, {.allow_missing_regions = true}));
  for (const std::string& warning : rig.warnings()) warn(console, warning);
  (options.json ? print_json : print_text)(console.out, rig, atlas_file ? atlas_file->string() : "");
}

}  // namespace marrow::cli
