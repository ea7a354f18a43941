#include "marrow/result.hpp"

namespace marrow {

std::string_view describe(Status status) noexcept {
  switch (status) {
    case Status::ok: return "ok";
    case Status::stale_handle: return "the character does not exist";
    case Status::unknown_name: return "the rig has nothing of that name";
    case Status::wrong_rig: return "the id or snapshot is empty, or belongs to another rig or world";
    case Status::bad_argument: return "an argument is not finite or is out of range";
    case Status::absent: return "there is nothing to read";
    case Status::cycle: return "a character would be attached to itself";
    case Status::outdated: return "the world has changed since the view or draw list was made";
    case Status::too_small: return "a buffer is too small";
    case Status::overflow: return "a value did not fit in 16 bits and was clamped";
    case Status::no_effect: return "the part has no such value";
  }
  return "unknown status";
}

}  // namespace marrow
