// Saves a character or a world to bytes, and restores it in any world or process. See docs/saving.md.
// For rollback within one world, a `Snapshot` is faster and keeps handles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "marrow/atlas.hpp"
#include "marrow/character.hpp"
#include "marrow/result.hpp"
#include "marrow/rig.hpp"
#include "marrow/skin.hpp"
#include "marrow/tracks.hpp"
#include "marrow/world.hpp"

namespace marrow {

template <class T>
struct Named {
  std::string name;  ///< Not empty, and not that of another in the same list.
  T value;
};

/// Your names for the things that are yours and cannot be saved: `{.rigs = {{"hero", hero_rig}}}`.
/// Saving fails if it meets one that has no name. Restoring reports a name that is not here.
struct SaveNames {
  /// A character that is saved alone needs no name for its rig, unless it is to be loaded by `load_state`.
  std::vector<Named<Rig>> rigs{};
  /// Of the images that slots were given. A page of the character's own rig needs none: it goes by `Page::name`.
  std::vector<Named<Texture>> textures{};
  /// `ease_in`, `ease_out` and `ease_in_out` need none.
  std::vector<Named<Ease>> eases{};
  /// For restoring only, since each has its `Skin::name`.
  std::vector<Skin> skins{};
};

enum class MissingKind : std::uint8_t { rig, bone, slot, constraint, clip, skin, attachment, texture, ease };

/// Something that saved state names, and that is no longer there. What depended on it was left out.
struct Missing {
  MissingKind kind = MissingKind::rig;
  std::string name{};        ///< It is text from the file, so escape control characters before printing it.
  std::optional<Rig> rig{};  ///< The rig of the characters that wanted it. Empty for a missing rig.
};

struct Restored {
  /// In the order in which the saved ones were spawned. The handle of one whose rig is missing tests false.
  std::vector<Character> characters{};
  std::vector<Missing> missing{};  ///< Each once.
};

struct LoadStateOptions {
  /// A file with more is refused, since a few hundred bytes can ask for all the memory that a character takes.
  std::size_t max_characters = 100'000;
};

/// All of a character's state but what it rides on or carries. A rider is saved as standing where it is.
[[nodiscard]] Result<std::vector<std::byte>> save_state(Character character, const SaveNames& names = {}) noexcept;
/// Every character, what each rides on, the pending events, and the lengths of the named rigs' fades.
[[nodiscard]] Result<std::vector<std::byte>> save_state(World& world, const SaveNames& names) noexcept;

/// Gives a character the state of one that was saved alone, whatever rig that had. It stays attached as it is, and a
/// rider keeps its placement. On failure nothing has changed.
[[nodiscard]] Result<Restored> restore_state(Character character, std::span<const std::byte> bytes,
                                             const SaveNames& names = {}) noexcept;
/// Spawns the saved characters, beside any that the world has. They have new handles and their old `user` values.
/// On failure nothing has changed.
[[nodiscard]] Result<Restored> load_state(World& world, std::span<const std::byte> bytes, const SaveNames& names,
                                          const LoadStateOptions& options = {}) noexcept;

}  // namespace marrow
