// Whatever a game does, every cache stays right, and no shortcut changes a bit of any result.
#include <algorithm>
#include <cstring>

#include "support/checks.hpp"
#include "support/commands.hpp"
#include "support/rigs.hpp"
#include "world/validator.hpp"

namespace marrow::test {
namespace {

template <class T>
void append(std::string& bytes, std::span<const T> values) {
  bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

/// A crowd that a seed drives. It is validated after every call.
class Game {
 public:
  Game(const WorldOptions& options, bool shortcuts, std::uint32_t seed) : world_(options), random_(seed) {
    static const std::array rigs{busy_rig(), sample_rig("hero"), sample_rig("mob"), sample_rig("mob")};
    rigs_ = rigs;
    if (!shortcuts) world::turn_off_shortcuts(world_);
    while (crowd_.size() < 24) crowd_.push_back(spawn());
  }

  /// Returns the bytes of all that the frame gave.
  std::string play_frame() {
    for (Character& character : crowd_) {
      if (random_.one_in(6)) give_command(character);
    }
    if (random_.one_in(15)) roll_back();
    ok(world_.update(random_seconds(random_), random_.one_in(2) ? Posing::all : Posing::on_demand));
    validate();

    // The order of characters among the events depends on their lanes.
    std::string bytes;
    for (const Character character : crowd_) {
      for (const Event& event : world_.events()) bytes += event.character == character ? story({&event, 1}) : "";
    }
    if (random_.one_in(4)) return bytes;

    View view;
    ok(world_.look(view, {.y_sorted_layers = all_layers}));
    ok(world_.draw(list_, {.view = random_.one_in(2) ? &view : nullptr, .layout = packed_layout({.colors = 2})}));
    validate();
    append(bytes, list_.vertices<std::byte>());
    append(bytes, list_.indices<std::byte>());
    for (const Batch& batch : list_.batches()) bytes += std::to_string(batch.index_count) + " ";
    for (const Character character : crowd_) {
      append<glm::vec2>(bytes, pose_of(character));
      append<glm::vec2>(bytes, std::array{answer(character.root_motion())});
    }
    return bytes;
  }

 private:
  void validate() { REQUIRE_THAT(std::string(world::validate(world_)), Catch::Matchers::Equals("")); }

  Character spawn() {
    const Rig rig = random_.among(rigs_);
    const Character character = world_.spawn(rig, {.position = random_.point(300)});
    validate();
    ok(character.play(rig.clips()[random_.below(2)].id, {.loop = true, .time = random_.between(0, 1)}));
    return character;
  }

  void give_command(Character& character) {
    switch (random_.below(12)) {
      case 0: {
        const Character parent = random_.among(crowd_);
        const SlotId slot = random_.among(answer(parent.rig()).slots()).id;
        character.attach(parent, "root", random_.one_in(2) ? AttachOptions{slot} : AttachOptions{});
        break;
      }
      case 1: ok(character.detach()); break;
      case 2: ok(character.save(one_)); break;
      case 3: character.restore(one_); break;
      case 4:
        ok(character.despawn());
        validate();
        character = spawn();
        break;
      case 5: ok(character.set_pose_interval(1 + random_.below(3))); break;
      default: random_command(character, random_.below(UINT32_MAX));
    }
    validate();
  }

  void roll_back() {
    if (saved_crowd_.empty()) {
      world_.save(all_);
      saved_crowd_ = crowd_;
    } else {
      ok(world_.restore(all_));
      crowd_ = std::exchange(saved_crowd_, {});
    }
    validate();
  }

  World world_;
  Random random_;
  std::span<const Rig> rigs_;
  std::vector<Character> crowd_;
  std::vector<Character> saved_crowd_;
  Snapshot one_;
  Snapshot all_;
  DrawList list_;
};

TEST_CASE("Under random commands, a world stays valid and equals one with every shortcut off, bit for bit") {
  const std::uint32_t seed = GENERATE(1U, 2U, 3U);
  const WorldOptions options{.y_down = seed == 2, .simd = each_simd()};
  Game fast(options, true, seed);
  Game plain(options, false, seed);
  for (int frame = 0; frame < 60; ++frame) {
    const std::string actual = fast.play_frame();
    const std::string expected = plain.play_frame();
    const auto first_difference = std::ranges::mismatch(actual, expected).in1 - actual.begin();
    CAPTURE(name_of(options.simd), seed, frame, first_difference);
    REQUIRE((actual == expected));
  }
}

}  // namespace
}  // namespace marrow::test
