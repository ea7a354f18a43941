// The version, errors, atlases and rigs.
#include <filesystem>
#include <string>
#include <utility>

#include "c/bridge.hpp"

using namespace marrow;
using namespace marrow::c;

namespace {

/// Calls `load` with the file as a path or in memory.
template <class Load>
auto read(const marrow_file& file, Load load) -> decltype(load(MemoryFile{})) {
  const std::string_view name = file.path != nullptr ? file.path : "memory";
  if (file.bytes != nullptr) return load(MemoryFile{{static_cast<const std::byte*>(file.bytes), file.size}, name});
#ifdef MARROW_NO_FILES
  return Error{std::string{name} + ": this build reads only from memory"};
#else
  try {
    return load(std::filesystem::path{std::u8string{name.begin(), name.end()}});
  } catch (const std::filesystem::filesystem_error&) {  // Windows converts the name.
    return Error{std::string{name} + ": the path is not UTF-8"};
  }
#endif
}

template <class Handle, class Load>
marrow_status load_handle(const marrow_file& file, Handle** handle, marrow_error** error, Load load) {
  if (any_null(handle) || (any_null(file.path) && any_null(file.bytes))) return MARROW_NULL_ARGUMENT;
  auto result = read(file, load);
  if (!result) {
    if (error != nullptr) *error = new marrow_error{result.error()};
    return MARROW_BAD_FILE;
  }
  *handle = new Handle{*std::move(result)};
  return MARROW_OK;
}

template <class Find>
auto find(const marrow_rig* rig, const char* name, Find by_name) {
  using Found = std::invoke_result_t<Find, const Rig&, std::string_view>;
  return to_c(any_null(rig, name) ? Found{} : std::invoke(by_name, rig->value, name));
}

marrow_borders borders_to_c(const std::optional<Borders>& borders) {
  const Borders given = borders.value_or(Borders{});
  return {given.left, given.right, given.top, given.bottom};
}

}  // namespace

uint32_t marrow_version() { return (MARROW_VERSION_MAJOR * 1000 + MARROW_VERSION_MINOR) * 1000 + MARROW_VERSION_PATCH; }

const char* marrow_describe(marrow_status status) {
  if (status == MARROW_BAD_FILE) return "the file did not load";
  if (status == MARROW_NULL_ARGUMENT) return "a pointer is null";
  return describe(static_cast<Status>(std::in_range<std::uint8_t>(status) ? status : UINT8_MAX)).data();
}

const char* marrow_error_message(const marrow_error* error) {
  return any_null(error) ? nullptr : error->value.message.c_str();
}

void marrow_error_destroy(marrow_error* error) { delete error; }

marrow_status marrow_load_atlas(marrow_file file, marrow_atlas** atlas, marrow_error** error) {
  return load_handle(file, atlas, error, [](const auto& source) { return load_atlas(source); });
}

void marrow_atlas_destroy(marrow_atlas* atlas) { delete atlas; }

marrow_status marrow_atlas_page(const marrow_atlas* atlas, size_t index, marrow_page* page) {
  return element(atlas, &Atlas::pages, index, page, [](const Page& it) -> marrow_page {
    return {it.name.c_str(),
            it.texture,
            to_c(it.size),
            to_c(it.minify),
            to_c(it.magnify),
            it.repeat_x,
            it.repeat_y,
            it.premultiplied.value_or(false),
            {}};
  });
}

marrow_page_options marrow_default_page_options() { return {}; }

marrow_status marrow_atlas_prepare_page(marrow_atlas* atlas, size_t page, uint8_t* rgba, marrow_ivec2 size,
                                        const marrow_page_options* options, marrow_page_report* report) {
  if (any_null(atlas, rgba)) return MARROW_NULL_ARGUMENT;
  if (page >= atlas->value.pages.size() || size.x <= 0 || size.y <= 0) return MARROW_BAD_ARGUMENT;
  const marrow_page_options given = any_null(options) ? marrow_default_page_options() : *options;
  const std::span pixels{rgba, 4 * static_cast<size_t>(size.x) * static_cast<size_t>(size.y)};
  const Query<PageReport> found = prepare_page(atlas->value.pages[page], pixels, from_c(size),
                                               {.premultiplied = maybe(given.has_premultiplied, given.premultiplied)});
  if (found && report != nullptr) *report = {found->was_premultiplied, found->alpha_differs, found->size_differs, {}};
  return to_c(found.error());
}

