#include "names.hpp"

#include <algorithm>
#include <array>

#include "failure.hpp"
#include "text.hpp"

namespace marrow::cli {
namespace {

template <class Info>
const Info& named(std::span<const Info> parts, const std::string& kind, std::string_view name) {
  const auto found = std::ranges::find(parts, name, &Info::name);
  if (found != parts.end()) return *found;
  std::string known;
  for (const Info& part : parts) known += (known.empty() ? "" : ", ") + in_quotes(part.name);
  throw Failure("no " + kind + " named " + in_quotes(name) + "; the rig has " + (known.empty() ? "none" : known));
}

}  // namespace

const ClipInfo& clip_named(const Rig& rig, std::string_view name) { return named(rig.clips(), "animation", name); }

std::vector<SkinRef> skins_named(const Rig& rig, std::span<const std::string> names) {
  std::vector<SkinRef> skins;
  for (const std::string& name : names) skins.emplace_back(named(rig.skins(), "skin", name).id);
  return skins;
}

std::string_view name_of(Blend blend) {
  return std::array{"normal", "additive", "multiply", "screen"}.at(static_cast<std::size_t>(blend));
}

std::string_view name_of(ConstraintKind kind) {
  return std::array{"ik", "transform", "path", "physics", "slider"}.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(AttachmentKind kind) {
  return std::array{"region", "mesh", "hit_box", "path", "point", "clipping"}.at(static_cast<std::size_t>(kind));
}

}  // namespace marrow::cli
