// Replays the fuzzers' seeds and the inputs that once found a fault. It needs no libFuzzer.
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "harness.hpp"
#include "support/catch.hpp"

namespace marrow::fuzz {
namespace {

Kind kind_of(const std::filesystem::path& path) {
  if (path.extension() == ".bin") return Kind::saved_state;
  return path.extension() == ".atlas" ? Kind::atlas : Kind::skeleton;
}

/// Runs each file of a folder as the fuzzer did and in some other variants, and gives `check` the outcomes.
void replay(const char* folder, void (*check)(const std::vector<Outcome>&)) {
  std::size_t files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(MARROW_FUZZ_FILES) / folder)) {
    const std::filesystem::path& path = entry.path();
    CAPTURE(path);
    std::ifstream stream(path, std::ios::binary);
    const std::vector<char> text{std::istreambuf_iterator<char>(stream), {}};
    const std::span<const std::byte> file = std::as_bytes(std::span(text));
    const Kind kind = kind_of(path);

    std::vector<Outcome> outcomes;
    for (std::uint32_t i = 0; i < 16; ++i) CHECK_NOTHROW(outcomes.push_back(run(kind, file, variant_of(file) + i)));
    check(outcomes);
    ++files;
  }
  CHECK(files > 0);
}

TEST_CASE("every seed loads and draws, so that fuzzing starts from the depths") {
  replay(GENERATE("seeds/json", "seeds/binary", "seeds/atlas", "seeds/saved"),
         [](const std::vector<Outcome>& outcomes) {
           std::size_t vertices = 0;
           for (const Outcome& outcome : outcomes) {
             CHECK(outcome.refusal.empty());
             vertices += outcome.vertices;
           }
           CHECK(vertices > 0);
         });
}

TEST_CASE("every input that once found a fault loads and plays") {
  replay("regressions", [](const std::vector<Outcome>& outcomes) {
    for (const Outcome& outcome : outcomes) CHECK(outcome.refusal.empty());
  });
}

}  // namespace
}  // namespace marrow::fuzz
