// Skins that are made after loading, and rigs with another atlas.
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "c/bridge.hpp"

using namespace marrow;
using namespace marrow::c;

namespace {

std::string_view text_of(const char* text) { return text != nullptr ? text : ""; }

marrow_skin_ref ref_to_c(const SkinRef& skin) { return {to_c(skin.id), skin.made, to_c(skin.name)}; }

SkinEntry entry_of(const marrow_skin_entry& it) {
  const Quad quad{from_c(it.quad.size), from_c(it.quad.pivot), it.quad.rotation, from_c(it.quad.position)};
  return {.slot = from_c(it.slot),
          .name = text_of(it.name),
          .skin = maybe(it.skin.id.rig != 0 || it.skin.made != nullptr, from_c(it.skin)),
          .attachment = text_of(it.attachment),
          .attachment_id = from_c(it.attachment_id),
          .image = it.image != nullptr ? std::optional{image_of(*it.image)} : std::nullopt,
          .quad = maybe(it.has_quad, quad),
          .tint = maybe(it.has_tint, from_c(it.tint))};
}

marrow_status refuse(const Error& cause, marrow_error** error) {
  if (error != nullptr) *error = new marrow_error{cause};
  return MARROW_BAD_ARGUMENT;
}

}  // namespace

marrow_status marrow_make_skin(const marrow_rig* rig, const char* name, const marrow_skin_ref* skins, size_t skin_count,
                               const marrow_skin_entry* entries, size_t entry_count, marrow_skin** skin,
                               marrow_error** error) {
  if (any_null(rig, name, skin) || (any_null(skins) && skin_count != 0) || (any_null(entries) && entry_count != 0))
    return MARROW_NULL_ARGUMENT;
  SkinParts parts;
  for (const marrow_skin_ref& whole : std::span{skins, skin_count}) parts.skins.push_back(from_c(whole));
  for (const marrow_skin_entry& entry : std::span{entries, entry_count}) parts.entries.push_back(entry_of(entry));
  return hand_out(make_skin(rig->value, name, parts), MARROW_BAD_ARGUMENT, skin, error);
}

marrow_status marrow_adopt_skins(const marrow_rig* rig, const marrow_rig* other, marrow_skin** skins, size_t capacity,
                                 size_t* count, marrow_error** error) {
  if (any_null(rig, other, skins, count)) return MARROW_NULL_ARGUMENT;
  if (capacity < other->value.skins().size()) return MARROW_TOO_SMALL;
  const Result<std::vector<Skin>> adopted = adopt_skins(rig->value, other->value);
  if (!adopted) return refuse(adopted.error(), error);
  *count = adopted->size();
  for (size_t i = 0; i < adopted->size(); ++i) skins[i] = new marrow_skin{(*adopted)[i]};
  return MARROW_OK;
}

void marrow_skin_destroy(marrow_skin* skin) { delete skin; }

marrow_skin_ref marrow_skin_ref_of(const marrow_skin* skin) {
  return any_null(skin) ? marrow_skin_ref{} : ref_to_c(skin->value);
}

marrow_status marrow_character_wear(marrow_character character, const marrow_skin_ref* skins, size_t count) {
  if (any_null(skins) && count != 0) return MARROW_NULL_ARGUMENT;
  return to_c(from_c(character).set_skins(IdList<SkinRef>(skins, count).items()));
}

marrow_status marrow_character_worn_skin(marrow_character character, size_t index, marrow_skin_ref* skin) {
  if (any_null(skin)) return MARROW_NULL_ARGUMENT;
  const Query<std::span<const SkinRef>> worn = from_c(character).skins();
  if (!worn) return to_c(worn.error());
  if (index >= worn->size()) return MARROW_ABSENT;
  *skin = ref_to_c((*worn)[index]);
  return MARROW_OK;
}

marrow_status marrow_rig_with_atlas(const marrow_rig* rig, const marrow_atlas* atlas,
                                    const marrow_load_options* options, marrow_rig** result, marrow_error** error) {
  if (any_null(rig, atlas, result)) return MARROW_NULL_ARGUMENT;
  const marrow_load_options given = any_null(options) ? marrow_default_load_options() : *options;
  return hand_out(with_atlas(rig->value, atlas->value,
                             {.premultiplied = maybe(given.has_premultiplied, given.premultiplied),
                              .allow_missing_regions = given.allow_missing_regions}),
                  MARROW_BAD_ARGUMENT, result, error);
}
