// All of Marrow's C++ API.
#pragma once

#include "marrow/atlas.hpp"
#include "marrow/character.hpp"
#include "marrow/draw.hpp"
#include "marrow/event.hpp"
#include "marrow/geometry.hpp"
#include "marrow/ids.hpp"
#include "marrow/jobs.hpp"
#include "marrow/load.hpp"
#include "marrow/profile.hpp"
#include "marrow/result.hpp"
#include "marrow/rig.hpp"
#include "marrow/simd.hpp"
#include "marrow/threads.hpp"
#include "marrow/tracks.hpp"
#include "marrow/view.hpp"
#include "marrow/world.hpp"
