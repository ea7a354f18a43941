// What the manual's samples may take for granted.
#pragma once

#include <cassert>
#include <cstdio>
#include <marrow/marrow.hpp>
#include <vector>

inline marrow::Rig load_sample(const char* skeleton, const char* atlas) {
  const marrow::Result<marrow::Rig> rig = marrow::load_rig(skeleton, atlas);
  assert(rig);
  return *rig;
}

struct Scene {
  marrow::Rig rig = load_sample("examples/assets/hero.json", "examples/assets/hero.atlas");
  marrow::Rig mob_rig = load_sample("examples/assets/mob.json", "examples/assets/mob.atlas");
  marrow::World world;
  marrow::Character hero = world.spawn(rig);
  marrow::Character mob = world.spawn(mob_rig, {.position = {200, 0}});
  marrow::DrawList list;
  double dt = 1.0 / 60;

  Scene() { hero.set_skins({"knight"}); }
};
