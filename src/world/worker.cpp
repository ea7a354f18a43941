#include "world/worker.hpp"

#include <hwy/cache_control.h>

#include "simd/dispatch.hpp"
#include "world/dress.hpp"

namespace marrow::world {
namespace {

Index parts_of(const rig::RigData& rig) { return (rig.rows.count + rig::part_rows - 1) / rig::part_rows; }

bool has_cues(const rig::RigData& rig) { return rig.needs.deforms + rig.needs.flipbooks + rig.needs.reorders > 0; }

void reset_springs(const rig::RigData& rig, const rig::ResetKey& key, Actor& actor) {
  const std::span<pose::SpringClock> all = actor.springs;
  std::ranges::fill(key.constraint == none ? all : all.subspan(rig.constraints[key.constraint].spring, 1),
                    pose::SpringClock{actor.clock});
}

/// In a large crowd, clocks cost little but their cache misses. Actors come two blocks ahead, and their entries one.
[[gnu::always_inline]] inline void fetch_coming(std::span<const Chore> coming, Index lane) {
  if (coming.size() < 2 || lane >= std::min(coming[0].block->actors.size(), coming[1].block->actors.size())) return;
  hwy::Prefetch(&coming[1].block->actors[lane]);
  if (const animate::Entry* const entry = coming[0].block->actors[lane].player.first_entry()) {
    hwy::Prefetch(&entry->clip);
    hwy::Prefetch(&entry->weight);
    hwy::Prefetch(&entry->spent);
  }
}

/// The mixer left it in the parent's space.
void root_motion_to_world(Block& block, Index lane) {
  Actor& actor = block.actors[lane];
  RootMotion& motion = actor.root_motion;
  if (motion.bone == none) return;
  const Index parent = block.rig->bones[motion.bone].parent;
  motion.way = (parent != none ? glm::mat2(block.bone(parent, lane)) : actor.stance.axes()) * motion.way;
}

}  // namespace

Worker::Worker(Simd simd, bool y_down, Meter& memory)
    : notices(&memory),
      skinner(simd, &memory),
      orderer(&memory),
      staging(&memory),
      stopwatch(memory),
      sampling_(&animate::kernels(simd)),
      posing_(&pose::kernels(simd)),
      y_down_(y_down),
      mixer_(*sampling_, &memory),
      outfitter_(&memory),
      values_(&memory),
      path_rows_(&memory),
      opened_(&memory),
      cues_(&memory),
      local_{.width = simd::width_of(simd)} {
  while (cues_.size() < local_.width) cues_.emplace_back(&memory);
}

void Worker::fit(const rig::RigData& rig) {
  skinner.reserve(rig);
  orderer.reserve(rig);
  mixer_.reserve(rig);
  if (rig.has_switches) outfitter_.switches(rig, {});
  values_.grow(std::size_t{parts_of(rig)} * rig::part_rows * local_.width);
  path_rows_.grow(std::size_t{rig.needs.path_rows} * local_.width);
  opened_.resize(std::max<std::size_t>(opened_.size(), parts_of(rig)));
  for (animate::Cues& cues : cues_) cues.reserve(rig.needs);
}

Lanes Worker::advance(Block& block, std::span<const Chore> coming, double seconds, Posing posing) {
  const rig::RigData& rig = *block.rig;
  const bool has_springs = !rig.springs.empty();
  const bool lazy = posing == Posing::on_demand && !has_springs;
  Lanes due = 0;
  for (Index lane = 0; lane < block.actors.size(); ++lane) {
    Actor& actor = block.actors[lane];
    fetch_coming(coming, lane);
    const std::size_t first = notices.size();
    actor.player.advance(seconds, notices);
    for (animate::Notice& notice : std::span{notices}.subspan(first)) {
      notice.lane = static_cast<std::uint8_t>(lane);
      if (notice.reset != nullptr) reset_springs(rig, *notice.reset, actor);
    }
    if (has_springs) actor.clock += seconds;
    if (const std::span<const animate::Entry> entries = actor.player.entries(); entries.size() == 1) {
      const Index clip = entries[0].clip->index + 1;
      block.stirred |= std::exchange(block.clips[lane], clip) != clip;
    }
    // A rider waits for its carrier.
    if (actor.plain ? !lazy || animate::solo_of(actor.player) == nullptr : actor.ties.carrier == none)
      due |= lane_bit(lane);
  }
  block.unposed = block.occupied();
  stopwatch.lap(Stage::advance);
  return due;
}

void Worker::pose(const Herd& herd, Block& block, Lanes lanes, bool simulate) {
  const rig::RigData& rig = *block.rig;
  block_ = &block;
  local_ = {values_.data(), opened_.data(), rig.setup.data(), block.width};
  std::fill_n(opened_.data(), parts_of(rig), 0);
  pose::Job job{.rig = rig,
                .rest = herd.rest.data(),
                .local = local_,
                .block = block.rows.data(),
                .lanes = lanes,
                .spare = (lane_bit(block.width) - 1) & ~block.occupied(),
                .scratch = path_rows_.data(),
                .lookups = *this,
                .y_down = y_down_,
                .simulate = simulate};
  animate(lanes, job);
  stopwatch.lap(Stage::animate);

  posing_->pose(job);
  stopwatch.lap(Stage::pose);

  for_each_lane(lanes, [&](Index lane) {
    if (!stays_dressed(rig, block.actors[lane], solos_[lane]))
      dress(block, lane, {local_, has_cues(rig) ? &cues_[lane] : nullptr, solos_[lane]}, orderer);
    if (simulate && !block.actors[lane].plain) root_motion_to_world(block, lane);
  });
  block.unposed &= ~lanes;
  block.unsure = (block.unsure & ~lanes) | job.turned;
  stopwatch.profile.posed += static_cast<std::size_t>(std::popcount(lanes));
  stopwatch.profile.bones += static_cast<std::size_t>(std::popcount(lanes)) * rig.bones.size();
  stopwatch.lap(Stage::dress);
}

/// Fills the local pose, the cues, and the job's facts about each lane.
void Worker::animate(Lanes lanes, pose::Job& job) {
  std::array<animate::Solo, rig::max_lanes> solos;
  std::array<const animate::Entry*, rig::max_lanes> entries;
  std::size_t count = 0;
  for_each_lane(lanes, [&](Index lane) {
    const Actor& actor = block_->actors[lane];
    const animate::Entry* const entry =
        actor.plain || actor.root_motion.bone == none ? animate::solo_of(actor.player) : nullptr;
    entries[lane] = entry;
    solos_[lane] = entry != nullptr ? entry->clip : nullptr;
    if (entry != nullptr) solos[count++] = {entry->clip, animate::key_time(entry->sample_time(entry->position)), lane};
  });
  sampling_->play(local_, {solos.data(), count});

  const bool cued = has_cues(job.rig);
  const bool sprung = !job.rig.springs.empty();
  for_each_lane(lanes, [&](Index lane) {
    Actor& actor = block_->actors[lane];
    if (cued) cues_[lane].clear();
    if (entries[lane] == nullptr) {
      mix(lane, job.simulate);
    } else if (solos_[lane]->has_cues) {
      animate::cue_solo(*entries[lane], local_, lane, cues_[lane]);
    }
    actor.moved = false;
    if (actor.reskinned) wear_skins(lane);
    if (!actor.plain || actor.turned) meddle(lane, job);
    if (sprung) {
      job.springs[lane] = actor.springs.data();
      job.clocks[lane] = actor.clock;
    }
  });
}

void Worker::mix(Index lane, bool simulate) {
  Actor& actor = block_->actors[lane];
  RootMotion& motion = actor.root_motion;
  animate::Travel travel{motion.bone};
  mixer_.fold(actor.player, {*block_->rig, local_, lane, cues_[lane]}, simulate ? &travel : nullptr);
  if (motion.bone == none) return;
  if (simulate) motion.way = travel.way * glm::vec2{motion.axes.x, motion.axes.y};
  const auto hold = [&](Index row) { local_.at(row, lane) = local_.setup[row]; };
  if (motion.axes.x) hold(rig::bone_row(motion.bone) + rig::BoneRow::x);
  if (motion.axes.y) hold(rig::bone_row(motion.bone) + rig::BoneRow::y);
}

/// Applies what the game has asked for on top of the clips.
void Worker::meddle(Index lane, pose::Job& job) {
  const Actor& actor = block_->actors[lane];
  const Stance& stance = actor.stance;
  for (const auto [row, value] : actor.overrides) local_.at(row, lane) = value;

  if (actor.turned) {
    job.turned |= lane_bit(lane);
    for (int entry = 0; entry < 4; ++entry)
      job.turns[static_cast<std::size_t>(entry)][lane] = stance.turn[entry / 2][entry % 2];
  }
  // Steering comes in pairs of rows, and acts before the turn.
  for (const rig::Constant& steered : actor.overrides) {
    if (steered.row < job.rig.rows.steering || (steered.row - job.rig.rows.steering) % 2 != 0) continue;
    job.steered = true;
    if (!actor.turned) continue;
    float& x = local_.at(steered.row, lane);
    float& y = local_.at(steered.row + 1, lane);
    const glm::vec2 unturned = stance.origin + to_local({stance.turn[0], stance.turn[1], stance.origin}, {x, y});
    x = unturned.x;
    y = unturned.y;
  }
}

void Worker::wear_skins(Index lane) {
  Actor& actor = block_->actors[lane];
  const rig::RigData& rig = *block_->rig;
  actor.reskinned = false;
  if (!rig.has_switches) return;
  Index row = rig.block_rows.switches;
  for (const std::uint32_t word : outfitter_.switches(rig, actor.worn))
    block_->at(row++, lane) = std::bit_cast<float>(word);
}

pose::ShownPath Worker::path(Index lane, Index slot) {
  const rig::RigData& rig = *block_->rig;
  const Index shown = attachment_in(rig, slot, local_, lane, block_->actors[lane].worn);
  if (shown == none || rig.attachments[shown].kind != AttachmentKind::path) return {};
  return {shown,
          rig.needs.deforms > 0 && is_deformed(rig.pieces[rig.attachments[shown].first_piece], cues_[lane].deforms)};
}

const float* Worker::deformed_points(Index lane, Index attachment) {
  const rig::RigData& rig = *block_->rig;
  return rig::deformed_points(rig, rig.pieces[rig.attachments[attachment].first_piece], cues_[lane].deforms,
                              skinner.points());
}

void Worker::slide(Index lane, const format::Slider& slider, float time, float mix) {
  mixer_.slide(slider, time, mix, {*block_->rig, local_, lane, cues_[lane]});
}

}  // namespace marrow::world
