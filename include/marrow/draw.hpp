// What a renderer gets: one vertex buffer, one index buffer, and batches to draw in order.
// Triangles wind either way, so do not cull back faces.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>

#include "marrow/atlas.hpp"
#include "marrow/character.hpp"
#include "marrow/ids.hpp"
#include "marrow/view.hpp"

namespace marrow {

namespace detail {
struct DrawListData;
}

/// The default vertex, of 20 bytes. Its vectors are `glm::vec2`, unless glm is set to align those.
struct Vertex {
  glm::vec<2, float, glm::packed_highp> position;
  glm::vec<2, float, glm::packed_highp> uv;  ///< (0, 0) is the top left of the texture.
  std::array<std::uint8_t, 4> color;         ///< RGBA, premultiplied if the batch is.
};

/// What a vertex holds.
struct VertexFormat {
  /// 0, 1 or 2 colours of four bytes, RGBA. The second is the dark colour; its alpha is 255 on premultiplied
  /// pages and 0 on others.
  std::uint32_t colors = 1;
  /// Two `int16_t` instead of two floats: world = `DrawOptions::origin` + value * `DrawOptions::unit`.
  bool short_position = false;
  /// Two `uint16_t` instead of two floats, where 65,535 is 1.
  bool short_uv = false;
  /// One byte: an index into `Batch::textures`.
  bool texture_index = false;
  /// One float: `Style::depth`, plus `DrawOptions::z_step` for each slot of the character that is drawn before.
  bool z = false;

  friend bool operator==(const VertexFormat&, const VertexFormat&) = default;
};

/// Where it holds it, in bytes. Bytes that belong to no member are left alone. The default is `Vertex`.
struct VertexLayout {
  VertexFormat format{};
  std::uint32_t stride = 20;
  std::uint32_t position = 0;
  std::uint32_t uv = 8;
  std::uint32_t color = 16;
  std::uint32_t dark = 0;
  std::uint32_t texture_index = 0;
  std::uint32_t z = 0;

