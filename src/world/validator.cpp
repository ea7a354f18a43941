#include "world/validator.hpp"

#include "world/equipment.hpp"
#include "world/placement.hpp"
#include "world/regroup.hpp"
#include "world/values.hpp"

namespace marrow::world {
namespace {

class Validator {
 public:
  explicit Validator(WorldData& data) : data_(data) {}

  std::string_view run() {
    check_blocks();
    check_handles();
    if (!fault_.empty()) return fault_;
    Index drawn_in_parents = 0;
    for (Index id = data_.state.handles.first(); id != none; id = data_.state.handles.next(id)) {
      const InstanceRef ref = data_.find(id);
      check_features(ref);
      check_hierarchy(ref);
      check_tracks(ref);
      check_rows(ref);
      check_slots(ref);
      check_kept_triangles(ref);
      check_equipment(ref);
      drawn_in_parents += ref.instance().hierarchy.draw_slot != none ? 1U : 0U;
    }
    expect(drawn_in_parents == data_.state.drawn_in_parents, "the count of children drawn at slots is stale");
    check_channel_values();
    check_default_view();
    expect(data_.parents.empty(), "parents are left over from posing");
    return fault_;
  }

 private:
  void expect(bool holds, std::string_view otherwise) {
    if (!holds && fault_.empty()) fault_ = otherwise;
  }

  void check_blocks() {
    const std::span<const BlockRef> listed = data_.blocks();
    Index number = 0;
    for (InstancePool& pool : data_.state.pools) {
      expect(pool.blocks.empty() || pool.first_block == number, "a pool's first block is stale");
      for (Block& block : pool.blocks) {
        expect(number < listed.size() && listed[number].pool == &pool && listed[number].block == &block &&
                   block.number == number,
               "the list of blocks is stale");
        ++number;
        expect(block.size() == block.width() || (&block == &pool.blocks.last() && block.size() > 0),
               "a block is empty, or has a gap and is not the last");
        expect(block.width() <= pool.reserved_width &&
                   (pool.blocks.size() == 1 || block.width() == simd::width_of(data_.options.simd)),
               "a block is wider than the scratch memory, or narrow and not alone");
        expect(block.tracks.clocks_agree(), "a fast clock is not the one that its tracks give");
        for (Index flag = 0; flag < count_in<Dirty>; ++flag)
          expect((block.dirty(static_cast<Dirty>(flag)) & ~block.occupied()) == 0, "a vacant lane is dirty");
        for (Index lane = 0; lane < block.size(); ++lane) {
          expect(block.sort_key(lane) < sort_key_count(block.rig()), "a sort key is out of range");
          expect(block.sort_keys_changed || !block.one_sort_key || block.sort_key(lane) == block.sort_key(0),
                 "a block is taken to have one sort key, and has several");
        }
      }
    }
    expect(number == listed.size(), "the list of blocks is too long");
  }

  void check_handles() {
    HandleTable& handles = data_.state.handles;
    Index linked = 0;
    for (Index id = handles.first(); id != none && linked <= handles.size(); id = handles.next(id), ++linked) {
      const Handle expected{data_.id, id, handles.generation(id)};
      expect(data_.find(id).instance().handle == expected.character(), "a handle leads to another character's lane");
    }
    Index in_blocks = 0;
    for (const BlockRef each : data_.blocks()) in_blocks += each.block->size();
    expect(linked == handles.size() && in_blocks == handles.size(), "handles and lanes differ in number");
  }

  void check_features(const InstanceRef& ref) {
    expect(ref.block->draw_headers[ref.lane].style == draw::StyleSummary::of(ref.style()),
           "a summary of a style is stale");
    const auto expected = ref.block->features_of(ref.lane);
    for (Index feature = 0; feature < expected.size(); ++feature)
      expect(ref.has(static_cast<Feature>(feature)) == expected[feature], "a feature is stale");
  }

  void check_hierarchy(const InstanceRef& ref) {
    const Hierarchy& own = ref.instance().hierarchy;
    const auto hierarchy_of = [this](Index id) -> const Hierarchy& { return data_.find(id).instance().hierarchy; };
    const Index id = ref.instance().id();
    if (own.parent != none) {
      const Index linked_from = own.previous_sibling != none ? hierarchy_of(own.previous_sibling).next_sibling
                                                             : hierarchy_of(own.parent).first_child;
      expect(linked_from == id, "a child is not in its parent's list");
    }
    if (own.next_sibling != none) {
      const Hierarchy& next = hierarchy_of(own.next_sibling);
      expect(next.previous_sibling == id && next.parent == own.parent, "siblings are not linked both ways");
    }
    if (own.first_child != none) expect(hierarchy_of(own.first_child).parent == id, "a child has another parent");
    expect((own.parent == none && own.first_child == none) || !ref.is_dirty(Dirty::pose),
           "an attached character or its parent is unposed");
  }

  void check_tracks(const InstanceRef& ref) {
    const animate::Tracks& tracks = ref.block->tracks.read(ref.lane);
    expect(std::ranges::is_sorted(tracks.entries(), {}, &animate::TrackEntry::track), "entries are out of order");
    for (Index at = 0; at < tracks.entries().size(); ++at) {
      const animate::TrackEntry& entry = tracks.entries()[at];
      const animate::TrackRange track = tracks.track(entry.track);
      expect(track.size() <= animate::max_fading_entries, "too many entries fade on one track");
      expect(at == track.current() || entry.queue.size == 0, "an entry that is fading out has a queue");
      Index count = 0;
      Index last = none;
      for (Index node = entry.queue.first; node != none; node = tracks.queues().next(node), ++count) last = node;
      expect(count == entry.queue.size && last == entry.queue.last, "a queue's size or end is wrong");
    }
  }

