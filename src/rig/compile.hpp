#pragma once

#include "format/description.hpp"
#include "marrow/load.hpp"

namespace marrow::rig {

/// Turns a checked description into a rig. The atlas may be null.
/// Throws `format::BadFile` for a region that is missing or unusable, and for a rig past `Limits::rig_bytes`.
Rig compile(const format::Description& file, const Atlas* atlas, const LoadOptions& options);

}  // namespace marrow::rig