marrow_status marrow_atlas_set_texture(marrow_atlas* atlas, size_t page, marrow_texture texture, marrow_ivec2 size) {
  if (any_null(atlas)) return MARROW_NULL_ARGUMENT;
  if (page >= atlas->value.pages.size() || size.x <= 0 || size.y <= 0) return MARROW_BAD_ARGUMENT;
  Page& target = atlas->value.pages[page];
  target.texture = texture;
  if (target.size == glm::ivec2{0}) target.size = from_c(size);
  return MARROW_OK;
}

marrow_status marrow_atlas_image(const marrow_atlas* atlas, const char* region, marrow_image* image) {
  if (any_null(atlas, region, image)) return MARROW_NULL_ARGUMENT;
  const std::optional<Image> found = atlas->value.image(region);
  if (!found) return MARROW_UNKNOWN_NAME;
  *image = image_to_c(*found);
  return MARROW_OK;
}

marrow_status marrow_atlas_region(const marrow_atlas* atlas, size_t index, marrow_region* region) {
  return element(atlas, &Atlas::regions, index, region, [atlas](const Region& it) -> marrow_region {
    return {it.name.c_str(),
            it.page,
            image_to_c(atlas->value.image_of(it).value_or(Image{})),
            it.index.has_value(),
            it.split.has_value(),
            it.pad.has_value(),
            it.index.value_or(0),
            borders_to_c(it.split),
            borders_to_c(it.pad),
            {}};
  });
}

marrow_status marrow_atlas_region_value(const marrow_atlas* atlas, size_t region, size_t index,
                                        marrow_custom_value* value) {
  if (any_null(atlas, value)) return MARROW_NULL_ARGUMENT;
  if (region >= atlas->value.regions.size()) return MARROW_BAD_ARGUMENT;
  const auto values = [region](const Atlas& it) { return std::span(it.regions[region].values); };
  return element(atlas, values, index, value, [](const CustomValue& it) -> marrow_custom_value {
    return {it.name.c_str(), it.text.c_str(), it.integers.data(), it.integers.size(), {}};
  });
}

marrow_image marrow_texture_image(marrow_texture texture, bool premultiplied) {
  return image_to_c({.texture = texture, .premultiplied = premultiplied});
}

marrow_load_options marrow_default_load_options() {
  marrow_load_options options{};
  options.scale = LoadOptions{}.scale;
  return options;
}

marrow_status marrow_load_rig(marrow_file skeleton, const marrow_atlas* atlas, const marrow_load_options* options,
                              marrow_rig** rig, marrow_error** error) {
  const marrow_load_options given = any_null(options) ? marrow_default_load_options() : *options;
  return load_handle(skeleton, rig, error, [&](const auto& source) {
    return load_rig(source, any_null(atlas) ? nullptr : &atlas->value,
                    {.scale = given.scale,
                     .premultiplied = maybe(given.has_premultiplied, given.premultiplied),
                     .allow_missing_regions = given.allow_missing_regions,
                     .short_keys = given.short_keys});
  });
}

void marrow_rig_destroy(marrow_rig* rig) { delete rig; }

marrow_status marrow_rig_warning(const marrow_rig* rig, size_t index, const char** warning) {
  return element(rig, &Rig::warnings, index, warning, [](const std::string& it) { return it.c_str(); });
}

marrow_status marrow_rig_bone(const marrow_rig* rig, size_t index, marrow_bone_info* bone) {
  return element(rig, &Rig::bones, index, bone, [](const BoneInfo& it) -> marrow_bone_info {
    return {it.name.data(), to_c(it.id), to_c(it.parent), it.length, {}};
  });
}

marrow_status marrow_rig_slot(const marrow_rig* rig, size_t index, marrow_slot_info* slot) {
  return element(rig, &Rig::slots, index, slot, [](const SlotInfo& it) -> marrow_slot_info {
    return {it.name.data(), to_c(it.id), to_c(it.bone), to_c(it.blend), {}};
  });
}