  void check_rows(const InstanceRef& ref) {
    const pose::PoseBlock& pose = ref.block->pose;
    expect(has_lane(pose.rotated(), ref.lane) == pose.root(ref.lane).is_rotated(),
           "the mask of rotated lanes is stale");
    if (!ref.is_dirty(Dirty::root) && !ref.has(Feature::parent))
      expect(pose.root(ref.lane) == current_root(ref), "a root transform is stale");
    if (ref.is_dirty(Dirty::skins) || !ref.rig().has_skin_dependents) return;
    const std::span<const std::uint32_t> words = data_.threads.main().pose.active_set.find(ref.rig(), ref.skins());
    for (std::size_t row = 0; row < words.size(); ++row)
      expect(pose.active_bits()[row * pose.width() + ref.lane] == words[row], "active bits are stale");
  }

  void check_slots(const InstanceRef& ref) {
    const slots::SlotStates& kept = ref.block->slot_states[ref.lane];
    slots::SlotStates fresh(std::pmr::new_delete_resource());
    fresh = kept;
    slots::SlotSummary summary;
    fresh.summarise(ref.rig(), data_.threads.main().draw_order, summary);
    expect(summary == ref.block->draw_headers[ref.lane].summary && fresh.drawn == kept.drawn &&
               fresh.later_runs == kept.later_runs && fresh.clipped == kept.clipped,
           "a summary of slots is stale");

    for (const Index slot : kept.drawn) {
      expect((kept.deformed_slots >> slot % 64 & 1U) != 0 || !is_deformed(*kept.slots[slot].drawable, kept.deforms),
             "a deformed slot is not marked");
    }
    expect(ref.block->slot_validities[ref.lane].is_sound(ref.rig()), "slots are kept past a key");
  }

  void check_kept_triangles(const InstanceRef& ref) {
    const slots::SlotStates& states = ref.block->slot_states[ref.lane];
    for (Index first = 0; first < states.drawn.size();) {
      const slots::SlotRun run = states.run_from(first, count_of(states.drawn));
      const auto drawn = std::span{states.drawn}.subspan(std::exchange(first, first + run.count), run.count);
      for (const ThreadScratch& scratch : data_.threads.scratch()) {
        if (scratch.write.triangles_signature != run.signature) continue;
        const std::uint16_t* listed = scratch.write.triangles.data();
        Index base = 0;
        for (const Index slot : drawn) {
          const rig::Drawable& drawable = *states.slots[slot].drawable;
          for (const Index vertex : std::span{drawable.triangles, drawable.indices})
            expect(*listed++ == base + vertex, "a writer's list of triangles is stale");
          base += drawable.mesh.vertices;
        }
      }
    }
  }

  void check_equipment(const InstanceRef& ref) {
    const OverrideLists& overrides = ref.instance().overrides;
    expect(overrides.slot_names.size() == overrides.slots.size(), "slot overrides and their names differ in number");
    rig::WornSkins skins(std::pmr::new_delete_resource());
    skins = ref.skins();
    find_pinned(ref.rig(), overrides, skins);
    const auto pin_of = [](const rig::PinnedAttachment& pin) { return std::pair{pin.slot, pin.attachment}; };
    expect(std::ranges::equal(skins.pinned, ref.skins().pinned, {}, pin_of, pin_of), "pinned attachments are stale");

    CompactVector<slots::SlotAdjustment> fresh(std::pmr::new_delete_resource());
    find_adjustments(overrides, fresh);
    const auto key_of = [](const slots::SlotAdjustment& each) {
      return std::tuple{each.slot,
                        each.hidden,
                        each.has_dark,
                        each.material,
                        each.image_for,
                        each.quad.has_value(),
                        each.image ? each.image->texture : 0};
    };
    expect(std::ranges::equal(fresh, ref.block->slot_states[ref.lane].adjustments, {}, key_of, key_of),
           "the adjustments of slots are not those of their overrides");
  }

  void check_channel_values() {
    const ChannelValues& kept = data_.answers.channels;
    if (kept.id == none) return;
    ChannelValues fresh(std::pmr::new_delete_resource());
    find_channel_values(data_.find(kept.id), fresh);
    // Constraints edit bones' channels in ways that no query reads.
    const std::ptrdiff_t slots = data_.find(kept.id).rig().channels.slots;
    expect(fresh.animated == kept.animated &&
               std::equal(fresh.overridden.begin() + slots, fresh.overridden.end(), kept.overridden.begin() + slots),
           "the values that were last read are stale");
  }

  void check_default_view() {
    detail::ViewData fresh(nullptr);
    fill_view(data_, fresh, {});
    expect(std::ranges::equal(fresh.items, data_.default_view().items), "the default view is stale");
  }

  WorldData& data_;
  std::string_view fault_;
};

}  // namespace

std::string_view validate(World& world) {
  const DefaultFloatEnvironment environment;
  return Validator(*detail::Access::data(world)).run();
}

void turn_off_shortcuts(World& world) {
  MARROW_ASSERT(world.size() == 0);
  detail::Access::data(world)->shortcuts = false;
  detail::Access::data(world)->reserve_world_overrides();
}

}  // namespace marrow::world
