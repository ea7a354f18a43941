// Declares OpenGL for the back end, which calls only what OpenGL 3.3 and OpenGL ES 3.0 share.
// This suits systems whose libGL exports every function. Elsewhere, include your engine's loader here instead.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
