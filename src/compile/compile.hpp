#pragma once

#include "format/description.hpp"
#include "marrow/load.hpp"

namespace marrow::compile {

/// Turns a checked description into a rig. The atlas may be null.
/// Throws `std::runtime_error` for a region that is missing or unusable, and for a rig past `Limits::rig_bytes`.
Rig build_rig(const format::Description& file, const Atlas* atlas, const LoadOptions& options);

}  // namespace marrow::compile
