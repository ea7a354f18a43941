// The values that the binary reader gives, for each version, with and without the editor's data.
#include "format/binary.hpp"

#include <algorithm>
#include <vector>

#include "compile/check.hpp"
#include "skel_sample.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace marrow::format {
namespace {

using Floats = std::vector<float>;
using Indices = std::vector<Index>;

template <std::ranges::range Items>
std::vector<std::ranges::range_value_t<Items>> list(const Items& items) {
  return {items.begin(), items.end()};
}

/// The sample, read at a scale of 2.
struct Sample {
  int version = 0;
  std::string bytes;
  Description file;

  Sample(int editor_version, bool nonessential)
      : version(editor_version),
        bytes(test::SampleSkel({version, nonessential}).bytes),
        file(read_binary(test::memory_file(bytes).bytes, {.scale = 2})) {
    compile::check(file, {});
  }

  [[nodiscard]] const Animation& busy() const { return file.animations.at(0); }

  [[nodiscard]] const CurveTimeline& timeline(Keyed keyed) const {
    const auto found = std::ranges::find(busy().curves, keyed, &CurveTimeline::keyed);
    REQUIRE(found != busy().curves.end());
    return *found;
  }

  [[nodiscard]] Floats first_key(Keyed keyed) const {
    return list(timeline(keyed).curves.values.first(channel_count(keyed)));
  }
};

void each_sample(void (*check)(const Sample&), int oldest = 38) {
  for (const int version : test::skel_versions) {
    for (const bool nonessential : {false, true}) {
      CAPTURE(version, nonessential);
      if (version >= oldest) check(Sample(version, nonessential));
    }
  }
}

TEST_CASE("a binary file's header, bones and slots") {
  each_sample([](const Sample& sample) {
    const Description& file = sample.file;
    CHECK(index_of(file.traits.version) ==
          index_of(Version::v3_8) + static_cast<Index>(std::max(0, sample.version - 39)));
    CHECK(file.version_text.ends_with(".07-beta"));
    CHECK(file.reference_scale == (sample.version >= 42 ? 100 : 200));
    CHECK(file.warnings.empty());

    REQUIRE(file.bones.size() == 5);
    CHECK(file.bones[0].parent == none);
    const Bone& upper = file.bones[1];
    CHECK(upper.name == "upper");
    CHECK(upper.rotation == 30);
    CHECK(upper.position == glm::vec2(4, 6));
    CHECK(upper.scale == glm::vec2(1.5, 0.5));
    CHECK(upper.shear == glm::vec2(4, 5));
    CHECK(upper.length == 40);
    CHECK(!upper.skin_only);
    CHECK(file.bones[4].parent == 1);
    CHECK(file.bones[4].inherit == Inherit::no_scale);
    CHECK(file.bones[4].skin_only);

    REQUIRE(file.slots.size() == 5);
    CHECK(file.slots[1].dark == glm::vec3(0.2, 0.4, 1));
    const Slot& hand = file.slots[2];
    CHECK(hand.bone == 2);
    CHECK(hand.color == glm::vec4(1, 0.2, 0.4, 0.8));
    CHECK(!hand.dark);
    CHECK(hand.attachment == "fist");
    CHECK(hand.blend == Blend::multiply);
  });
}

TEST_CASE("a binary file's path, transform and IK constraints come in the order that they run") {
  each_sample([](const Sample& sample) {
    const std::vector<Constraint>& constraints = sample.file.constraints;
    const Path& path = std::get<Path>(constraints.at(0).settings);
    CHECK(!constraints[0].skin_only);
    CHECK(path.slot == 3);
    CHECK(path.percent_position);
    CHECK(path.spacing_mode == Spacing::fixed);
    CHECK(path.rotation_mode == PathRotation::chain_scale);
    CHECK(Floats{path.rotation, path.position, path.spacing, path.mix_rotation} == Floats{5, 0.25, 14, 0.5});
    CHECK(path.mix_position == glm::vec2(0.75));

    const auto& transform = std::get<Transform>(constraints.at(1).settings);
    CHECK(constraints[1].skin_only);
    CHECK(transform.source == 3);
    CHECK((transform.local_source && transform.local_target && !transform.additive));
    CHECK(transform.clamp == (sample.version == 43));
    CHECK(list(transform.offsets) == Floats{10, 22, 24, 0, 0.5, 15});
    CHECK(list(transform.mixes) == Floats{0.5, 0.25, 0.25, 0, 0, 1});

    const Ik& ik = std::get<Ik>(constraints.at(2).settings);
    CHECK(constraints[2].name == "reach");
    CHECK(list(constraints[2].bones) == Indices{1, 2});
    CHECK(ik.target == 3);
    CHECK(Floats{ik.mix, ik.softness} == Floats{0.75, 12});
    CHECK((!ik.bend_positive && !ik.compress && ik.stretch));
    CHECK(ik.scale_y == ScaleY::uniform);
  });
}

TEST_CASE("a binary file's physics") {
  const auto check = [](const Sample& sample) {
    const auto& physics = std::get<Physics>(sample.file.constraints.at(3).settings);
    CHECK(list(sample.file.constraints[3].bones) == Indices{2});
    CHECK(Floats{physics.x, physics.y, physics.rotation, physics.scale_x, physics.shear_x, physics.limit} ==
          Floats{0.5, 0, 0.75, 0.25, 0.125, 10'000});
    CHECK(physics.scale_y == (sample.version == 43 ? ScaleY::volume : ScaleY::unchanged));
    CHECK(physics.steps_per_second == 30);
    CHECK(list(physics.values) == Floats{0.5, 90, 0.875, 4, 3, 4, 0.75});
    CHECK(physics.global == std::array{true, false, false, false, true, false, false});

    CHECK(sample.timeline(Keyed::mass).target == 3);
    CHECK(std::ranges::count(sample.busy().curves, none, &CurveTimeline::target) == 1);
    CHECK(sample.busy().resets.at(0).constraint == none);
    CHECK(list(sample.busy().resets[0].times) == Floats{1.5});
  };
  each_sample(check, 42);
}

TEST_CASE("a binary file's mappings, sliders and folders") {
  const bool nonessential = GENERATE(false, true);
  const Sample sample(43, nonessential);
  const std::span<const Mapping> mappings = std::get<Transform>(sample.file.constraints.at(1).settings).mappings;
  const auto numbers = [](const Mapping& m) { return Floats{m.from_origin, m.to_origin, m.to_limit, m.factor}; };
  REQUIRE(mappings.size() == 3);
  CHECK((mappings[1].from == Property::x && mappings[1].to == Property::y));
  CHECK(numbers(mappings[0]) == Floats{6, 4, 90, 3});
  CHECK(numbers(mappings[1]) == Floats{6, 14, 16, 9});
  CHECK(numbers(mappings[2]) == Floats{1, 4, 60, 8});

  const auto& slider = std::get<Slider>(sample.file.constraints.at(4).settings);
  CHECK(Indices{slider.animation, slider.bone} == Indices{1, 3});
  CHECK((slider.loop && !slider.additive && slider.local && slider.property == Property::x));
  CHECK(slider.time == (nonessential ? 0 : 0.25));
  CHECK(Floats{slider.mix, slider.from_origin, slider.to_origin, slider.factor} == Floats{0.5, 20, 0.125, 0.25});
  CHECK(sample.timeline(Keyed::slider_mix).target == 4);

  const OrderTimeline& folder = sample.busy().orders.at(1);
  CHECK(list(folder.folder) == Indices{2, 4});
  CHECK((folder.keys[0].offsets[0].item == 0 && folder.keys[0].offsets[0].offset == 1));
}

TEST_CASE("a binary file's regions and outlines") {
  each_sample([](const Sample& sample) {
    const std::vector<Attachment>& attachments = sample.file.attachments;
    const Attachment& clipping = attachments.at(0);
    CHECK((clipping.kind == AttachmentKind::clipping && clipping.end_slot == 1 && !clipping.inverse));
    CHECK(clipping.convex == (sample.version == 43));
    CHECK(clipping.vertices.positions[1] == glm::vec2(100, -100));

    const Attachment& region = attachments.at(2);
    CHECK(region.path == "fist");
    CHECK(region.color == glm::vec4(0.2, 0.4, 0.8, 1));
    CHECK(region.rotation == 15);
    CHECK(std::array{region.position, region.scale, region.size} ==
          std::array{glm::vec2(2, 4), glm::vec2(0.5, -1), glm::vec2(32, 24)});
    CHECK(region.sequence.has_value() == (sample.version >= 41));
    if (const auto& frames = region.sequence) {
      CHECK(std::array{frames->count, frames->start, frames->digits, frames->setup} == std::array{2, 1, 2, 1});
    }

    const Attachment& path = attachments.at(3);
    CHECK((path.kind == AttachmentKind::path && path.closed && !path.constant_speed));
    CHECK(list(path.lengths) == Floats{80, 180});
    CHECK((attachments.at(4).kind == AttachmentKind::hit_box && attachments[4].vertices.size() == 3));
    const Attachment& point = attachments.at(5);
    CHECK((point.kind == AttachmentKind::point && point.rotation == 45 && point.position == glm::vec2(30, 2)));
  });
}

TEST_CASE("a binary file's meshes and skins") {
  each_sample([](const Sample& sample) {
    const Attachment& mesh = sample.file.attachments.at(1);
    CHECK((mesh.name == "torso" && mesh.path == "cloth" && mesh.color == glm::vec4(1)));
    CHECK(list(mesh.vertices.influence_counts) == Indices{1, 2, 1});
    const Influence& third = mesh.vertices.influences[2];
    CHECK((third.bone == 2 && third.position == glm::vec2(2, 4) && third.weight == 0.75));
    CHECK(mesh.uvs[2] == glm::vec2(0.5, 1));
    CHECK(list(mesh.triangles) == std::vector<std::uint16_t>{2, 0, 1});

    CHECK(sample.file.default_skin == 0);
    const Skin& armor = sample.file.skins.at(1);
    CHECK(armor.name == "armor");
    CHECK(list(armor.bones) == Indices{4});
    CHECK(list(armor.constraints) == Indices{1});

    const Attachment& linked = sample.file.attachments.at(6);
    CHECK(Indices{linked.skin, linked.slot, linked.linked_to} == Indices{1, sample.version == 43 ? 2U : 1U, 1});
    CHECK((linked.path == "plate" && linked.inherits_timelines && linked.uvs.data() == mesh.uvs.data()));
  });
}

TEST_CASE("a binary file's timelines are of the kinds that their codes give") {
  each_sample([](const Sample& sample) {
    using enum Keyed;
    std::vector<Keyed> expected{rgba, rgba2, rotate, translate, scale, shear};
    const auto add = [&](int since, std::initializer_list<Keyed> more) {
      if (sample.version >= since) std::ranges::copy(more, std::back_inserter(expected));
    };
    if (sample.version >= 40) expected = {rgba, rgb, rgba2, rgb2, alpha};
    add(40, {rotate, translate, translate_x, translate_y, scale, scale_x, scale_y, shear, shear_x, shear_y});
    add(42, {inherit});
    add(38, {ik, ik_flags, transform, path_position, path_spacing, path_mix});
    add(42, {inertia, strength, damping, mass, wind, gravity, physics_mix, wind});
    add(43, {slider_time, slider_mix});
    CHECK(std::ranges::equal(sample.busy().curves, expected, {}, &CurveTimeline::keyed));
    CHECK(Indices{sample.timeline(path_mix).target, sample.timeline(transform).target, sample.timeline(ik).target} ==
          Indices{0, 1, 2});
  });
}

TEST_CASE("a binary file's key values and curves") {
  each_sample([](const Sample& sample) {
    const bool old = sample.version == 38;
    const Curves& translate = sample.timeline(Keyed::translate).curves;
    CHECK(list(translate.times) == Floats{0, 1, 2});
    CHECK(list(translate.values) == Floats{0.5, 0.625, 1, 1.125, 1.5, 1.625});
    CHECK(list(translate.kinds.first(2)) == std::vector{Curve::bezier, Curve::stepped});
    CHECK(translate.handles[1].out == glm::vec2(0.25, old ? 0.875 : 1));
    CHECK(translate.handles[1].in == glm::vec2(0.75, old ? 1.125 : 2));

    CHECK(sample.first_key(Keyed::scale) == Floats{0.25, 0.3125});
    CHECK(sample.first_key(Keyed::path_position) == Floats{0.25});
    CHECK(sample.first_key(Keyed::path_spacing) == Floats{0.5});
    CHECK(sample.first_key(Keyed::path_mix) == Floats{0.25, 0.3125, old ? 0.3125F : 0.375F});
    CHECK(sample.first_key(Keyed::transform) == (old ? Floats{0.25, 0.3125, 0.3125, 0.375, 0.375, 0.4375}
                                                     : Floats{0.25, 0.3125, 0.375, 0.4375, 0.5, 0.5625}));
    CHECK(sample.first_key(Keyed::rgba2)[3] == 3.0F / 255);
    CHECK(sample.first_key(Keyed::rgba2)[4] == (old ? 5.0F : 4.0F) / 255);
    if (sample.version >= 42) CHECK(list(sample.timeline(Keyed::inherit).curves.values) == Floats{0, 4});

    const Curves& ik = sample.timeline(Keyed::ik).curves;
    CHECK(list(ik.values) == Floats{0, 0, 0.5, 6, 1, 0});
    CHECK(list(ik.kinds.first(2)) == std::vector{Curve::bezier, Curve::stepped});
    CHECK(Floats{ik.handles[0].in.y, ik.handles[1].in.y} == (old ? Floats{0.5, 6} : Floats{1, 2}));
    CHECK(list(sample.timeline(Keyed::ik_flags).curves.values) == Floats{1, 0, 0, -1, 1, 0, -1, 0, 1});

    const Curves& turn = sample.file.animations.at(1).curves.at(0).curves;
    CHECK(list(turn.values) == Floats{350, old ? 370.0F : 10.0F});
    CHECK((turn.kinds[0] == Curve::linear && turn.handles.empty()));
  });
}

TEST_CASE("a binary file's attachment, deform, sequence, draw order and event keys") {
  each_sample([](const Sample& sample) {
    const Animation& busy = sample.busy();
    CHECK(list(busy.attachments.at(0).names) == std::vector<std::string_view>{"torso", ""});

    const DeformTimeline& deform = busy.deforms.at(0);
    CHECK((deform.attachment == 1 && deform.keys[0].offsets.empty() && deform.keys[1].first == 5));
    CHECK(list(deform.keys[1].offsets) == Floats{2, 4, 6});
    CHECK(list(deform.progress.kinds.first(2)) == std::vector{Curve::bezier, Curve::stepped});
    CHECK(deform.progress.handles[0].out == glm::vec2(0.25, 0.5));

    if (sample.version >= 41) {
      const SequenceKey& key = busy.sequences.at(0).keys[0];
      CHECK((key.time == 0.5 && key.mode == SequenceMode::pingpong && key.index == 1 && key.delay == 0.125));
    }

    const std::span<const OrderKey> orders = busy.orders.at(0).keys;
    CHECK((orders[0].offsets[1].item == 4 && orders[0].offsets[1].offset == -3 && orders[1].offsets.empty()));

    CHECK(sample.file.events.at(1).audio == "shout.ogg");
    REQUIRE(busy.events.size() == 2);
    const EventKey& step = busy.events[0];
    CHECK((step.integer == -70'000 && step.number == 2.5 && step.text == "left" && step.volume == 1));
    const EventKey& shout = busy.events[1];
    CHECK((shout.event == 1 && shout.integer == 3 && shout.text == "hey"));
    CHECK(Floats{shout.volume, shout.balance} == Floats{0.25, 0.5});
  });
}

}  // namespace
}  // namespace marrow::format
