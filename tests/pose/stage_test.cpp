// The pose stage with no world, and a block's memory.
#include "support/rigs.hpp"
#include "support/stages.hpp"

namespace marrow::test {
namespace {

using rig::operator+;

Rig arm() { return make_rig(R"("bones": [{"name": "root"}, {"name": "hand", "parent": "root", "x": 10}])"); }

TEST_CASE("Posing turns a local pose and a root transform into world transforms, in the lanes asked for") {
  Stages stages(arm());
  stages.run_pose(Stages::both);
  stages.animator.pose().at(rig::bone_channels(0) + rig::BoneChannel::rotation, 1) = 90;
  stages.block.set_root(0, {.origin = {500, 0}});
  stages.block.set_root(1, {.origin = {5, 6}, .scale = {1, 2}});
  stages.run_pose(0b10);
  CHECK(Near(stages.block.bone(1, 1)) == Near{0, 2, -1, 0, 5, 26});
  CHECK(Near(stages.block.bone(1, 0)) == Near{1, 0, 0, 1, 10, 0});
}

TEST_CASE("A lane copies to any lane of a block of another width") {
  Stages stages(arm());
  const pose::RootTransform root{.origin = {5, 6}, .rotation = {0, 1, -1, 0}};
  stages.block.set_root(1, root);
  stages.run_pose(Stages::both);
  pose::PoseBlock other(stages.memory);
  other.reset(stages.rig, max_lanes);
  for (Index lane = 0; lane < max_lanes; ++lane) {
    stages.block.visit_lanes(1, other, lane, true, [](const auto& from, auto& to) { to = from; });
    CHECK(Near(other.bone(1, lane)) == Near{0, 1, -1, 0, 5, 16});
    CHECK((other.root(lane) == root && other.rotated() == first_lanes(lane + 1)));
  }
}

TEST_CASE("In a rig of 2.1, a weighted mesh follows its character even if its weights do not sum to 1") {
  const Rig rig =
      make_rig(R"("bones": [{"name": "root", "x": 10}], "slots": [{"name": "s", "bone": "root", "attachment": "a"}],
    "skins": {"default": {"s": {"a": {"type": "skinnedmesh", "uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2], "hull": 3,
      "vertices": [1, 0, 0, 0, 0.5,  1, 0, 2, 0, 1,  1, 0, 0, 4, 1.5]}}}})",
               "2.1.27");
  Solo solo(rig, {.position = {1000, 2000}});
  CHECK(Near(drawing_of(solo.world).positions).within(1e-3) == Near{1005, 2000, 1012, 2000, 1015, 2006});
  ok(solo.hero.set_placement({.position = {1000, 2000}, .rotation = 90}));
  ok(solo.hero.pose());
  CHECK(Near(answer(solo.hero.shape("s")).points).within(1e-3) == Near{1000, 2005, 1000, 2012, 994, 2015});
}

}  // namespace
}  // namespace marrow::test
