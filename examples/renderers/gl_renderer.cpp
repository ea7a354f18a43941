#include "gl_renderer.hpp"

#include <array>
#include <bit>
#include <cstddef>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "gl_data_texture.hpp"
#include "gl_program.hpp"
#include "opengl.hpp"

namespace renderers {
namespace {

// A buffer that is filled anew for every draw.
class StreamBuffer {
 public:
  explicit StreamBuffer(GLenum target) : target_(target) { glGenBuffers(1, &name_); }
  StreamBuffer(const StreamBuffer&) = delete;
  StreamBuffer& operator=(const StreamBuffer&) = delete;
  ~StreamBuffer() { glDeleteBuffers(1, &name_); }

  // Invalidating lets the driver hand out fresh memory instead of waiting for the draws that read the old.
  // The span is empty if there is none.
  std::span<std::byte> map(std::size_t bytes) {
    glBindBuffer(target_, name_);
    if (bytes > capacity_) {
      capacity_ = bytes + bytes / 2;
      glBufferData(target_, static_cast<GLsizeiptr>(capacity_), nullptr, GL_STREAM_DRAW);
    }
    void* memory =
        glMapBufferRange(target_, 0, static_cast<GLsizeiptr>(bytes), GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (memory != nullptr) return {static_cast<std::byte*>(memory), bytes};
    capacity_ = 0;
    return {};
  }

  // False if the contents were lost, as they may be when the screen's mode changes.
  [[nodiscard]] bool unmap() const { return glUnmapBuffer(target_) == GL_TRUE; }

 private:
  GLenum target_;
  GLuint name_ = 0;
  std::size_t capacity_ = 0;
};

struct Program {
  GLuint name = 0;
  GLint to_clip = -1;
  GLint premultiplied = -1;
};

// OpenGL takes offsets into a buffer as pointers.
const void* buffer_offset(std::size_t bytes) { return std::bit_cast<const void*>(bytes); }

// ES 3.0 has no base vertex, so the attributes themselves start at the batch's first vertex.
void point_attributes(const marrow::VertexLayout& layout, std::uint32_t first_vertex) {
  const auto point = [&](Attribute attribute, bool present, GLint size, GLenum type, bool normalized,
                         std::uint32_t offset) {
    const auto location = static_cast<GLuint>(attribute);
    if (present) {
      glEnableVertexAttribArray(location);
      glVertexAttribPointer(location, size, type, normalized ? GL_TRUE : GL_FALSE, static_cast<GLsizei>(layout.stride),
                            buffer_offset(std::size_t{first_vertex} * layout.stride + offset));
    } else {
      const float neutral = attribute == Attribute::light ? 1 : 0;
      glDisableVertexAttribArray(location);
      glVertexAttrib4f(location, neutral, neutral, neutral, neutral);
    }
  };
  const marrow::VertexFormat& format = layout.format;
  point(Attribute::position, true, 2, format.short_position ? GL_SHORT : GL_FLOAT, false, layout.position);
  point(Attribute::uv, true, 2, format.short_uv ? GL_UNSIGNED_SHORT : GL_FLOAT, format.short_uv, layout.uv);
  point(Attribute::light, format.colors >= 1, 4, GL_UNSIGNED_BYTE, true, layout.color);
  point(Attribute::dark, format.colors >= 2, 4, GL_UNSIGNED_BYTE, true, layout.dark);
  point(Attribute::texture_index, format.texture_index, 1, GL_UNSIGNED_BYTE, false, layout.texture_index);
}

// The shader's output is always premultiplied. The target's alpha never falls, so an opaque one stays opaque.
void set_blending(const marrow::Batch& batch) {
  constexpr GLenum uncovered = GL_ONE_MINUS_SRC_ALPHA;
  switch (batch.blend) {
    case marrow::Blend::normal: return glBlendFuncSeparate(GL_ONE, uncovered, GL_ONE, uncovered);
    case marrow::Blend::additive: return glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ONE, GL_ONE);
    case marrow::Blend::multiply: return glBlendFuncSeparate(GL_DST_COLOR, uncovered, GL_ONE, uncovered);
    case marrow::Blend::screen: return glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, uncovered);
  }
}

void bind_textures(const marrow::Batch& batch) {
  // Downward, so that unit 0 is left active.
  for (std::uint32_t unit = batch.texture_count; unit-- > 0;) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(batch.textures[unit]));
  }
}

void draw_triangles(const marrow::Batch& batch, marrow::IndexType index_type) {
  const bool wide = index_type == marrow::IndexType::uint32;
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(batch.index_count), wide ? GL_UNSIGNED_INT : GL_UNSIGNED_SHORT,
                 buffer_offset(std::size_t{batch.first_index} * (wide ? 4 : 2)));
}

