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
  /// Gives the rig its pages. With a null atlas nothing is found, and nothing is missing.
  Regions(Build& build, const Atlas* atlas);

  /// Null if there is none. Throws `format::BadFile` for one that cannot be drawn.
  const Region* find(const format::Attachment& attachment, Index frame);

  /// Reports what was missing, as an error or a warning.
  void finish();

 private:
  Build& build_;
  const Atlas* atlas_;
  std::vector<Index> by_name_;
  std::vector<bool> used_;
  std::set<std::string, std::less<>> missing_;
  std::size_t missing_bytes_ = 0;
};

}  // namespace marrow::compile
