// The skins of a second export, renumbered for the first.
#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "compile/attempt.hpp"
#include "compile/check_parts.hpp"
#include "compile/skin_builder.hpp"
#include "marrow/skin.hpp"

namespace marrow {
namespace {

using format::fail;
using format::Quoted;
using rig::Attachment;
using rig::RigData;

/// From the numbers of the other export's parts to the rig's. Making one checks that the skeletons match.
class Renumbering {
 public:
  Renumbering(const RigData& rig, const RigData& other) : rig_(rig), other_(other) {
    for (const BoneInfo& bone : other.bone_list.items) {
      const BoneInfo& own = counterpart(rig.bone_list, bone.name, "bone");
      check_parent("bone", bone.name, bone.parent, own.parent);
      bones_.push_back(own.id.index);
    }
    bones_.push_back(count_of(rig.bones));  // See `Rules::origin_after_skinning`.
    for (const SlotInfo& slot : other.slot_list.items) {
      const SlotInfo& own = counterpart(rig.slot_list, slot.name, "slot");
      check_parent("slot", slot.name, slot.bone, own.bone);
      slots_.push_back(own.id.index);
    }
    std::map<std::pair<ConstraintKind, std::string_view>, Index> own_constraints;
    for (const ConstraintInfo& own : rig.constraint_list.items)
      own_constraints.try_emplace({own.kind, own.name}, own.id.index);
    for (const ConstraintInfo& constraint : other.constraint_list.items) {
      const auto own = own_constraints.find({constraint.kind, constraint.name});
      if (own == own_constraints.end())
        fail("the second export has a constraint ", Quoted{constraint.name},
             ", and the rig has none of its name and kind");
      constraints_.push_back(own->second);
    }
  }

  /// One for each of the other export's skins.
  [[nodiscard]] std::vector<compile::SkinPlan> plans() const {
    std::vector<compile::SkinPlan> all;
    for (const SkinInfo& skin : other_.skin_list.items) {
      compile::SkinPlan& plan = all.emplace_back(compile::SkinPlan{.name = skin.name, .bone_numbers = bones_});
      for (const Index bone : other_.skins[skin.id.index].bones) plan.bones.insert(bones_[bone]);
      for (const Index index : other_.skins[skin.id.index].constraints) plan.constraints.insert(constraints_[index]);
    }
    for (const Attachment& from : other_.attachments) {
      check_weights(from);
      all[from.skin].parts[name_of(from)] = {
          .from = &from, .source = source_of(from), .end_slot = from.end_slot != none ? slots_[from.end_slot] : none};
    }
    return all;
  }

 private:
  template <class Info>
  static const Info& counterpart(const rig::Catalog<Info>& own, std::string_view name, std::string_view kind) {
    const Id<Info> id = own.find(name);
    if (!id) fail("the second export has a ", kind, " ", Quoted{name}, ", and the rig has none");
    return own.items[id.index];
  }

  void check_parent(std::string_view kind, std::string_view name, BoneId in_other, BoneId in_rig) const {
    if ((in_other ? bones_[in_other.index] : none) == (in_rig ? in_rig.index : none)) return;
    const auto words = [](const RigData& data, BoneId bone) {
      return bone ? format::join("bone ", Quoted{data.bone_list.items[bone.index].name}) : "no bone";
    };
    fail(kind, " ", Quoted{name}, " is under ", words(other_, in_other), " in the second export, but under ",
         words(rig_, in_rig), " in the rig");
  }

  void check_weights(const Attachment& from) const {
    if (!other_.rules.origin_after_skinning || rig_.rules.origin_after_skinning) return;
    rig::for_each_bone(from, [&](Index bone) {
      if (bone < other_.bones.size()) return;
      fail("the weights of ", Quoted{name_of(from).name}, " in the second export do not sum to 1, which the rig's ",
           "version treats differently: export both with one version");
    });
  }

  [[nodiscard]] rig::SlotName name_of(const Attachment& from) const {
    return {slots_[from.slot], other_.attachment_list[from.index].name};
  }

  /// Deform keys are stored by influence block and times the weights, so they fit only a mesh that has the same.
  [[nodiscard]] bool same_layout(const Attachment& from, const Attachment& own) const {
    const rig::Mesh& a = from.frames[0].mesh;
    const rig::Mesh& b = own.frames[0].mesh;
    if (from.kind != own.kind || a.vertices != b.vertices || from.floats != own.floats) return false;
    if (a.weights == nullptr || b.weights == nullptr) return a.weights == b.weights;
    const auto same_block = [this](Index block, Index own_block) {
      return (bones_[block & ~rig::Mesh::last_block] | (block & rig::Mesh::last_block)) == own_block;
    };
    return std::equal(a.bones, a.bones + own.floats / rig::influence_block_floats, b.bones, same_block) &&
           std::equal(a.weights, a.weights + own.floats / 2, b.weights);
  }

  /// The rig's attachment whose keys it plays, or none.
  [[nodiscard]] Index source_of(const Attachment& from) const {
    const Attachment& keyed = other_.attachments[from.source];
    const SkinId skin = rig_.skin_list.find(other_.skin_list.items[keyed.skin].name);
    const Attachment* const own = skin ? compile::find_attachment(rig_, skin.index, name_of(keyed)) : nullptr;
    if (own == nullptr || !same_layout(from, *own)) return none;
    return &keyed == &from ? own->source : own->index;
  }

  const RigData& rig_;
  const RigData& other_;
  std::vector<Index> bones_;
  std::vector<Index> slots_;
  std::vector<Index> constraints_;
};

}  // namespace

Result<std::vector<Skin>> adopt_skins(const Rig& rig, const Rig& other, std::pmr::memory_resource* memory) noexcept {
  return compile::attempt<std::vector<Skin>>([&] {
    const Renumbering renumbering(rig::data_of(rig), rig::data_of(other));
    std::vector<Skin> skins;
    std::size_t budget = Limits{}.rig_bytes;  // For all of them, since each has its own copy of a linked mesh.
    for (const compile::SkinPlan& plan : renumbering.plans()) {
      compile::within([&] { return format::join("skin ", Quoted{plan.name}); },
                      [&] { skins.push_back(compile::build_skin(rig, plan, compile::or_heap(memory), budget)); });
      budget -= detail::Access::data(skins.back())->arena.held();
    }
    return skins;
  });
}

}  // namespace marrow
