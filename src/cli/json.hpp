// The JSON that the program prints.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <ostream>
#include <string>
#include <vector>

namespace marrow::cli {

/// Keeps members in the order that they were added. Its numbers are floats, as the library's are, so that each prints
/// in the fewest digits that read back the same. One that is not finite prints as null.
using Json =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

/// An array of what `convert` returns for each item.
Json json_array(const auto& items, auto convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

/// Prints one line of ASCII. Bytes that are not UTF-8 become U+FFFD.
inline void print_line(std::ostream& out, const Json& json) {
  out << json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) << '\n';
}

}  // namespace marrow::cli
