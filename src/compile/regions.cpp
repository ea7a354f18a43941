#include "compile/regions.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "compile/images.hpp"
#include "format/error.hpp"

namespace marrow::compile {
namespace {

using format::Quoted;

std::string frame_name(const RigData& rig, const Attachment& attachment, Index frame) {
  std::string name{rig.attachment_list[attachment.index].region};
  if (attachment.sequence_digits < 0) return name;
  const std::string number = std::to_string(std::int64_t{attachment.sequence_start} + frame);
  const std::size_t digits = static_cast<std::uint8_t>(attachment.sequence_digits);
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

/// How often the page or blend mode can change from one slot to the next, in the setup order.
Index count_material_changes(const RigData& rig) {
  struct Seen {
    const Drawable* first = nullptr;
    bool varies = false;
  };
  std::vector<Seen> slots(rig.slots.size());
  for (const Attachment& attachment : rig.attachments) {
    Seen& seen = slots[attachment.slot];
    for (const Drawable& drawable : attachment.frames) {
      if (drawable.page == nullptr) continue;
      if (seen.first == nullptr) seen.first = &drawable;
      seen.varies |= drawable.page != seen.first->page;
    }
  }
  std::erase_if(slots, [](Seen seen) { return seen.first == nullptr; });
  Index changes = 0;
  for (std::size_t i = 1; i < slots.size(); ++i) {
    const auto [a, b] = std::pair{slots[i - 1], slots[i]};
    changes += a.varies || b.varies || a.first->page != b.first->page || a.first->blend_number != b.first->blend_number
                   ? 1
                   : 0;
  }
  return changes;
}

}  // namespace

Regions::Regions(RigData& rig, const Atlas* atlas, const AtlasOptions& options)
    : rig_(rig), atlas_(atlas), allow_missing_(options.allow_missing_regions) {
  if (atlas == nullptr) return;
  rig.warnings.insert(rig.warnings.end(), atlas->warnings.begin(), atlas->warnings.end());
  rig.pages = atlas->pages;
  for (Page& page : rig.pages) {
    if (options.premultiplied && !page.prepared) page.premultiplied = options.premultiplied;
  }
  used_.resize(atlas->regions.size());
  by_name_.resize(atlas->regions.size());
  std::iota(by_name_.begin(), by_name_.end(), Index{0});
  std::ranges::stable_sort(by_name_, {}, [atlas](Index i) { return std::string_view{atlas->regions[i].name}; });
}

glm::mat3x2 Regions::show(Drawable& drawable, Index frame) {
  const Region* const region = find(*drawable.attachment, frame);
  drawable.page = region != nullptr ? &rig_.pages[region->page] : nullptr;
  if (region == nullptr) return map_image(drawable, {}, glm::ivec2{1}, rig_.arena);
  return map_image(drawable, region->packing, drawable.page->size, rig_.arena);
}

const Region* Regions::find(const Attachment& attachment, Index frame) {
  if (atlas_ == nullptr) return nullptr;
  const auto name_of = [this](Index i) { return std::string_view{atlas_->regions[i].name}; };
  const std::string name = frame_name(rig_, attachment, frame);
  for (const std::string_view wanted : {std::string_view{name}, trimmed(name)}) {
    const auto found = std::ranges::lower_bound(by_name_, wanted, {}, name_of);
    if (found == by_name_.end() || name_of(*found) != wanted) continue;
    const Region& region = atlas_->regions[*found];
    check_usable(region, atlas_->pages[region.page]);
    used_[*found] = true;
    return &region;
  }
  if (missing_.insert(name).second) rig_.arena.expect(missing_bytes_ += name.size() + 2 * sizeof(std::string));
  return nullptr;
}

void Regions::finish() {
  rig_.scratch_sizes.material_changes = count_material_changes(rig_);
  std::vector<Index> used;
  for (Index i = 0; i < used_.size(); ++i) {
    if (used_[i]) used.push_back(i);
  }
  rig_.used_regions = rig_.arena.copy(used);
  if (missing_.empty()) return;

  std::string message = missing_.size() == 1 ? "the atlas has no region named " : "the atlas has no regions named ";
  for (const std::string& name : missing_) message += format::join(name == *missing_.begin() ? "" : ", ", Quoted{name});
  if (!allow_missing_) format::fail(message);
  rig_.warnings.push_back(std::move(message));
}

}  // namespace marrow::compile
