// Small rigs written inside the tests, and the sample rigs.
#pragma once

#include <string>
#include <string_view>

#include "marrow/marrow.hpp"

namespace marrow::test {

/// The textures of `test_atlas`'s pages.
inline constexpr Texture straight_page = 1;
inline constexpr Texture premultiplied_page = 2;
inline constexpr Texture other_page = 3;

/// Three pages of 100 by 100 pixels.
///
///   straight_page       `a` 10 x 20 at (0, 0); `b` 10 x 10 at (50, 50); `frame1` to `frame4` 10 x 10 at (10n, 80);
///                       `turned90`, `turned180` and `turned270` 10 x 20 at (20, 30);
///                       `stripped` 10 x 20 at (60, 10), cut from 20 x 40 with 2 off the left and 4 off the bottom
///   premultiplied_page  `p` 10 x 10 at (0, 0)
///   other_page          `other` 10 x 10 at (0, 0)
const Atlas& test_atlas();

/// Loads a skeleton from the members of its top-level object, less the header, with `test_atlas`.
/// Fails the test if it does not load.
Rig make_rig(std::string_view members, std::string_view version = "4.2", const LoadOptions& options = {});

/// `hero` or `mob` from examples/assets.
Rig sample_rig(const std::string& name, const LoadOptions& options = {});

/// A rig with every kind of constraint, attachment and timeline, for tests of properties that all of them must have.
/// Its clips are `sway`, `twist`, `still` and `nothing`, and its skins `default`, `red` and `tailed`.
Rig busy_rig(const LoadOptions& options = {});

/// The text with every `$` replaced.
std::string fill(std::string_view text, std::string_view value);

}  // namespace marrow::test
