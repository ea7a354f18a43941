// Sorting, and the two ways of bounding a character, with no world.
#include <numeric>

#include "scene/clip_bounds.hpp"
#include "scene/depth_sorter.hpp"
#include "scene/pose_bounds.hpp"
#include "support/random.hpp"
#include "support/rigs.hpp"
#include "support/stages.hpp"

namespace marrow::test {
namespace {

TEST_CASE("The depth sorter agrees with a stable sort by layer, depth and order") {
  Random random(1);
  scene::DepthSorter sorter(std::pmr::get_default_resource());
  // A short list starts from the last order if that had as many keys.
  for (const std::size_t count : {500U, 40U, 40U, 39U, 500U, 40U, 40U}) {
    std::vector<std::tuple<Index, float, std::int32_t>> keys(count);
    sorter.clear();
    for (auto& [layer, depth, order] : keys) {
      layer = random.below(3);
      depth = random.one_in(2) ? random.between(-1e6F, 1e6F) : random.among(std::array{0.F, -0.F, -1.F});
      order = random.one_in(2) ? 0 : static_cast<std::int32_t>(random.below(600)) - 300;
      sorter.add(layer, depth, order);
    }
    std::vector<Index> expected(keys.size());
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::stable_sort(expected, {}, [&](Index item) { return keys[item]; });
    CHECK(std::ranges::equal(sorter.sort(), expected, {}, &scene::DepthSorter::Key::item));
  }
}

TEST_CASE("A pose is bounded by the boxes of what its bones show") {
  Stages stages(make_rig(R"("bones": [{"name": "root", "rotation": 90}], "slots": [{"name": "s", "bone": "root"}],
    "skins": [{"name": "default", "attachments": {"s": {"stripped": {"x": 50, "width": 20, "height": 40}}}}])"));
  stages.run_pose(1);
  slots::SlotStates states(stages.memory);
  states.slots.push_back({.drawable = stages.rig.attachments[0].frames.data(), .colors = {}});
  const auto reaches = [&](glm::vec2 point) {
    return scene::pose_reaches({stages.rig, stages.block, 0, states}, {point - 0.1F, point + 0.1F});
  };
  CHECK(!reaches({0, 50}));
  states.drawn.push_back(0);
  CHECK((reaches({-20, 40}) && reaches({20, 60})));
  CHECK((!reaches({21, 50}) && !reaches({0, 39}) && !reaches({0, 0})));
}

TEST_CASE("Measured boxes hold only under the root transforms that move a rig's pose rigidly") {
  const auto invariance = [](std::string_view constraints) {
    const Rig rig =
        make_rig(R"("bones": [{"name": "root"}, {"name": "a", "parent": "root"}, {"name": "b", "parent": "root"},
                                          {"name": "free", "parent": "root", "inherit": "onlyTranslation"}], )" +
                 std::string(constraints));
    return scene::invariance_of(rig::data_of(rig));
  };
  using enum scene::Invariance;
  CHECK(invariance(R"("ik": [{"name": "k", "bones": ["a"], "target": "b"}])") == uniform_scale);
  CHECK(invariance(R"("transform": [{"name": "k", "bones": ["a"], "target": "b", "scaleX": 1}])") == reflection);
  CHECK(invariance(R"("ik": [{"name": "k", "bones": ["free"], "target": "b"}])") == translation);
  CHECK(invariance(R"("transform": [{"name": "k", "bones": ["a"], "target": "b", "relative": true}])") == never);
  CHECK(invariance(R"("physics": [{"name": "k", "bone": "a", "x": 1}])") == never);
}

TEST_CASE("Measured boxes do not hold under a flip for a version whose flipped pose is no mirror image") {
  constexpr const char* offset = R"(}], "transform": [{"name": "k", "bones": ["a"], "target": "root", "rotation": 5)";
  const auto [version, rest, mirrors] = GENERATE_COPY(table<const char*, const char*, bool>({
      {"3.7", R"(, "transform": "noRotationOrReflection")", false},
      {"3.8", R"(, "transform": "noRotationOrReflection")", true},
      {"3.5", R"(, "transform": "noScale")", false},
      {"3.6", R"(, "transform": "noScale")", true},
      {"3.4", offset, false},
      {"3.5", offset, true},
  }));
  const Rig rig = make_rig(fill(R"("bones": [{"name": "root"}, {"name": "a", "parent": "root" $}])", rest), version);
  CHECK((scene::invariance_of(rig::data_of(rig)) >= scene::Invariance::reflection) == mirrors);
}

}  // namespace
}  // namespace marrow::test
