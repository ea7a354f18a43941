// What happens on characters' tracks, as data to read after an update.
#pragma once

#include <cstdint>
#include <string_view>

#include "marrow/character.hpp"
#include "marrow/ids.hpp"

namespace marrow {

enum class EventKind : std::uint8_t {
  start,      ///< The clip became its track's newest.
  interrupt,  ///< Another took that place.
  end,        ///< It has left the track.
  complete,   ///< It reached its end, or the end of a loop.
  keyed,      ///< It passed an event key.
  discard,    ///< It has a tag, and will never start: it was cancelled, or its queue was dropped.
};

struct Event {
  Character character;  ///< It may have been despawned since.
  std::uint64_t user = 0;
  EventKind kind = EventKind::keyed;
  std::uint32_t track = 0;
  ClipId clip{};  ///< Empty for the fade to or from nothing.

  // The rest is for keyed events. The texts belong to the rig, and are null-terminated.
  EventId id{};
  std::string_view name = "";
  std::string_view audio = "";
  std::string_view text = "";
  std::int32_t integer = 0;
  float number = 0;
  float volume = 1;
  float balance = 0;
  float time = 0;  ///< Of the key in its clip.

  Tag tag = 0;  ///< For every kind: the `PlayOptions::tag` of the clip that raised it.
};

}  // namespace marrow
