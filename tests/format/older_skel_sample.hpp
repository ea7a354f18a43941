// One small rig with every kind of record that its version has, as a binary file of 2.1 or of 3.3 to 3.7.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "skel_writer.hpp"

namespace marrow::test {

/// Editor versions, as ten times their first two numbers.
inline constexpr std::array older_skel_versions{21, 33, 34, 35, 36, 37};

class OlderSampleSkel : public SkelWriter {
 public:
  OlderSampleSkel(int version, bool nonessential) : v_(version), classic_(version == 21), nonessential_(nonessential) {
    header();
    bones();
    if (classic_) constraints();
    slots();
    if (!classic_) constraints();
    default_skin();
    armor_skin();
    var({1}).str("step").zig(-2).f32({1.5F}).str("left");
    if (v_ >= 37) str("step.ogg").f32({0.5F, -1});
    var({1}).str("busy");
    slot_and_bone_timelines();
    other_timelines();
  }

 private:
  void header() {
    str("AAECAwQFBgcICQoLDA0ODxAREhM").mark("version");
    str(std::to_string(v_ / 10) + "." + std::to_string(v_ % 10) + ".07").f32({30, 40}).u8({nonessential_});
    if (!nonessential_) return;
    if (v_ >= 35) f32({24});
    str("./images/");
    if (v_ >= 37) str("./sounds/");
  }

  void editor_color() {
    if (nonessential_) u32(0x9b9b9bff);
  }

  /// A bone that is `odd` inherits no scale, and is flipped in x or sheared.
  void bone(int parent, float rotation, float length, bool odd = false) {
    if (classic_) {
      mark("parent").var({parent + 1}).f32({2, 3, 1.5F, 0.5F, rotation, length}).u8({odd, 0, !odd, 1});
    } else {
      if (parent >= 0) mark("parent").var({parent});
      f32({rotation, 2, 3, 1.5F, 0.5F, odd ? 4.F : 0.F, 0, length});
      v_ >= 35 ? var({odd ? 3 : 0}) : u8({1, !odd});
    }
    editor_color();
  }

  void bones() {
    var({4}).str("root");
    bone(-1, 0, 0);
    str("upper");
    bone(0, 30, 20);
    // Three characters in six bytes.
    var({classic_ ? 4 : 7}).bytes += "a\xc3\xa9\xe9\xaa\xa8";
    bone(1, -45, 15, true);
    str("goal");
    bone(0, 0, 0);
  }

  void slot(std::string_view name, int bone, std::string_view attachment, int blend = 0, std::uint32_t dark = ~0U) {
    str(name).var({bone}).u32(0xff3366cc);
    if (v_ >= 36) u32(dark);
    str(attachment).var({blend});
  }

  void slots() {
    var({3});
    slot("track", 0, "rail");
    slot("body", 1, "torso", 0, 0x003366ff);
    slot("hand", 2, "fist", 1);
  }

  /// With order numbers they run as path, transform, IK.
  void constraint(std::string_view name, int order) {
    var({1}).str(name);
    if (v_ >= 35) var({order});
  }

  void constraints() {
    constraint("reach", 2);
    var({2, 1, 2, 3}).f32({0.75F}).u8({0xff});
    if (v_ >= 37) u8({0, 1, 0});
    if (classic_) return;
    constraint("copy", 1);
    var({1, 2, 3});
    if (v_ >= 36) u8({0, 1});
    f32({10, 11, 12, 0, 0.5F, 15, 0.5F, 0.25F, 0, 1});
    constraint("follow", 0);
    var({1, 3, 0, 0, 1, 2}).f32({5, 0.25F, 7, 0.5F, 0.75F});
  }

  void attachment(std::string_view placeholder, unsigned type) {
    str(placeholder).null().mark("attachment type").u8({type});
  }

  void outline(std::initializer_list<float> coordinates) {
    classic_ ? mark("coordinates").var({std::ssize(coordinates)}) : var({std::ssize(coordinates) / 2}).u8({0});
    f32(coordinates);
  }

  void uvs_and_triangles() { var({classic_ ? 6 : 3}).f32({0, 0, 1, 0, 0.5F, 1}).var({3}).u8({0, 2, 0, 0, 0, 1}); }

  void end_mesh() {
    if (classic_) u32(0x3366ccff);
    var({3});
    if (!nonessential_) return;
    classic_ ? var({2, 0, 200}) : var({2}).u8({0, 0, 0, 200});
    f32({64, 64});
  }

