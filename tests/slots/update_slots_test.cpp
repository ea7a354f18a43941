// The slots stage, with no world.
#include "slots/update_slots.hpp"

#include "support/rigs.hpp"
#include "support/stages.hpp"

namespace marrow::test {
namespace {

using Slots = std::vector<std::uint16_t>;

struct SlotsStage : Stages {
  SlotsStage()
      : Stages(make_rig(R"("bones": [{"name": "root"}],
    "slots": [{"name": "back", "bone": "root", "attachment": "a", "color": "ff000080"},
              {"name": "middle", "bone": "root", "attachment": "a"}, {"name": "front", "bone": "root", "attachment": "p"}],
    "skins": [{"name": "default", "attachments": {"back": {"a": {"width": 1, "height": 1}},
                 "middle": {"a": {"width": 1, "height": 1}}, "front": {"p": {"width": 1, "height": 1}}}},
              {"name": "other", "attachments": {"middle": {"a": {"path": "p", "width": 1, "height": 1}}}}],
    "animations": {"blink": {"slots": {"middle": {"attachment": [{"time": 1}, {"time": 2, "name": "a"}]}},
                             "drawOrder": [{"time": 3, "offsets": [{"slot": "back", "offset": 2}]}]}})")) {
    states.reset(rig);
  }

  void update_at(double time, bool every_slot) {
    tracks.edit(0).clear(0, events);
    play(0, entry("blink", time));
    animator.begin(rig, width, 1);
    REQUIRE(sample(1) == 1);
    slots::update_slots({rig, animator, block}, 0, skins[0], every_slot, {states, summary, validity}, solver);
  }

  [[nodiscard]] Slots drawn() const { return {states.drawn.begin(), states.drawn.end()}; }

  slots::SlotStates states{memory};
  slots::SlotSummary summary;
  slots::SlotValidity validity;
  slots::DrawOrderSolver solver{memory};
};

TEST_CASE_METHOD(SlotsStage, "Slots get their colours, and form a run for each page") {
  update_at(0, true);
  CHECK(states.slots[0].colors.light == 0x8000'00FF);
  CHECK(drawn() == Slots{0, 1, 2});
  CHECK((summary.simple && summary.first_run.count == 2 && summary.first_run.vertices == 8));
  CHECK((states.later_runs.size() == 1 && states.later_runs[0].page->texture == premultiplied_page));

  skins[0].skins.push_back({owner.find_skin("other").index});
  update_at(0, true);
  CHECK((summary.first_run.count == 1 && states.later_runs[0].count == 2));
}

TEST_CASE_METHOD(SlotsStage, "A drawable of the same page and size takes another's place in its run") {
  update_at(0, true);
  const slots::SlotSummary before = summary;
  const slots::SlotState back = states.slots[0];
  const slots::SlotState middle = states.slots[1];
  CHECK(states.set(0, middle, summary) == slots::SlotChange::none);
  CHECK(states.set(1, back, summary) == slots::SlotChange::none);
  CHECK(summary.first_run == states.run_from(0, 3));
  CHECK(summary.first_run.signature != before.first_run.signature);
  CHECK(states.set(1, {back.drawable, middle.colors}, summary) == slots::SlotChange::colored);
  CHECK(states.set(1, states.slots[2], summary) == slots::SlotChange::shown);
}

TEST_CASE_METHOD(SlotsStage, "Slots follow attachment and draw order keys, and stay valid from one to the next") {
  update_at(0, true);
  update_at(1.5, false);
  CHECK(drawn() == Slots{0, 2});
  const rig::Clip* const clip = rig.clips.data();
  const auto holds = [this](const rig::Clip* playing, double time) {
    return validity.is_unchanged(std::array{animate::ClipTime{playing, time}});
  };
  CHECK((holds(clip, 1) && holds(clip, 1.99)));
  CHECK((!holds(clip, 0.99) && !holds(clip, 2) && !holds(&rig::empty_clip, 1.5)));
  update_at(3, false);
  CHECK(drawn() == Slots{1, 2, 0});
}

}  // namespace
}  // namespace marrow::test
