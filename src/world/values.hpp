// Reading a character's local values: those of its bones, slots and constraints, as clips and overrides leave them.
#pragma once

#include "world/data.hpp"

namespace marrow::world {

/// Works a character's channels out afresh. It changes nothing about the character.
void find_channel_values(const InstanceRef& ref, ChannelValues& values);

}  // namespace marrow::world
