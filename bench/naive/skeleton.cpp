#include "naive/skeleton.hpp"

namespace marrow::naive {

Skeleton::Skeleton(std::span<const BoneSetup> setup, glm::vec2 position, glm::vec2 scale)
    : placement_({scale.x, 0}, {0, scale.y}, position) {
  bones_.reserve(setup.size());
  for (const BoneSetup& bone : setup) {
    const Bone* parent = bone.parent ? bones_.at(*bone.parent).get() : nullptr;
    bones_.push_back(std::make_unique<Bone>(Bone{.setup = &bone, .parent = parent, .local = bone.local}));
  }
}

void Skeleton::animate(float seconds) {
  for (const std::unique_ptr<Bone>& bone : bones_) bone->local.rotation = bone->setup->rotation_at(seconds);
}

}  // namespace marrow::naive
