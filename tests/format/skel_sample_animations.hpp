// The animations of the sample binary file: one with every kind of timeline, and one with a single turn.
#pragma once

#include <array>
#include <string_view>

#include "skel_writer.hpp"

namespace marrow::test {

/// Editor versions, as ten times their first two numbers.
inline constexpr std::array skel_versions{38, 40, 41, 42, 43};

struct SampleOptions {
  int version = 42;
  bool nonessential = false;
  std::string_view root_name = "root";
  std::string_view event_text = "left";
};

class SampleAnimations : public SkelWriter {
 protected:
  explicit SampleAnimations(const SampleOptions& options) : options_(options), v_(options.version) {}

  void animations() {
    mark("animation count").var({2});
    busy_animation();
    resting_animation();
  }

  void editor_color() {
    if (options_.nonessential) u32(0x9b9b9bff);
  }

  const SampleOptions options_;
  const int v_;

 private:
  /// The count of a timeline's keys, and from 4.0 on a count of its Béziers that is far too large.
  void key_count(int keys) {
    mark("key count").var({keys});
    if (v_ >= 40) var({1'000'000'000});
  }

  /// From time 0 to 1. In 3.8 its handles are fractions of the change in value, and later they are values.
  void bezier(unsigned channels) {
    for (unsigned channel = 0; channel < (v_ >= 40 ? channels : 1); ++channel) f32({0.25F, 0.5F, 0.75F, 1});
  }

  /// Keys at times 0, 1 and 2, joined by a Bézier and then a step. `values` writes those of one key.
  template <class Values>
  void curved(unsigned channels, Values values) {
    key_count(3);
    for (unsigned key = 0; key < 3; ++key) {
      f32({static_cast<float>(key)});
      values(key);
      curve(key, channels);
    }
  }

  void curve(unsigned key, unsigned channels) {
    const unsigned span = v_ >= 40 ? key : key + 1;
    if (span == 1) {
      mark("curve type").u8({2});
      bezier(channels);
    }
    if (span == 2) u8({1});
  }

  /// Stored number n of key k is (k + 1) / 4 + n / 16.
  void numbers(unsigned channels) {
    curved(channels, [&](unsigned key) {
      for (unsigned n = 0; n < channels; ++n) f32({static_cast<float>(4 * (key + 1) + n) / 16});
    });
  }

  /// Stored byte n of key k is 100 k + n.
  void colors(unsigned size) {
    curved(size, [&](unsigned key) {
      for (unsigned n = 0; n < size; ++n) u8({100 * key + n});
    });
  }

  /// A timeline for each code from `first` on. Sizes are those of a key, and 0 leaves a code out.
  void timelines(unsigned first, std::initializer_list<unsigned> sizes, void (SampleAnimations::*write)(unsigned)) {
    for (const unsigned size : sizes) {
      if (size > 0) {
        mark("timeline type").u8({first});
        (this->*write)(size);
      }
      ++first;
    }
  }
  void numbers(unsigned first, std::initializer_list<unsigned> sizes) {
    timelines(first, sizes, &SampleAnimations::numbers);
  }

  void busy_animation() {
    str("busy");
    if (v_ >= 40) var({1'000'000'000});
    var({1, 1, v_ >= 40 ? 6 : 3}).u8({0}).var({2}).f32({0}).ref("torso").f32({1.75F}).null();
    v_ >= 40 ? timelines(1, {4, 3, 7, 6, 1}, &SampleAnimations::colors)
             : timelines(1, {4, 8}, &SampleAnimations::colors);

    var({1, 1, v_ >= 42 ? 11 : v_ >= 40 ? 10 : 4});
    v_ >= 40 ? numbers(0, {1, 2, 1, 1, 2, 1, 1, 2, 1, 1}) : numbers(0, {1, 2, 2, 2});
    if (v_ >= 42) u8({10}).var({2}).f32({0}).u8({0}).f32({1}).mark("inherit key").u8({4});

    constraint_timelines();
    attachment_timelines();
    var({2}).f32({0.5F}).var({2, 1, 2, 4, -3}).f32({1}).var({0});
    if (v_ >= 43) var({1}).mark("folder").var({2, 2, 4, 1}).f32({0.25F}).var({1, 0, 1});
    event_keys();
    if (v_ >= 43) editor_color();
  }

  void constraint_timelines() {
    const bool one_list = v_ >= 43;
    var({1}).mark("keyed constraint").var({one_list ? 2 : 0});
    ik_keys();
    var({1, one_list ? 1 : 0});
    numbers(v_ >= 40 ? 6 : 4);
    var({1, 0, 3});
    numbers(0, {1, 1, v_ >= 40 ? 3U : 2U});
    if (v_ < 42) return;
    var({2, one_list ? 4 : 1, 7});
    numbers(0, {1, 1, 1, 0, 1, 1, 1, 1});
    var({0, 2});
    numbers(5, {1});
    u8({8}).var({1}).f32({1.5F});
    if (v_ < 43) return;
    var({1, 4, 2});
    numbers(0, {1, 1});
  }

  /// The mix is 0, 0.5 and 1, which 4.2 stores in three different ways.
  void ik_keys() {
    key_count(3);
    if (v_ >= 42) {
      u8({0b0000'1000}).f32({0}).u8({0b1001'0111}).f32({1, 0.5F, 3});
      bezier(2);
      u8({0b0110'0001}).f32({2});
      return;
    }
    for (unsigned key = 0; key < 3; ++key) {
      f32({static_cast<float>(key), static_cast<float>(key) / 2, key == 1 ? 3.0F : 0.0F});
      if (v_ >= 40) curve(key, 2);
      u8({key == 0 ? 1U : 0xffU, key == 1, key == 2});
      if (v_ < 40) curve(key, 2);
    }
  }

  void attachment_timelines() {
    var({1, 0, v_ >= 41 ? 2 : 1, 1, 1}).mark("keyed attachment").ref("torso");
    if (v_ >= 41) u8({0});
    key_count(3);
    for (unsigned key = 0; key < 3; ++key) {
      f32({static_cast<float>(key)});
      if (v_ >= 40) curve(key, 1);
      key == 1 ? var({3}).mark("deform offset").var({5}).f32({1, 2, 3}) : var({0});
      if (v_ < 40) curve(key, 1);
    }
    if (v_ >= 41)
      var({2, 1}).ref("fist").u8({1}).var({1}).f32({0.5F}).u8({0, 0, 0}).mark("mode").u8({0x13}).f32({0.125F});
  }

  void event_keys() {
    var({2}).f32({0.5F}).mark("event").var({0}).zig(-70'000).f32({2.5F}).null();
    f32({1}).var({1}).zig(3).f32({0});
    if (v_ < 42) u8({1});
    str("hey").f32({0.25F, 0.5F});
  }

  /// One bone turns in a straight line from 350 to 10 degrees.
  void resting_animation() {
    str("rest");
    if (v_ >= 40) var({1});
    var({0, 1, 2, 1}).u8({0});
    key_count(2);
    v_ >= 40 ? f32({0, 350, 1, 10}).u8({0}) : f32({0, 350}).u8({0}).f32({1, 10});
    var({0, 0, 0, 0, 0, 0});
    if (v_ >= 42) var({0});
    if (v_ < 43) return;
    var({0, 0});
    editor_color();
  }
};

}  // namespace marrow::test
