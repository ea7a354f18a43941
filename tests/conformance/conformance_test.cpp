// Plays each case's scripts through `marrow trace`, and compares the samples with the official runtime's.
#include <fstream>
#include <iostream>
#include <marrow/simd.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "compare.hpp"
#include "program.hpp"
#include "support/catch.hpp"

namespace marrow::test {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

class Case {
 public:
  /// Writes the scripts, without the expected values, where `trace` can read them.
  explicit Case(const std::string& name) : script_(MARROW_CASES "/" + name + ".script.json") {
    Json file = Json::parse(std::ifstream(MARROW_CASES "/" + name + ".json"));
    runs_ = file.at("runs");
    for (Json& run : file.at("runs")) run.erase("expected");
    for (const char* const key : {"skeleton", "atlas"}) {
      file[key] = MARROW_CONFORMANCE "/" + file.at(key).get<std::string>();
    }
    std::ofstream(script_) << file;
  }

  [[nodiscard]] const Json& runs() const { return runs_; }

  [[nodiscard]] Json trace(Words arguments) const {
    arguments.insert(arguments.begin(), {"trace", script_});
    std::ostringstream out;
    std::ostringstream err;
    const int status = cli::run(arguments, {out, err});
    INFO(err.str());
    REQUIRE(status == 0);
    return std::move(Json::parse(out.str()).at("runs"));
  }

  void check(const Words& arguments) const {
    CAPTURE(arguments);
    const Json traced = trace(arguments);
    REQUIRE(!runs_.empty());
    REQUIRE(traced.size() == runs_.size());
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      const Json& expected = runs_[run].at("expected");
      const Json& samples = traced[run].at("samples");
      REQUIRE(samples.size() == expected.size());
      for (std::size_t sample = 0; sample < expected.size(); ++sample) {
        if (expected[sample].is_null()) continue;
        INFO("run " << runs_[run].at("name") << ", sample " << sample);
        CHECK_THAT(compare_sample(expected[sample], samples[sample]).value_or(""), Catch::Matchers::Equals(""));
      }
    }
  }

 private:
  std::string script_;
  Json runs_;
};

TEST_CASE("Marrow agrees with Spine alone, in a crowd and on each instruction set") {
  const std::string name = GENERATE(MARROW_CASE_NAMES);
  CAPTURE(name);
  const Case tested(name);
  tested.check({});
  tested.check({"--crowd", "37", "--threads", "2"});

  std::cout << name << ": " << tested.runs().size() << " runs, on";
  REQUIRE(is_supported(Simd::scalar));
  for (const Simd simd : {Simd::avx512, Simd::avx2, Simd::sse4, Simd::neon, Simd::scalar}) {
    if (!is_supported(simd)) continue;
    std::cout << ' ' << name_of(simd);
    tested.check({"--simd", std::string(name_of(simd)), "--crowd", "2"});
  }
  std::cout << '\n';
}

TEST_CASE("The comparison notices each kind of difference") {
  const Case tested("skins");
  Json expected = tested.runs().at(0).at("expected").at(0);
  Json traced = tested.trace({}).at(0).at("samples").at(0);
  REQUIRE_FALSE(compare_sample(expected, traced));

  const auto move = [](Json& number, double by) { number = number.get<double>() + by; };
  const double too_far = 3 * expected.at("tolerance").get<double>();
  Json& draw = traced.at("draws").at(0);
  SECTION("a bone's axis") { move(traced.at("bones").at("root").at(0), 0.01); }
  SECTION("a bone's position") { move(traced.at("bones").at("root").at(5), too_far); }
  SECTION("a vertex") { move(draw.at("vertices").at(0), too_far); }
  SECTION("a texture coordinate") { move(draw.at("vertices").at(2), 0.001); }
  SECTION("a colour") { move(draw.at("color").at(1), -4); }
  SECTION("a blend mode") { draw.at("blend") = "none"; }
  SECTION("a missing triangle") { draw.at("triangles") = {0, 1, 2}; }
  SECTION("a missing draw") { traced.at("draws").erase(0); }
  SECTION("a missing event") {
    expected["event_kinds"] = {"end"};
    expected["events"] = Json::parse(R"([{"frame": 1, "kind": "end", "track": 0, "animation": "walk"}])");
  }
  CHECK(compare_sample(expected, traced));
}

}  // namespace
}  // namespace marrow::test
