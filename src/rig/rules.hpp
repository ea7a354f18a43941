// The ways in which editor versions pose and draw differently, as constants for the kernels.
#pragma once

#include <cstdint>

namespace marrow::rig {

/// How an edited world transform is turned back into local values.
enum class Decomposition : std::uint8_t {
  plain,    ///< As if every bone inherited everything. A shear changes sign.
  by_mode,  ///< Minds the inherit mode, but loses shear and reflection.
  exact,
};

/// All that the kernels know of editor versions.
struct Rules {
  bool classic = false;  ///< Bones inherit angles and scale factors instead of a matrix.

  // Bones.
  Decomposition decomposition = Decomposition::by_mode;
  bool steps_reset = false;      ///< A bone step forgets what constraints did, and decomposition waits for a reader.
  bool unscaled_stretch = true;  ///< A parent's stretch is measured without the character's scale.
  float collapsed = 1e-4F;       ///< The squared length below which a parent's x axis has no direction.

  // Constraints.
  bool zero_mix_runs = false;  ///< A constraint with no mix still recomputes its bones.
  bool recompute = true;       ///< One that edits local values computes its bones, instead of later steps.
  bool positive_only = false;  ///< Negative mixes and scales are left alone.

  float ik_epsilon = 1e-4F;
  float ik_singular = 1e-4F;  ///< The determinant below which a parent has no inverse.
  bool ik_keeps_shear = false;
  bool ik_any_inherit = false;
  bool ik_minds_flips = true;
  bool ik_stretch_straightens = true;  ///< Stretch puts the lower bone on the upper one's axis.

  bool local_short_way = false;  ///< Local angles mix the short way round.
  bool idle_scale_y = false;     ///< A y scale mix alone does not wake a transform constraint.

  bool path_gaps_clamp = false;
  bool path_chords_restart = false;
  bool path_position_scales = false;
  bool path_stubs_touch = false;  ///< A bone of no length leaves no gap.

  bool physics_interpolates = false;

  // Drawing.
  /// The character's position is added once to each finished vertex, even if its weights do not sum to 1. Meshes give
  /// the missing weight to one more world transform after the bones', which holds that position alone.
  bool origin_after_skinning = false;
  bool clips_chain = false;  ///< The slot that ends one clip may begin the next.
};

}  // namespace marrow::rig
