#include "format/version.hpp"

#include <array>
#include <charconv>
#include <cstddef>
#include <limits>

#include "format/error.hpp"

namespace marrow::format {
namespace {

/// Picks one version's value from a line of the table. A line that is short of a value does not compile.
struct Column {
  static constexpr std::size_t count = static_cast<std::size_t>(Version::newest) + 1;

  template <class First, class... Rest>
  First operator()(First first, Rest... rest) const {
    static_assert(1 + sizeof...(Rest) == count, "each line of the table needs a value for every version");
    return std::array{first, rest...}[static_cast<std::size_t>(version)];
  }

  Version version;
};

constexpr bool yes = true;
constexpr bool no = false;
constexpr bool na = false;  // Not applicable: the version has nothing that the trait would affect.

// clang-format off
/// Whether an editor, by the first two numbers of its version, writes this column's format.
bool is_written_by(Column of, Encoding encoding, unsigned major, unsigned minor) {
  constexpr unsigned any = std::numeric_limits<unsigned>::max();
  //                                  1.x    2.x    3.3-4  3.5    3.6    3.7    3.8    4.0    4.1    4.2    4.3
  const unsigned major_number    = of(1U,    2U,    3U,    3U,    3U,    3U,    3U,    4U,    4U,    4U,    4U);
  const unsigned first_minor     = of(0U,    0U,    3U,    5U,    6U,    7U,    8U,    0U,    1U,    2U,    3U);
  const unsigned last_minor      = of(any,   any,   4U,    5U,    6U,    7U,    8U,    0U,    1U,    2U,    3U);
  const unsigned binary_from     = of(any,   1U,    3U,    5U,    6U,    7U,    8U,    0U,    1U,    2U,    3U);
  return major == major_number && minor <= last_minor &&
         minor >= (encoding == Encoding::json ? first_minor : binary_from);
}

JsonTraits json_traits(Column of) {
  //                                  1.x    2.x    3.3-4  3.5    3.6    3.7    3.8    4.0    4.1    4.2    4.3
  return {
      .additive_member           = of(yes,   yes,   no,    no,    no,    no,    no,    no,    no,    no,    no),
      .inherit_member            = of(na,    na,    na,    no,    no,    no,    no,    no,    no,    yes,   yes),
      .source_member             = of(no,    no,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
      .timelines_member          = of(no,    no,    no,    no,    no,    no,    no,    no,    yes,   yes,   yes),
      .ffd_member                = of(yes,   yes,   yes,   yes,   yes,   yes,   no,    no,    no,    no,    no),
      .paths_member              = of(na,    na,    yes,   yes,   yes,   yes,   no,    no,    no,    no,    no),
      .attachments_member        = of(no,    no,    no,    no,    no,    no,    no,    no,    yes,   yes,   yes),
      .value_member              = of(no,    no,    no,    no,    no,    no,    no,    yes,   yes,   yes,   yes),
      .rgba_members              = of(no,    no,    no,    no,    no,    no,    no,    yes,   yes,   yes,   yes),
      .c2_members                = of(no,    no,    no,    no,    no,    no,    yes,   no,    no,    no,    no),
      .mix_scale_y_follows_x     = of(na,    na,    na,    na,    na,    na,    na,    yes,   yes,   yes,   no),
      .scale_key                 = of(0.F,   0.F,   1.F,   1.F,   1.F,   1.F,   1.F,   1.F,   1.F,   1.F,   1.F),
      .physics_mix_key           = of(0.F,   0.F,   0.F,   0.F,   0.F,   0.F,   0.F,   0.F,   0.F,   0.F,   1.F),
      .inertia                   = of(1.F,   1.F,   1.F,   1.F,   1.F,   1.F,   1.F,   1.F,   1.F,   1.F,   0.5F),
      .damping                   = of(1.F,   1.F,   1.F,   1.F,   1.F,   1.F,   1.F,   1.F,   1.F,   1.F,   0.85F),
  };
}

BinaryTraits binary_traits(Column of) {
  //                                  1.x    2.x    3.3-4  3.5    3.6    3.7    3.8    4.0    4.1    4.2    4.3
  return {
      .text_hash                 = of(na,    yes,   yes,   yes,   yes,   yes,   yes,   no,    no,    no,    no),
      .header_position           = of(na,    no,    no,    no,    no,    no,    yes,   yes,   yes,   yes,   yes),
      .audio                     = of(na,    no,    no,    no,    no,    yes,   yes,   yes,   yes,   yes,   yes),
      .string_table              = of(na,    no,    no,    no,    no,    no,    yes,   yes,   yes,   yes,   yes),
      .lengths_in_characters     = of(na,    yes,   no,    no,    no,    no,    no,    no,    no,    no,    no),
      .slots_after_constraints   = of(na,    yes,   no,    no,    no,    no,    no,    no,    no,    no,    no),
      .root_has_parent           = of(na,    yes,   no,    no,    no,    no,    no,    no,    no,    no,    no),
      .rotation_after_scale      = of(na,    yes,   no,    no,    no,    no,    no,    no,    no,    no,    no),
      .scale_flag_first          = of(na,    yes,   no,    na,    na,    na,    na,    na,    na,    na,    na),
      .vertices_as_floats        = of(na,    yes,   no,    no,    no,    no,    no,    no,    no,    no,    no),
      .one_code_range            = of(na,    yes,   no,    no,    no,    no,    no,    no,    no,    no,    no),
      .order_time_last           = of(na,    yes,   no,    no,    no,    no,    no,    no,    no,    no,    no),
      .reference_scale           = of(na,    no,    no,    no,    no,    no,    no,    no,    no,    yes,   yes),
      .names_in_table            = of(na,    no,    no,    no,    no,    no,    yes,   yes,   yes,   no,    no),
      .length_after_inherit      = of(na,    no,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
      .packed_constraints        = of(na,    no,    no,    no,    no,    no,    no,    no,    no,    yes,   yes),
      .packed_attachments        = of(na,    no,    no,    no,    no,    no,    no,    no,    no,    yes,   yes),
      .packed_ik_keys            = of(na,    no,    no,    no,    no,    no,    no,    no,    no,    yes,   yes),
      .weight_total              = of(na,    no,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
      .animation_counts          = of(na,    no,    no,    no,    no,    no,    no,    yes,   yes,   yes,   yes),
      .curve_ends_at_key         = of(na,    no,    no,    no,    no,    no,    no,    yes,   yes,   yes,   yes),
      .padded_dark_color         = of(na,    na,    na,    na,    yes,   yes,   yes,   no,    no,    no,    no),
      .event_text_flag           = of(na,    yes,   yes,   yes,   yes,   yes,   yes,   yes,   yes,   no,    no),
      .editor_fps                = of(na,    no,    no,    yes,   yes,   yes,   yes,   yes,   yes,   yes,   yes),
      .editor_visibility         = of(na,    no,    no,    no,    no,    no,    no,    no,    no,    yes,   yes),
      .editor_icon_transform     = of(na,    no,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
      .editor_animation_color    = of(na,    no,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
  };
}

rig::Rules rules(Column of) {
  using enum rig::Decomposition;
  using enum rig::PathGaps;
  //                                  1.x    2.x    3.3-4  3.5    3.6    3.7    3.8    4.0    4.1    4.2    4.3
  return {
      .classic                   = of(yes,   yes,   no,    no,    no,    no,    no,    no,    no,    no,    no),
      .flips_only                = of(na,    na,    yes,   yes,   yes,   no,    no,    no,    no,    no,    no),
      .decomposition             = of(plain, plain, plain, plain, plain, plain, plain, plain, plain, by_mode,exact),
      .steps_reset               = of(no,    no,    yes,   yes,   yes,   yes,   yes,   no,    no,    no,    no),
      .unscaled_stretch          = of(no,    no,    no,    no,    no,    no,    no,    no,    no,    yes,   yes),
      .stretch_keeps_flips       = of(na,    na,    na,    yes,   yes,   yes,   no,    no,    no,    no,    no),
      .reflects_after_shear      = of(na,    na,    na,    yes,   no,    no,    no,    no,    no,    no,    no),
      .collapsed                 = of(1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-10F),
      .zero_mix_runs             = of(no,    no,    yes,   yes,   yes,   yes,   yes,   no,    no,    no,    no),
      .recompute                 = of(yes,   yes,   yes,   yes,   yes,   yes,   yes,   yes,   yes,   yes,   no),
      .positive_only             = of(no,    no,    yes,   yes,   yes,   yes,   yes,   no,    no,    no,    no),
      .positive_local_mixes      = of(na,    na,    na,    na,    yes,   no,    no,    no,    no,    no,    no),
      .positive_move_mixes       = of(na,    na,    yes,   no,    no,    no,    no,    no,    no,    no,    no),
      .offsets_mirror            = of(na,    na,    no,    yes,   yes,   yes,   yes,   yes,   yes,   yes,   yes),
      .ik_epsilon                = of(1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-4F, 1e-5F),
      .ik_singular               = of(1e-18F,1e-18F,1e-18F,1e-18F,1e-18F,1e-18F,1e-18F,1e-18F,1e-4F, 1e-4F, 1e-5F),
      .ik_keeps_shear            = of(no,    no,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
      .ik_any_inherit            = of(yes,   yes,   yes,   yes,   yes,   yes,   yes,   yes,   yes,   no,    no),
      .ik_starts_afresh          = of(na,    na,    yes,   no,    no,    no,    no,    no,    no,    no,    no),
      .ik_aims_by_mode           = of(na,    na,    no,    no,    no,    no,    yes,   yes,   yes,   yes,   yes),
      .ik_minds_flips            = of(no,    no,    na,    na,    na,    na,    no,    no,    yes,   yes,   yes),
      .ik_stretch_straightens    = of(na,    na,    na,    na,    na,    no,    no,    yes,   yes,   yes,   yes),
      .local_short_way           = of(na,    na,    na,    na,    yes,   yes,   yes,   yes,   yes,   no,    no),
      .idle_scale_y              = of(na,    na,    no,    no,    no,    no,    no,    yes,   no,    no,    no),
      .path_gaps_clamp           = of(na,    na,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
      .path_gaps                 = of(scaled,scaled,bare,  bare,  mixed, scaled,scaled,scaled,scaled,scaled,scaled),
      .path_chords_restart       = of(na,    na,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
      .path_position_scales      = of(na,    na,    no,    no,    no,    yes,   yes,   no,    no,    no,    no),
      .path_stubs_touch          = of(na,    na,    no,    no,    yes,   yes,   yes,   no,    no,    no,    no),
      .path_starts_on_handle     = of(na,    na,    no,    no,    no,    yes,   yes,   yes,   yes,   yes,   yes),
      .physics_interpolates      = of(na,    na,    na,    na,    na,    na,    na,    na,    na,    no,    yes),
      .origin_after_skinning     = of(yes,   yes,   yes,   no,    no,    no,    no,    no,    no,    no,    no),
      .clips_chain               = of(na,    na,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
  };
}

}  // namespace

Traits traits_of(Version version) {
  const Column of{version};
  //                                  1.x    2.x    3.3-4  3.5    3.6    3.7    3.8    4.0    4.1    4.2    4.3
  return {
      .version                   = version,
      .bone_flips                = of(yes,   yes,   no,    no,    no,    no,    no,    no,    no,    no,    no),
      .inherit_flags             = of(yes,   yes,   yes,   no,    no,    no,    no,    no,    no,    no,    no),
      .inherit_timelines         = of(no,    no,    no,    no,    no,    no,    no,    no,    no,    yes,   yes),
      .shear                     = of(no,    no,    yes,   yes,   yes,   yes,   yes,   yes,   yes,   yes,   yes),
      .skin_required             = of(no,    no,    no,    no,    no,    no,    yes,   yes,   yes,   yes,   yes),
      .constraint_kinds          = of(1U,    1U,    3U,    3U,    3U,    3U,    3U,    3U,    3U,    4U,    5U),
      .one_constraint_list       = of(no,    no,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
      .order_numbers             = of(no,    no,    no,    yes,   yes,   yes,   yes,   yes,   yes,   yes,   no),
      .order_by_kind             = of(no,    no,    yes,   no,    no,    no,    no,    no,    no,    no,    no),
      .ik_skips_bones            = of(yes,   yes,   no,    no,    no,    no,    no,    no,    no,    no,    no),
      .ik_stretch                = of(no,    no,    no,    no,    no,    yes,   yes,   yes,   yes,   yes,   yes),
      .ik_softness               = of(no,    no,    no,    no,    no,    no,    yes,   yes,   yes,   yes,   yes),
      .two_bone_ik_scales_y      = of(na,    na,    na,    na,    na,    no,    no,    yes,   yes,   yes,   yes),
      .scale_y_modes             = of(no,    no,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
      .property_mappings         = of(no,    no,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
      .local_transforms          = of(na,    na,    no,    no,    yes,   yes,   yes,   yes,   yes,   yes,   yes),
      .mix_per_axis              = of(na,    na,    no,    no,    no,    no,    no,    yes,   yes,   yes,   yes),
      .proportional_spacing      = of(na,    na,    no,    no,    no,    no,    no,    yes,   yes,   yes,   yes),
      .ik_owns_descendants       = of(yes,   yes,   no,    no,    no,    no,    no,    no,    no,    no,    no),
      .edited_bones_first        = of(na,    na,    no,    no,    no,    no,    no,    yes,   yes,   yes,   no),
      .dark_colors               = of(no,    no,    no,    no,    yes,   yes,   yes,   yes,   yes,   yes,   yes),
      .weighted_outlines         = of(no,    no,    yes,   yes,   yes,   yes,   yes,   yes,   yes,   yes,   yes),
      .mesh_uvs_allow_stripping  = of(no,    no,    no,    no,    no,    yes,   yes,   yes,   yes,   yes,   yes),
      .sequences                 = of(no,    no,    no,    no,    no,    no,    no,    no,    yes,   yes,   yes),
      .implied_sequences         = of(no,    no,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
      .links_across_slots        = of(no,    no,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
      .clipping_modes            = of(no,    no,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
      .partial_timelines         = of(no,    no,    no,    no,    no,    no,    no,    yes,   yes,   yes,   yes),
      .curve_per_channel         = of(no,    no,    no,    no,    no,    no,    no,    yes,   yes,   yes,   yes),
      .rotation_short_way        = of(yes,   yes,   yes,   yes,   yes,   yes,   yes,   no,    no,    no,    no),
      .half_turn_keeps_sign      = of(yes,   yes,   yes,   no,    no,    no,    no,    na,    na,    na,    na),
      .scale_keys_add            = of(yes,   no,    no,    no,    no,    no,    no,    no,    no,    no,    no),
      .draw_order_folders        = of(no,    no,    no,    no,    no,    no,    no,    no,    no,    no,    yes),
      .json                      = json_traits(of),
      .binary                    = binary_traits(of),
      .rules                     = rules(of),
  };
}
// clang-format on

std::optional<Version> parse_version(std::string_view text, Encoding encoding) {
  const char* const end = text.data() + text.size();
  unsigned major = 0;
  unsigned minor = 0;
  const std::from_chars_result first = std::from_chars(text.data(), end, major);
  if (first.ec != std::errc{} || first.ptr == end || *first.ptr != '.') return std::nullopt;
  if (std::from_chars(first.ptr + 1, end, minor).ec != std::errc{}) return std::nullopt;

  for (std::size_t column = 0; column < Column::count; ++column) {
    const auto version = static_cast<Version>(column);
    if (is_written_by({version}, encoding, major, minor)) return version;
  }
  refuse_version(text);
}

void refuse_version(std::string_view text) {
  fail("Spine version ", Quoted{text}, " is not supported. ", version_advice);
}

}  // namespace marrow::format
