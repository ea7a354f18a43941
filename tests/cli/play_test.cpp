// `trace` and `bench`.
#include <memory>
#include <new>

#include "heap.hpp"
#include "invoke.hpp"
#include "marrow/world.hpp"

namespace marrow::test {
namespace {

struct FlagScript : FlagExport {
  [[nodiscard]] Words trace(const std::string& commands, const std::string& header = "") const {
    return {"trace", folder.write("script.json", R"({"skeleton": "flag.json", )" + header + R"("runs": [{"script": [)" +
                                                     commands + "]}]}")};
  }

  [[nodiscard]] Json samples(const std::string& commands, const std::string& header = "") const {
    return json_of(trace(commands, header))["runs"][0]["samples"];
  }
};

std::string event_log(const Json& sample) {
  std::string result;
  for (const Json& event : sample["events"]) {
    result += event["frame"].dump() + ' ' + event["kind"].get<std::string>() + ' ' + event["animation"].dump() + "; ";
  }
  return result;
}

TEST_CASE_METHOD(FlagScript, "trace prints bones, and draws cut from the buffers") {
  write_atlas("flag.png\nsize: 4,2\npma: true\n");
  const Json sample = samples(R"({"do": "skin", "names": ["lit/off", "lit/on"]},
                                 {"do": "place", "x": 100, "scale_x": -2}, {"do": "place", "y": 1},
                                 {"do": "play", "animation": "slide", "speed": 0.5},
                                 {"do": "step", "dt": 0.25, "frames": 4}, {"do": "sample"})",
                              R"("scale": 0.5, "atlas": "flag.atlas", )")[0];
  CHECK(sample["bones"]["pole"] == Json{-2, 0, 0, 1, 40, 21});
  REQUIRE(sample["draws"].size() == 2);
  CHECK(sample["draws"][1] == R"({"slot": "glow", "page": "flag.png", "blend": "additive",
    "color": [255, 0, 0, 51], "dark": [0, 51, 255], "triangles": [0, 1, 2, 2, 3, 0],
    "vertices": [50, 18.5, 0, 1,  50, 23.5, 0, 0,  30, 23.5, 1, 0,  30, 18.5, 1, 1]})"_json);
  CHECK(sample["events"][1] == R"({"frame": 4, "kind": "event", "track": 0, "animation": "slide",
    "name": "flap", "int": 7, "float": 0.5, "string": "loud"})"_json);
}

TEST_CASE_METHOD(FlagScript, "trace gives each event once, with the number of updates begun") {
  const Json result = samples(R"({"do": "play", "animation": "slide", "track": 1}, {"do": "sample"},
                               {"do": "queue", "animation": "slide", "track": 1, "fade": 0.5},
                               {"do": "step", "dt": 0.25, "frames": 5}, {"do": "sample"}, {"do": "sample"},
                               {"do": "fade_out", "track": 1, "fade": 9}, {"do": "step", "dt": 0},
                               {"do": "clear", "track": 1}, {"do": "sample"})");
  CHECK(event_log(result[0]) == R"(0 start "slide"; )");
  CHECK(event_log(result[1]) == R"(2 event "slide"; 3 interrupt "slide"; 3 start "slide"; 4 complete "slide"; )"
                                R"(4 event "slide"; 5 end "slide"; )");
  CHECK(event_log(result[2]).empty());
  CHECK(event_log(result[3]) == R"(5 interrupt "slide"; 5 start ""; 6 complete ""; 6 end ""; 6 end "slide"; )");
}

TEST_CASE("a crowd and threads change nothing in a trace", "[threads]") {
  const Folder folder;
  Json script = R"({"runs": [{"script": [
    {"do": "skin", "names": ["knight"]}, {"do": "play", "animation": "walk", "loop": true},
    {"do": "step", "dt": 0.02, "frames": 40}, {"do": "sample"}, {"do": "place", "x": 30},
    {"do": "play", "animation": "attack", "fade": 0.3}, {"do": "step", "dt": 0.02, "frames": 9}, {"do": "sample"}]}]})"_json;
  script["skeleton"] = hero;
  const Words trace{"trace", folder.write("script.json", script.dump())};
  for (const Simd simd : {Simd::avx512, Simd::avx2, Simd::sse4, Simd::neon, Simd::scalar}) {
    const Words words = trace + Words{"--simd", std::string(name_of(simd))};
    if (is_supported(simd)) {
      CHECK(output_of(words + Words{"--crowd", "37", "--threads", "2"}) == output_of(words));
    } else {
      CHECK_THAT(error_of(words), has_text("cannot run " + words.back()));
    }
  }
  CHECK_THAT(error_of(trace + Words{"--simd", "mmx"}, 2), has_text("mmx"));
}