// Short positions cost the shader nothing: their origin and unit go into the matrix.
glm::mat4 vertex_to_clip(const glm::mat4& world_to_clip, const marrow::DrawOptions& options) {
  if (!options.layout.format.short_position || options.gpu_skinning) return world_to_clip;
  return glm::scale(glm::translate(world_to_clip, glm::vec3(options.origin, 0)), glm::vec3(options.unit));
}

}  // namespace

struct GlRenderer::Data {
  Data() {
    glGenVertexArrays(1, &vertex_array);
    glGenVertexArrays(1, &empty_vertex_array);
  }
  Data(const Data&) = delete;
  Data& operator=(const Data&) = delete;
  ~Data() {
    glDeleteVertexArrays(1, &vertex_array);
    glDeleteVertexArrays(1, &empty_vertex_array);
    for (const Program& program : programs) glDeleteProgram(program.name);
    for (const Program& program : skinning_programs) glDeleteProgram(program.name);
  }

  // Each sends the prepared list. `kept` tells whether the driver still has what was written.
  marrow::Status send_vertices(marrow::World& world, bool& kept) {
    glBindVertexArray(vertex_array);
    const marrow::Status written =
        world.write(list, vertices.map(list.vertex_bytes()), indices.map(list.index_bytes()));
    const bool kept_vertices = vertices.unmap();
    kept = indices.unmap() && kept_vertices;
    return written;
  }

  marrow::Status send_texels(marrow::World& world, bool& kept) {
    const auto count = static_cast<GLsizei>(list.vertex_bytes() / marrow::gpu_texel_bytes);
    glBindVertexArray(empty_vertex_array);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    geometry.upload(list.gpu_geometry());
    frame.make_room(count);
    const marrow::Status written = world.write(list, texels.map(list.vertex_bytes()), {});
    kept = texels.unmap();
    frame.send_buffer(count);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    return written;
  }

  void draw_batches(const glm::mat4& to_clip) const {
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    for (const marrow::Batch& batch : list.batches()) {
      const bool skins = list.options().gpu_skinning;
      const Program& program = (skins ? skinning_programs : programs)[std::bit_width(batch.texture_count - 1)];
      glUseProgram(program.name);
      glUniformMatrix4fv(program.to_clip, 1, GL_FALSE, glm::value_ptr(to_clip));
      glUniform1i(program.premultiplied, batch.premultiplied ? 1 : 0);
      set_blending(batch);
      bind_textures(batch);
      if (skins) {
        glDrawArrays(GL_TRIANGLES, static_cast<GLint>(batch.first_vertex), static_cast<GLsizei>(batch.vertex_count));
      } else {
        point_attributes(list.options().layout, list.options().absolute_indices ? 0 : batch.first_vertex);
        draw_triangles(batch, list.options().index_type);
      }
    }
  }

  // For 1, 2, 4, 8 and 16 textures, so that a batch pays for few more branches than it needs.
  std::array<Program, std::bit_width(marrow::max_batch_textures)> programs;
  decltype(programs) skinning_programs;
  GLuint vertex_array = 0;
  GLuint empty_vertex_array = 0;
  StreamBuffer vertices{GL_ARRAY_BUFFER};
  StreamBuffer indices{GL_ELEMENT_ARRAY_BUFFER};
  StreamBuffer texels{GL_PIXEL_UNPACK_BUFFER};
  DataTexture geometry{geometry_unit};
  DataTexture frame{frame_unit};
  marrow::DrawList list;
};

marrow::Result<GlRenderer> GlRenderer::create() {
  GlRenderer renderer;
  for (const bool skins : {false, true}) {
    std::uint32_t textures = 1;
    for (Program& program : skins ? renderer.data_->skinning_programs : renderer.data_->programs) {
      const marrow::Result<GLuint> name = link_program(textures, skins);
      if (!name) return name.error();
      program = {*name, glGetUniformLocation(*name, "to_clip"), glGetUniformLocation(*name, "premultiplied")};
      textures *= 2;
    }
  }
  return renderer;
}

marrow::Status GlRenderer::draw(marrow::World& world, const glm::mat4& world_to_clip,
                                const marrow::DrawOptions& options) {
  marrow::DrawList& list = data_->list;
  const marrow::Status prepared = world.prepare(list, options);
  if (prepared != marrow::Status::ok || list.vertex_count() == 0) return prepared;

  bool kept = false;
  const marrow::Status written =
      options.gpu_skinning ? data_->send_texels(world, kept) : data_->send_vertices(world, kept);
  const bool whole = written == marrow::Status::ok || written == marrow::Status::overflow;
  if (whole && kept) data_->draw_batches(vertex_to_clip(world_to_clip, options));
  glBindVertexArray(0);
  return written;
}

GlRenderer::GlRenderer() : data_(std::make_unique<Data>()) {}
GlRenderer::GlRenderer(GlRenderer&& other) noexcept = default;
GlRenderer& GlRenderer::operator=(GlRenderer&& other) noexcept = default;
GlRenderer::~GlRenderer() = default;

}  // namespace renderers
