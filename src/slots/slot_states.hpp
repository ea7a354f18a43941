// What one character's slots show, in which colours and in which order.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>

#include "animate/deform.hpp"
#include "base/compact_vector.hpp"
#include "marrow/overrides.hpp"
#include "pose/pose_block.hpp"
#include "slots/color.hpp"
#include "slots/draw_order.hpp"

namespace marrow::slots {

/// The most vertices that 16-bit indices can reach.
inline constexpr Index max_run_vertices = 65'535;

struct SlotState {
  /// The colours that most characters show it in. It must not be empty.
  [[nodiscard]] Colors setup_colors() const { return {drawable->setup_color, 0}; }
  [[nodiscard]] bool is_colored() const { return drawable != nullptr && colors != setup_colors(); }

  const rig::Drawable* drawable = nullptr;  ///< Null for an empty slot.
  Colors colors;                            ///< Straight alpha, multiplied by the attachment's own colour.
};

/// Drawn slots in a row that share a page and a blend mode, and so can join one batch.
struct SlotRun {
  friend bool operator==(const SlotRun&, const SlotRun&) = default;

  [[nodiscard]] Blend blend() const { return static_cast<Blend>(blend_number); }

  /// A hash of its drawables. Runs that agree in this and in their sizes are taken to show the same meshes.
  std::uint64_t signature = 0;
  const Page* page = nullptr;
  std::uint16_t vertices = 0;
  std::uint16_t count = 0;  ///< Of slots, which follow those of the run before in `SlotStates::drawn`.
  Index indices : 27 = 0;
  Index blend_number : 4 = 0;
  Index colored : 1 = 0;  ///< Some of its slots have other colours than their `SlotState::setup_colors`.
};

/// All that batching needs of most characters. A block keeps these side by side, so that preparing a frame does not
/// read each character's `SlotStates`.
struct SlotSummary {
  friend bool operator==(const SlotSummary&, const SlotSummary&) = default;

  SlotRun first_run{};
  /// The character is `first_run` and `SlotStates::later_runs`: it shows something, clips nothing and has no image
  /// or material key of the game's. Otherwise those are empty.
  bool simple = false;
  bool has_later_runs = false;
  bool deformed = false;  ///< `SlotStates::deforms` is not empty.
};

/// A range of `SlotStates::drawn` that a slot's polygon clips.
struct ClippedRange {
  friend bool operator==(const ClippedRange&, const ClippedRange&) = default;

  Index slot;
  Index first;
  Index end;
};

/// The members of one `SlotOverride` that need no pose, and so show at once.
struct SlotAdjustment {
  Index slot = none;
  bool hidden = false;
  bool has_dark = false;
  std::optional<std::uint32_t> material{};
  std::optional<Image> image{};
  std::optional<Quad> quad{};
  std::string_view image_for{};  ///< Empty for all the slot's attachments.
  Index image_for_id = 0;        ///< Its `RigData::name_id`.
};

/// What all of one slot's adjustments come to, for the attachment that it shows.
struct AdjustedSlot {
  const Image* image = nullptr;
  const Quad* quad = nullptr;  ///< Null unless the slot shows `rig::quad_attachment`.
  std::optional<std::uint32_t> material{};
  bool hidden = false;
  bool has_dark = false;
};

/// What changing a slot has left out of date, from least to most.
enum class SlotChange : std::uint8_t {
  none,
  colored,  ///< Call `SlotStates::find_colored_runs`.
  shown,    ///< Call `SlotStates::summarise`.
};

/// This changes far less often than the pose does, so it is kept from frame to frame, with what follows from it.
/// `update_slots` changes it when the character is posed. The world sets `adjustments` and then calls `summarise`.
struct SlotStates {
  explicit SlotStates(std::pmr::memory_resource* memory)
      : drawn(memory),
        slots(memory),
        deforms(memory),
        later_runs(memory),
        orders(memory),
        clipped(memory),
        adjustments(memory) {}

  /// Empties every slot.
  void reset(const rig::RigData& rig);

  /// It keeps the summary up to date where that is quick.
  [[nodiscard]] SlotChange set(Index slot, SlotState state, SlotSummary& summary);

  /// Works out `drawn`, `later_runs`, `clipped` and the summary from the other members.
  void summarise(const rig::RigData& rig, DrawOrderSolver& solver, SlotSummary& summary);

  /// Works out only `SlotRun::colored`.
  void find_colored_runs(SlotSummary& summary);

  /// The longest run that begins at `first` in `drawn` and stops by `end`.
  [[nodiscard]] SlotRun run_from(Index first, Index end) const;
  [[nodiscard]] AdjustedSlot adjusted(Index slot) const {
    return adjustments.empty() ? AdjustedSlot{} : sum_adjustments(slot);
  }
  /// Whether any slot has an image or a material key of the game's, and so cannot be drawn in a run with others.
  [[nodiscard]] bool has_own_materials() const;

  CompactVector<std::uint16_t> drawn;  ///< The slots that have visible triangles, back to front.
  CompactVector<SlotState> slots;
  std::uint64_t deformed_slots = 0;  ///< Those that `deforms` may act on: bit n stands for slots n, n + 64 and so on.
  CompactVector<animate::DeformTerm> deforms;  ///< Of the attachments that are shown.
  CompactVector<SlotRun> later_runs;
  CompactVector<const rig::DrawOrderKey*> orders;  ///< To apply in turn to the setup order.
  CompactVector<ClippedRange> clipped;
  CompactVector<SlotAdjustment> adjustments;  ///< Sorted by slot, and then by priority.
  /// Which of `RigData::keyed_slots` may differ from the setup pose: bit n stands for positions n, n + 64 and so on.
  std::uint64_t non_setup_slots = 0;

 private:
  /// Corrects the signature of the run that holds a slot whose drawable has changed. False if there is no such run.
  bool exchange_in_run(Index slot, const SlotState& old, SlotSummary& summary);
  void list_drawn(const rig::RigData& rig, std::span<const std::uint16_t> order);
  [[nodiscard]] AdjustedSlot sum_adjustments(Index slot) const;
};

/// A view of one posed character: all that skinning, bounding and drawing it read.
struct PosedInstance {
  const rig::RigData& rig;
  const pose::PoseBlock& pose;
  Index lane;
  const SlotStates& states;
};

}  // namespace marrow::slots
