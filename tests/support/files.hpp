// Files written inside the tests.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "marrow/load.hpp"

namespace marrow::test {

inline MemoryFile memory_file(std::string_view text, std::string_view name = "rig.json") {
  return {std::as_bytes(std::span(text)), name};
}

/// A JSON skeleton, from the members of its top-level object less the header.
inline std::string skeleton_text(std::string_view version, std::string_view members) {
  return R"({"skeleton": {"spine": ")" + std::string(version) + R"("}, )" + std::string(members) + "}";
}

inline std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

}  // namespace marrow::test
