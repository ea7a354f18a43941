#include "naive/random_skeleton.hpp"

#include <limits>
#include <locale>
#include <random>
#include <sstream>

#include "marrow/load.hpp"

namespace marrow::naive {
namespace {

// The standard fixes what the engine gives, but not what its distributions make of that.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  std::size_t below(std::size_t count) { return engine_() % count; }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(below(4096)) / 4096; }
  float either_sign(float low, float high) {
    const float size = between(low, high);
    return below(2) == 0 ? size : -size;
  }

 private:
  std::mt19937 engine_;
};

void write_bone(std::ostream& json, std::size_t index, const BoneSetup& bone) {
  json << R"({"name":"b)" << index << '"';
  if (bone.parent) json << R"(,"parent":"b)" << *bone.parent << '"';
  const Local& local = bone.local;
  json << R"(,"x":)" << local.position.x << R"(,"y":)" << local.position.y << R"(,"rotation":)" << local.rotation
       << R"(,"scaleX":)" << local.scale.x << R"(,"scaleY":)" << local.scale.y  //
       << R"(,"shearX":)" << local.shear.x << R"(,"shearY":)" << local.shear.y << '}';
}

}  // namespace

std::vector<BoneSetup> random_skeleton(const RandomOptions& options) {
  Random random(options.seed);
  std::vector<BoneSetup> bones(options.bones);
  for (std::size_t index = 0; index < bones.size(); ++index) {
    BoneSetup& bone = bones[index];
    const bool starts_limb = random.below(3) == 0;
    if (index > 0) bone.parent = starts_limb ? random.below(index) : index - 1;
    bone.local.position = {random.between(10, 60), random.between(-20, 20)};
    bone.local.rotation = random.between(-180, 180);
    if (options.scale) bone.local.scale = {random.either_sign(0.7F, 1.3F), random.either_sign(0.7F, 1.3F)};
    if (options.shear) bone.local.shear = {random.between(-25, 25), random.between(-25, 25)};
    bone.spin = random.either_sign(10, 170);
  }
  return bones;
}

std::string to_json(std::span<const BoneSetup> bones) {
  std::ostringstream json;
  json.imbue(std::locale::classic());
  json.precision(std::numeric_limits<float>::max_digits10);
  json << R"({"skeleton":{"spine":"4.2.00"},"bones":[)";
  for (std::size_t index = 0; index < bones.size(); ++index) {
    if (index > 0) json << ',';
    write_bone(json, index, bones[index]);
  }
  json << R"(],"animations":{"spin":{"bones":{)";
  for (std::size_t index = 0; index < bones.size(); ++index) {
    if (index > 0) json << ',';
    json << R"("b)" << index << R"(":{"rotate":[{"value":0},{"time":1,"value":)" << bones[index].spin << "}]}";
  }
  json << "}}}}";
  return json.str();
}

Result<Rig> to_rig(std::span<const BoneSetup> bones) {
  const std::string json = to_json(bones);
  return load_rig(MemoryFile{std::as_bytes(std::span{json}), "random skeleton"}, nullptr);
}

}  // namespace marrow::naive
