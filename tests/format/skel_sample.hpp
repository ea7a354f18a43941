// One small rig with every kind of record that its version has, as a binary file.
#pragma once

#include <string>
#include <string_view>

#include "skel_sample_animations.hpp"

namespace marrow::test {

class SampleSkel : public SampleAnimations {
 public:
  explicit SampleSkel(const SampleOptions& options) : SampleAnimations(options) {
    header();
    bones();
    slots();
    v_ >= 43 ? constraint_list() : constraints_by_kind();
    default_skin();
    armor_skin();
    events();
    animations();
    if (v_ >= 43) mark("slider animation").var({1});
  }

 private:
  void header() {
    v_ >= 40 ? u32(0x7b200a22).u32(0xff00ff00) : str("AAECAwQFBgcICQoLDA0ODxAREhM");
    mark("version").str(std::to_string(v_ / 10) + "." + std::to_string(v_ % 10) + ".07-beta").f32({-1, -2, 30, 40});
    if (v_ >= 42) f32({50});
    u8({options_.nonessential});
    if (options_.nonessential) f32({24}).str("./images/").str("./sounds/");
    mark("string count");
    string_table({"window", "torso", "fist", "rail", "box", "tip", "armor", "cloth", "plate", "step", "shout"});
  }

  void editor_size() {
    if (options_.nonessential) f32({64, 64});
  }
  void late_name(std::string_view name) { v_ >= 42 ? str(name) : ref(name); }

  void bone(std::initializer_list<float> pose, float length, unsigned inherit = 0, bool skin_only = false) {
    mark("bone rotation").f32(pose);
    v_ >= 43 ? mark("inherit").u8({inherit}).f32({length}) : f32({length}).mark("inherit").u8({inherit});
    u8({skin_only});
    editor_color();
    if (!options_.nonessential || v_ < 42) return;
    str("circle");
    if (v_ >= 43) f32({1, 0});
    u8({1});
  }

  void bones() {
    mark("bone count").var({5}).mark("bone name").str(options_.root_name);
    bone({0, 0, 0, 1, 1, 0, 0}, 0);
    str("upper").mark("parent").var({0});
    bone({30, 2, 3, 1.5F, 0.5F, 4, 5}, 20);
    str("lower").var({1});
    bone({-45, 20, 0, 1, 1, 0, 0}, 15);
    str("goal").var({0});
    bone({0, 25, 10, 1, 1, 0, 0}, 0);
    str("cape").var({1});
    bone({90, 1, 1, 1, 1, 0, 0}, 8, 3, true);
  }

  void slot(std::string_view name, int bone, std::string_view attachment, int blend = 0, std::uint32_t dark = ~0U) {
    str(name).mark("slot bone").var({bone}).u32(0xff3366cc).u32(dark);
    mark("string").ref(attachment).mark("blend").var({blend});
    if (options_.nonessential && v_ >= 42) u8({1});
  }

  void slots() {
    var({5});
    slot("mask", 0, "window");
    slot("body", 1, "torso", 0, 0x003366ff);
    slot("hand", 2, "fist", 2);
    slot("track", 0, "rail");
    slot("probe", 2, "box");
  }

  // They run in the order path, transform, IK, physics, slider.

  void constraints_by_kind() {
    var({1}).str("reach").var({2});
    ik();
    var({1}).str("copy").var({1});
    transform();
    var({1}).str("follow").var({0});
    path();
    if (v_ < 42) return;
    var({1}).str("sway").var({3});
    physics();
  }

