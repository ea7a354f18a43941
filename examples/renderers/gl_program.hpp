// The shaders of the OpenGL back end.
#pragma once

#include <cstdint>
#include <marrow/result.hpp>

#include "opengl.hpp"

namespace renderers {

/// The locations of the vertex shader's inputs.
enum class Attribute : GLuint { position, uv, light, dark, texture_index };

/// Links a program that samples texture units 0 to `textures - 1`. The caller sets its uniforms
/// `mat4 to_clip` and `bool premultiplied`.
marrow::Result<GLuint> link_program(std::uint32_t textures);

}  // namespace renderers
