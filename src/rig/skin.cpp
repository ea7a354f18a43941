#include "marrow/skin.hpp"

#include <algorithm>

#include "rig/skin_data.hpp"

namespace marrow {

const rig::Attachment* detail::SkinData::find(Index name_id) const {
  const auto found = std::ranges::lower_bound(attachments, name_id, {}, &rig::Attachment::name);
  return found != attachments.end() && found->name == name_id ? &*found : nullptr;
}

const rig::Attachment* detail::SkinData::find(Index slot, std::string_view text) const {
  const auto matches = [=](const rig::Attachment& each) { return each.slot == slot && each.made_name == text; };
  const auto found = std::ranges::find_if(attachments, matches);
  return found != attachments.end() ? &*found : nullptr;
}

std::string_view Skin::name() const noexcept { return data_->name; }

Skin::operator SkinRef() const noexcept {
  SkinRef ref(data_->name);
  ref.made = data_.get();
  return ref;
}

}  // namespace marrow
