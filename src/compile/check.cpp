// Checks of the skeleton, its attachments and its atlas.
#include "compile/check.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_set>

#include "compile/check_parts.hpp"
#include "format/assemble.hpp"

namespace marrow::compile {
namespace {

using format::check_limit;
using format::Description;
using format::fail;
using format::Quoted;

class UniqueNames {
 public:
  void reserve(std::size_t count) { names_.reserve(count); }

  void add(std::string_view name) {
    if (name.empty()) fail("the name is empty");
    if (!names_.insert(name).second) fail("the name is used twice");
  }

 private:
  std::pmr::monotonic_buffer_resource memory_{std::pmr::new_delete_resource()};
  std::pmr::unordered_set<std::string_view> names_{&memory_};
};

/// Checks each item of a list in which names are unique.
template <class Item, class Check>
void check_list(const std::vector<Item>& items, std::string_view list, Check check) {
  UniqueNames names;
  names.reserve(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    within([&] { return format::join(list, "[", i, "] ", Quoted{items[i].name}); },
           [&] {
             names.add(items[i].name);
             check(items[i]);
           });
  }
}

/// Numbers the bones depth first, so that each bone's descendants are one run of numbers.
class BoneTree {
 public:
  explicit BoneTree(std::span<const format::Bone> bones) : first_(bones.size()), size_(bones.size(), 1) {
    for (std::size_t i = bones.size(); i-- > 0;) {
      if (bones[i].parent != none) size_[bones[i].parent] += size_[i];
    }
    std::vector<Index> next_child(bones.size());
    Index next_root = 0;
    for (std::size_t i = 0; i < bones.size(); ++i) {
      Index& next = bones[i].parent == none ? next_root : next_child[bones[i].parent];
      first_[i] = next;
      next += size_[i];
      next_child[i] = first_[i] + 1;
    }
  }

  [[nodiscard]] bool descends(Index bone, Index ancestor) const {
    return first_[bone] > first_[ancestor] && first_[bone] < first_[ancestor] + size_[ancestor];
  }

 private:
  std::vector<Index> first_;
  std::vector<Index> size_;
};

/// Visits a constraint's settings.
struct SettingsCheck {
  const Description& file;
  const BoneTree& tree;
  std::span<const Index> bones;

  void operator()(const format::Ik& ik) const {
    checked_at(file.bones, ik.target, "bone");
    check_finite(ik.mix, ik.softness);
    if (bones.empty() || bones.size() > 2) fail("IK needs one or two bones, not ", bones.size());
    if (bones.size() == 1) return;
    const bool may_skip = file.traits.ik_skips_bones;
    if (may_skip ? !tree.descends(bones[1], bones[0]) : file.bones[bones[1]].parent != bones[0]) {
      fail("bone ", Quoted{file.bones[bones[1]].name}, " is not a ", may_skip ? "descendant" : "child", " of ",
           Quoted{file.bones[bones[0]].name});
    }
  }

  void operator()(const format::Transform& transform) const {
    checked_at(file.bones, transform.source, "bone");
    check_finite(transform.offsets, transform.mixes);
    for (const format::Mapping& map : transform.mappings) {
      check_finite(map.from_origin, map.to_origin, map.factor, map.to_limit);
    }
  }

  void operator()(const format::Path& path) const {
    checked_at(file.slots, path.slot, "slot");
    check_finite(path.rotation, path.position, path.spacing, path.mix_rotation, path.mix_position);
  }

  void operator()(const format::Physics& physics) const {
    constexpr std::size_t mass = 3;
    if (bones.size() != 1) fail("physics needs one bone, not ", bones.size());
    check_finite(physics.x, physics.y, physics.rotation, physics.scale_x, physics.shear_x, physics.limit,
                 physics.values);
    if (physics.values[mass] <= 0) fail("mass must be greater than 0");
    if (physics.steps_per_second < 1 || physics.steps_per_second > max_steps_per_second) {
      fail("fps must be from 1 to ", max_steps_per_second, ", not ", physics.steps_per_second);
    }
  }

  void operator()(const format::Slider& slider) const {
    checked_at(file.animations, slider.animation, "animation");
    if (slider.bone != none) checked_at(file.bones, slider.bone, "bone");
    check_finite(slider.time, slider.mix, slider.from_origin, slider.to_origin, slider.factor);
  }
};

void check_constraints(const Description& file) {
  constexpr std::array kinds{"IK", "transform", "path", "physics", "slider"};
  const BoneTree tree(file.bones);
  std::array<UniqueNames, kinds.size()> names;
  for (const format::Constraint& constraint : file.constraints) {
    const std::size_t kind = constraint.settings.index();
    within([&] { return format::join(kinds[kind], " constraint ", Quoted{constraint.name}); },
           [&] {
             names[kind].add(constraint.name);
             for (const Index bone : constraint.bones) checked_at(file.bones, bone, "bone");
             std::visit(SettingsCheck{file, tree, constraint.bones}, constraint.settings);
           });
  }
}

void check_vertices(const Description& file, const format::Vertices& vertices, const Limits& limits) {
  check_limit(vertices.size(), "vertices", std::min(limits.vertices, Limits{}.vertices), "vertices");
  check_finite(vertices.positions);
  const std::span<const std::uint32_t> counts = vertices.influence_counts;
  if (std::ranges::find(counts, 0U) != counts.end()) fail("a weighted vertex has no bones");
  if (std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}) != vertices.influences.size()) {
    fail("the weights do not match the vertices");
  }
  for (const format::Influence& influence : vertices.influences) {
    checked_at(file.bones, influence.bone, "bone");
    check_finite(influence.position, influence.weight);
  }
}

