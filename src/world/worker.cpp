#include "world/worker.hpp"

#include "simd/dispatch.hpp"
#include "world/dress.hpp"

namespace marrow::world {
namespace {

bool has_cues(const rig::RigData& rig) { return rig.needs.deforms + rig.needs.flipbooks + rig.needs.reorders > 0; }

void reset_springs(const rig::ResetKey& key, Block& block, Index lane) {
  if (key.constraint != none) return block.reset_spring(block.rig->constraints[key.constraint].spring, lane);
  for (Index spring = 0; spring < block.rig->springs.size(); ++spring) block.reset_spring(spring, lane);
}

/// See `Block::companies`.
Index company_of(const animate::Player& player) {
  if (player.entries().empty()) return 0;
  const Index current = player.track_at(0).current();
  Index others = 0;
  for (const animate::Entry& entry : player.entries()) others += entry.queued ? 0 : entry.clip->index;
  const Index mixture = animate::solo_of(player) != nullptr ? 0 : 1 + others % (Block::clip_companies - 1);
  return (player.entries()[current].clip->index + 1) * Block::clip_companies + mixture;
}

/// The position from which a lone clip's keys may change what slots show.
float next_change(const rig::RigData& rig, const rig::Clip& clip, float time) {
  if (clip.drifts || rig.has_sliders) return 0;
  const auto next = std::ranges::upper_bound(clip.changes, time);
  return next != clip.changes.end() ? *next : std::numeric_limits<float>::infinity();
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

Event event_of(const animate::Notice& notice, const rig::RigData& rig, const Actor& actor) {
  Event event{.character = actor.handle, .user = actor.user, .kind = notice.kind, .track = notice.track};
  if (notice.clip->index != none) event.clip = rig.clip_list.items[notice.clip->index].id;
  if (const rig::EventKey* const key = notice.event) {
    const EventInfo& info = rig.event_list.items[key->event];
    event.id = info.id;
    event.name = info.name;
    event.audio = info.audio;
    event.text = key->text;
    event.integer = key->integer;
    event.number = key->number;
    event.volume = key->volume;
    event.balance = key->balance;
    event.time = key->time;
  }
  return event;
}

Worker::Worker(Simd simd, bool y_down, Meter& memory)
    : events(&memory),
      skinner(simd, &memory),
      orderer(&memory),
      staging(&memory),
      triangles(&memory),
      stopwatch(memory),
      posing_(&pose::kernels(simd)),
      y_down_(y_down),
      mixer_(simd, &memory),
      notices_(&memory),
      outfitter_(&memory),
      values_(&memory),
      path_rows_(&memory),
      opened_(&memory),
      cues_(&memory),
      local_{.width = simd::width_of(simd)} {
  while (cues_.size() < local_.width) cues_.emplace_back(&memory);
}

void Worker::fit(const rig::RigData& rig) {
  notices_.reserve(64);
  skinner.reserve(rig);
  orderer.reserve(rig);
  mixer_.reserve(rig);
  if (rig.has_switches) outfitter_.switches(rig, {});
  values_.grow(std::size_t{rig.rows.parts()} * rig::part_rows * local_.width);
  path_rows_.grow(std::size_t{rig.needs.path_rows} * local_.width);
  opened_.resize(std::max<std::size_t>(opened_.size(), rig.rows.parts()));
  for (animate::Cues& cues : cues_) cues.reserve(rig.needs);
}

Lanes Worker::advance(Block& block, Lanes waking, double seconds, Posing posing, std::pmr::vector<Event>& raised) {
  const bool has_springs = !block.rig->springs.empty();
  const bool lazy = posing == Posing::on_demand && !has_springs;
  Lanes due = lazy ? 0 : block.occupied() & ~waking;
  for_each_lane(waking, [&](Index lane) {
    advance_player(block, lane, seconds, raised);
    // A rider waits for its carrier.
    const Actor& actor = block.actors[lane];
    if (actor.plain ? !lazy || animate::solo_of(actor.player) == nullptr : actor.ties.carrier == none)
      due |= lane_bit(lane);
  });
  if (has_springs) block.age(seconds);
  block.unposed = block.occupied();
  stopwatch.lap(Stage::advance);
  return due;
}

void Worker::advance_player(Block& block, Index lane, double seconds, std::pmr::vector<Event>& raised) {
  Actor& actor = block.actors[lane];
  const bool cruised = (block.cruising & lane_bit(lane)) != 0;
  block.wake(lane);
  actor.player.advance(seconds, notices_);
  for (const animate::Notice& notice : notices_)
    notice.reset != nullptr ? reset_springs(*notice.reset, block, lane)
                            : raised.push_back(event_of(notice, *block.rig, actor));
  notices_.clear();
  if (const Index company = company_of(actor.player); company != block.companies[lane]) block.enlist(lane, company);
  if (auto cruise = actor.plain ? animate::Cruise::of(actor.player) : std::nullopt) {
    // An event changes nothing that slots show, and nor does a new lap if the keys are all behind its start.
    const animate::Cruise& before = block.cruises[lane];
    const std::span<const float> changes = cruise->clip->changes;
    if (cruised && (cruise->lap_start == before.lap_start || changes.empty() || changes.back() <= cruise->from))
      cruise->dressed_until = before.dressed_until;
    block.cruises[lane] = *cruise;
    block.cruising |= lane_bit(lane);
  }
}

void Worker::pose(const Herd& herd, Block& block, Lanes lanes, bool simulate) {
  const rig::RigData& rig = *block.rig;
  block_ = &block;
  const rig::LocalPose local = local_ = {values_.data(), opened_.data(), rig.setup.data(), block.width};
  std::fill_n(opened_.data(), rig.rows.parts(), 0);
  pose::Job job{.rig = rig,
                .rest = herd.rest.data(),
                .local = local,
                .block = block.rows.data(),
                .lanes = lanes,
                .spare = (lane_bit(block.width) - 1) & ~block.occupied(),
                .scratch = path_rows_.data(),
                .lookups = *this,
                .y_down = y_down_,
                .simulate = simulate,
                .turns = turns_};
  const Lanes busy = animate(lanes, job);
  stopwatch.lap(Stage::animate);

  posing_->pose(job);
  stopwatch.lap(Stage::pose);

  const std::uint64_t astray = busy != 0 ? slots_astray(rig, local_) : 0;
  for_each_lane(busy, [&](Index lane) { finish_actor(lane, astray, simulate); });
  block.unposed &= ~lanes;
  block.unsure = (block.unsure & ~lanes) | job.turned;
  stopwatch.posed += static_cast<std::size_t>(std::popcount(lanes));
  stopwatch.bones += static_cast<std::size_t>(std::popcount(lanes)) * rig.bones.size();
  stopwatch.lap(Stage::dress);
}

/// Fills the local pose, the cues, and the job's facts about each lane. Gives the lanes whose actors had a say.
Lanes Worker::animate(Lanes lanes, pose::Job& job) {
  Block& block = *block_;
  Lanes busy = lanes & ~block.cruising;
  solos_.lanes = lanes;
  for_each_lane(busy, [&](Index lane) {
    const Actor& actor = block.actors[lane];
    const animate::Entry* const entry =
        actor.plain || actor.root_motion.bone == none ? animate::solo_of(actor.player) : nullptr;
    solos_.clips[lane] = entry != nullptr ? entry->clip : nullptr;
    if (entry == nullptr) solos_.lanes &= ~lane_bit(lane);
    if (entry != nullptr) solos_.times[lane] = animate::key_time(entry->sample_time(entry->position));
  });
  for_each_lane(lanes & block.cruising, [&](Index lane) {
    const animate::Cruise& cruise = block.cruises[lane];
    const float time = animate::key_time(cruise.position());
    solos_.clips[lane] = cruise.clip;
    solos_.times[lane] = time;
    busy |= Lanes{time >= cruise.dressed_until} << lane;
  });
  mixer_.play(solos_, local_);

  // Paths ask for any lane's deforms.
  if (has_cues(job.rig))
    for_each_lane(job.rig.needs.deforms > 0 ? lanes : busy, [&](Index lane) { cues_[lane].clear(); });
  if (solos_.lanes != lanes) mix(lanes & ~solos_.lanes, job.simulate);
  for_each_lane(busy, [&](Index lane) { animate_actor(lane, job); });
  return busy;
}

void Worker::animate_actor(Index lane, pose::Job& job) {
  const Actor& actor = block_->actors[lane];
  if (const rig::Clip* const clip = solos_.clips[lane]; clip != nullptr && clip->has_cues) {
    const auto entry_time = [](const animate::Entry& entry) { return entry.sample_time(entry.position); };
    const bool cruises = (block_->cruising & lane_bit(lane)) != 0;
    animate::cue_solo(*clip, cruises ? block_->cruises[lane].position() : entry_time(actor.player.entries()[0]), local_,
                      lane, cues_[lane]);
  }
  if (actor.reskinned) wear_skins(lane);
  if (!actor.plain || actor.turned) meddle(lane, job);
}

void Worker::finish_actor(Index lane, std::uint64_t astray, bool simulate) {
  const rig::RigData& rig = *block_->rig;
  Actor& actor = block_->actors[lane];
  const rig::Clip* const solo = solos_.clips[lane];
  if (!stays_dressed(rig, actor, solo))
    dress(*block_, lane, {local_, has_cues(rig) ? &cues_[lane] : nullptr, solo, astray}, orderer);
  if (simulate && !actor.plain) root_motion_to_world(*block_, lane);
  if (actor.turned) {
    actor.posed_stance = actor.stance;
  } else if ((block_->cruising & lane_bit(lane)) != 0) {
    block_->cruises[lane].dressed_until = next_change(rig, *solo, solos_.times[lane]);
  }
}

void Worker::mix(Lanes lanes, bool simulate) {
  animate::Ensemble ensemble;
  ensemble.lanes = lanes;
  ensemble.simulate = simulate;
  for_each_lane(lanes, [&](Index lane) {
    Actor& actor = block_->actors[lane];
    ensemble.players[lane] = &actor.player;
    ensemble.travels[lane] = actor.plain || actor.root_motion.bone == none ? nullptr : &actor.root_motion;
    if (simulate && ensemble.travels[lane] != nullptr) actor.root_motion.way = {0, 0};
  });
  mixer_.fold(ensemble, {*block_->rig, local_, cues_});
}

/// Applies what the game has asked for on top of the clips.
void Worker::meddle(Index lane, pose::Job& job) {
  Actor& actor = block_->actors[lane];
  const Stance& stance = actor.stance;
  if (RootMotion& motion = actor.root_motion; motion.bone != none) {
    if (job.simulate) motion.way *= glm::vec2{motion.axes.x, motion.axes.y};
    const auto hold = [&](Index row) { local_.at(row, lane) = local_.setup[row]; };
    if (motion.axes.x) hold(rig::bone_row(motion.bone) + rig::BoneRow::x);
    if (motion.axes.y) hold(rig::bone_row(motion.bone) + rig::BoneRow::y);
  }
  for (const auto [row, value] : actor.overrides) local_.at(row, lane) = value;

  if (actor.turned) {
    job.turned |= lane_bit(lane);
    for (int entry = 0; entry < 4; ++entry)
      turns_[static_cast<std::size_t>(entry)][lane] = stance.turn[entry / 2][entry % 2];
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

void Worker::slide(const rig::Slider& slider, rig::Lanes lanes, const rig::LaneFloats& times,
                   const rig::LaneFloats& mixes) {
  mixer_.slide(slider, lanes, times, mixes, {*block_->rig, local_, cues_});
}

}  // namespace marrow::world
