// Batching, with no characters.
#include "draw/batcher.hpp"

#include "support/catch.hpp"

namespace marrow::draw {
namespace {

TEST_CASE("The batcher starts a batch only when it must, and counts each reason") {
  Batcher batcher(std::pmr::get_default_resource());
  batcher.begin({.textures_per_batch = 2, .merge_additive = true});
  BatchUse use;
  batcher.add({.texture = 7, .premultiplied = true}, 4, 6, use);
  const BufferRange second = batcher.add({.texture = 8, .blend = Blend::additive, .premultiplied = true}, 3, 3, use);
  CHECK((second.first_vertex == 4 && second.first_index == 6 && second.base == 4));
  CHECK((use.texture == 1 && use.merged_additive && batcher.batches.size() == 1));

  const BufferRange third = batcher.add({.texture = 9, .premultiplied = true}, 4, 6, use);
  CHECK((third.first_vertex == 7 && third.base == 0 && use.texture == 0 && batcher.breaks.texture == 1));
  batcher.add({.texture = 9}, 4, 6, use);
  batcher.add({.texture = 9, .key = 1}, 65'531, 3, use);
  batcher.add({.texture = 9, .key = 1}, 4, 6, use);
  CHECK((batcher.breaks.blend == 1 && batcher.breaks.material == 1 && batcher.batches.size() == 4));
  batcher.add({.texture = 9, .key = 1}, 1, 3, use);
  CHECK((batcher.breaks.index_range == 1 && batcher.batches.back().first_vertex == 15 + 65'535));
}

TEST_CASE("A batch keeps no texture from the one that had its place in an earlier frame") {
  Batcher batcher(std::pmr::get_default_resource());
  BatchUse use;
  batcher.begin({.textures_per_batch = 3});
  for (const Texture texture : {7U, 8U, 9U}) batcher.add({.texture = texture}, 4, 6, use);
  batcher.begin({});
  batcher.add({.texture = 5}, 3, 3, use);
  const Batch& batch = batcher.batches.back();
  CHECK((batch.texture_count == 1 && batch.vertex_count == 3 && batch.index_count == 3));
  CHECK(batch.textures == decltype(batch.textures){5});
}

}  // namespace
}  // namespace marrow::draw
