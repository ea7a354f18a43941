// Writes the unit tests' binary samples into the working directory, once for each version.
#include <fstream>

#include "../format/older_skel_sample.hpp"
#include "../format/skel_sample.hpp"

int main() {
  using namespace marrow::test;
  bool written = true;
  const auto write = [&written](int version, const SkelWriter& sample) {
    std::ofstream file(std::to_string(version / 10) + "." + std::to_string(version % 10) + ".skel", std::ios::binary);
    written &= (file << sample.bytes << std::flush).good();
  };
  for (const int version : older_skel_versions) write(version, OlderSampleSkel(version, version % 2 == 1));
  for (const int version : skel_versions) write(version, SampleSkel({version, version % 2 == 1}));
  return written ? 0 : 1;
}
