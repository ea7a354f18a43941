// Plays a rig's first animation for half a second, and prints the batches that a renderer would draw.
#include <iostream>
#include <marrow/marrow.hpp>

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: minimal RIG ATLAS\n";
    return 2;
  }
  // This loads no images. A game that draws calls load_atlas, and prepare_page for each image, before load_rig.
  const marrow::Result<marrow::Rig> rig = marrow::load_rig(argv[1], argv[2]);
  if (!rig) {
    std::cerr << rig.error().message << '\n';
    return 1;
  }

  marrow::World world;
  const marrow::Character character = world.spawn(*rig);
  // Some rigs keep all their art in named skins, which follow the default one.
  if (!rig->skins().empty()) character.set_skins({rig->skins().back().id});
  if (!rig->clips().empty()) {
    const marrow::ClipInfo& clip = rig->clips().front();
    character.play(clip.id, {.loop = true});
    std::cout << "playing " << clip.name << '\n';
  }

  marrow::DrawList list;
  for (int frame = 0; frame < 30; ++frame) {
    world.update(1.0 / 60);
    world.draw(list);  // A game would now upload list.vertices() and list.indices().
  }

  for (const marrow::Batch& batch : list.batches()) {
    std::cout << "batch: " << batch.vertex_count << " vertices, " << batch.index_count / 3 << " triangles, texture "
              << batch.textures[0] << '\n';
  }
}
