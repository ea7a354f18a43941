// Checks a few values worked by hand, then plays the rigs given and prints a hash of what each draws.
// It does no arithmetic on what it hashes, so only the library's own flags can change what it prints.
#include <marrow/marrow.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <marrow/marrow.hpp>

namespace {

static_assert(sizeof(marrow::Vertex) == marrow::VertexLayout{}.stride);

void check(bool holds, int line = __builtin_LINE()) {
  if (holds) return;
  std::cerr << __FILE__ ":" << line << ": check failed\n";
  std::exit(1);
}

void check_boxes() {
  marrow::Box box;
  check(box.empty() && !box.contains({0, 0}) && !box.overlaps({{-1, -1}, {1, 1}}));
  box.add(glm::vec2{3, -4});
  box.add(marrow::Box{});
  check(box.min == glm::vec2{3, -4} && box.max == box.min);
}

void check_character(const marrow::Rig& rig, marrow::Simd simd) {
  marrow::World world({.simd = simd});
  const marrow::Character hero = world.spawn(rig);
  check(hero.set_position({120, 34}) == marrow::Status::ok);
  check(hero.override_bone(rig.bones().front().id, {.position = glm::vec2{0}, .rotation = 30}) == marrow::Status::ok);
  world.update(0);
  const marrow::Transform root = *hero.bone(rig.bones().front().id);
  check(marrow::position_of(root) == glm::vec2{120, 34});
  check(std::abs(marrow::rotation_of(root) - 30) < 1e-3F);

  marrow_placement placement{};
  check(marrow_character_placement(std::bit_cast<marrow_character>(hero), &placement) == MARROW_OK);
  check(placement.position.x == 120 && placement.position.y == 34);

  // The game's own std::isfinite is always true. The linker must not hand that copy to the library.
  const auto nan = std::bit_cast<float>(0x7fc00000U);
  check(std::isfinite(placement.rotation) && !std::isnan(placement.rotation));
  check(hero.set_position({nan, 0}) == marrow::Status::bad_argument);
}

std::size_t hash_of_drawing(const marrow::Rig& rig, marrow::Simd simd) {
  marrow::World world({.simd = simd});
  for (const marrow::ClipInfo& clip : rig.clips()) {
    const marrow::Character character = world.spawn(rig);
    character.set_skins({rig.skins().back().id});
    character.set_style({.tint = {1, 0.5F, 0.25F, 0.75F}});
    character.play(clip.id, {.loop = true});
  }
  std::string drawn;
  marrow::DrawList list;
  for (int frame = 0; frame < 10; ++frame) {
    world.update(0.125);
    check(world.draw(list) == marrow::Status::ok);
    drawn.append(list.vertices<char>().data(), list.vertex_bytes());
  }
  check(!drawn.empty());
  return std::hash<std::string>{}(drawn);
}

}  // namespace

int main(int argc, char** argv) {
  check_boxes();
  for (int i = 1; i < argc; ++i) {
    const marrow::Result<marrow::Rig> rig =
        marrow::load_rig(argv[i], std::filesystem::path(argv[i]).replace_extension(".atlas"));
    std::cerr << rig.error().message;
    check(static_cast<bool>(rig));
    using enum marrow::Simd;
    for (const marrow::Simd simd : {avx512, avx2, sse4, neon, scalar}) {
      if (!marrow::is_supported(simd)) continue;
      if (i == 1) check_character(*rig, simd);
      std::cout << argv[i] << ' ' << marrow::name_of(simd) << ' ' << hash_of_drawing(*rig, simd) << '\n';
    }
  }
}
