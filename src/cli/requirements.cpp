#include "requirements.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>

#include "failure.hpp"
#include "text.hpp"

namespace marrow::cli {
namespace {

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

/// Removes the first line from `text` and gives it, without its ending.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

}  // namespace

Result<Requirement> parse_requirement(std::string_view text) {
  const auto& kinds = Requirement::kind_names;
  const std::size_t colon = text.find(':');
  const std::string_view name = colon == std::string_view::npos ? "" : trimmed(text.substr(colon + 1));
  const auto kind = std::ranges::find(kinds, trimmed(text.substr(0, colon))) - kinds.begin();
  if (name.empty() || kind == std::ssize(kinds)) {
    return Error{"expected KIND:NAME, found " + in_quotes(text) + "; the kinds are " + listed(kinds)};
  }
  return Requirement{.kind = static_cast<Requirement::Kind>(kind), .name = std::string(name)};
}

std::vector<Requirement> read_requirements(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  if (!in || std::filesystem::is_directory(file)) throw Failure(file.string() + ": cannot be read");
  const std::string text(std::istreambuf_iterator<char>(in), {});
  if (text.find('\0') != std::string::npos) throw Failure(file.string() + ": expected text; save it as UTF-8");
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string_view rest = text;
  if (rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());

  std::vector<Requirement> requirements;
  std::string_view skeleton;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = trimmed(take_line(rest));
    if (line.empty() || line.starts_with('#')) continue;
    if (line.starts_with('[') && line.ends_with(']')) {
      skeleton = trimmed(line.substr(1, line.size() - 2));
      continue;
    }
    const Result<Requirement> parsed = parse_requirement(line);
    if (!parsed) throw Failure(file.string() + ": line " + std::to_string(number) + ": " + parsed.error().message);
    requirements.emplace_back(*parsed).skeleton = skeleton;
  }
  return requirements;
}

bool is_met(const Requirement& requirement, const Rig& rig, const Atlas* atlas) {
  using Kind = Requirement::Kind;
  const std::string_view name = requirement.name;
  switch (requirement.kind) {
    case Kind::bone: return static_cast<bool>(rig.find_bone(name));
    case Kind::slot: return static_cast<bool>(rig.find_slot(name));
    case Kind::skin: return static_cast<bool>(rig.find_skin(name));
    case Kind::animation: return static_cast<bool>(rig.find_clip(name));
    case Kind::event: return static_cast<bool>(rig.find_event(name));
    case Kind::constraint: return static_cast<bool>(rig.find_constraint(name));
    case Kind::attachment: return std::ranges::count(rig.attachments(), name, &AttachmentInfo::name) > 0;
    case Kind::region: break;
  }
  return atlas != nullptr && atlas->find_region(name) != nullptr;
}

std::string subject_of(const Requirement& requirement) {
  return std::string(Requirement::kind_names.at(static_cast<std::size_t>(requirement.kind))) + " " +
         in_quotes(requirement.name);
}

}  // namespace marrow::cli
