// The numbers that stand for attachments' names in slots. See `RigData::name_id`.
#include <algorithm>
#include <vector>

#include "compile/build.hpp"

namespace marrow::compile {
namespace {

void number_attachments(Build& build) {
  const RigData& rig = build.rig;
  const AttachmentInfo* previous = nullptr;
  Index name = 0;
  for (Index place = 0; place < rig.by_name.size(); ++place) {
    const AttachmentInfo& info = rig.attachment_list[rig.by_name[place]];
    if (previous == nullptr || previous->slot != info.slot || previous->name != info.name) name = place + 1;
    build.attachments[rig.by_name[place]].name = name;
    previous = &info;
  }
}

/// Calls `visit(name, number)` for the setup pose of each slot and for each attachment key.
template <class Visit>
void for_each_use(Build& build, Visit visit) {
  for (Index slot = 0; slot < build.file.slots.size(); ++slot) {
    visit(SlotName{slot, build.file.slots[slot].attachment},
          build.setup[build.rig.channels.slot(slot) + SlotChannel::name]);
  }
  std::size_t key = 0;
  for (const format::Animation& animation : build.file.animations) {
    for (const format::AttachmentTimeline& timeline : animation.attachments) {
      build.key_names.resize(std::max(build.key_names.size(), key + timeline.names.size()));
      for (const std::string_view name : timeline.names) visit(SlotName{timeline.slot, name}, build.key_names[key++]);
    }
  }
}

}  // namespace

void build_names(Build& build) {
  number_attachments(build);

  RigData& rig = build.rig;
  std::vector<SlotName> unfilled;
  const auto look_up = [&](SlotName used, float& number) {
    if (used.name.empty() || number != 0) return;
    number = static_cast<float>(rig.name_id(used.slot, used.name));
    if (number == 0) unfilled.push_back(used);
  };
  for_each_use(build, look_up);
  if (unfilled.empty()) return;

  std::ranges::sort(unfilled);
  unfilled.erase(std::unique(unfilled.begin(), unfilled.end()), unfilled.end());
  for (SlotName& each : unfilled) each.name = rig.arena.text(each.name);
  rig.unfilled_names = rig.arena.copy(unfilled);
  for_each_use(build, look_up);
}

}  // namespace marrow::compile