marrow_status marrow_rig_skin(const marrow_rig* rig, size_t index, marrow_skin_info* skin) {
  return element(rig, &Rig::skins, index, skin, [](const SkinInfo& it) -> marrow_skin_info {
    return {it.name.data(), to_c(it.id), {}};
  });
}

marrow_status marrow_rig_clip(const marrow_rig* rig, size_t index, marrow_clip_info* clip) {
  return element(rig, &Rig::clips, index, clip, [](const ClipInfo& it) -> marrow_clip_info {
    return {it.name.data(), to_c(it.id), it.duration, {}};
  });
}

marrow_status marrow_rig_event(const marrow_rig* rig, size_t index, marrow_event_info* event) {
  return element(rig, &Rig::events, index, event, [](const EventInfo& it) -> marrow_event_info {
    return {it.name.data(), to_c(it.id), it.audio.data(), it.text.data(), it.integer, it.number, it.volume,
            it.balance,     {}};
  });
}

marrow_status marrow_rig_clip_event(const marrow_rig* rig, marrow_clip_id clip, size_t index,
                                    marrow_event_key_info* key) {
  if (any_null(rig, key)) return MARROW_NULL_ARGUMENT;
  const std::span<const ClipInfo> clips = rig->value.clips();
  if (clip.index >= clips.size() || clips[clip.index].id != from_c(clip)) return MARROW_WRONG_RIG;
  const auto keys = [clip](const Rig& it) { return it.clips()[clip.index].events; };
  return element(rig, keys, index, key, [](const EventKeyInfo& it) -> marrow_event_key_info {
    return {it.name.data(), to_c(it.id), it.time, it.integer, it.text.data(), it.number, it.volume, it.balance, {}};
  });
}

marrow_status marrow_rig_export_info(const marrow_rig* rig, marrow_export_info* info) {
  if (any_null(rig, info)) return MARROW_NULL_ARGUMENT;
  const ExportInfo& it = rig->value.export_info();
  const marrow_box bounds = it.bounds.empty() ? marrow_box{} : marrow_box{to_c(it.bounds.min), to_c(it.bounds.max)};
  *info = {rig->value.version().data(), it.hash.data(), it.images.data(), it.audio.data(),
           !it.bounds.empty(),          bounds,         it.fps,           {}};
  return MARROW_OK;
}

marrow_status marrow_rig_constraint(const marrow_rig* rig, size_t index, marrow_constraint_info* constraint) {
  return element(rig, &Rig::constraints, index, constraint, [](const ConstraintInfo& it) -> marrow_constraint_info {
    return {it.name.data(), to_c(it.id), to_c(it.kind), {}};
  });
}

marrow_status marrow_rig_attachment(const marrow_rig* rig, size_t index, marrow_attachment_info* attachment) {
  return element(rig, &Rig::attachments, index, attachment, [](const AttachmentInfo& it) -> marrow_attachment_info {
    return {to_c(it.name), to_c(it.region), to_c(it.id), to_c(it.slot), to_c(it.skin), it.vertices,
            it.triangles,  to_c(it.kind),   {}};
  });
}

marrow_bone_id marrow_rig_find_bone(const marrow_rig* rig, const char* name) {
  return find(rig, name, &Rig::find_bone);
}

marrow_slot_id marrow_rig_find_slot(const marrow_rig* rig, const char* name) {
  return find(rig, name, &Rig::find_slot);
}

marrow_skin_id marrow_rig_find_skin(const marrow_rig* rig, const char* name) {
  return find(rig, name, &Rig::find_skin);
}

marrow_clip_id marrow_rig_find_clip(const marrow_rig* rig, const char* name) {
  return find(rig, name, &Rig::find_clip);
}

marrow_event_id marrow_rig_find_event(const marrow_rig* rig, const char* name) {
  return find(rig, name, &Rig::find_event);
}

marrow_constraint_id marrow_rig_find_constraint(const marrow_rig* rig, const char* name) {
  return find(rig, name, &Rig::find_constraint);
}

size_t marrow_rig_subtree(const marrow_rig* rig, marrow_bone_id bone, marrow_bone_id* bones, size_t capacity) {
  if (any_null(rig)) return 0;
  return copy_out<BoneId>(rig->value.subtree(from_c(bone)), bones, capacity);
}
