// The one source of the vertex shader's part in GPU skinning. layout.hpp has the texels that it reads.
#include "draw/gpu/layout.hpp"

std::string_view marrow::gpu_skinning_glsl() noexcept {
  static_assert(gpu_texture_width == 2048 && draw::gpu::chunk_triangles == 16 && draw::gpu::pairs_per_bone == 3);
  return R"(
struct MarrowVertex {
  vec3 position;
  vec2 uv;
  vec4 light;
  vec4 dark;
  int texture_index;
};

uvec4 marrow_texel(highp usampler2D data, uint address) {
  return texelFetch(data, ivec2(address % 2048u, address / 2048u), 0);
}

uvec2 marrow_pair(highp usampler2D frame, uint address) {
  uvec4 texel = marrow_texel(frame, address / 2u);
  return address % 2u == 0u ? texel.xy : texel.zw;
}

vec2 marrow_point(highp usampler2D frame, uint address) { return uintBitsToFloat(marrow_pair(frame, address)); }

mat3x2 marrow_bone(highp usampler2D frame, uint address) {
  vec4 a = uintBitsToFloat(marrow_texel(frame, address / 2u));
  vec4 b = uintBitsToFloat(marrow_texel(frame, address / 2u + 1u));
  return address % 2u == 0u ? mat3x2(a.xy, a.zw, b.xy) : mat3x2(a.zw, b.xy, b.zw);
}

vec4 marrow_color(uint bytes) { return vec4(uvec4(bytes, bytes >> 8, bytes >> 16, bytes >> 24) & 255u) / 255.0; }

// Of 16 bits. These versions of GLSL lack bitCount.
uint marrow_bit_count(uint bits) {
  bits -= (bits >> 1) & 0x5555u;
  bits = (bits & 0x3333u) + ((bits >> 2) & 0x3333u);
  bits = (bits + (bits >> 4)) & 0x0F0Fu;
  return (bits + (bits >> 8)) & 31u;
}

// `id` is gl_VertexID, which includes the batch's first vertex.
MarrowVertex marrow_vertex(highp usampler2D geometry, highp usampler2D frame, int id) {
  MarrowVertex result = MarrowVertex(vec3(0.0), vec2(0.0), vec4(0.0), vec4(0.0), 0);
  uint corner = uint(id) % 3u;
  uint in_chunk = uint(id) / 3u % 16u;
  uvec4 chunk = marrow_texel(frame, uint(id) / 48u);
  if (in_chunk >= chunk.w >> 16) return result;

  uvec4 record = marrow_texel(frame, chunk.x + marrow_bit_count(chunk.w & ((2u << in_chunk) - 1u)));
  uint triangle_address = record.x + chunk.z + in_chunk;
  uint kind = (record.z >> 28) & 3u;
  result.light = marrow_color(record.y);
  result.dark = vec4(marrow_color(record.z).rgb, float((record.z >> 30) & 1u));
  result.texture_index = int((record.z >> 24) & 15u);
  result.position.z = kind == 0u ? uintBitsToFloat(record.w) : marrow_point(frame, record.w).x;

  if (kind == 2u) {  // A sprite, a clipped slot, or a slot with an image of the game's.
    uint number = (marrow_pair(frame, triangle_address)[corner / 2u] >> (corner % 2u * 16u)) & 0xFFFFu;
    result.position.xy = marrow_point(frame, record.w + 1u + 2u * number);
    result.uv = marrow_point(frame, record.w + 2u + 2u * number);
    return result;
  }

  uvec4 triangle = marrow_texel(geometry, triangle_address);
  uvec4 vertex = marrow_texel(geometry, triangle.w + triangle[corner]);
  result.uv = uintBitsToFloat(vertex.xy);
  if (kind == 1u) {  // A deformed mesh.
    result.position.xy = marrow_point(frame, record.w + 1u + triangle[corner]);
    return result;
  }

  for (uint i = 0u; i < vertex.w; ++i) {
    uvec4 influence = marrow_texel(geometry, vertex.z + i);
    result.position.xy += marrow_bone(frame, chunk.y + 3u * influence.w) * uintBitsToFloat(influence.xyz);
  }
  return result;
}
)";
}
