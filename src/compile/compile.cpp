#include "compile/compile.hpp"

#include <memory>
#include <utility>

#include "compile/build.hpp"
#include "rig/outfit.hpp"

namespace marrow::compile {
namespace {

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
  rig.rules = file.traits.rules;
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
