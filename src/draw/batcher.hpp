#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "draw/look.hpp"
#include "draw/patches.hpp"
#include "marrow/draw.hpp"
#include "marrow/profile.hpp"

namespace marrow::draw {

/// All that decides whether triangles can join a batch.
struct Material {
  Texture texture = 0;
  std::uint32_t key = 0;
  Blend blend = Blend::normal;
  bool premultiplied = false;
};

/// Where some triangles go in the buffers.
struct Place {
  Index first_vertex = 0;
  Index first_index = 0;
  Index base = 0;  ///< The first vertex, counted from its batch's.
  Index vertices = 0;
  Index indices = 0;
};

/// Gives triangles their places, in draw order, and starts a batch whenever it must.
class Batcher {
 public:
  explicit Batcher(std::pmr::memory_resource* memory) : batches(memory) {}

  void begin(const DrawOptions& options) {
    batches.clear();
    breaks = {};
    vertices = indices = 0;
    max_vertices_ = options.index_type == IndexType::uint16 ? Patches::max_vertices : UINT32_MAX;
    max_textures_ = options.textures_per_batch;
    merges_additive_ = options.merge_additive;
  }

  /// Fills in all of the ink but its tint.
  Place place(Material material, Index vertex_count, Index index_count, Ink& ink) {
    ink.premultiplied = material.premultiplied;
    ink.glows = merges_additive_ && material.premultiplied && material.blend == Blend::additive;
    if (ink.glows) material.blend = Blend::normal;
    if (!join(material, vertex_count, ink)) start(material, ink);

    Batch& batch = batches.back();
    const Place place{static_cast<Index>(vertices), static_cast<Index>(indices), batch.vertex_count, vertex_count,
                      index_count};
    batch.vertex_count += vertex_count;
    batch.index_count += index_count;
    vertices += vertex_count;
    indices += index_count;
    return place;
  }

  std::pmr::vector<Batch> batches;
  BatchBreaks breaks;
  std::size_t vertices = 0;  ///< Places are of no use once these pass 32 bits.
  std::size_t indices = 0;

 private:
  static std::uint32_t mode_of(const Material& material) {
    return 2 * static_cast<std::uint32_t>(material.blend) + std::uint32_t{material.premultiplied};
  }

  bool join(const Material& material, Index vertex_count, Ink& ink) {
    if (batches.empty()) return false;
    Batch& batch = batches.back();
    std::uint32_t texture = 0;
    while (texture < batch.texture_count && batch.textures[texture] != material.texture) ++texture;

    std::uint32_t* const reason = batch.material != material.key                      ? &breaks.material
                                  : mode_ != mode_of(material)                        ? &breaks.blend
                                  : texture == max_textures_                          ? &breaks.texture
                                  : vertex_count > max_vertices_ - batch.vertex_count ? &breaks.index_range
                                                                                      : nullptr;
    if (reason != nullptr) {
      ++*reason;
      return false;
    }
    if (texture == batch.texture_count) batch.textures[batch.texture_count++] = material.texture;
    ink.texture = static_cast<std::uint8_t>(texture);
    return true;
  }

  void start(const Material& material, Ink& ink) {
    Batch& batch = batches.emplace_back(blank_);
    batch.first_vertex = static_cast<Index>(vertices);
    batch.first_index = static_cast<Index>(indices);
    batch.material = material.key;
    batch.blend = material.blend;
    batch.premultiplied = material.premultiplied;
    batch.textures[0] = material.texture;
    mode_ = mode_of(material);
    ink.texture = 0;
  }

  Batch blank_{.texture_count = 1};  ///< Copying it is several times faster than zeroing a new one.
  std::uint32_t mode_ = 0;           ///< Of the last batch.
  Index max_vertices_ = 0;
  std::uint32_t max_textures_ = 1;
  bool merges_additive_ = false;
};

}  // namespace marrow::draw
