// A rig that shares another's skeleton, meshes and keys, and has its own images.
#include <memory>

#include "compile/attempt.hpp"
#include "compile/check.hpp"
#include "compile/check_parts.hpp"
#include "compile/regions.hpp"
#include "marrow/load.hpp"

namespace marrow {
namespace {

using namespace compile;

void replace_images(RigData& rig, const Atlas& atlas, const AtlasOptions& options) {
  rig.warnings.resize(rig.skeleton_warnings);
  Regions regions(rig, &atlas, options);
  const std::span<Attachment> attachments = rig.arena.copy(rig.attachments);
  rig.attachments = attachments;
  for (Attachment& attachment : attachments) {
    const std::span<Drawable> frames = rig.arena.copy(attachment.frames);
    const std::span<glm::mat3x2> page_maps = rig.arena.make<glm::mat3x2>(frames.size());
    attachment.frames = frames;
    attachment.page_maps = page_maps.data();
    for (Index frame = 0; frame < frames.size(); ++frame) {
      frames[frame].attachment = &attachment;
      if (attachment.has_image()) page_maps[frame] = regions.show(frames[frame], frame);
    }
  }
  regions.finish();
}

}  // namespace

Result<Rig> with_atlas(const Rig& rig, const Atlas& atlas, const AtlasOptions& options) noexcept {
  return attempt<Rig>([&] {
    within([] { return "the atlas"; }, [&] { check(atlas); });
    std::pmr::memory_resource* const memory = or_heap(options.memory);
    const auto data =
        std::allocate_shared<RigData>(std::pmr::polymorphic_allocator<>(memory), memory, options.limits.rig_bytes);
    // Starting from the loaded rig lets those that came between be freed.
    const std::shared_ptr<const RigData>& given = detail::Access::data(rig);
    data->original = given->original ? given->original : given;
    static_cast<detail::RigContents&>(*data) = *data->original;
    replace_images(*data, atlas, options);
    data->bytes = {.meshes = data->arena.used(),
                   .total = sizeof(RigData) + data->arena.held() + data->pages.size() * sizeof(Page)};
    return detail::Access::make<Rig>(std::shared_ptr<const RigData>(data));
  });
}

}  // namespace marrow
