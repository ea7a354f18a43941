#include "costs.hpp"

#include <algorithm>
#include <set>

#include "failure.hpp"
#include "marrow/world.hpp"

namespace marrow::cli {
namespace {

constexpr int intervals = 32;

class CostMeter {
 public:
  explicit CostMeter(const Rig& rig) : rig_(rig), character_(world_.spawn(rig)) {
    for (const AttachmentInfo& attachment : rig.attachments()) {
      if (attachment.kind == AttachmentKind::clipping) clipping_slots_.insert(attachment.slot.index);
    }
  }

  Cost setup_pose() {
    Cost cost;
    in_each_skin([&] { measure(cost); });
    return cost;
  }

  Cost animation(const ClipInfo& clip) {
    Cost cost{.animation = std::string(clip.name)};
    require(character_.clear_tracks());
    require(character_.play(clip.id));
    in_each_skin([&] {
      for (int i = 0; i <= intervals; ++i) {
        require(character_.set_track(0, {.progress = static_cast<double>(i) / intervals}));
        measure(cost);
      }
    });
    return cost;
  }

 private:
  void in_each_skin(auto work) {
    if (rig_.skins().empty()) work();
    for (const SkinInfo& skin : rig_.skins()) {
      require(character_.set_skins({skin.id}));
      work();
    }
  }

  void measure(Cost& peak) {
    require(world_.update(0));
    require(world_.prepare(list_));
    const BatchBreaks breaks = world_.profile().breaks;
    const decltype(peak.amounts) amounts{list_.vertex_count(), list_.index_count() / 3,
                                         clip_vertices(),      list_.batches().size(),
                                         breaks.blend,         breaks.texture};
    std::ranges::transform(peak.amounts, amounts, peak.amounts.begin(), std::ranges::max);
  }

  [[nodiscard]] std::size_t clip_vertices() const {
    std::size_t count = 0;
    for (const std::uint32_t slot : clipping_slots_) {
      const Query<Shape> shape = character_.shape(rig_.slots()[slot].id);
      if (shape && shape->kind == AttachmentKind::clipping) count += shape->points.size();
    }
    return count;
  }

  const Rig& rig_;
  World world_;
  Character character_;
  DrawList list_;
  std::set<std::uint32_t> clipping_slots_;
};

}  // namespace

std::vector<Cost> measure_costs(const Rig& rig) {
  CostMeter meter(rig);
  std::vector<Cost> costs{meter.setup_pose()};
  for (const ClipInfo& clip : rig.clips()) costs.push_back(meter.animation(clip));
  return costs;
}

}  // namespace marrow::cli