void check_sequence(const format::Sequence& sequence, const Limits& limits) {
  if (sequence.count < 1) fail("a sequence needs at least one frame");
  check_limit(static_cast<std::size_t>(sequence.count), "frames", limits.sequence_frames, "sequence_frames");
  if (sequence.start < 0 || sequence.setup < 0) fail("the sequence's start or setup frame is negative");
  if (sequence.start > INT32_MAX - sequence.count) fail("the sequence's numbers do not fit 32 bits");
  if (sequence.digits < 0 || sequence.digits > max_sequence_digits) {
    fail("a sequence's digits must be from 0 to ", max_sequence_digits, ", not ", sequence.digits);
  }
}

void check_mesh(const format::Attachment& mesh) {
  const std::size_t count = mesh.vertices.size();
  check_finite(mesh.uvs);
  if (mesh.uvs.size() != count) fail(mesh.uvs.size(), " texture coordinates do not match ", count, " vertices");
  if (mesh.triangles.size() % 3 != 0) fail(mesh.triangles.size(), " corners do not make whole triangles");
  if (!mesh.triangles.empty() && std::ranges::max(mesh.triangles) >= count) {
    fail("a triangle uses vertex ", std::ranges::max(mesh.triangles), ", but there are only ", count);
  }
}

void check_attachment(const Description& file, const format::Attachment& attachment, const Limits& limits) {
  check_finite(attachment.position, attachment.rotation, attachment.scale, attachment.size, attachment.lengths);
  if (attachment.sequence) check_sequence(*attachment.sequence, limits);
  // `link_meshes` proved the link, and the geometry is checked at its owner.
  if (attachment.linked_to != none) return;

  check_vertices(file, attachment.vertices, limits);
  const std::size_t count = attachment.vertices.size();
  if (attachment.kind == AttachmentKind::mesh) {
    check_mesh(attachment);
  } else if (attachment.kind == AttachmentKind::path) {
    if (count < 6 || count % 3 != 0) fail("a path needs 6 or more vertices, in threes, not ", count);
    if (attachment.lengths.size() != count / 3)
      fail("expected ", count / 3, " lengths, not ", attachment.lengths.size());
  } else if (attachment.kind == AttachmentKind::clipping) {
    if (count < 3) fail("a clipping polygon needs 3 or more vertices, not ", count);
    if (attachment.end_slot != none) checked_at(file.slots, attachment.end_slot, "slot");
  }
}

}  // namespace

void check(const Description& file, const Limits& limits) {
  check_limit(file.bones.size(), "bones", limits.bones, "bones");
  check_limit(file.slots.size(), "slots", limits.slots, "slots");
  check_limit(file.constraints.size(), "constraints", limits.constraints, "constraints");
  within([] { return "the header"; }, [&] { check_finite(file.reference_scale); });

  check_list(file.bones, "bones", [&](const format::Bone& bone) {
    if (bone.parent != none && bone.parent >= static_cast<Index>(&bone - file.bones.data()))
      fail("its parent is not an earlier bone");
    check_finite(bone.length, bone.position, bone.rotation, bone.scale, bone.shear);
  });
  check_list(file.slots, "slots", [&](const format::Slot& slot) { checked_at(file.bones, slot.bone, "bone"); });
  check_constraints(file);
  check_list(file.skins, "skins", [&](const format::Skin& skin) {
    for (const Index bone : skin.bones) checked_at(file.bones, bone, "bone");
    for (const Index constraint : skin.constraints) checked_at(file.constraints, constraint, "constraint");
  });
  // `AttachmentIndex` proved each one's skin, slot and name.
  for (const format::Attachment& attachment : file.attachments) {
    within([&] { return format::place_of(file, attachment); }, [&] { check_attachment(file, attachment, limits); });
  }
  check_list(file.events, "events", [](const format::Event& /*event*/) {});
  check_list(file.animations, "animations", [](const format::Animation& /*animation*/) {});
  check_animations(file, limits);
}

void check(const Atlas& atlas) {
  const auto negative = [](glm::ivec2 size) { return size.x < 0 || size.y < 0; };
  for (const Page& page : atlas.pages) {
    if (negative(page.size)) fail("page ", Quoted{page.name}, ": its size is negative");
  }
  for (const Region& region : atlas.regions) {
    const Packing& packing = region.packing;
    within([&] { return format::join("region ", Quoted{region.name}); },
           [&] {
             checked_at(atlas.pages, region.page, "page");
             if (negative(packing.size) || negative(packing.original_size)) fail("its size is negative");
             if (packing.rotation < 0 || packing.rotation > 270 || packing.rotation % 90 != 0) {
               fail("it is rotated by ", packing.rotation, " degrees; expected 0, 90, 180 or 270");
             }
           });
  }
}

}  // namespace marrow::compile
