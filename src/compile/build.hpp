// The stages of `compile`, in the order that they run.
#pragma once

#include <vector>

#include "format/description.hpp"
#include "marrow/load.hpp"
#include "rig/data.hpp"

namespace marrow::compile {

using namespace rig;

/// A rig under construction. The spans are writable views of arrays that the finished rig holds as const.
struct Build {
  const format::Description& file;
  const LoadOptions& options;
  RigData& rig;

  std::vector<float> setup{};  ///< The setup value of each channel, a channel being one number that clips can animate.
  std::span<Bone> bones{};
  std::span<Constraint> constraints{};
  std::span<Attachment> attachments{};
  std::span<ClipInfo> clip_list{};
  std::vector<float> key_names{};  ///< The `RigData::name_id` of every attachment key, in the file's order.
  std::size_t next_key_name = 0;   ///< The first of those that no clip has taken.

  /// The world transform that takes the weight that a vertex lacks, or none. See `Rules::origin_after_skinning`.
  [[nodiscard]] Index origin_bone() const { return rig.rules.origin_after_skinning ? count_of(rig.bones) : none; }

  /// Appends channels with a setup value of 0, and gives the first.
  Index add_channels(Index count) {
    setup.resize(setup.size() + count);
    return count_of(setup) - count;
  }
};

void build_catalogs(Build& build);
void build_skeleton(Build& build);
void build_attachments(Build& build, const Atlas* atlas);
void build_names(Build& build);
void build_clips(Build& build);
void build_steps(Build& build);
void plan_shortcuts(Build& build, std::vector<Step>& steps);

}  // namespace marrow::compile
