#include "compile/regions.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "format/error.hpp"

namespace marrow::compile {
namespace {

using format::Quoted;

std::string frame_name(const format::Attachment& attachment, Index frame, const Arena& arena) {
  std::string name{attachment.path};
  if (!attachment.sequence) return name;
  const std::string number = std::to_string(std::int64_t{attachment.sequence->start} + frame);
  const auto digits = static_cast<std::size_t>(std::max(attachment.sequence->digits, 0));
  arena.expect(digits);
  return name.append(digits - std::min(digits, number.size()), '0').append(number);
}

/// An atlas trims its names, and a skeleton does not.
std::string_view trimmed(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_not_of(" \t"), name.size()));
  return name.substr(0, name.find_last_not_of(" \t") + 1);
}

void check_usable(const Region& region, const Page& page) {
  if (page.size.x <= 0 || page.size.y <= 0) {
    format::fail("atlas page ", Quoted{page.name},
                 " has no size: set Page::size from its image before loading the rig");
  }
  if (region.packing.original_size.x <= 0 || region.packing.original_size.y <= 0) {
    format::fail("atlas region ", Quoted{region.name}, " has no size");
  }
}

}  // namespace

Regions::Regions(Build& build, const Atlas* atlas) : build_(build), atlas_(atlas) {
  if (atlas == nullptr) return;
  build.rig.pages = atlas->pages;
  for (Page& page : build.rig.pages) {
    if (build.options.premultiplied && !page.prepared) page.premultiplied = build.options.premultiplied;
  }
  used_.resize(atlas->regions.size());
  by_name_.resize(atlas->regions.size());
  std::iota(by_name_.begin(), by_name_.end(), Index{0});
  std::ranges::stable_sort(by_name_, {}, [atlas](Index i) { return std::string_view{atlas->regions[i].name}; });
}

const Region* Regions::find(const format::Attachment& attachment, Index frame) {
  if (atlas_ == nullptr) return nullptr;
  const auto name_of = [this](Index i) { return std::string_view{atlas_->regions[i].name}; };
  const std::string name = frame_name(attachment, frame, build_.rig.arena);
  for (const std::string_view wanted : {std::string_view{name}, trimmed(name)}) {
    const auto found = std::ranges::lower_bound(by_name_, wanted, {}, name_of);
    if (found == by_name_.end() || name_of(*found) != wanted) continue;
    const Region& region = atlas_->regions[*found];
    check_usable(region, atlas_->pages[region.page]);
    used_[*found] = true;
    return &region;
  }
  if (missing_.insert(name).second) build_.rig.arena.expect(missing_bytes_ += name.size() + 2 * sizeof(std::string));
  return nullptr;
}

void Regions::finish() {
  std::vector<Index> used;
  for (Index i = 0; i < used_.size(); ++i) {
    if (used_[i]) used.push_back(i);
  }
  build_.rig.used_regions = build_.rig.arena.copy(used);
  if (missing_.empty()) return;

  std::string message = missing_.size() == 1 ? "the atlas has no region named " : "the atlas has no regions named ";
  for (const std::string& name : missing_) message += format::join(name == *missing_.begin() ? "" : ", ", Quoted{name});
  if (!build_.options.allow_missing_regions) format::fail(message);
  build_.rig.warnings.push_back(std::move(message));
}

}  // namespace marrow::compile
