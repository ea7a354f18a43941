// The sample hero runs and then attacks, through the C API. It prints his events and the last frame's draw calls.
//
//   marrow-c-example examples/assets/hero.json examples/assets/hero.atlas
#include <marrow/marrow.h>
#include <stdio.h>
#include <stdlib.h>

static void check(marrow_status status) {
  if (status == MARROW_OK) return;
  fprintf(stderr, "%s\n", marrow_describe(status));
  exit(EXIT_FAILURE);
}

static marrow_rig* load(const char* skeleton_path, const char* atlas_path) {
  marrow_atlas* atlas = NULL;
  marrow_rig* rig = NULL;
  marrow_error* error = NULL;
  if (marrow_load_atlas((marrow_file){.path = atlas_path}, &atlas, &error) == MARROW_OK) {
    marrow_page page;
    for (size_t i = 0; marrow_atlas_page(atlas, i, &page) == MARROW_OK; ++i) {
      // A game decodes the image `page.name` here, calls marrow_atlas_prepare_page, and uploads the pixels.
      check(marrow_atlas_set_texture(atlas, i, i + 1, page.size));
    }
    marrow_load_rig((marrow_file){.path = skeleton_path}, atlas, NULL, &rig, &error);
  }
  if (error != NULL) fprintf(stderr, "%s\n", marrow_error_message(error));
  marrow_error_destroy(error);
  marrow_atlas_destroy(atlas);
  return rig;
}

static void spawn_hero(marrow_world* world, const marrow_rig* rig) {
  marrow_character hero;
  check(marrow_world_spawn(world, rig, NULL, &hero));
  check(marrow_world_set_fade(world, rig, 0.1));

  marrow_play_options looping = marrow_default_play_options();
  looping.loop = true;
  check(marrow_character_play(hero, marrow_rig_find_clip(rig, "run"), &looping));
  check(marrow_character_queue(hero, marrow_rig_find_clip(rig, "attack"), NULL));

  const marrow_slot_override red = {.has_color = true, .color = {1, 0.2F, 0.2F, 1}};
  check(marrow_character_override_slot(hero, marrow_rig_find_slot(rig, "cape"), &red));
}

static void update(marrow_world* world, double seconds) {
  check(marrow_world_update(world, seconds));
  marrow_event event;
  for (size_t i = 0; marrow_world_event(world, i, &event) == MARROW_OK; ++i) {
    if (event.kind == MARROW_EVENT_KEYED) printf("%s\n", event.name);
  }
}

static void draw(marrow_world* world, marrow_draw_list* list) {
  marrow_draw_data data;
  check(marrow_world_draw(world, list, NULL));
  check(marrow_draw_list_data(list, &data));

  // A game uploads `data.vertices` (marrow_vertex) and `data.indices` (uint16_t), and makes one call for each batch.
  printf("%zu vertices\n", data.vertex_count);
  marrow_batch batch;
  for (size_t i = 0; marrow_draw_list_batch(list, i, &batch) == MARROW_OK; ++i) {
    printf("texture %u: %u triangles\n", (unsigned)batch.textures[0], (unsigned)batch.index_count / 3);
  }
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: marrow-c-example SKELETON ATLAS\n");
    return EXIT_FAILURE;
  }
  marrow_rig* rig = load(argv[1], argv[2]);
  if (rig == NULL) return EXIT_FAILURE;
  marrow_world* world = marrow_world_create(NULL);
  marrow_draw_list* list = marrow_draw_list_create();

  spawn_hero(world, rig);
  for (int frame = 0; frame < 60; ++frame) update(world, 1.0 / 60);
  draw(world, list);

  marrow_draw_list_destroy(list);
  marrow_world_destroy(world);
  marrow_rig_destroy(rig);
  return EXIT_SUCCESS;
}
