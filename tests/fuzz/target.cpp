// The entry point for libFuzzer. It is compiled once for each kind of file.
#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace marrow::fuzz;
  const std::span<const std::byte> file = std::as_bytes(std::span(data, size));
  run(Kind::MARROW_FUZZ_KIND, file, variant_of(file));
  return 0;
}