TEST_CASE_METHOD(FlagScript, "a bad script is refused with the place and the cause") {
  const auto [command, cause] = GENERATE(table<std::string, std::string>({
      {R"({"do": "dance"})", R"(no command named "dance")"},
      {R"({"do": "play"})", R"("animation" is missing)"},
      {R"({"do": "play", "animation": "fly"})", R"(no animation named "fly"; the rig has "cut", "slide")"},
      {R"({"do": "skin", "names": ["gold"]})", R"(no skin named "gold")"},
      {R"({"do": "step", "dt": "soon"})", R"("dt": type must be number)"},
      {R"({"do": "step", "dt": -1})", std::string(describe(Status::bad_argument))},
      {R"({"do": "clear", "track": -1})", R"("track" must be a whole number from 0 to 255)"},
      {R"({"do": "play", "animation": "slide", "lop": true})", R"(unknown key "lop"; the keys here are "do", )"},
      {R"({"do": "step", "dt": 1, "track": 1})", R"(unknown key "track")"},
      {"7", R"("do" is missing)"},
  }));
  CHECK_THAT(error_of(trace(R"({"do": "sample"},)" + command)), has_text("script.json: runs[0].script[1]: " + cause));
}

TEST_CASE_METHOD(FlagScript, "a script that cannot be read is refused") {
  CHECK_THAT(error_of(trace("{")), has_text("script.json: parse error"));
  CHECK_THAT(error_of(trace("", R"("scael": 2, )")), has_text(R"(script.json: unknown key "scael")"));
  CHECK_THAT(error_of(trace(R"(], "name": "a", "skin": [)")), has_text(R"(runs[0]: unknown key "skin")"));
  CHECK_THAT(error_of({"trace", folder / "lost.json"}), has_text("lost.json: cannot open"));
}

TEST_CASE_METHOD(FlagExport, "bench does the work that its recipe says") {
  const Words bench{"bench", skeleton, "--count", "3", "--frames", "6", "--json"};
  const Json report = json_of(bench + Words{"--animations", "slide", "--wardrobe", "lit"});
  // After 36 frames the clocks are at 0.48, 0.618 + 0.661 and 0.236 + 0.602, and only the last character is lit.
  const auto reach_at = [](double time) { return std::hypot(30 + 60 * time, 40); };
  CHECK(report["reach"].get<double>() == Approx((reach_at(0.48) + reach_at(0.279205) + reach_at(0.838409)) / 3));
  CHECK(report["vertices"] == 16);
  CHECK(report["triangles"] == 8);
  CHECK(report["draw_calls"] == 2);
  CHECK(report["frame_bytes"].get<double>() == Approx((16 * 20 + 24 * 2) / 3.0));
  CHECK(report["frame_ns"] <= report["worst_frame_ns"]);
  for (const char* key : {"frame_ns", "update_ns", "load_ms", "character_bytes"}) CHECK(report[key] > 0);
  CHECK(report["rig_bytes"] >= json_of({"info", skeleton, "--json"})["bytes"]["total"]);
}

TEST_CASE_METHOD(FlagExport, "bench switches animations on the frame that its recipe says") {
  // Just before frame 29, so 7 frames at a speed of 0.8 have passed of a fade of 0.2 s, from the setup pose to `slide`.
  const Json report = json_of({"bench", skeleton, "--count", "1", "--frames", "6", "--animations", "cut,slide",
                               "--switch-every", "30", "--json"});
  const double time = 7 * 0.8 / 60;
  CHECK(report["reach"].get<double>() == Approx(std::hypot(30 + 60 * time * time / 0.2, 40)));
}

TEST_CASE("bench prints a profile") {
  const Words bench{"bench", hero, "--skin", "knight", "--count", "20", "--frames", "3", "--profile"};
  CHECK_THAT(output_of(bench), has_text("worst frame") && has_text("allocations") && has_text("broken by blend"));
  const Json profile = json_of(bench + Words{"--json"})["profile"];
  double shares = 0;
  for (const Json& stage : profile["stages"]) shares += stage["share"].get<double>();
  CHECK(shares == Approx(1));
  CHECK(profile["posed"] == 20);
}

TEST_CASE("bench refuses what it cannot run") {
  CHECK_THAT(error_of({"bench", hero, "--wardrobe", "hats"}), has_text(R"(starts with "hats/")"));
  CHECK_THAT(error_of({"bench", hero, "--wardrobe", "a,b,c,d,e,f,g,h,i"}), has_text("at most 8"));
  for (const char* option : {"--count", "--frames", "--threads"}) {
    CHECK_THAT(error_of({"bench", hero, option, "0"}, 2), has_text(option));
  }
}

TEST_CASE("the heap is counted, however it is aligned") {
  for (const std::size_t alignment : {1U, 16U, 64U, 4096U}) {
    const std::size_t before = cli::heap_bytes();
    void* memory = ::operator new (1000, std::align_val_t{alignment});
    const std::size_t taken = cli::heap_bytes() - before;
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(memory);
    ::operator delete (memory, std::align_val_t{alignment});
    const std::size_t after = cli::heap_bytes();
    CHECK(after == before);
    CHECK(address % alignment == 0);
    CHECK(taken == 1000 + std::max<std::size_t>(alignment, 16));
  }
}

}  // namespace
}  // namespace marrow::test