  void weighted_mesh() {
    attachment("torso", classic_ ? 3 : 2);
    str("cloth");
    if (!classic_) u32(0x3366ccff);
    uvs_and_triangles();
    if (classic_) {
      mark("weights").var({19}).mark("influence count").f32({1}).mark("influence").f32({1, 0, 0, 1});
      f32({2, 1, 20, 0, 0.25F, 2, 1, 2, 0.75F, 1, 2, 10, 10, 1});
    } else {
      u8({1}).var({1, 1}).f32({0, 0, 1}).var({2, 1}).f32({20, 0, 0.25F}).var({2}).f32({1, 2, 0.75F});
      var({1, 2}).f32({10, 10, 1});
    }
    end_mesh();
  }

  void default_skin() {
    var({classic_ ? 2 : 3, 1, 1});
    weighted_mesh();

    var({2, v_ >= 36 ? 4 : 2});
    attachment("fist", 0);
    null();
    classic_ ? f32({1, 2, 0.5F, -1, 15}) : f32({15, 1, 2, 0.5F, -1});
    f32({16, 12}).u32(~0U);
    attachment("box", 1);
    outline({0, 0, 9, 0, 0, 9});
    if (classic_) return;
    editor_color();
    if (v_ >= 36) {
      attachment("tip", 5);
      f32({45, 15, 1});
      editor_color();
      attachment("window", 6);
      var({2});
      outline({-50, -50, 50, -50, 0, 50});
      editor_color();
    }

    var({0, 1});
    attachment("rail", 4);
    u8({0, 1});
    outline({-5, 0, 0, 0, 5, 0, 25, 20, 30, 20, 35, 20});
    f32({40, 90});
    editor_color();
  }

  /// Its mesh has a name of its own, which is therefore its path. It is linked where the version allows.
  void armor_skin() {
    var({1}).str("armor").var({1, 1, 1}).str("torso").str("plate").u8({classic_ ? 2U : 3U}).null();
    if (classic_) {
      uvs_and_triangles();
      outline({0, 0, 9, 0, 0, 9});
      return end_mesh();
    }
    u32(~0U).null().str("torso").u8({1});
    if (nonessential_) f32({64, 64});
  }

  /// Keys at times 0 and 1, joined by a Bézier. `values` writes those of one key.
  template <class Values>
  void curved(Values values) {
    var({2}).f32({0});
    values();
    u8({2}).f32({0.25F, 0.5F, 0.75F, 1, 1});
    values();
  }

  void numbers(std::initializer_list<float> values) {
    curved([&] { f32(values); });
  }
  void numbers(unsigned code, std::initializer_list<float> values) {
    u8({code});
    numbers(values);
  }

  void slot_and_bone_timelines() {
    var({1, 1, v_ >= 36 ? 3 : 2})
        .mark("timeline type")
        .u8({classic_ ? 3U : 0U})
        .var({2})
        .f32({0})
        .str("torso")
        .f32({1.75F})
        .null();
    u8({classic_ ? 4U : 1U});
    curved([this] { u32(0x3366ccff); });
    if (v_ >= 36) {
      u8({2});
      curved([this] { u32(0x3366ccff).u32(0x00ff3300); });
    }

    var({1, 1, classic_ ? 5 : 4});
    numbers(classic_ ? 1 : 0, {20});
    numbers(classic_ ? 2 : 1, {3, 4});
    numbers(classic_ ? 0 : 2, {2, 0.5F});
    if (!classic_) return numbers(3, {5, 6});
    u8({5}).var({2}).f32({0}).u8({0}).f32({1}).u8({1});
    u8({6}).var({1}).f32({0.5F}).u8({1});
  }

  void other_timelines() {
    var({1, 0});
    curved([this] {
      f32({0.5F}).u8({0xff});
      if (v_ >= 37) u8({1, 0});
    });
    if (!classic_) {
      var({1, 0});
      numbers({1, 0.5F, 0.25F, 0});
      var({1, 0, 3});
      numbers(0, {3});
      numbers(1, {4});
      numbers(2, {1, 0.5F});
    }
    var({1, 0, 1, 1, 1}).str("torso");
    curved([this] { var({3, 5}).f32({1, 2, 3}); });

    var({1});
    classic_ ? var({1, 2, -1}).f32({0.5F}) : f32({0.5F}).var({1, 2, -1});
    var({1}).f32({0.25F}).var({0}).zig(7).f32({2.5F}).u8({0});
    if (v_ >= 37) f32({0.25F, 0.5F});
  }

  const int v_;
  const bool classic_;
  const bool nonessential_;
};

}  // namespace marrow::test
