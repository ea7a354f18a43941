// The town in a window, drawn with OpenGL.
#pragma once

#include <cstddef>

namespace town {

/// Runs until the window is closed, or for `frame_limit` frames if that is above 0.
void show_window(std::size_t population, int frame_limit);

}  // namespace town
