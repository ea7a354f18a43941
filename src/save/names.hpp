// Looks up the names that a game has given to its rigs, textures and easing functions, in both directions.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "marrow/save.hpp"

namespace marrow::save {

template <class T>
std::optional<std::string_view> name_in(const std::vector<Named<T>>& list, const T& value) {
  const auto found = std::ranges::find(list, value, &Named<T>::value);
  return found != list.end() ? std::optional<std::string_view>{found->name} : std::nullopt;
}

/// Null if there is none.
template <class T>
const T* value_in(const std::vector<Named<T>>& list, std::string_view name) {
  const auto found = std::ranges::find(list, name, &Named<T>::name);
  return found != list.end() ? &found->value : nullptr;
}

/// The game's, and then the library's own.
inline std::vector<Named<Ease>> all_eases(const SaveNames& names) {
  std::vector<Named<Ease>> eases = names.eases;
  eases.insert(eases.end(),
               {{"marrow.ease_in", ease_in}, {"marrow.ease_out", ease_out}, {"marrow.ease_in_out", ease_in_out}});
  return eases;
}

/// A name that stood for two things would restore one as the other.
inline std::optional<Error> check_names(const SaveNames& names) {
  std::optional<Error> error;
  const auto check = [&error](const auto& list, const std::string& kind) {
    std::set<std::string_view> seen;
    for (const auto& named : list) {
      if (named.name.empty()) error = Error{"the name of one of the " + kind + " is empty"};
      if (!seen.insert(named.name).second) error = Error{"two " + kind + " are named \"" + named.name + '"'};
    }
  };
  check(names.rigs, "rigs");
  check(names.textures, "textures");
  check(all_eases(names), "easing functions");
  return error;
}

}  // namespace marrow::save
