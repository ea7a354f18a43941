#include "harness.hpp"

#include <string_view>
#include <vector>

#include "exercise.hpp"
#include "saved_state.hpp"

namespace marrow::fuzz {
namespace {

/// Tight, so that every input is quick.
constexpr Limits limits{.file_bytes = 1U << 16U,
                        .rig_bytes = 1U << 20U,
                        .bones = 64,
                        .slots = 64,
                        .constraints = 32,
                        .vertices = 256,
                        .keys = 2000,
                        .sequence_frames = 50};

/// The regions that the skeleton seeds name.
constexpr std::string_view fixed_atlas = R"(one.png
size: 64, 64
pma: true
fist
bounds: 0, 0, 16, 12
fist01
bounds: 16, 0, 10, 8
offsets: 1, 2, 16, 12
rotate: 90
cloth
bounds: 0, 16, 30, 20
offsets: 2, 1, 34, 24
rotate: 270

two.png
size: 32, 32
fist02
bounds: 0, 0, 16, 12
plate
bounds: 16, 16, 8, 8
)";

/// Shows the regions that the atlas seeds hold, in each way that an attachment can.
constexpr std::string_view fixed_skeleton = R"({"skeleton": {"spine": "4.2"},
"bones": [{"name": "root"}],
"slots": [{"name": "a", "bone": "root", "attachment": "plate"}, {"name": "b", "bone": "root", "attachment": "fist"},
          {"name": "c", "bone": "root", "attachment": "cloth"}],
"skins": [{"name": "default", "attachments": {
  "a": {"plate": {"width": 8, "height": 8}},
  "b": {"fist": {"width": 16, "height": 12, "sequence": {"count": 2, "digits": 2}}},
  "c": {"cloth": {"type": "mesh", "uvs": [0, 0, 1, 0, 0, 1], "vertices": [0, 0, 9, 0, 0, 9],
                  "triangles": [0, 1, 2]}}}}],
"animations": {"flip": {"attachments": {"default": {"b": {"fist": {"sequence": [{"mode": "loop", "delay": 0.1}]}}}}}}
})";

MemoryFile in_memory(std::string_view text) { return {std::as_bytes(std::span(text)), "fixed"}; }

Outcome refused(const Error& error) {
  expect(!error.message.empty(), "a refusal has a message");
  return {.refusal = error.message};
}

Outcome use(const MemoryFile& skeleton, const Atlas* atlas, std::span<const Sprite> sprites, Dice& dice) {
  const LoadOptions options{.scale = dice.one_in(4) ? 0.5F : 1.0F,
                            .allow_missing_regions = !dice.one_in(8),
                            .short_keys = dice.one_in(3),
                            .limits = limits};
  const Result<Rig> rig = load_rig(skeleton, atlas, options);
  if (!rig) return refused(rig.error());
  expect(rig->bytes().total <= limits.rig_bytes, "a rig is within its limit");
  return {.vertices = exercise(*rig, sprites, dice)};
}

Outcome run_skeleton(const MemoryFile& file, Dice& dice) {
  return use(file, dice.one_in(16) ? nullptr : &seed_atlas(), {}, dice);
}

Outcome run_atlas(const MemoryFile& file, Dice& dice) {
  Result<Atlas> atlas = load_atlas(file, limits);
  if (!atlas) return refused(atlas.error());
  for (Page& page : atlas->pages) {
    if (page.size == glm::ivec2(0)) page.size = {64, 64};
  }
  std::vector<Sprite> sprites;
  for (const Region& region : atlas->regions) {
    const std::optional<Image> image = atlas->image(region.name);
    expect(image.has_value(), "a region can be found by its name");
    if (sprites.size() < 8) sprites.push_back({.image = *image});
  }
  return use(in_memory(fixed_skeleton), &*atlas, sprites, dice);
}

}  // namespace

const Atlas& seed_atlas() {
  static const Atlas atlas = *load_atlas(in_memory(fixed_atlas));
  return atlas;
}

Outcome run(Kind kind, std::span<const std::byte> file, std::uint32_t variant) {
  Dice dice(variant);
  if (kind == Kind::saved_state) return run_saved_state(file, dice);
  return kind == Kind::atlas ? run_atlas({file, "input"}, dice) : run_skeleton({file, "input"}, dice);
}

std::uint32_t variant_of(std::span<const std::byte> file) {
  std::uint32_t hash = 2166136261U;  // FNV-1a.
  for (const std::byte byte : file) hash = (hash ^ std::to_integer<std::uint32_t>(byte)) * 16777619U;
  return hash;
}

}  // namespace marrow::fuzz
