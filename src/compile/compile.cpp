#include "compile/compile.hpp"

#include <memory>
#include <utility>

#include "compile/build.hpp"
#include "rig/outfit.hpp"

namespace marrow::compile {
namespace {

constexpr Rules rules_for(format::Version version) {
  using enum format::Version;
  Rules rules;
  rules.classic = version == classic;
  if (version <= v4_1) {
    rules.recovery = Recovery::plain;
    rules.unscaled_stretch = false;
    rules.ik_any_inherit = rules.local_short_way = true;
  }
  if (version <= v4_0) {
    rules.ik_singular = 1e-18F;
    rules.ik_minds_flips = false;
    rules.idle_scale_y = version == v4_0;
  }
  if (version == v3_8) {
    rules.steps_reset = rules.zero_mix_runs = rules.positive_only = true;
    rules.path_position_scales = rules.path_stubs_touch = true;
    rules.ik_stretch_straightens = false;
  }
  if (version == v4_3) {
    rules.recovery = Recovery::exact;
    rules.collapsed = 1e-10F;
    rules.recompute = false;
    rules.ik_epsilon = rules.ik_singular = 1e-5F;
    rules.ik_keeps_shear = rules.path_gaps_clamp = rules.path_chords_restart = true;
    rules.physics_interpolates = rules.clips_chain = true;
  }
  return rules;
}

void lay_out_block(RigData& rig) {
  BlockRows& rows = rig.block_rows;
  rows.classic = world_row(count_of(rig.bones) * (rig.rules.classic ? 2 : 1));
  rows.springs = rows.classic + (rig.rules.classic ? count_of(rig.bones) * rows_in<ClassicRow> : 0);
  rows.clocks = rig.spring_row(count_of(rig.springs));
  rows.switches = rig.springs.empty() ? rows.clocks : rows.spring_clock(count_of(rig.springs));
  rows.count = rows.switches + (rig.has_switches ? switch_rows(rig) : 0);
}

}  // namespace

Rig build_rig(const format::Description& file, const Atlas* atlas, const LoadOptions& options) {
  std::pmr::memory_resource* const memory =
      options.memory != nullptr ? options.memory : std::pmr::new_delete_resource();
  const auto data =
      std::allocate_shared<RigData>(std::pmr::polymorphic_allocator<>(memory), memory, options.limits.rig_bytes);
  RigData& rig = *data;
  rig.rules = rules_for(file.version);
  rig.reference_scale = file.reference_scale;
  rig.warnings = file.warnings;

  std::size_t counted = 0;
  const auto charge = [&](std::size_t& account) {
    account += rig.store.used() - std::exchange(counted, rig.store.used());
  };

  Build build{file, options, rig};
  build_catalogs(build);
  charge(rig.bytes.names);
  build_skeleton(build);
  charge(rig.bytes.skeleton);
  build_attachments(build, atlas);
  charge(rig.bytes.meshes);
  build_clips(build);
  charge(rig.bytes.keys);
  build_steps(build);
  rig.setup = rig.store.copy(build.setup);
  rig.rows.count = count_of(rig.setup);
  charge(rig.bytes.skeleton);

  lay_out_block(rig);
  rig.bytes.total = sizeof(RigData) + rig.store.held() + rig.pages.size() * sizeof(Page);
  return detail::Access::make_rig(data);
}

}  // namespace marrow::compile
