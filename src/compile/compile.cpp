#include "compile/compile.hpp"

#include <memory>
#include <utility>

#include "compile/attempt.hpp"
#include "compile/build.hpp"

namespace marrow::compile {
Rig build_rig(const format::Description& file, const Atlas* atlas, const LoadOptions& options) {
  std::pmr::memory_resource* const memory = or_heap(options.memory);
  const auto data =
      std::allocate_shared<RigData>(std::pmr::polymorphic_allocator<>(memory), memory, options.limits.rig_bytes);
  RigData& rig = *data;
  rig.rules = file.traits.rules;
  rig.reference_scale = file.reference_scale;
  rig.warnings = file.warnings;
  rig.skeleton_warnings = count_of(file.warnings);

  std::size_t counted = 0;
  const auto charge = [&](std::size_t& account) {
    account += rig.arena.used() - std::exchange(counted, rig.arena.used());
  };

  Build build{file, options, rig};
  build_catalogs(build);
  charge(rig.bytes.names);
  build_skeleton(build);
  charge(rig.bytes.skeleton);
  build_attachments(build, atlas);
  charge(rig.bytes.meshes);
  build_names(build);
  charge(rig.bytes.names);
  build_clips(build);
  charge(rig.bytes.keys);
  build_steps(build);
  rig.setup = rig.arena.copy(build.setup);
  rig.channels.count = count_of(rig.setup);
  charge(rig.bytes.skeleton);

  rig.bytes.total = sizeof(RigData) + rig.arena.held() + rig.pages.size() * sizeof(Page);
  return detail::Access::make<Rig>(std::shared_ptr<const RigData>(data));
}

}  // namespace marrow::compile
