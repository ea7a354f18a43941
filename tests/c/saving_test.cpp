#include <memory>
#include <string>

#include "marrow/marrow.h"
#include "support/catch.hpp"

namespace {

template <class T>
using Handle = std::unique_ptr<T, void (*)(T*)>;

void require_ok(marrow_status status) { REQUIRE(status == MARROW_OK); }

double time_of(marrow_character character) {
  marrow_track_state state{};
  require_ok(marrow_character_track(character, 0, &state));
  return state.time;
}

TEST_CASE("C saves and restores a world and a character") {
  marrow_rig* rig = nullptr;
  require_ok(marrow_load_rig({MARROW_ASSETS "/hero.json", nullptr, 0}, nullptr, nullptr, &rig, nullptr));
  const Handle<marrow_rig> owned_rig{rig, marrow_rig_destroy};
  Handle<marrow_world> world{marrow_world_create(nullptr), marrow_world_destroy};
  marrow_character hero{};
  require_ok(marrow_world_spawn(world.get(), rig, nullptr, &hero));
  require_ok(marrow_character_play(hero, marrow_rig_find_clip(rig, "run"), nullptr));
  require_ok(marrow_world_update(world.get(), 0.25));

  const Handle<marrow_save_names> names{marrow_save_names_create(), marrow_save_names_destroy};
  marrow_bytes* bytes = nullptr;
  CHECK(marrow_world_save_state(world.get(), names.get(), &bytes, nullptr) == MARROW_BAD_ARGUMENT);
  require_ok(marrow_save_names_add_rig(names.get(), "hero", rig));
  require_ok(marrow_save_names_add_texture(names.get(), "gem", 77));
  marrow_skin* skin = nullptr;
  require_ok(marrow_make_skin(rig, "bare", nullptr, 0, nullptr, 0, &skin, nullptr));
  const Handle<marrow_skin> owned_skin{skin, marrow_skin_destroy};
  const marrow_skin_ref worn = marrow_skin_ref_of(skin);
  require_ok(marrow_character_wear(hero, &worn, 1));
  require_ok(marrow_save_names_add_skin(names.get(), skin));
  require_ok(marrow_world_save_state(world.get(), names.get(), &bytes, nullptr));
  const Handle<marrow_bytes> world_bytes{bytes, marrow_bytes_destroy};
  const void* const data = marrow_bytes_data(bytes);
  const size_t size = marrow_bytes_size(bytes);

  world.reset(marrow_world_create(nullptr));
  marrow_error* error = nullptr;
  CHECK(marrow_world_load_state(world.get(), data, 10, names.get(), nullptr, nullptr, &error) == MARROW_BAD_FILE);
  CHECK(std::string(marrow_error_message(error)).ends_with("the file is cut short"));
  marrow_error_destroy(error);

  marrow_restored* restored = nullptr;
  marrow_missing missing{};
  require_ok(marrow_world_load_state(world.get(), data, size, nullptr, nullptr, &restored, nullptr));
  require_ok(marrow_restored_missing(restored, 0, &missing));
  CHECK((missing.kind == MARROW_MISSING_RIG && missing.name == std::string("hero")));
  marrow_restored_destroy(restored);

  require_ok(marrow_world_load_state(world.get(), data, size, names.get(), nullptr, &restored, nullptr));
  require_ok(marrow_restored_character(restored, 0, &hero));
  CHECK(marrow_restored_missing(restored, 0, &missing) == MARROW_ABSENT);
  marrow_restored_destroy(restored);
  CHECK(time_of(hero) == 0.25);

  require_ok(marrow_character_save_state(hero, nullptr, &bytes, nullptr));
  const Handle<marrow_bytes> hero_bytes{bytes, marrow_bytes_destroy};
  require_ok(marrow_world_update(world.get(), 0.2));
  require_ok(marrow_character_restore_state(hero, marrow_bytes_data(bytes), marrow_bytes_size(bytes), nullptr, nullptr,
                                            nullptr));
  CHECK(time_of(hero) == 0.25);
}

}  // namespace
