// The values that the binary reader gives for 2.1 and for 3.3 to 3.7, with and without the editor's data.
#include <algorithm>
#include <vector>

#include "compile/check.hpp"
#include "format/binary.hpp"
#include "older_skel_sample.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace marrow::format {
namespace {

using Floats = std::vector<float>;

Floats floats(std::span<const float> values) { return {values.begin(), values.end()}; }

/// The sample, read at a scale of 2, in each version in turn.
struct OlderSample {
  OlderSample() { compile::check(file, {}); }

  [[nodiscard]] const CurveTimeline& timeline(Keyed keyed) const {
    const std::vector<CurveTimeline>& all = file.animations.at(0).curves;
    const auto found = std::ranges::find(all, keyed, &CurveTimeline::keyed);
    REQUIRE(found != all.end());
    return *found;
  }

  [[nodiscard]] Floats last_key(Keyed keyed) const {
    return floats(timeline(keyed).curves.values.last(channel_count(keyed)));
  }

  const int version = GENERATE(from_range(test::older_skel_versions));
  const bool classic = version == 21;
  const bool nonessential = GENERATE(false, true);
  const std::string bytes = test::OlderSampleSkel(version, nonessential).bytes;
  const Description file = read_binary(test::memory_file(bytes).bytes, {.scale = 2});
};

TEST_CASE_METHOD(OlderSample, "an older binary file's header, bones and slots") {
  CHECK(file.warnings.empty());
  CHECK((file.header.position == glm::vec2(0) && file.header.size == glm::vec2(60, 80)));
  CHECK(file.header.fps == (nonessential && version >= 35 ? 24 : 30));
  CHECK(file.header.images == (nonessential ? "./images/" : ""));
  CHECK(file.header.audio == (nonessential && version >= 37 ? "./sounds/" : ""));

  CHECK(file.bones.at(0).parent == none);
  const Bone& lower = file.bones.at(2);
  CHECK((lower.name == "aé骨" && lower.parent == 1 && lower.rotation == -45 && lower.length == 30));
  CHECK((lower.position == glm::vec2(4, 6) && lower.scale == glm::vec2(1.5, 0.5)));
  CHECK((lower.flip_x == classic && !lower.flip_y && lower.shear == glm::vec2(classic ? 0 : 4, 0)));
  CHECK((lower.inherit_rotation && lower.inherit_scale == (version >= 35)));
  CHECK(lower.inherit == (version >= 35 ? Inherit::no_scale : Inherit::normal));

  CHECK(file.slots.at(1).dark == (version >= 36 ? std::optional{glm::vec3(0.2, 0.4, 1)} : std::nullopt));
  const Slot& hand = file.slots.at(2);
  CHECK((hand.bone == 2 && hand.attachment == "fist" && hand.blend == Blend::additive && !hand.dark));
}

TEST_CASE_METHOD(OlderSample, "an older binary file's constraints, and their timelines") {
  const Index reach = version >= 35 ? 2 : 0;
  const Ik& ik = std::get<Ik>(file.constraints.at(reach).settings);
  CHECK((ik.target == 3 && ik.mix == 0.75 && !ik.bend_positive && ik.stretch == (version >= 37)));
  CHECK(timeline(Keyed::ik).target == reach);
  CHECK(last_key(Keyed::ik) == Floats{0.5, 0});
  CHECK(last_key(Keyed::ik_flags) == Floats{-1, version >= 37 ? 1.F : 0.F, 0});
  if (classic) return;

  const auto& transform = std::get<Transform>(file.constraints.at(timeline(Keyed::transform).target).settings);
  CHECK((!transform.local_target && transform.additive == (version >= 36)));
  CHECK(floats(transform.offsets) == Floats{10, 22, 24, 0, 0.5, 15});
  CHECK(floats(transform.mixes) == Floats{0.5, 0.25, 0.25, 0, 0, 1});
  CHECK(last_key(Keyed::transform) == Floats{1, 0.5, 0.5, 0.25, 0.25, 0});

  const Index follow = version >= 35 ? 0 : 1;
  const Path& path = std::get<Path>(file.constraints.at(follow).settings);
  CHECK(Floats{path.rotation, path.position, path.spacing, path.mix_rotation} == Floats{5, 0.5, 14, 0.5});
  CHECK(timeline(Keyed::path_spacing).target == follow);
  CHECK(last_key(Keyed::path_spacing) == Floats{8});
}

TEST_CASE_METHOD(OlderSample, "an older binary file's attachments") {
  const Attachment& mesh = file.attachments.at(0);
  CHECK((mesh.path == "cloth" && mesh.color == glm::vec4(0.2, 0.4, 0.8, 1) && mesh.uvs[2] == glm::vec2(0.5, 1)));
  CHECK(std::ranges::equal(mesh.vertices.influence_counts, std::array{1U, 2U, 1U}));
  const Influence& third = mesh.vertices.influences[2];
  CHECK((third.bone == 2 && third.position == glm::vec2(2, 4) && third.weight == 0.75));
  CHECK(std::ranges::equal(mesh.triangles, std::array{2, 0, 1}));

  const Attachment& region = file.attachments.at(1);
  CHECK((region.path == "fist" && region.rotation == 15 && region.position == glm::vec2(2, 4)));
  CHECK((region.scale == glm::vec2(0.5, -1) && region.size == glm::vec2(32, 24)));
  const Attachment& box = file.attachments.at(2);
  CHECK((box.kind == AttachmentKind::hit_box && box.vertices.positions[1] == glm::vec2(18, 0)));

  const Attachment& plate = file.attachments.back();
  CHECK((plate.skin == 1 && plate.path == "plate" && plate.linked_to == (classic ? none : 0)));
  if (classic) CHECK(plate.vertices.positions[2] == glm::vec2(0, 18));
}

TEST_CASE_METHOD(OlderSample, "an older binary file's keys") {
  CHECK(last_key(Keyed::rgba) == Floats{0.2F, 0.4F, 0.8F, 1});
  if (version >= 36) CHECK(last_key(Keyed::rgba2) == Floats{0.2F, 0.4F, 0.8F, 1, 1, 0.2F, 0});
  CHECK(last_key(Keyed::rotate) == Floats{20});
  CHECK(last_key(Keyed::translate) == Floats{6, 8});
  CHECK(last_key(Keyed::scale) == Floats{2, 0.5});
  if (classic) {
    CHECK(floats(timeline(Keyed::flip_x).curves.values) == Floats{0, 1});
    CHECK(floats(timeline(Keyed::flip_y).curves.times) == Floats{0.5});
  } else {
    CHECK(last_key(Keyed::shear) == Floats{5, 6});
  }

  const Animation& busy = file.animations.at(0);
  CHECK((busy.attachments.at(0).names[0] == "torso" && busy.attachments[0].names[1].empty()));
  const DeformTimeline& deform = busy.deforms.at(0);
  CHECK((deform.keys[1].first == 5 && deform.progress.handles[0].out == glm::vec2(0.25, 0.5)));
  CHECK(floats(deform.keys[1].offsets) == Floats{2, 4, 6});
  const OrderKey& order = busy.orders.at(0).keys[0];
  CHECK((order.time == 0.5 && order.offsets[0].item == 2 && order.offsets[0].offset == -1));
  const EventKey& event = busy.events[0];
  CHECK((event.integer == 7 && event.text == "left" && event.volume == (version >= 37 ? 0.25 : 1)));
}

}  // namespace
}  // namespace marrow::format
