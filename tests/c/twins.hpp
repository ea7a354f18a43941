// Gives the same commands through the C and C++ APIs, and compares what comes out.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <tuple>

#include "marrow/marrow.h"
#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace marrow {

using test::answer;
using test::ok;

inline constexpr marrow_file hero_json{MARROW_ASSETS "/hero.json", nullptr, 0};
inline constexpr marrow_file hero_atlas{MARROW_ASSETS "/hero.atlas", nullptr, 0};

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

inline void c_ok(marrow_status status) { REQUIRE(std::string{marrow_describe(status)} == "ok"); }

/// Calls a function whose last argument is its output.
template <class Out, class Function, class... Arguments>
Out get(Function function, Arguments... arguments) {
  Out out{};
  c_ok(function(arguments..., &out));
  return out;
}

inline glm::vec2 vec(marrow_vec2 point) { return {point.x, point.y}; }

inline Owned<marrow_atlas> load_c_atlas() {
  marrow_atlas* atlas = nullptr;
  c_ok(marrow_load_atlas(hero_atlas, &atlas, nullptr));
  return {atlas, marrow_atlas_destroy};
}

inline Owned<marrow_rig> load_c_rig(marrow_file file, const marrow_atlas* atlas,
                                    const marrow_load_options* options = nullptr) {
  marrow_rig* rig = nullptr;
  c_ok(marrow_load_rig(file, atlas, options, &rig, nullptr));
  return {rig, marrow_rig_destroy};
}

/// The sample hero, once through each API.
struct Twins {
  [[nodiscard]] marrow_clip_id clip(const char* name) const { return marrow_rig_find_clip(c_rig.get(), name); }
  [[nodiscard]] marrow_bone_id bone(const char* name) const { return marrow_rig_find_bone(c_rig.get(), name); }
  [[nodiscard]] marrow_slot_id slot(const char* name) const { return marrow_rig_find_slot(c_rig.get(), name); }

  void compare_events() const {
    std::size_t index = 0;
    for (const Event& event : world.events()) {
      const auto c_event = get<marrow_event>(marrow_world_event, c_world.get(), index++);
      CHECK(std::tuple{c_event.kind, c_event.track, c_event.clip.index, c_event.id.index, c_event.time} ==
            std::tuple{static_cast<int>(event.kind), event.track, event.clip.index, event.id.index, event.time});
      CHECK(c_event.name == event.name);
      CHECK(c_event.tag == event.tag);
      CHECK(get<std::uint64_t>(marrow_character_user, c_event.character) == c_event.user);
    }
    marrow_event none;
    CHECK(marrow_world_event(c_world.get(), index, &none) == MARROW_ABSENT);
  }

  void compare_drawings(const marrow_draw_options* c_options = nullptr, const DrawOptions& options = {}) {
    c_ok(marrow_world_draw(c_world.get(), c_list.get(), c_options));
    ok(world.draw(list, options));
    const auto data = get<marrow_draw_data>(marrow_draw_list_data, c_list.get());
    const auto bytes = [](const void* start, std::size_t size) {
      return std::span{static_cast<const std::byte*>(start), size};
    };
    REQUIRE(data.vertex_count > 0);
    REQUIRE(std::ranges::equal(bytes(data.vertices, data.vertex_bytes), list.vertices<std::byte>()));
    REQUIRE(std::ranges::equal(bytes(data.indices, data.index_bytes), list.indices<std::byte>()));
    REQUIRE(data.batch_count == list.batches().size());
    for (std::size_t i = 0; i < data.batch_count; ++i) {
      const auto c_batch = get<marrow_batch>(marrow_draw_list_batch, c_list.get(), i);
      const Batch& batch = list.batches()[i];
      CHECK(std::tuple{c_batch.first_vertex, c_batch.index_count, c_batch.material, c_batch.textures[0]} ==
            std::tuple{batch.first_vertex, batch.index_count, batch.material, batch.textures[0]});
    }
  }

  void run(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      c_ok(marrow_world_update(c_world.get(), 0.05));
      ok(world.update(0.05));
      compare_events();
      compare_drawings();
    }
  }

  Owned<marrow_atlas> c_atlas = load_c_atlas();
  Owned<marrow_rig> c_rig = load_c_rig(hero_json, c_atlas.get());
  Owned<marrow_world> c_world{marrow_world_create(nullptr), marrow_world_destroy};
  Owned<marrow_draw_list> c_list{marrow_draw_list_create(), marrow_draw_list_destroy};
  marrow_character c_hero = get<marrow_character>(marrow_world_spawn, c_world.get(), c_rig.get(), nullptr);

  Rig rig = test::sample_rig("hero");
  World world;
  DrawList list;
  Character hero = world.spawn(rig);
};

}  // namespace marrow