  friend bool operator==(const VertexLayout&, const VertexLayout&) = default;
};

/// The members of a format with no gaps, padded to a multiple of four: 8 to 32 bytes. They are in the order above,
/// except that z follows the position.
constexpr VertexLayout packed_layout(const VertexFormat& format) noexcept {
  VertexLayout layout{.format = format, .uv = format.short_position ? 4U : 8U, .color = 0};
  if (format.z) layout.z = (layout.uv += 4) - 4;
  layout.stride = layout.uv + (format.short_uv ? 4U : 8U);
  const auto append = [&layout] { return (layout.stride += 4) - 4; };
  if (format.colors >= 1) layout.color = append();
  if (format.colors >= 2) layout.dark = append();
  if (format.texture_index) layout.texture_index = append();
  return layout;
}

enum class IndexType : std::uint8_t { uint16, uint32 };

inline constexpr std::uint32_t max_batch_textures = 16;
inline constexpr std::uint32_t all_layers = UINT32_MAX;

struct DrawOptions {
  /// What to draw. Null means every visible character.
  const View* view = nullptr;
  std::uint32_t layers = all_layers;  ///< Bit n picks layer n.
  VertexLayout layout{};
  IndexType index_type = IndexType::uint16;
  /// Up to `max_batch_textures`. More than one needs `VertexFormat::texture_index`.
  std::uint32_t textures_per_batch = 1;
  /// Draws additive slots of premultiplied pages in normal batches, with alpha 0. Needs a colour in the vertex.
  bool merge_additive = false;
  /// For short positions, which reach 32,767 units each way from the origin and are off by at most half a unit.
  glm::vec2 origin{0};
  float unit = 0.125F;
  /// Fills `DrawList::slots`.
  bool list_slots = false;
  float z_step = 0;  ///< See `VertexFormat::z`.
  /// Indices count from the start of the vertex buffer, for graphics APIs that have no base vertex. With 16-bit
  /// indices, the whole list can then have at most 65,535 vertices.
  bool absolute_indices = false;
  /// Writes bones and a few bytes for each slot, from which a vertex shader makes the same vertices: see
  /// docs/renderers.md. Of the layout, only the colours, the texture index and z count. It excludes `list_slots`.
  bool gpu_skinning = false;
};

/// The data for `DrawOptions::gpu_skinning` are texels of four 32-bit unsigned integers, row after row, for textures
/// of this width. They take at most as many rows.
inline constexpr std::uint32_t gpu_texture_width = 2048;
inline constexpr std::uint32_t gpu_texel_bytes = 16;

/// The meshes of the rigs and skins that a list has lately drawn with `DrawOptions::gpu_skinning`.
struct GpuGeometry {
  std::span<const std::byte> bytes;
  /// While it stays the same, the bytes only grow at their end. It changes when the list drops what is no longer drawn.
  std::uint32_t generation = 0;
};

/// The GLSL function `marrow_vertex`, which reads those data. It suits versions 330 and 300 es, and is null-terminated.
[[nodiscard]] std::string_view gpu_skinning_glsl() noexcept;

/// One draw call. With `DrawOptions::gpu_skinning` it has no indices: draw its vertices in order.
struct Batch {
  std::uint32_t first_vertex = 0;  ///< Its indices count from here, unless `DrawOptions::absolute_indices` is set.
  std::uint32_t vertex_count = 0;
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  std::uint32_t material = 0;
  Blend blend = Blend::normal;
  bool premultiplied = false;
  std::uint32_t texture_count = 0;
  std::array<Texture, max_batch_textures> textures{};
};

/// Where one slot lies in the buffers. A clipped slot too large for 16-bit indices has several in a row.
struct SlotRange {
  Character character;
  SlotId slot;
  Texture texture = 0;
  std::uint32_t batch = 0;
  std::uint32_t first_vertex = 0;
  std::uint32_t vertex_count = 0;
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
};

/// Filled by `World::prepare` or `World::draw`. Keep one for each pass: it reuses its memory.
/// Its spans last until it is filled again.
class DrawList {
 public:
  /// Null means the heap.
  explicit DrawList(std::pmr::memory_resource* memory = nullptr) noexcept;
  DrawList(DrawList&&) noexcept;
  DrawList& operator=(DrawList&&) noexcept;
  ~DrawList();

  [[nodiscard]] std::span<const Batch> batches() const noexcept;
  [[nodiscard]] std::span<const SlotRange> slots() const noexcept;
  /// As given to `prepare`, without the view.
  [[nodiscard]] const DrawOptions& options() const noexcept;

  /// The exact sizes of what `World::write` writes. With `DrawOptions::gpu_skinning`, the frame's texels take the
  /// place of the vertices, and `vertex_count` is how many the shader makes.
  [[nodiscard]] std::size_t vertex_count() const noexcept;
  [[nodiscard]] std::size_t index_count() const noexcept;
  [[nodiscard]] std::size_t vertex_bytes() const noexcept;
  [[nodiscard]] std::size_t index_bytes() const noexcept;

  /// The list's own buffers, which only `World::draw` fills. `T` is your layout's struct, or `std::byte`.
  template <class T = Vertex>
  [[nodiscard]] std::span<const T> vertices() const noexcept {
    return as<T>(vertex_data());
  }
  template <class T = std::uint16_t>
  [[nodiscard]] std::span<const T> indices() const noexcept {
    return as<T>(index_data());
  }

  /// It is up to date once the list is prepared.
  [[nodiscard]] GpuGeometry gpu_geometry() const noexcept;

  /// Whether the latest write dropped a colour other than white, or a dark one other than black, for want of a
  /// place in the vertex.
  [[nodiscard]] bool lost_tint() const noexcept;

 private:
  friend detail::Access;

  template <class T>
  static std::span<const T> as(std::span<const std::byte> bytes) noexcept {
    return {static_cast<const T*>(static_cast<const void*>(bytes.data())), bytes.size() / sizeof(T)};
  }
  [[nodiscard]] std::span<const std::byte> vertex_data() const noexcept;
  [[nodiscard]] std::span<const std::byte> index_data() const noexcept;

  std::unique_ptr<detail::DrawListData> data_;
};

}  // namespace marrow
