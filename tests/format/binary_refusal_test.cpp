// What the binary reader makes of files that are damaged, greedy or not binary at all.
#include <string>

#include "compile/check.hpp"
#include "format/binary.hpp"
#include "format/error.hpp"
#include "older_skel_sample.hpp"
#include "skel_sample.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace marrow::format {
namespace {

using namespace std::string_view_literals;
using test::has_text;
using test::SampleSkel;

/// Empty for a file that is accepted.
std::string refusal_of(std::string_view bytes, const Limits& limits = {}) {
  // A copy of the exact size, so that AddressSanitizer sees a read past the end.
  const std::span<const std::byte> view = test::memory_file(bytes).bytes;
  const std::vector<std::byte> exact(view.begin(), view.end());
  try {
    compile::check(read_binary(exact, {.limits = limits}), limits);
    return "";
  } catch (const BadFile& error) {
    return error.what();
  }
}

std::string overwritten(const test::SkelWriter& sample, const std::string& mark, std::string_view bytes) {
  return std::string(sample.bytes).replace(sample.marks.at(mark), bytes.size(), bytes);
}

TEST_CASE("every truncation of a binary file is refused, and so is one more byte") {
  const int version = GENERATE(from_range(test::older_skel_versions), from_range(test::skel_versions));
  const bool nonessential = GENERATE(false, true);
  const std::string bytes =
      version < 38 ? test::OlderSampleSkel(version, nonessential).bytes : SampleSkel({version, nonessential}).bytes;
  CHECK(refusal_of(bytes).empty());
  CHECK_THAT(refusal_of(bytes + '\0'), has_text("1 bytes are left over"));
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    const std::string_view start = std::string_view(bytes).substr(0, size);
    CAPTURE(version, size);
    REQUIRE_THAT(refusal_of(start), has_text(looks_binary(test::memory_file(start).bytes) ? "the file ends too soon"
                                                                                          : "expected a binary"));
  }
}

TEST_CASE("damage to a binary file is refused with its place and cause") {
  struct Damage {
    int since;
    std::string mark;
    std::string_view bytes;
    std::string message;
  };
  constexpr std::string_view huge = "\xff\xff\xff\xff\x07";
  const std::vector<Damage> damages{
      {38, "string count", huge, "2147483647 items cannot fit"},
      {38, "bone count", huge, "2147483647 items cannot fit"},
      {38, "vertex count", huge, "2147483647 items cannot fit"},
      {38, "animation count", huge, "2147483647 items cannot fit"},
      {38, "key count", huge, "2147483647 items cannot fit"},
      {38, "key count", "\0"sv, "a timeline has no keys"},
      {38, "bone name", "\0"sv, "a name is missing"},
      {38, "bone rotation", "\x7f\xc0", "bones[0] \"root\""},
      {38, "parent", "\1", "bones[1] \"upper\", at byte "},
      {38, "parent", "\xff\xff\xff\xff\x0f", "parent bone 4294967295 is out of range"},
      {38, "inherit", "\5", "unknown inherit mode 5"},
      {38, "slot bone", "\5", "bone 5 is out of range: there are 5"},
      {38, "string", "\x0c", "string 11 is out of range"},
      {38, "blend", "\4", "unknown blend mode 4"},
      {38, "attachment type", "\7", "unknown attachment type 7"},
      {38, "influence", "\5", "skins[0] \"default\""},
      {38, "source skin", "\5", "skin \"armor\", slot "},
      {38, "timeline type", "\6", "unknown timeline type 6"},
      {38, "curve type", "\3", "unknown curve type 3"},
      {38, "keyed constraint", "\7", "constraint 7 is out of range"},
      {38, "keyed attachment", "\1", R"(skin "default" has no attachment "window" in slot "body")"},
      {38, "deform offset", "\6", "runs past"},
      {38, "event", "\2", "event 2 is out of range"},
      {41, "mode", "\7", "unknown sequence mode 7"},
      {42, "inherit key", "\5", "unknown inherit mode 5"},
      {42, "inverse mass", "\0\0"sv, "the mass is infinite"},
      {42, "hull", "\4", "no mesh has 3 vertices and a hull of 4"},
      {42, "corner", "\3", "vertex 3 is out of range"},
      {43, "constraint type", "\5", "unknown constraint type 5"},
      {43, "property", "\6", "unknown property 6"},
      {43, "weight total", "\6", "do not add up to 6"},
      {43, "keyed constraint", "\1", "constraint \"copy\" is of another kind"},
      {43, "folder", "\0"sv, "folder has no slots"},
      {43, "slider animation", "\2", "animation 2 is out of range"},
  };
  const int version = GENERATE(from_range(test::skel_versions));
  const SampleSkel sample({version});
  for (const auto& damage : damages) {
    CAPTURE(version, damage.mark);
    if (version < damage.since) continue;
    CHECK_THAT(refusal_of(overwritten(sample, damage.mark, damage.bytes)), has_text(damage.message));
  }
}

