#include "format/assemble.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "format/error.hpp"

namespace marrow::format {

void warn(std::vector<std::string>& warnings, std::string message) {
  constexpr std::size_t most = 100;
  if (warnings.size() < most) {
    warnings.push_back(std::move(message));
  } else if (warnings.size() == most) {
    warnings.emplace_back("further warnings are left out");
  }
}

namespace {

/// See `Traits::order_by_kind`. Of two IK constraints that begin at one depth, the later in the file runs first.
void sort_by_kind(const Description& file, std::span<Index> constraints) {
  std::vector<Index> depths;
  depths.reserve(file.bones.size());
  for (const Bone& bone : file.bones) depths.push_back(bone.parent != none ? depths[bone.parent] + 1 : 0);
  std::ranges::sort(constraints, {}, [&](Index index) {
    const Constraint& constraint = file.constraints[index];
    if (!std::holds_alternative<Ik>(constraint.settings))
      return std::array{std::holds_alternative<Path>(constraint.settings) ? 1U : 2U, 0U, index};
    return std::array{0U, constraint.bones.empty() ? 0 : depths[constraint.bones[0]], ~index};
  });
}

}  // namespace

std::vector<Index> sort_constraints(Description& file, std::span<const std::int32_t> orders) {
  std::vector<Index> sorted(file.constraints.size());
  std::iota(sorted.begin(), sorted.end(), Index{0});
  if (file.traits.order_by_kind) sort_by_kind(file, sorted);
  if (!orders.empty()) std::ranges::sort(sorted, {}, [orders](Index index) { return std::pair{orders[index], index}; });

  const std::vector<Constraint> unsorted = std::exchange(file.constraints, {});
  file.constraints.reserve(unsorted.size());
  std::vector<Index> new_indices(unsorted.size());
  bool regular = true;
  for (const Index old_index : sorted) {
    new_indices[old_index] = static_cast<Index>(file.constraints.size());
    regular = regular && (orders.empty() || std::cmp_equal(orders[old_index], file.constraints.size()));
    file.constraints.push_back(unsorted[old_index]);
  }
  if (!regular)
    warn(file.warnings, "the constraints' order numbers repeat or have gaps; all of them run, lowest first");
  return new_indices;
}

std::size_t AttachmentIndex::Hash::operator()(const Placeholder& placeholder) const {
  const std::uint64_t owner = (std::uint64_t{placeholder.skin} << 32U) | placeholder.slot;
  return std::hash<std::string_view>{}(placeholder.name) ^ std::hash<std::uint64_t>{}(owner * 0x9e3779b97f4a7c15U);
}

AttachmentIndex::AttachmentIndex(const Description& file) : indices_(file.storage.get()) {
  indices_.reserve(file.attachments.size());
  for (const Attachment& attachment : file.attachments) {
    if (attachment.skin >= file.skins.size() || attachment.slot >= file.slots.size()) {
      fail("attachment ", Quoted{attachment.name}, ": its skin or slot does not exist");
    }
    const Placeholder placeholder{attachment.skin, attachment.slot, attachment.name};
    if (!indices_.emplace(placeholder, static_cast<Index>(indices_.size())).second) {
      fail(place_of(file, attachment), ": the name is used twice");
    }
  }
}

Index AttachmentIndex::find(const Placeholder& placeholder) const {
  const auto found = indices_.find(placeholder);
  return found == indices_.end() ? none : found->second;
}

void link_meshes(Description& file, const AttachmentIndex& attachments, std::span<const LinkedMesh> links) {
  std::vector<bool> waiting(file.attachments.size());
  for (const LinkedMesh& link : links) {
    Attachment& mesh = file.attachments[link.mesh];
    mesh.linked_to = attachments.find(link.source);
    if (mesh.linked_to == none || file.attachments[mesh.linked_to].kind != AttachmentKind::mesh) {
      fail(place_of(file, mesh), ": no mesh named ", Quoted{link.source.name}, " to link to");
    }
    waiting[link.mesh] = true;
  }

  // Each chain is followed only as far as a mesh that has its geometry, so every link is walked once.
  std::vector<Index> chain;
  for (const LinkedMesh& link : links) {
    Index end = link.mesh;
    for (; waiting[end]; end = file.attachments[end].linked_to) {
      if (chain.size() == links.size()) fail(place_of(file, file.attachments[end]), ": its links lead back to itself");
      chain.push_back(end);
    }
    const Attachment& source = file.attachments[end];
    for (const Index index : chain) {
      Attachment& mesh = file.attachments[index];
      mesh.geometry_of = source.linked_to != none ? source.geometry_of : end;
      mesh.vertices = source.vertices;
      mesh.uvs = source.uvs;
      mesh.triangles = source.triangles;
      waiting[index] = false;
    }
    chain.clear();
  }
}

std::string place_of(const Description& file, const Attachment& attachment) {
  return join("skin ", Quoted{file.skins[attachment.skin].name}, ", slot ", Quoted{file.slots[attachment.slot].name},
              ", attachment ", Quoted{attachment.name});
}

}  // namespace marrow::format
