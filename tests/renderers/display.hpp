// Helpers for tests that open a window.
#pragma once

#include <utility>

#include "opengl.hpp"
#include "raster/picture.hpp"
#include "support/catch.hpp"

namespace marrow::test {

/// The value, or else the test fails with the error.
template <class T>
T take(Result<T> result) {
  if (!result) FAIL(result.error().message);
  return *std::move(result);
}

/// What OpenGL has drawn. Any error that it has recorded fails the test.
inline raster::Picture read_framebuffer(glm::ivec2 size) {
  raster::Picture picture(size);
  for (int y = 0; y < size.y; ++y)
    glReadPixels(0, size.y - 1 - y, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, &picture.at(0, y));
  REQUIRE(glGetError() == GL_NO_ERROR);
  return picture;
}

}  // namespace marrow::test
