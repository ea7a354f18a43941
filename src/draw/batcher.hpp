// Decides where batches begin, and where in the vertex and index buffers each thing goes.
#pragma once

#include <hwy/base.h>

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
    last_ = nullptr;
    mode_ = none;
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
  HWY_INLINE BufferRange add(Material material, Index vertex_count, Index index_count, BatchUse& use) {
    const bool merged = merges_additive_ && material.premultiplied && material.blend == Blend::additive;
    if (merged) material.blend = Blend::normal;
    if (std::uint32_t* const reason = join(material, vertex_count)) start(material, *reason);
    use = {texture_position_, material.premultiplied, merged};

    Batch& batch = *last_;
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

  /// Null if the last batch can take the triangles, and now has their texture. Otherwise the one of `breaks` to count.
  HWY_INLINE std::uint32_t* join(const Material& material, Index vertex_count) {
    if (material.key != key_) return &breaks.material;
    if (mode_of(material) != mode_) return &breaks.blend;
    Batch& batch = *last_;
    const bool has_room = vertex_count <= max_vertices_ - batch.vertex_count;
    if (material.texture == texture_) return has_room ? nullptr : &breaks.index_range;

    std::uint32_t position = 0;
    while (position < batch.texture_count && batch.textures[position] != material.texture) ++position;
    if (position == max_textures_) return &breaks.texture;
    if (!has_room) return &breaks.index_range;
    batch.texture_count = std::max(batch.texture_count, position + 1);
    batch.textures[position] = texture_ = material.texture;
    texture_position_ = static_cast<std::uint8_t>(position);
    return nullptr;
  }

  HWY_INLINE void start(const Material& material, std::uint32_t& reason) {
    reason += last_ != nullptr ? 1 : 0;
    // The rest of its textures are left as they are, since most of a batch is those, and they are mostly 0 already.
    Batch& batch = *(last_ = batches.extend(1));
    simd::prefetch_bytes(&batch, cache_line_bytes + 1, 16 * sizeof(Batch));
    if (batch.texture_count > 1) batch.textures = {};
    batch.texture_count = 1;
    batch.vertex_count = batch.index_count = 0;
    batch.first_vertex = static_cast<Index>(vertices);
    batch.first_index = static_cast<Index>(indices);
    batch.material = key_ = material.key;
    batch.blend = material.blend;
    batch.premultiplied = material.premultiplied;
    batch.textures[0] = texture_ = material.texture;
    mode_ = mode_of(material);
    texture_position_ = 0;
  }

  Batch* last_ = nullptr;

  // Of the latest triangles.
  Texture texture_ = 0;
  std::uint32_t key_ = 0;
  std::uint32_t mode_ = none;  ///< Their blend mode and kind of alpha, or none before the first.
  std::uint8_t texture_position_ = 0;

  Index max_vertices_ = 0;
  std::uint32_t max_textures_ = 1;
  bool merges_additive_ = false;
  bool absolute_ = false;
};

}  // namespace marrow::draw
