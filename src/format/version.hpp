// All that differs between editor versions, as named traits. The table in version.cpp gives each version's values.
// Other code asks for a trait and never compares versions, so a new version takes no branch by accident.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "rig/rules.hpp"

namespace marrow::format {

enum class Encoding : std::uint8_t { json, binary };

/// The columns of the table, oldest first. 3.4 is the same as 3.3.
enum class Version : std::uint8_t { v1, v2, v3_3, v3_5, v3_6, v3_7, v3_8, v4_0, v4_1, v4_2, v4_3, newest = v4_3 };

// These structs have no default values, so that the compiler reports a trait that the table leaves out.

/// How a version spells things in JSON.
struct JsonTraits {
  bool additive_member;     ///< A slot has the flag `additive`.
  bool inherit_member;      ///< A bone's inherit mode is `inherit`, not `transform`.
  bool source_member;       ///< `source` and `slot` replace `target` and a linked mesh's `parent`.
  bool timelines_member;    ///< A linked mesh has `timelines`, not `deform`.
  bool ffd_member;          ///< An animation or a linked mesh may have `ffd` in place of `deform`.
  bool paths_member;        ///< An animation has `paths`, not `path`.
  bool attachments_member;  ///< An animation has `attachments`, holding deforms and sequences.
  bool value_member;        ///< A key of one number has `value`, not `angle`, `position` or `spacing`.
  bool rgba_members;        ///< Colour timelines are `rgba` and `rgba2`, not `color` and `twoColor`.
  bool c2_members;          ///< A curve is `curve`, `c2`, `c3` and `c4`, not an array.

  // What a missing member means.
  bool mix_scale_y_follows_x;  ///< In a key, `mixScaleY` is `mixScaleX`, not 1.
  float scale_key;
  float physics_mix_key;
  float inertia;
  float damping;
};

/// How a version lays out a binary file.
struct BinaryTraits {
  bool text_hash;              ///< The file starts with a string, not with eight bytes.
  bool header_position;        ///< The header has a corner as well as a size.
  bool audio;                  ///< Events have a sound, and the header a folder for those.
  bool string_table;           ///< Without one, every name is stored in place.
  bool lengths_in_characters;  ///< A string's length counts UTF-16 units, not bytes.
  bool slots_after_constraints;
  bool root_has_parent;       ///< Every bone stores its parent plus 1, with 0 for none.
  bool rotation_after_scale;  ///< In a bone or a region. Otherwise it comes before the position.
  bool scale_flag_first;      ///< The order of `inheritScale` and `inheritRotation`.
  bool vertices_as_floats;    ///< They are the very lists of numbers that JSON has, and the type says if they are
                              ///< weighted.
  bool one_code_range;        ///< The timelines of bones and of slots are numbered together, in another order.
  bool order_time_last;       ///< A draw order key's time follows its offsets.
  bool reference_scale;
  bool names_in_table;        ///< Skins and events are named through the string table.
  bool length_after_inherit;  ///< The order of two of a bone's fields.
  bool packed_constraints;    ///< Flags say which fields are stored.
  bool packed_attachments;    ///< The same, with the fields in another order.
  bool packed_ik_keys;        ///< The same.
  bool weight_total;          ///< Weighted vertices start with their count plus that of their influences.
  bool animation_counts;      ///< The numbers of timelines and of Béziers are stored in advance.
  bool curve_ends_at_key;     ///< A key holds the curve that ends at it, not the one that starts at it.
  bool padded_dark_color;     ///< A key's dark colour takes four bytes.
  bool event_text_flag;       ///< A flag, not a null string, says that an event key has no text.

  // Data for the editor, which a file may leave out.
  bool editor_fps;
  bool editor_visibility;  ///< Bones have an icon, skins a colour, and bones and slots can be hidden.
  bool editor_icon_transform;
  bool editor_animation_color;
};

/// What a version has and what its data means, in either encoding.
struct Traits {
  Version version;

  // Bones.
  bool bone_flips;     ///< `flipX` and `flipY`, in the setup pose and as timelines.
  bool inherit_flags;  ///< `inheritScale` and `inheritRotation`, instead of an inherit mode.
  bool inherit_timelines;
  bool shear;
  bool skin_required;  ///< Bones and constraints can be active only under some skins.

  // Constraints.
  unsigned constraint_kinds;  ///< How many values of `ConstraintKind` exist, from the first.
  bool one_constraint_list;   ///< All kinds are in one list, in the order that they run.
  bool order_numbers;         ///< Each has an `order`. Without, they run as they are listed,
  bool order_by_kind;   ///< or else IK runs first, from the root down, then paths, and then transform constraints.
  bool ik_skips_bones;  ///< The second bone is any descendant of the first, not only a child.
  bool ik_stretch;      ///< `compress`, `stretch` and `uniform`.
  bool ik_softness;
  bool two_bone_ik_scales_y;  ///< `uniform` works on two bones, not only on one.
  bool scale_y_modes;         ///< IK and physics have a `ScaleY`, where IK had the flag `uniform`.
  bool property_mappings;     ///< Transform constraints map any property to any other.
  bool local_transforms;      ///< Transform constraints can be local or relative.
  bool mix_per_axis;          ///< Transform and path constraints mix x and y separately.
  bool proportional_spacing;

  // The order of posing.
  bool ik_owns_descendants;  ///< An IK chain and all below it are computed just before and after it.
  bool edited_bones_first;   ///< A bone is computed before a constraint edits its local values.

  // Slots and attachments.
  bool dark_colors;
  bool weighted_outlines;         ///< Hit boxes have a vertex count, and may have weights.
  bool mesh_uvs_allow_stripping;  ///< UVs span the original image, not what packing left of it.
  bool sequences;
  bool implied_sequences;   ///< Every region and mesh takes sequence keys, even with one frame.
  bool links_across_slots;  ///< A linked mesh's source may be in another slot.
  bool clipping_modes;      ///< `convex` and `inverse`.

  // Timelines.
  bool partial_timelines;     ///< One axis of a bone, or the colour or alpha of a slot, can be keyed alone.
  bool curve_per_channel;     ///< With absolute handles. Otherwise a key has one, on the unit square.
  bool rotation_short_way;    ///< Angles interpolate the short way round.
  bool half_turn_keeps_sign;  ///< Otherwise exactly half a turn goes clockwise.
  bool scale_keys_add;        ///< The result is setup scale + key - 1, instead of their product.
  bool draw_order_folders;

  JsonTraits json;
  BinaryTraits binary;
  rig::Rules rules;  ///< Those that matter after loading.
};

Traits traits_of(Version version);

/// The format that an editor version writes, or nothing unless the text starts with two numbers, as in `4.2.22`.
/// Throws for a version that Marrow does not read.
std::optional<Version> parse_version(std::string_view text, Encoding encoding);

inline constexpr std::string_view version_advice =
    "Marrow reads 2.1, 3.3 to 3.8 and 4.0 to 4.3, as JSON or binary, and JSON from before 2.1. Export the project "
    "again "
    "from an editor of one of those versions. If the project is lost, first import this file into an editor";

/// Throws a message that gives the version found, those supported and what to do.
[[noreturn]] void refuse_version(std::string_view text);

}  // namespace marrow::format
