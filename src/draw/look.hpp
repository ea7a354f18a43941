#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "draw/color.hpp"
#include "marrow/character.hpp"
#include "rig/deform.hpp"

namespace marrow::draw {

using rig::Index;
using rig::none;

/// Works out draw orders. It holds only scratch memory.
class Orderer {
 public:
  explicit Orderer(std::pmr::memory_resource* memory) : order_(memory), moved_(memory), taken_(memory) {}

  void reserve(const rig::RigData& rig);

  /// All the slots, back to front. The span lasts until the next call.
  std::span<const std::uint16_t> order(const rig::RigData& rig, std::span<const rig::OrderKey* const> keys);

 private:
  void apply(const rig::OrderKey& key);

  std::pmr::vector<std::uint16_t> order_;
  std::pmr::vector<Index> moved_;
  std::pmr::vector<bool> taken_;
};

/// Drawn slots in a row that have one paint, and so can join one batch.
struct Stretch {
  /// A hash of its pieces, and of which are tinted. Stretches of one rig that agree in this and in size are taken to be
  /// alike.
  std::uint64_t signature = 0;
  Index vertices = 0;
  Index indices = 0;
  rig::Paint paint = rig::Paint::nothing;
  std::uint16_t first = 0;  ///< In `Look::drawn`.
  std::uint16_t count = 0;
};

/// All that it takes to place most characters in a frame. A block keeps these side by side, apart from the looks.
struct alignas(64) Face {
  Style style;
  Stretch front;
  Index item = 0;       ///< For the world.
  bool simple = false;  ///< Its look is `front` and `Look::others`, with nothing clipped and no image.
  bool has_others = false;
  bool deformed = false;  ///< Its look has deforms.
};

/// What a character's slots show. It changes far less often than the pose, so its summary is kept.
struct Look {
  struct Shown {
    Index piece = none;
    Colors colors;  ///< Straight, with the attachment's own.
  };

  /// A stretch of `drawn` that a slot's polygon clips.
  struct Clipped {
    Index slot;
    Index first;
    Index end;
  };

  struct Stand {
    Index slot;
    Image image;
  };

  explicit Look(std::pmr::memory_resource* memory)
      : others(memory),
        drawn(memory),
        slots(memory),
        deforms(memory),
        orders(memory),
        clipped(memory),
        images(memory) {}

  /// Empties every slot.
  void reset(const rig::RigData& rig);

  /// Changes a slot, and tells whether the summary still holds. It mostly does for the frames of a sequence.
  [[nodiscard]] bool show(const rig::RigData& rig, Index slot, Shown shown, Face& face);

  /// Call it when `show` asks for that, and after a change of order or image.
  void summarise(const rig::RigData& rig, Orderer& orderer, Face& face);

  /// The longest that begins at `first` and stops by `end`.
  [[nodiscard]] Stretch stretch(const rig::RigData& rig, Index first, Index end) const;
  [[nodiscard]] const Image* image(Index slot) const;

  // The summary, with the face.
  std::pmr::vector<Stretch> others;
  std::pmr::vector<std::uint16_t> drawn;  ///< Slots, back to front.

  std::pmr::vector<Shown> slots;
  std::pmr::vector<rig::DeformTerm> deforms;
  std::pmr::vector<const rig::OrderKey*> orders;
  std::pmr::vector<Clipped> clipped;
  std::pmr::vector<Stand> images;  ///< The game's pictures that stand in for slots' own.
};

}  // namespace marrow::draw
