#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compile/build.hpp"

namespace marrow::compile {

/// Finds attachments' regions in an atlas, and keeps track of those that are used and those that are missing.
class Regions {
 public:
  /// Gives the rig its pages and the atlas's warnings. With a null atlas nothing is found, and nothing is missing.
  Regions(RigData& rig, const Atlas* atlas, const AtlasOptions& options);

  /// Gives one frame of a region or mesh its image, and returns its entry for `Attachment::page_maps`.
  /// Throws `format::BadFile` for a region that cannot be drawn.
  glm::mat3x2 show(Drawable& drawable, Index frame);

  /// Completes the rig's facts about its images, and reports what was missing, as an error or a warning.
  void finish();

 private:
  /// Null if there is none.
  const Region* find(const Attachment& attachment, Index frame);

  RigData& rig_;
  const Atlas* atlas_;
  bool allow_missing_;
  std::vector<Index> by_name_;
  std::vector<bool> used_;
  std::set<std::string, std::less<>> missing_;
  std::size_t missing_bytes_ = 0;
};

}  // namespace marrow::compile
