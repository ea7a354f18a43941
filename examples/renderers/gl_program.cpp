#include "gl_program.hpp"

#include <array>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace renderers {
namespace {

constexpr std::string_view vertex_shader = R"(
layout(location = 0) in vec2 in_position;
layout(location = 1) in vec2 in_uv;
layout(location = 2) in vec4 in_light;
layout(location = 3) in vec4 in_dark;
layout(location = 4) in float in_texture_index;
uniform mat4 to_clip;
out vec2 uv;
flat out vec4 light;
flat out vec4 dark;
flat out int texture_index;

void main() {
  gl_Position = to_clip * vec4(in_position, 0.0, 1.0);
  uv = in_uv;
  light = in_light;
  dark = in_dark;
  texture_index = int(in_texture_index);
}
)";

// It follows `marrow::gpu_skinning_glsl()`.
constexpr std::string_view skinning_shader = R"(
uniform highp usampler2D geometry;
uniform highp usampler2D frame;
uniform mat4 to_clip;
out vec2 uv;
flat out vec4 light;
flat out vec4 dark;
flat out int texture_index;

void main() {
  MarrowVertex vertex = marrow_vertex(geometry, frame, gl_VertexID);
  gl_Position = to_clip * vec4(vertex.position.xy, 0.0, 1.0);
  uv = vertex.uv;
  light = vertex.light;
  dark = vertex.dark;
  texture_index = vertex.texture_index;
}
)";

constexpr std::string_view fragment_shader = R"(
in vec2 uv;
flat in vec4 light;
flat in vec4 dark;
flat in int texture_index;
uniform bool premultiplied;
out vec4 color;

vec4 read_texel();

void main() {
  vec4 texel = read_texel();
  float white = premultiplied ? texel.a : 1.0;
  color = vec4(texel.rgb * light.rgb + (white - texel.rgb) * dark.rgb, texel.a * light.a);
  if (!premultiplied) color.rgb *= color.a;
}
)";

// These versions of GLSL index samplers by constants only, so each texture gets a branch. Derivatives are undefined
// inside a branch, so the ones that choose the mipmap are taken first.
std::string texel_reader(std::uint32_t textures) {
  std::string source = "uniform sampler2D pages[" + std::to_string(textures) + "];\nvec4 read_texel() {\n";
  if (textures == 1) return source + "  return texture(pages[0], uv);\n}\n";

  source += "  vec2 dx = dFdx(uv), dy = dFdy(uv);\n";
  for (std::uint32_t unit = 1; unit < textures; ++unit) {
    const std::string index = std::to_string(unit);
    source.append("  if (texture_index == ").append(index);
    source.append(") return textureGrad(pages[").append(index).append("], uv, dx, dy);\n");
  }
  return source + "  return textureGrad(pages[0], uv, dx, dy);\n}\n";
}

// Returns the compiler's messages.
std::string attach_shader(GLuint program, GLenum stage, const std::string& source) {
  const GLuint shader = glCreateShader(stage);
  const std::array parts{version_line(), source.c_str()};
  glShaderSource(shader, parts.size(), parts.data(), nullptr);
  glCompileShader(shader);
  std::array<char, 1024> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It lives as long as the program does.
  return log.data();
}

}  // namespace

const char* version_line() {
  const std::string_view version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
  return version.starts_with("OpenGL ES")
             ? "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision mediump sampler2D;\n"
             : "#version 330 core\n";
}

marrow::Result<GLuint> link_program(std::uint32_t textures, bool gpu_skinning) {
  const GLuint program = glCreateProgram();
  std::string messages = attach_shader(
      program, GL_VERTEX_SHADER,
      gpu_skinning ? std::string(marrow::gpu_skinning_glsl()).append(skinning_shader) : std::string(vertex_shader));
  messages += attach_shader(program, GL_FRAGMENT_SHADER, std::string(fragment_shader) + texel_reader(textures));
  glLinkProgram(program);

  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    glDeleteProgram(program);
    return marrow::Error{"the shaders did not build: " + messages + log.data()};
  }

  std::vector<GLint> units(textures);
  std::iota(units.begin(), units.end(), 0);
  glUseProgram(program);
  glUniform1iv(glGetUniformLocation(program, "pages"), static_cast<GLsizei>(textures), units.data());
  glUniform1i(glGetUniformLocation(program, "geometry"), geometry_unit);
  glUniform1i(glGetUniformLocation(program, "frame"), frame_unit);
  return program;
}

}  // namespace renderers
