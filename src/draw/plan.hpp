// The first step of drawing: what goes where in the buffers.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "draw/batcher.hpp"
#include "draw/clipper.hpp"
#include "draw/skinner.hpp"
#include "draw/write.hpp"
#include "marrow/view.hpp"

namespace marrow::draw {

/// A character to draw.
struct Subject {
  Figure figure;
  const Face& face;
  const Character& handle;
  Index& group;  ///< Its block's place among a plan's groups, kept with the block. Any value will do at first.
};

class Plan {
 public:
  explicit Plan(std::pmr::memory_resource* memory);

  void begin(const DrawOptions& chosen, bool y_down, Skinner& skinner);

  /// Most characters are placed without a look at their slots.
  void add(const Subject& subject) {
    const Look& look = subject.figure.look;
    if (!subject.face.simple || options.list_slots) return add(subject, 0, rig::count_of(look.drawn));
    add_run(subject, subject.face.front);
    if (!subject.face.has_others) return;
    for (const Stretch& stretch : look.others) add_run(subject, stretch);
  }

  /// Some of its drawn slots.
  void add(const Subject& subject, Index first, Index end);
  void add(const Sprite& sprite);
  void finish();

  [[nodiscard]] Runs runs() const { return {runs_, by_group_}; }

  DrawOptions options;
  Encoding encoding;
  Batcher batcher;
  std::pmr::vector<Group> groups;
  std::pmr::vector<PatchRun> patch_runs;
  Patches patches;
  std::pmr::vector<SlotRange> slots;
  Index most_vertices = 0;  ///< In any run.
  Index most_indices = 0;

 private:
  void sort_by_group();
  void add_run(const Subject& subject, const Stretch& stretch);
  void add_plain(const Subject& subject, Index first, Index end);
  void add_clipped(const Subject& subject, Index clipping_slot, Index first, Index end);
  void add_stand_in(const Subject& subject, Index slot, const Image& image, bool clipped);
  void add_patches(const Subject& subject, Index slot, const Material& material, Index first_patch);
  void add_patch(Index patch, const Material& material, const Style& style, Colors colors);
  void list_slot(const Subject& subject, Index slot, Texture texture, const Place& place);

  PlainVector<Run> runs_;
  PlainVector<Index> group_of_;  ///< For each run.
  PlainVector<Index> by_group_;
  bool y_down_ = false;
  Skinner* skinner_ = nullptr;
  Clipper clipper_;
  std::pmr::vector<glm::vec2> uvs_;
};

/// Its corners, in the order of `rig::kept_quad`.
std::array<glm::vec2, 4> corners_of(const Sprite& sprite, bool y_down);

}  // namespace marrow::draw
