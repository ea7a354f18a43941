// Decides where batches begin, and where in the vertex and index buffers each thing goes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>

#include "base/index.hpp"
#include "base/plain_vector.hpp"
#include "marrow/draw.hpp"
#include "marrow/profile.hpp"
#include "simd/prefetch.hpp"

namespace marrow::draw {

/// All that decides whether triangles can join a batch.
struct Material {
  Texture texture = 0;
  std::uint32_t key = 0;  ///< The game's own. See `Style::material`.
  Blend blend = Blend::normal;
  bool premultiplied = false;
};

/// Where some triangles go in the buffers.
struct BufferRange {
  Index first_vertex = 0;
  Index first_index = 0;
  Index base = 0;  ///< The number that indices give its first vertex.
  Index vertices = 0;
  Index indices = 0;
};

/// What a batch asks of the vertices of one thing in it.
struct BatchUse {
  friend bool operator==(BatchUse, BatchUse) = default;

  std::uint8_t texture = 0;  ///< A position in `Batch::textures`.
  bool premultiplied = false;
  bool merged_additive = false;  ///< It is additive in a normal batch, so its alpha must be 0.
};

/// It is given materials and sizes in draw order, and knows nothing of where the triangles come from.
class Batcher {
 public:
  explicit Batcher(std::pmr::memory_resource* memory) : batches(memory) {}

  void begin(const DrawOptions& options) {
    batches.clear();
    breaks = {};
    vertices = indices = 0;
    max_vertices_ = options.index_type == IndexType::uint16 && !options.gpu_skinning ? UINT16_MAX : UINT32_MAX;
    max_textures_ = options.textures_per_batch;
    merges_additive_ = options.merge_additive;
    absolute_ = options.absolute_indices;
  }

  /// Whether the indices' type can count all that was added. If not, the ranges are of no use.
  [[nodiscard]] bool fits() const {
    return indices <= UINT32_MAX && vertices <= (absolute_ ? max_vertices_ : UINT32_MAX);
  }

  /// Appends triangles to the last batch, or else to a new one, and fills in `use`.
  BufferRange add(Material material, Index vertex_count, Index index_count, BatchUse& use) {
    use.premultiplied = material.premultiplied;
    use.merged_additive = merges_additive_ && material.premultiplied && material.blend == Blend::additive;
    if (use.merged_additive) material.blend = Blend::normal;
    if (!join(material, vertex_count, use)) start(material, use);

    Batch& batch = batches.back();
    const auto first_vertex = static_cast<Index>(vertices);
    const BufferRange range{first_vertex, static_cast<Index>(indices), absolute_ ? first_vertex : batch.vertex_count,
                            vertex_count, index_count};
    batch.vertex_count += vertex_count;
    batch.index_count += index_count;
    vertices += vertex_count;
    indices += index_count;
    return range;
  }

  PlainVector<Batch> batches;
  BatchBreaks breaks;
  std::uint64_t vertices = 0;  ///< In all batches, as is the next.
  std::uint64_t indices = 0;

 private:
  static std::uint32_t mode_of(const Material& material) {
    return 2 * index_of(material.blend) + std::uint32_t{material.premultiplied};
  }

  bool join(const Material& material, Index vertex_count, BatchUse& use) {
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
    use.texture = static_cast<std::uint8_t>(texture);
    return true;
  }

  void start(const Material& material, BatchUse& use) {
    // The rest of its textures are left as they are, since most of a batch is those, and they are mostly 0 already.
    Batch& batch = *batches.extend(1);
    simd::prefetch_bytes(&batch, cache_line_bytes + 1, 16 * sizeof(Batch));
    if (batch.texture_count > 1) batch.textures = {};
    batch.texture_count = 1;
    batch.vertex_count = batch.index_count = 0;
    batch.first_vertex = static_cast<Index>(vertices);
    batch.first_index = static_cast<Index>(indices);
    batch.material = material.key;
    batch.blend = material.blend;
    batch.premultiplied = material.premultiplied;
    batch.textures[0] = material.texture;
    mode_ = mode_of(material);
    use.texture = 0;
  }

  std::uint32_t mode_ = 0;  ///< The last batch's blend mode and kind of alpha.
  Index max_vertices_ = 0;
  std::uint32_t max_textures_ = 1;
  bool merges_additive_ = false;
  bool absolute_ = false;
};

}  // namespace marrow::draw
