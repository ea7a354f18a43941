#include <algorithm>
#include <glm/geometric.hpp>

#include "driver.hpp"

namespace marrow::test {
namespace {

// Where the controls are in the driver's window.
constexpr glm::ivec2 clip_row(int index) { return {100, 148 + 21 * index}; }
constexpr glm::ivec2 skin_row(int index) { return {100, 486 + 21 * index}; }
constexpr glm::ivec2 track_row(int index) { return {1050, 52 + 21 * index}; }
constexpr glm::ivec2 fade_out_button{1150, 140};
constexpr glm::ivec2 bones_box{944, 256};
constexpr glm::ivec2 crowd_slider{1000, 370};
constexpr glm::ivec2 scrubber{500, 697};

std::size_t count_changed(const raster::Picture& before, const raster::Picture& after) {
  return raster::compare(before, after, 8).pixels_beyond;
}

std::ptrdiff_t count_pixels(const raster::Picture& picture, raster::Pixel color) {
  return std::ranges::count(picture.pixels(), color);
}

constexpr raster::Pixel error_red{0x7a, 0x1f, 0x2b, 255};

TEST_CASE_METHOD(Driver, "it opens playing, and draws the character") {
  CHECK(workspace.error().empty());
  CHECK(workspace.document()->warnings.empty());
  CHECK(playing() == "idle");

  const raster::Picture shown = screenshot();
  scene().lead().set_style({.visible = false});
  run(1);
  CHECK(count_changed(shown, screenshot()) > 30'000);
}

TEST_CASE_METHOD(Driver, "a click or an arrow key picks an animation, whose events are logged") {
  click(clip_row(2));
  CHECK(playing() == "run");
  run(6);
  CHECK(std::ranges::any_of(scene().log(),
                            [](const viewer::LogEntry& entry) { return entry.text.starts_with("footstep"); }));
  xdotool("key Up");
  CHECK(playing() == "walk");
  xdotool("key Up Up");
  CHECK(playing() == "attack");
}

TEST_CASE_METHOD(Driver, "a second track fades in over the first, and out again") {
  workspace.settings.fade = 1;
  click(track_row(1));
  click(clip_row(3));
  CHECK(playing(0) == "idle");
  REQUIRE(playing(1) == "attack");
  CHECK(scene().lead().track(1)->fade_progress < 1);
  click(fade_out_button);
  run(15);
  CHECK_FALSE(scene().lead().track(1));
}

TEST_CASE_METHOD(Driver, "a click wears a skin, and one with Ctrl adds it") {
  const SkinId knight = scene().rig().find_skin("knight");
  const SkinId ranger = scene().rig().find_skin("ranger");
  click(skin_row(static_cast<int>(ranger.index)));
  CHECK(scene().skins() == std::vector{ranger});
  CHECK_FALSE(scene().lead().shape("shield"));
  xdotool("keydown ctrl");
  click(skin_row(static_cast<int>(knight.index)));
  xdotool("keyup ctrl");
  CHECK(scene().skins() == std::vector{ranger, knight});
  CHECK(scene().lead().shape("shield"));
}

TEST_CASE_METHOD(Driver, "the scrubber pauses and seeks, and Space plays on") {
  drag(scrubber, {0, scrubber.y});
  CHECK(scene().lead().track()->progress == 0);
  drag(scrubber, {1100, scrubber.y});
  CHECK(scene().lead().track()->progress == Approx(1).margin(0.001));
  xdotool("key space");
  CHECK(scene().lead().track()->progress < 0.5);
}

TEST_CASE_METHOD(Driver, "a drag pans, the wheel zooms about the pointer, and F fits") {
  const glm::ivec2 target = stage_center + glm::ivec2(120, -50);
  const glm::vec2 held = viewer.camera().to_world(stage_center);
  const float zoom = viewer.camera().zoom();
  drag(stage_center, target);
  xdotool("click 4");
  CHECK(viewer.camera().zoom() > zoom);
  CHECK(glm::distance(viewer.camera().to_window(held), glm::vec2(target)) < 0.01F);
  xdotool("key f");
  CHECK(viewer.camera().to_world(stage_center) == held);
}

TEST_CASE_METHOD(Driver, "overlays and the profiler show when asked for") {
  xdotool("key space");
  const raster::Picture plain = screenshot();
  click(bones_box);
  const raster::Picture with_bones = screenshot();
  CHECK(count_changed(plain, with_bones) > 3'000);
  xdotool("key p");
  CHECK(count_changed(with_bones, screenshot()) > 50'000);
  CHECK(scene().world().profile().seconds > 0);
}

TEST_CASE_METHOD(Driver, "the crowd slider reaches ten thousand, and comes back") {
  drop("mob.json");
  drag(crowd_slider, {1199, crowd_slider.y});
  CHECK(scene().world().size() == 10'000);
  CHECK(scene().world().profile().vertices >= 4 * 10'000);
  drag(crowd_slider, {0, crowd_slider.y});
  CHECK(scene().world().size() == 1);
}

TEST_CASE_METHOD(Driver, "it reloads a changed export, and keeps the clip, its time, the skin and the crowd") {
  click(clip_row(2));
  xdotool("key space");
  scene().wear({scene().rig().find_skin("ranger")});
  scene().set_crowd(3);
  const double time = scene().lead().track()->time;

  edit("hero.json", "\"walk\"", "\"stroll\"");
  CHECK(scene().rig().find_clip("stroll"));
  CHECK(playing() == "run");
  CHECK(scene().lead().track()->time == time);
  CHECK(scene().lead().shape("quiver"));
  CHECK(scene().crowd() == 3);

  edit("hero.json", "\"run\"", "\"sprint\"");
  CHECK(playing().empty());
}

TEST_CASE_METHOD(Driver, "a reload in the middle of a fade keeps the fade") {
  workspace.settings.paused = true;
  scene().play(0, {.clip = scene().rig().find_clip("run")}, 1);
  scene().update(0.25);
  const Transform head = *scene().lead().bone("head");

  edit("hero.json", "\"walk\"", "\"stroll\"");
  CHECK(scene().rig().find_clip("stroll"));
  CHECK(scene().lead().track()->fade_progress == 0.25);
  CHECK(glm::distance((*scene().lead().bone("head"))[2], head[2]) < 1e-3F);
}

TEST_CASE_METHOD(Driver, "it reloads a changed image") {
  constexpr raster::Pixel magenta{255, 0, 255, 255};
  REQUIRE_FALSE(raster::write_png(raster::Picture({4, 4}, magenta), folder / "hero.png"));
  run(10);
  CHECK(count_pixels(screenshot(), magenta) > 30'000);
  CHECK_THAT(workspace.document()->warnings.at(0), has_text("but its image is 4 by 4"));
}

TEST_CASE_METHOD(Driver, "it needs only the pages that the rig uses") {
  std::ofstream(folder / "hero.atlas", std::ios::app) << "\n../lost.png\nspare\nbounds: 0,0,1,1\n";
  run(10);
  CHECK(workspace.error().empty());
  CHECK(scene().rig().pages().size() == 2);
  CHECK(workspace.document()->warnings.empty());
}

TEST_CASE_METHOD(Driver, "a load error shows in the window, and the last good rig stays until it is mended") {
  const Rig good = scene().rig();
  edit("hero.json", "\"hip\"", "\"haunch\"");
  CHECK_THAT(workspace.error(), has_text("\"hip\""));
  CHECK(count_pixels(screenshot(), error_red) > 10'000);
  CHECK(scene().rig() == good);
  CHECK(playing() == "idle");

  edit("hero.json", "\"haunch\"", "\"hip\"");
  CHECK(count_pixels(screenshot(), error_red) < 100);
  CHECK(scene().rig() != good);
}

TEST_CASE_METHOD(Driver, "a dropped skeleton opens, and anything else leaves it be") {
  drop("mob.json");
  CHECK(scene().rig().find_clip("die"));
  CHECK_THAT(SDL_GetWindowTitle(window.get()), has_text("mob.json"));
  for (const char* name : {"hero.png", "nowhere.json", "nowhere.atlas", "."}) {
    CAPTURE(name);
    drop(name);
    CHECK_FALSE(workspace.error().empty());
    CHECK(scene().rig().find_clip("die"));
  }
}

TEST_CASE_METHOD(Driver, "without its atlas or image a rig still opens, with a warning") {
  std::filesystem::create_directory(folder / "alone");
  std::filesystem::copy(folder / "mob.json", folder / "alone");
  drop("alone/mob.json");
  CHECK(workspace.settings.overlays.bones);
  CHECK_THAT(workspace.document()->warnings.at(0), has_text("atlas"));

  std::filesystem::remove(folder / "mob.png");
  drop("mob.atlas");
  CHECK(scene().world().profile().triangles > 0);
  CHECK_THAT(workspace.document()->warnings.at(0), has_text("mob.png"));
}

TEST_CASE_METHOD(Driver, "a rig with nothing in it opens") {
  std::ofstream(folder / "bare.json") << R"({"skeleton": {"spine": "4.2"}})";
  drop("bare.json");
  xdotool("key Down p f");
  click(scrubber);
  CHECK(workspace.error().empty());
  CHECK(scene().rig().bones().empty());
}

TEST_CASE_METHOD(Driver, "Q quits only with Ctrl") {
  xdotool("key q");
  CHECK(running);
  xdotool("key ctrl+q");
  CHECK_FALSE(running);
}

}  // namespace
}  // namespace marrow::test
