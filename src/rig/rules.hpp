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

/// Whether the gaps between a path's bones grow with those bones' scales in the world.
enum class PathGaps : std::uint8_t {
  bare,    ///< A bone's own length does, and the spacing does not.
  mixed,   ///< Length spacing does. The other kinds, percentages too, do only if the path scales its bones.
  scaled,  ///< Length and fixed spacing do.
};

/// All that the kernels know of editor versions.
struct Rules {
  bool classic = false;  ///< Bones inherit angles and scale factors instead of a matrix.
  /// Steps see only the signs of the character's scale. Its size applies to the finished world transforms.
  bool flips_only = false;

  // Bones.
  Decomposition decomposition = Decomposition::by_mode;
  bool steps_reset = false;      ///< A bone step forgets what constraints did, and decomposition waits for a reader.
  bool unscaled_stretch = true;  ///< A parent's stretch is measured without the character's scale.
  bool stretch_keeps_flips = false;   ///< A bone that inherits no rotation finds the character's flips in its parent.
  bool reflects_after_shear = false;  ///< A bone that inherits no scale has its shears negated by a reflection.
  float collapsed = 1e-4F;            ///< The squared length below which a parent's x axis has no direction.

  // Constraints.
  bool zero_mix_runs = false;  ///< A constraint with no mix still recomputes its bones.
  bool recompute = true;       ///< One that edits local values computes its bones, instead of later steps.
  bool positive_only =
      false;  ///< Negative mixes of paths and of world scales do nothing, and negative local scales stay.
  bool positive_local_mixes = false;  ///< The same for a local transform constraint's mixes of scale and shear.
  bool positive_move_mixes = false;   ///< The same for a transform constraint's mixes of rotation and position.
  bool offsets_mirror = true;         ///< A constraint's offsets to angles change sign if what it follows is reflected.

  float ik_epsilon = 1e-4F;
  float ik_singular = 1e-4F;  ///< The determinant below which a parent has no inverse.
  bool ik_keeps_shear = false;
  bool ik_any_inherit = false;
  bool ik_starts_afresh = false;  ///< IK forgets what earlier constraints did to its bones' local values.
  bool ik_aims_by_mode = true;    ///< Otherwise one bone aims as if it inherited everything.
  bool ik_minds_flips = true;
  bool ik_stretch_straightens = true;  ///< Stretch puts the lower bone on the upper one's axis.

  bool local_short_way = false;  ///< Local angles mix the short way round.
  bool idle_scale_y = false;     ///< A y scale mix alone does not wake a transform constraint.

  bool path_gaps_clamp = false;
  PathGaps path_gaps = PathGaps::scaled;
  bool path_chords_restart = false;
  bool path_position_scales = false;
  bool path_stubs_touch = false;      ///< A bone of no length leaves no gap.
  bool path_starts_on_handle = true;  ///< At a curve's very start, the tangent is its handle, even one of no length.

  bool physics_interpolates = false;

  // Drawing.
  /// The character's position is added once to each finished vertex, even if its weights do not sum to 1. Meshes give
  /// the missing weight to one more world transform after the bones', which holds that position alone.
  bool origin_after_skinning = false;
  bool clips_chain = false;  ///< The slot that ends one clip may begin the next.
};

}  // namespace marrow::rig
