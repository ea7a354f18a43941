// The shaders of the OpenGL back end.
#pragma once

#include <cstdint>
#include <marrow/draw.hpp>
#include <marrow/result.hpp>

#include "opengl.hpp"

namespace renderers {

/// The locations of the vertex shader's inputs.
enum class Attribute : GLuint { position, uv, light, dark, texture_index };

/// The texture units of GPU skinning, which follow those of the pages.
inline constexpr GLenum geometry_unit = marrow::max_batch_textures;
inline constexpr GLenum frame_unit = geometry_unit + 1;

/// The first lines of a shader in the dialect of the current context.
const char* version_line();

/// Links a program that samples texture units 0 to `textures - 1`. The caller sets its uniforms
/// `mat4 to_clip` and `bool premultiplied`.
marrow::Result<GLuint> link_program(std::uint32_t textures, bool gpu_skinning = false);

}  // namespace renderers
