// Saved state.
#include <span>
#include <utility>
#include <vector>

#include "c/bridge.hpp"
#include "marrow/save.hpp"

using namespace marrow;
using namespace marrow::c;

struct marrow_save_names {
  SaveNames value;
};

struct marrow_bytes {
  std::vector<std::byte> value;
};

struct marrow_restored {
  Restored value;
};

namespace {

static_assert(to_c(MissingKind::ease) == MARROW_MISSING_EASE);

const SaveNames& names_of(const marrow_save_names* names) {
  static const SaveNames no_names;
  return any_null(names) ? no_names : names->value;
}

std::span<const std::byte> span_of(const void* bytes, std::size_t size) {
  return {static_cast<const std::byte*>(bytes), size};
}

}  // namespace

marrow_save_names* marrow_save_names_create() { return new marrow_save_names{}; }
void marrow_save_names_destroy(marrow_save_names* names) { delete names; }

marrow_status marrow_save_names_add_rig(marrow_save_names* names, const char* name, const marrow_rig* rig) {
  if (any_null(names, name, rig)) return MARROW_NULL_ARGUMENT;
  names->value.rigs.push_back({name, rig->value});
  return MARROW_OK;
}

marrow_status marrow_save_names_add_texture(marrow_save_names* names, const char* name, uint64_t texture) {
  if (any_null(names, name)) return MARROW_NULL_ARGUMENT;
  names->value.textures.push_back({name, texture});
  return MARROW_OK;
}

marrow_status marrow_save_names_add_skin(marrow_save_names* names, const marrow_skin* skin) {
  if (any_null(names, skin)) return MARROW_NULL_ARGUMENT;
  names->value.skins.push_back(skin->value);
  return MARROW_OK;
}

const void* marrow_bytes_data(const marrow_bytes* bytes) { return any_null(bytes) ? nullptr : bytes->value.data(); }
size_t marrow_bytes_size(const marrow_bytes* bytes) { return any_null(bytes) ? 0 : bytes->value.size(); }
void marrow_bytes_destroy(marrow_bytes* bytes) { delete bytes; }

marrow_status marrow_character_save_state(marrow_character character, const marrow_save_names* names,
                                          marrow_bytes** bytes, marrow_error** error) {
  if (any_null(bytes)) return MARROW_NULL_ARGUMENT;
  if (!from_c(character)) return MARROW_STALE_HANDLE;
  return hand_out(save_state(from_c(character), names_of(names)), MARROW_BAD_ARGUMENT, bytes, error);
}

marrow_status marrow_world_save_state(marrow_world* world, const marrow_save_names* names, marrow_bytes** bytes,
                                      marrow_error** error) {
  if (any_null(world, bytes)) return MARROW_NULL_ARGUMENT;
  return hand_out(save_state(world->value, names_of(names)), MARROW_BAD_ARGUMENT, bytes, error);
}

marrow_status marrow_character_restore_state(marrow_character character, const void* bytes, size_t size,
                                             const marrow_save_names* names, marrow_restored** restored,
                                             marrow_error** error) {
  if (any_null(bytes) && size > 0) return MARROW_NULL_ARGUMENT;
  if (!from_c(character)) return MARROW_STALE_HANDLE;
  return hand_out(restore_state(from_c(character), span_of(bytes, size), names_of(names)), MARROW_BAD_FILE, restored,
                  error);
}

marrow_load_state_options marrow_default_load_state_options() { return {LoadStateOptions{}.max_characters, {}}; }

marrow_status marrow_world_load_state(marrow_world* world, const void* bytes, size_t size,
                                      const marrow_save_names* names, const marrow_load_state_options* options,
                                      marrow_restored** restored, marrow_error** error) {
  if (any_null(world) || (any_null(bytes) && size > 0)) return MARROW_NULL_ARGUMENT;
  const marrow_load_state_options given = any_null(options) ? marrow_default_load_state_options() : *options;
  return hand_out(load_state(world->value, span_of(bytes, size), names_of(names), {given.max_characters}),
                  MARROW_BAD_FILE, restored, error);
}

marrow_status marrow_restored_character(const marrow_restored* restored, size_t index, marrow_character* character) {
  return element(restored, &Restored::characters, index, character, [](Character it) { return to_c(it); });
}

marrow_status marrow_restored_missing(const marrow_restored* restored, size_t index, marrow_missing* missing) {
  return element(restored, &Restored::missing, index, missing, [](const Missing& it) -> marrow_missing {
    return {to_c(it.kind), it.name.c_str(), {}};
  });
}

void marrow_restored_destroy(marrow_restored* restored) { delete restored; }
