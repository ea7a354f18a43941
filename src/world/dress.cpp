#include "world/dress.hpp"

namespace marrow::world {
namespace {

using rig::SlotRow;

constexpr Index name_row = 1U << static_cast<Index>(SlotRow::name);
constexpr Index color_rows = name_row - 1;

class Dresser {
 public:
  Dresser(Block& block, Index lane, const Animated& animated)
      : block_(block),
        rig_(*block.rig),
        actor_(block.actors[lane]),
        local_(animated.local),
        cues_(animated.cues),
        lane_(lane) {}

  /// `rows` are those that may have changed.
  void visit(Index slot, Index rows) {
    const Index old = actor_.look.slots[slot].piece;
    const Index piece = (rows & name_row) != 0 ? piece_in(slot) : old;
    if (piece == old && (piece == none || (rows & color_rows) == 0)) return;
    changed |= !actor_.look.show(rig_, slot, {piece, piece != none ? colors_of(slot, piece) : draw::Colors{}},
                                 block_.faces[lane_]);
  }

  void visit(std::span<const rig::Touch> touches) {
    for (const rig::Touch touch : touches) visit(touch.part - rig_.rows.slots / rig::part_rows, touch.rows);
  }

  /// Passes over the slots whose rows are closed now and were the last time, since they still have their setup values.
  void visit_keyed(std::uint64_t astray) {
    for (std::uint64_t due = std::exchange(actor_.astray, astray) | astray; due != 0; due &= due - 1) {
      for (auto place = static_cast<std::size_t>(std::countr_zero(due)); place < rig_.keyed_slots.size(); place += 64)
        visit(rig_.keyed_slots.subspan(place, 1));
    }
  }

  bool changed = false;  ///< Whether the look's summary is out of date.

 private:
  [[nodiscard]] draw::Colors colors_of(Index slot, Index piece) const {
    using enum SlotRow;
    const auto get = [&](SlotRow row) { return local_.get(rig_.rows.slot(slot) + row, lane_); };
    const glm::vec4 own = rig_.attachments[rig_.pieces[piece].attachment].color;
    return {draw::pack(glm::vec4{get(red), get(green), get(blue), get(alpha)} * own),
            rig_.slots[slot].has_dark ? draw::pack({get(dark_red), get(dark_green), get(dark_blue), 0}) : 0};
  }

  [[nodiscard]] Index piece_in(Index slot) const {
    const Index found = attachment_in(rig_, slot, local_, lane_, actor_.worn);
    if (found == none || (rig_.has_switches && !block_.is_active(rig_.slots[slot].bone, lane_))) return none;
    const rig::Attachment& attachment = rig_.attachments[found];
    if (attachment.frames == 1) return attachment.first_piece;
    return attachment.first_piece + (cues_ != nullptr
                                         ? cues_->frame(attachment, rig_.pieces[attachment.first_piece].source)
                                         : attachment.setup_frame);
  }

  Block& block_;
  const rig::RigData& rig_;
  Actor& actor_;
  const rig::LocalPose& local_;
  const animate::Cues* cues_;
  Index lane_;
};

}  // namespace

std::uint64_t slots_astray(const rig::RigData& rig, const rig::LocalPose& local) {
  if (rig.needs.flipbooks > 0) return UINT64_MAX;
  std::uint64_t astray = 0;
  for (std::size_t place = 0; place < rig.keyed_slots.size(); ++place)
    astray |= std::uint64_t{local.opened[rig.keyed_slots[place].part] != 0} << place % 64;
  return astray;
}

void dress(Block& block, Index lane, const Animated& animated, draw::Orderer& orderer) {
  const rig::RigData& rig = *block.rig;
  Actor& actor = block.actors[lane];
  Dresser dresser(block, lane, animated);
  if (actor.restyled) {
    dresser.changed = true;
    actor.astray = UINT64_MAX;
    for (Index slot = 0; slot < rig.slots.size(); ++slot) dresser.visit(slot, name_row | color_rows);
  } else {
    is_steady(rig, actor, animated.solo) ? dresser.visit(animated.solo->slots) : dresser.visit_keyed(animated.astray);
  }
  actor.restyled = false;
  actor.dressed_for = animated.solo;

  draw::Look& look = actor.look;
  if (const animate::Cues* const cues = animated.cues) {
    look.deforms.clear();
    std::ranges::copy_if(cues->deforms, std::back_inserter(look.deforms), [&](const rig::DeformTerm& term) {
      const rig::Attachment& deformed = rig.attachments[term.attachment()];
      return deformed.has_heirs ||
             look.slots[rig.attachment_list[term.attachment()].slot.index].piece - deformed.first_piece <
                 deformed.frames;
    });
    block.faces[lane].deformed = !look.deforms.empty();
    if (cues->orders != look.orders) {
      look.orders = cues->orders;
      dresser.changed = true;
    }
  }
  if (dresser.changed) look.summarise(rig, orderer, block.faces[lane]);
}

}  // namespace marrow::world
