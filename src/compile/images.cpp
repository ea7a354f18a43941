#include "compile/images.hpp"

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include "rig/packing.hpp"

namespace marrow::compile {
namespace {

using namespace rig;

glm::vec2 layout_pair(const Attachment& attachment, std::size_t pair) {
  return {attachment.image_layout[2 * pair], attachment.image_layout[2 * pair + 1]};
}

/// Takes a point of a region's whole image, 0..1 from its top left, to the space of its bone.
class RegionPlacer {
 public:
  explicit RegionPlacer(const Attachment& region)
      : centre_(layout_pair(region, 0)),
        size_(layout_pair(region, 1)),
        across_{std::cos(glm::radians(region.rotation)), std::sin(glm::radians(region.rotation))} {}

  glm::vec2 operator()(glm::vec2 in_image) const {
    const glm::vec2 offset = (in_image - 0.5F) * size_;
    return centre_ + across_ * offset.x + glm::vec2{across_.y, -across_.x} * offset.y;
  }

 private:
  glm::vec2 centre_;
  glm::vec2 size_;
  glm::vec2 across_;
};

/// Four corners fill half an influence block, so their texture coordinates take the other half.
void map_region(Drawable& drawable, const Packing& packing, const glm::mat3x2& to_page, Arena& arena) {
  const std::span<float> block = arena.make<float>(influence_block_floats, influence_block_floats * sizeof(float));
  const RegionPlacer place(*drawable.attachment);
  const std::array<glm::vec2, 4> corners = kept_quad(packing);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    put_pair(block, i, place(corners[i]));
    put_pair(block, i + 4, to_page * glm::vec3(corners[i], 1));
  }
  drawable.mesh.points = block.data();
  drawable.uvs = &block[influence_block_floats / 2];
}

void map_mesh(Drawable& drawable, const glm::mat3x2& to_page, Arena& arena) {
  const std::size_t vertices = drawable.mesh.vertices;
  const std::span<float> uvs = arena.make<float>(2 * vertices, alignof(glm::vec2));
  for (std::size_t i = 0; i < vertices; ++i)
    put_pair(uvs, i, to_page * glm::vec3(layout_pair(*drawable.attachment, i), 1));
  drawable.uvs = uvs.data();
}

}  // namespace

Box region_box(const Attachment& region) {
  const RegionPlacer place(region);
  Box whole;
  for (const glm::vec2 corner : kept_quad({})) whole.add(place(corner));
  return whole;
}

glm::mat3x2 map_image(Drawable& drawable, Packing packing, glm::ivec2 page_size, Arena& arena) {
  if (drawable.attachment->ignores_stripping) {
    packing.original_size = glm::max(packing.size, 1);
    packing.stripped = {0, 0};
  }
  const glm::mat3x2 to_page = page_map(packing, page_size);
  if (drawable.attachment->kind == AttachmentKind::region) {
    map_region(drawable, packing, to_page, arena);
  } else {
    map_mesh(drawable, to_page, arena);
  }
  return to_page;
}

}  // namespace marrow::compile