  void constraint_list() {
    var({5}).str("follow").mark("constraint type").u8({1});
    path();
    str("copy").u8({2});
    transform();
    str("reach").u8({0});
    ik();
    str("sway").u8({3});
    physics();
    str("dial").u8({4, 0b1111'1010}).f32({0.25F, 0.5F}).var({3}).f32({10}).u8({1}).f32({0.125F, 0.5F});
  }

  void ik() {
    if (v_ < 42) u8({0});
    var({2, 1, 2, 3});
    if (v_ < 42) f32({0.75F, 6}).u8({0xff, 0, 1, 1});
    if (v_ == 42) u8({0b1111'1000}).f32({0.75F, 6});
    if (v_ == 43) u8({0b1111'0110, 1}).f32({0.75F, 6});
  }

  void transform() {
    if (v_ < 42) u8({1});
    var({1, 4, 3});
    if (v_ < 42) u8({1, 0}).f32({10, 11, 12, 0, 0.5F, 15});
    if (v_ == 38) f32({0.5F, 0.25F, 0, 1});
    if (v_ == 40 || v_ == 41) f32({0.5F, 0.25F, 0.25F, 0, 0, 1});
    if (v_ == 42) u8({0b1011'1011}).f32({10, 11, 12, 0.5F}).u8({0b100'1111}).f32({15, 0.5F, 0.25F, 0.25F, 1});
    if (v_ < 43) return;
    u8({0b0101'0111});
    mark("property").u8({1}).f32({3}).u8({2, 0}).f32({4, 90, 6}).u8({2}).f32({7, 8, 9});  // x to rotation and y,
    u8({0}).f32({1}).u8({1, 1}).f32({2, 30, 4});                                          // rotation to x.
    u8({0b11'0111}).f32({10, 11, 12, 0.5F, 15}).u8({0b10'0111}).f32({0.5F, 0.25F, 0.25F, 1});
  }

  /// Its position is a fraction, and its spacing a distance.
  void path() {
    if (v_ < 43) u8({0});
    var({1, 3, 3});
    v_ < 42 ? var({1, 1, 2}) : u8({v_ == 42 ? 0b1001'0011U : 0b1010'0110U});
    f32({5, 0.25F, 7, 0.5F, 0.75F});
    if (v_ >= 40) f32({0.75F});
  }

  void physics() {
    var({2}).u8({0b1011'1010}).f32({0.5F, 0.75F, v_ == 43 ? -2.25F : 0.25F, 0.125F}).u8({30});
    f32({0.5F, 90, 0.875F}).mark("inverse mass").f32({0.25F, 3, 4}).u8({0b1001'0001}).f32({0.75F});
  }

  /// Up to 4.1, the flags but for the type come later as bytes of their own.
  void attachment(std::string_view placeholder, unsigned type, unsigned flags = 0) {
    ref(placeholder);
    if (v_ < 42) null();
    mark("attachment type").u8({v_ < 42 ? type : type | flags});
  }
  void old_flags(std::initializer_list<unsigned> flags) {
    if (v_ < 42) u8(flags);
  }

  void outline(std::initializer_list<float> coordinates) {
    mark("vertex count").var({std::ssize(coordinates) / 2});
    old_flags({0});
    f32(coordinates);
  }

  void default_skin() {
    var({5, 0, 1});
    attachment("window", 6, v_ == 43 ? 0x20 : 0);
    var({1});
    outline({-50, -50, 50, -50, 0, 5, 0, 50});
    editor_color();

    var({1, 1});
    attachment("torso", 2, 0x90);
    v_ >= 42 ? packed_mesh() : full_mesh();
    editor_size();

    var({2, 1});
    region();

    var({3, 1});
    attachment("rail", 4, 0x10);
    old_flags({1, 0});
    outline({-5, 0, 0, 0, 5, 0, 25, 20, 30, 20, 35, 20});
    f32({40, 90});
    editor_color();

    var({4, 2});
    attachment("box", 1);
    outline({0, 0, 9, 0, 0, 9});
    editor_color();
    attachment("tip", 5);
    f32({45, 15, 1});
    editor_color();
  }

  void weights() {
    var({1}).mark("influence").var({1}).f32({0, 0, 1});
    var({2, 1}).f32({20, 0, 0.25F}).var({2}).f32({1, 2, 0.75F});
    var({1, 2}).f32({10, 10, 1});
  }

  void packed_mesh() {
    ref("cloth").mark("hull").var({3, 3});
    if (v_ >= 43) mark("weight total").var({7});
    weights();
    f32({0, 0, 1, 0, 0.5F, 1}).mark("corner").var({2, 0, 1});
    if (v_ >= 43) var({1, 2});
    if (options_.nonessential) var({2, 0, 200});
  }

  void full_mesh() {
    ref("cloth").u32(~0U).var({3}).f32({0, 0, 1, 0, 0.5F, 1}).var({3}).u8({0, 2, 0, 0, 0, 1}).u8({1});
    weights();
    var({3});
    if (v_ == 41) u8({0});
    if (options_.nonessential) var({2}).u8({0, 0, 0, 200});
  }

  void region() {
    attachment("fist", 0, 0xe0);
    v_ >= 42 ? u32(0x3366ccff).var({2, 1, 2, 1}) : null();
    f32({15, 1, 2, 0.5F, -1, 16, 12});
    if (v_ < 42) u32(0x3366ccff);
    if (v_ == 41) u8({1}).var({2, 1, 2, 1});
  }

  void armor_skin() {
    var({1});
    late_name("armor");
    if (v_ >= 42) editor_color();
    var({1, 4});
    v_ >= 43 ? var({1, 1}) : var({0, 1, 0, 0});
    if (v_ == 42) var({0});

    // The linked mesh has a name of its own, which is therefore its path. In 4.3 it is in another slot.
    var({1, v_ >= 43 ? 2 : 1, 1}).ref(v_ >= 43 ? "fist" : "torso");
    if (v_ < 42) ref("plate").u8({3}).null().u32(~0U).mark("source skin").null().ref("torso").u8({1});
    if (v_ == 41) u8({0});
    if (v_ >= 42) u8({0x8b}).ref("plate");
    if (v_ >= 43) var({1});
    if (v_ >= 42) mark("source skin").var({0}).ref("torso");
    editor_size();
  }

  void events() {
    var({2});
    late_name("step");
    zig(-2).f32({1.5F}).str(options_.event_text).null();
    late_name("shout");
    zig(0).f32({0}).null().str("shout.ogg").f32({0.5F, -1});
  }
};

}  // namespace marrow::test