TEST_CASE("a binary file is held to the limits as it is read") {
  const std::string bytes = SampleSkel({}).bytes;
  CHECK(refusal_of(bytes, {.bones = 5, .slots = 5, .constraints = 4, .vertices = 6}).empty());
  const auto refusal = [&](const Limits& limits) {
    // Without its last byte the file fails before it can be checked, so only the reader can name a limit.
    return refusal_of(std::string_view(bytes).substr(0, bytes.size() - 1), limits);
  };
  CHECK_THAT(refusal({.bones = 4}), has_text("Limits::bones"));
  CHECK_THAT(refusal({.slots = 4}), has_text("Limits::slots"));
  CHECK_THAT(refusal({.constraints = 3}), has_text("Limits::constraints"));
  CHECK_THAT(refusal({.vertices = 5}), has_text("Limits::vertices"));
  CHECK_THAT(refusal({.keys = 20}), has_text("Limits::keys"));
  CHECK_THAT(refusal({.rig_bytes = 100}), has_text("Limits::rig_bytes"));

  const std::string text(5000, 'x');
  CHECK_THAT(refusal_of(SampleSkel({.event_text = text}).bytes, {.file_bytes = 4000, .rig_bytes = 4000}),
             has_text("bytes of repeated names"));
}

TEST_CASE("a binary file of another version is refused by name") {
  const auto as_version = [](int layout, const std::string& version) {
    return refusal_of(overwritten(SampleSkel({layout}), "version", '\x0c' + version));
  };
  CHECK_THAT(as_version(42, "4.4"), has_text("\"4.4.07-beta\" is not supported"));
  CHECK_THAT(as_version(42, "3.8"), has_text("\"3.8.07-beta\" is not supported"));
  for (const std::string version : {"3.2", "3.1", "3.0", "2.0", "1.9"})
    CHECK_THAT(as_version(38, version), has_text(version + ".07-beta\" is not supported. Marrow reads 2.1, 3.3 to"));
}

TEST_CASE("a development build's binary file is read as 2.1, or refused with the likely reason") {
  const auto as_development = [](int version) {
    const test::OlderSampleSkel sample(version, false);
    return refusal_of(std::string(sample.bytes).replace(sample.marks.at("version"), 7, "\4Dev"));
  };
  CHECK(as_development(21).empty());
  CHECK_THAT(as_development(33), has_text("\"Dev\", which is read as 2.1"));
}

TEST_CASE("damage to a binary file of 2.1 is refused with its cause") {
  const auto [mark, bytes, message] = GENERATE(table<const char*, std::string_view, const char*>({
      {"parent", "\1", "parent bone 0 is out of range"},
      {"attachment type", "\4", "unknown attachment type 4"},
      {"coordinates", "\5", "expected pairs of numbers"},
      {"weights", "\x12", "18 numbers are not the weights of 3 vertices"},
      {"weights", "\x17", "23 numbers are not the weights of 3 vertices"},
      {"weights", "\xff\xff\xff\xff\x07", "items cannot fit"},
      {"influence count", "\x41", "19 numbers are not the weights"},
      {"influence count", "\x7f\xc0", "a count of influences is not a whole number"},
      {"influence", "\xbf", "a bone's index is not a whole number"},
      {"influence", "\x41", "bone 16 is out of range"},
      {"timeline type", "\0"sv, "unknown timeline type 0"},
  }));
  CHECK_THAT(refusal_of(overwritten(test::OlderSampleSkel(21, false), mark, bytes)), has_text(message));
}

TEST_CASE("text is not taken for a binary file") {
  // In the last, `{` could be the length of a hash, and the tab that of a version.
  const std::string trap = R"({"a":)" + std::string(118, ' ') + "\t1.234567}";
  for (const std::string_view text : {""sv, "{}"sv, R"({"skeleton":{"spine":"4.2.22"}})"sv, std::string_view(trap)}) {
    CHECK(!looks_binary(test::memory_file(text).bytes));
  }
}

TEST_CASE("names in a binary file become UTF-8") {
  const auto root_name = [](std::string_view stored) {
    const std::string bytes = SampleSkel({.root_name = stored}).bytes;
    return std::string(read_binary(test::memory_file(bytes).bytes, {}).bones[0].name);
  };
  CHECK(root_name("é骨🦴") == "é骨🦴");
  CHECK(root_name("é\xed\xa0\xbe\xed\xb6\xb4!") == "é🦴!");
  for (const char* const bad : {"\xe9", "\x80", "\xc0\x80", "\xe9\xaa", "\xed\xa0\xbe", "\xf4\x90\x80\x80"}) {
    CHECK_THROWS_WITH(root_name(bad), has_text("not UTF-8"));
  }
}

}  // namespace
}  // namespace marrow::format
