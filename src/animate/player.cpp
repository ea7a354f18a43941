// Commands on tracks.
#include "animate/player.hpp"

#include <algorithm>
#include <cmath>

#include "animate/coat.hpp"

namespace marrow::animate {
namespace {

/// The time on its clock at which it, or its present loop, ends.
double finish_of(const Entry& entry) {
  if (entry.length() == 0) return entry.time;
  return entry.loop ? entry.length() * (1 + std::trunc(entry.time / entry.length()))
                    : std::max(entry.length(), entry.time);
}

}  // namespace

double Entry::fade_progress() const {
  if (fade_time >= fade) return 1;
  const double progress = ease != nullptr ? ease(fade_time / fade) : fade_time / fade;
  return progress > 0 ? std::min(progress, 1.0) : 0;
}

void Entry::seek(double clock) {
  const Place place = locate(clock);
  time = travel_from = travel_to = clock;
  position = place.position;
  laps = place.laps;
  last_position = std::nextafter(position, -never);
  quiet_until = -never;
}

void Entry::hurry(double clock) {
  time = travel_from = travel_to = clock;
  position = locate(clock).position;
}

void Player::reset(const rig::RigData& rig) {
  erase(0, rig::count_of(entries_));
  speed = 1;
  rotations_ = rig.needs.rotations;
  mask_words_ = (rig::count_of(rig.bones) + 31) / 32;
}

void Player::reserve(std::size_t entries) {
  entries_.reserve(entries);
  sweeps_.reserve(entries * rotations_);
  masks_.reserve(entries * mask_words_);
}

void Player::set_loop(Track track, bool loop) {
  Entry& entry = entries_[track.current()];
  const double shift = entry.time - (entry.locate(entry.time).position - entry.from);
  const auto bring_forward = [shift](double& moment) { moment = moment > 0 ? std::max(0.0, moment - shift) : moment; };
  bring_forward(entry.last_time);
  bring_forward(entry.stop);
  if (track.queue < track.end) bring_forward(entries_[track.queue].delay);
  entry.loop = loop;
  entry.laps = 0;
  entry.hurry(entry.time - shift);
}

bool Player::mixes_like(const Player& other) const {
  const auto alike = [](const Entry& a, const Entry& b) {
    return a.clip == b.clip && a.track == b.track && a.queued == b.queued && a.additive == b.additive &&
           a.plain_rotation == b.plain_rotation && a.masked == b.masked && (a.delay == 0) == (b.delay == 0);
  };
  return std::ranges::equal(entries_, other.entries_, alike) &&
         (std::ranges::none_of(entries_, &Entry::masked) || masks_ == other.masks_);
}

/// Playing a clip twice before an update counts as once.
bool Player::restarts_unseen(const Track& track, const Entry& entry) const {
  return !track.empty() && entries_[track.current()].clip == entry.clip && entries_[track.current()].last_time < 0;
}

const rig::Clip* Player::predecessor(const Entry& entry, bool queued) const {
  const Track found = track(entry.track);
  const Index end = queued ? found.end : found.queue - (restarts_unseen(found, entry) ? 1 : 0);
  return end > found.first ? entries_[end - 1].clip : nullptr;
}

void Player::play(const Entry& entry, std::span<const BoneId> mask, Notices& notices) {
  Track found = track(entry.track);
  erase(found.queue, found.end);
  const bool restarts = restarts_unseen(found, entry);
  if (restarts) {
    notices.push_back({entry.clip, EventKind::interrupt, entry.track});
    end_entry(--found.queue, notices);
  }
  insert(found.queue, entry, mask);
  make_current(found.queue, !found.empty() && !restarts, notices);
}

void Player::queue(Entry entry, std::span<const BoneId> mask, Notices& notices) {
  const Track found = track(entry.track);
  if (entry.delay <= 0)
    entry.delay = found.empty() ? 0 : std::max(0.0, finish_of(entries_[found.end - 1]) - entry.fade + entry.delay);
  entry.queued = true;
  insert(found.end, entry, mask);
  if (found.empty()) make_current(found.end, false, notices);
}

void Player::clear(Index number, Notices& notices) {
  const Track found = track(number);
  erase(found.queue, found.end);
  for (Index at = found.queue; at-- > found.first;) end_entry(at, notices);
}

void Player::insert(Index at, const Entry& entry, std::span<const BoneId> mask) {
  entries_.insert(entries_.begin() + at, entry)->masked = !mask.empty();
  sweeps_.insert(sweeps_.begin() + at * rotations_, rotations_, 0);
  const auto words = masks_.insert(masks_.begin() + at * mask_words_, mask_words_, 0);
  for (const BoneId bone : mask) words[bone.index / 32] |= 1U << bone.index % 32;
}

void Player::erase(Index first, Index end) {
  entries_.erase(entries_.begin() + first, entries_.begin() + end);
  sweeps_.erase(sweeps_.begin() + first * rotations_, sweeps_.begin() + end * rotations_);
  masks_.erase(masks_.begin() + first * mask_words_, masks_.begin() + end * mask_words_);
}

void Player::end_entry(Index at, Notices& notices) {
  notices.push_back({entries_[at].clip, EventKind::end, entries_[at].track});
  erase(at, at + 1);
}

void Player::make_current(Index at, bool interrupts, Notices& notices) {
  Entry& entry = entries_[at];
  entry.queued = false;
  if (interrupts) {
    notices.push_back({entries_[at - 1].clip, EventKind::interrupt, entry.track});
    std::fill_n(sweeps(at - 1), rotations_, 0.F);
  }
  notices.push_back({entry.clip, EventKind::start, entry.track});
  // Changes that come faster than their fades would otherwise pile up without end.
  if (const Index oldest = track(entry.track).first; at - oldest == max_chain) end_entry(oldest, notices);
}

}  // namespace marrow::animate
