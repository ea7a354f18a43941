// Commands on one character's tracks.
#include "animate/tracks.hpp"

#include <algorithm>
#include <cmath>

namespace marrow::animate {
namespace {

/// The time on its clock at which it, or its present loop, ends.
double finish_of(const TrackEntry& entry) {
  if (entry.length() == 0) return entry.time;
  return entry.loop ? entry.length() * (1 + std::trunc(entry.time / entry.length()))
                    : std::max(entry.length(), entry.time);
}

void fill_mask(std::span<std::uint32_t> words, std::span<const BoneId> bones) {
  for (const BoneId bone : bones) words[bone.index / 32] |= 1U << bone.index % 32;
}

}  // namespace

void Tracks::reset(const rig::RigData& rig) {
  entries_.clear();
  rotation_deltas_.clear();
  masks_.clear();
  speed = 1;
  rotations_ = rig.scratch_sizes.rotations;
  mask_words_ = (count_of(rig.bones) + 31) / 32;
  queues_.reset(mask_words_);
}

void Tracks::reserve(TrackCapacity capacity) {
  entries_.reserve(capacity.playing);
  rotation_deltas_.reserve(std::size_t{capacity.playing} * rotations_);
  if (capacity.masked) masks_.reserve(std::size_t{capacity.playing} * mask_words_);
  queues_.reserve(capacity.queued);
}

void Tracks::set_loop(EntryPlace place, bool loop) {
  TrackEntry& entry = this->entry(place);
  const double shift = entry.time - (entry.locate(entry.time).position - entry.from);
  const auto bring_forward = [shift](double& time) { time = time > 0 ? std::max(0.0, time - shift) : time; };
  bring_forward(entry.last_time);
  bring_forward(entry.stop);
  if (entry.queue.size > 0) bring_forward(queues_.entry(entry.queue.first).delay);
  entry.loop = loop;
  entry.laps = 0;
  entry.skip_to(entry.time - shift);
}

bool Tracks::has_finished_fade() const {
  const auto finished = [](const TrackEntry& outgoing, const TrackEntry& next) {
    return outgoing.track == next.track && next.fade_time >= next.fade;
  };
  return std::ranges::adjacent_find(entries_, finished) != entries_.end();
}

bool Tracks::mixes_like(const Tracks& other) const {
  const auto alike = [](const TrackEntry& a, const TrackEntry& b) {
    return a.clip == b.clip && a.track == b.track && a.additive == b.additive && a.plain_rotation == b.plain_rotation &&
           a.masked == b.masked && (a.delay == 0) == (b.delay == 0);
  };
  return std::ranges::equal(entries_, other.entries_, alike) &&
         (std::ranges::none_of(entries_, &TrackEntry::masked) || masks_ == other.masks_);
}

/// Playing a clip twice before an update counts as once.
bool Tracks::restarts_unplayed(TrackRange track, const TrackEntry& entry) const {
  return !track.empty() && entries_[track.current()].clip == entry.clip && entries_[track.current()].last_time < 0;
}

const rig::Clip* Tracks::predecessor(const TrackEntry& entry, bool queued) const {
  const TrackRange found = track(entry.track);
  if (queued) return found.empty() ? nullptr : last_entry(found).clip;
  const Index end = found.end - (restarts_unplayed(found, entry) ? 1 : 0);
  return end > found.first ? entries_[end - 1].clip : nullptr;
}

void Tracks::play(const TrackEntry& entry, std::span<const BoneId> mask, TrackEvents& events) {
  MARROW_ASSERT(entry.masked || mask.empty());
  TrackRange found = track(entry.track);
  discard_queue(found, events);
  const bool restarts = restarts_unplayed(found, entry);
  if (restarts) {
    events.push_back(event_of(entries_[found.current()], EventKind::interrupt));
    end_entry(--found.end, events);
  }
  fill_mask(insert(found.end, entry), mask);
  start_entry(found.end, !found.empty() && !restarts, events);
}

void Tracks::queue(TrackEntry entry, std::span<const BoneId> mask, TrackEvents& events) {
  const TrackRange found = track(entry.track);
  entry.requested_delay = entry.delay;
  entry.delay = std::max(entry.delay, 0.0);
  if (found.empty()) return play(entry, mask, events);
  if (entry.masked) masks_.reserve((entries_.size() + 1) * mask_words_);
  Queue& waiting = entries_[found.current()].queue;
  const Index previous = waiting.last;
  fill_mask(queues_.push_back(waiting, entry), mask);
  schedule({found.current(), waiting.last, previous});
}

void Tracks::schedule(EntryPlace queued) {
  TrackEntry& own = entry(queued);
  const double finish = finish_of(entry({queued.at, queued.previous_node}));
  own.delay = own.requested_delay > 0 ? own.requested_delay : std::max(0.0, finish - own.fade + own.requested_delay);
}

EntryPlace Tracks::discard(EntryPlace queued, TrackEvents& events) {
  if (entry(queued).tag != 0) events.push_back(event_of(entry(queued), EventKind::discard));
  queues_.erase_after(entries_[queued.at].queue, queued.previous_node);
  return next_queued({queued.at, queued.previous_node});
}

void Tracks::clear(Index number, TrackEvents& events) {
  const TrackRange found = track(number);
  discard_queue(found, events);
  for (Index at = found.end; at-- > found.first;) end_entry(at, events);
}

void Tracks::discard_queue(TrackRange track, TrackEvents& events) {
  if (track.empty()) return;
  for (EntryPlace place = next_queued({track.current()}); place;) place = discard(place, events);
}

std::span<std::uint32_t> Tracks::insert(Index at, const TrackEntry& entry) {
  entries_.insert(entries_.begin() + at, 1, entry);
  rotation_deltas_.insert(rotation_deltas_.begin() + at * rotations_, rotations_, 0);
  if (masks_.empty() && !entry.masked) return {};
  const std::size_t missing = entries_.size() * mask_words_ - masks_.size();
  masks_.insert(masks_.empty() ? masks_.begin() : masks_.begin() + at * mask_words_, missing, 0);
  return std::span{masks_}.subspan(at * mask_words_, mask_words_);
}

void Tracks::end_entry(Index at, TrackEvents& events) {
  MARROW_ASSERT(entries_[at].queue.size == 0);
  events.push_back(event_of(entries_[at], EventKind::end));
  entries_.erase(entries_.begin() + at, entries_.begin() + at + 1);
  rotation_deltas_.erase(rotation_deltas_.begin() + at * rotations_, rotation_deltas_.begin() + (at + 1) * rotations_);
  if (!masks_.empty()) masks_.erase(masks_.begin() + at * mask_words_, masks_.begin() + (at + 1) * mask_words_);
}

void Tracks::start_entry(Index at, bool interrupts, TrackEvents& events) {
  if (interrupts) {
    events.push_back(event_of(entries_[at - 1], EventKind::interrupt));
    std::ranges::fill(rotation_deltas(at - 1), 0.F);
  }
  events.push_back(event_of(entries_[at], EventKind::start));
  // Changes that come faster than their fades would otherwise pile up without end.
  if (const TrackRange range = track(entries_[at].track); range.size() > max_fading_entries)
    end_entry(range.first, events);
}

}  // namespace marrow::animate
