// Writes the unit tests' binary sample into the working directory, once for each version.
#include <fstream>

#include "../format/skel_sample.hpp"

int main() {
  for (const int version : marrow::test::skel_versions) {
    std::ofstream file(std::to_string(version / 10) + "." + std::to_string(version % 10) + ".skel", std::ios::binary);
    file << marrow::test::SampleSkel({.version = version, .nonessential = version % 2 == 1}).bytes << std::flush;
    if (!file) return 1;
  }
}
