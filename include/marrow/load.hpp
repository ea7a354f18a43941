// Loading Spine exports: JSON and binary files of 4.3 back to 3.3 and of 2.1, and older JSON.
// The version and the encoding are told from the content. Any thread may load, and no file can crash a load.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>

#include "marrow/atlas.hpp"
#include "marrow/result.hpp"
#include "marrow/rig.hpp"

namespace marrow {

/// A file that goes past one of these is refused before the memory is taken.
struct Limits {
  std::size_t file_bytes = std::size_t{64} << 20U;
  std::size_t rig_bytes = std::size_t{256} << 20U;  ///< All that the loaded rig holds.
  std::uint32_t nesting = 32;                       ///< Of JSON arrays and objects.
  std::uint32_t bones = 16'384;
  std::uint32_t slots = 16'384;
  std::uint32_t constraints = 16'384;
  std::uint32_t vertices = 65'535;         ///< In one attachment. More than the default is never accepted.
  std::uint32_t keys = 4'000'000;          ///< In the whole file.
  std::uint32_t sequence_frames = 10'000;  ///< In one attachment.
};

struct LoadOptions {
  /// Multiplies every length in the skeleton. Greater than 0.
  float scale = 1;
  /// Overrides what the atlas says about alpha, for pages that have not been through `prepare_page`.
  std::optional<bool> premultiplied{};
  /// Turns a region that the atlas lacks from an error into a warning. Its attachment draws nothing.
  bool allow_missing_regions = false;
  /// Stores key values in 16 bits. A value is then off by at most 1/2000 of the range that its curve's keys,
  /// handles and setup value span. Times, and keys that pick a thing such as an attachment, stay exact.
  bool short_keys = false;
  Limits limits{};
  /// Where the rig's memory comes from; null means the heap. It must outlive every copy of the rig.
  std::pmr::memory_resource* memory = nullptr;
};

/// A file that is already in memory. Nothing refers to it after the load.
struct MemoryFile {
  std::span<const std::byte> bytes;
  std::string_view name;  ///< For messages.
};

Result<Atlas> load_atlas(const std::filesystem::path& file, const Limits& limits = {}) noexcept;
Result<Atlas> load_atlas(const MemoryFile& file, const Limits& limits = {}) noexcept;

Result<Rig> load_rig(const std::filesystem::path& skeleton, const std::filesystem::path& atlas,
                     const LoadOptions& options = {}) noexcept;

/// With a null atlas the rig draws nothing, but has all its bones, hit boxes and bounds.
Result<Rig> load_rig(const std::filesystem::path& skeleton, const Atlas* atlas,
                     const LoadOptions& options = {}) noexcept;
Result<Rig> load_rig(const MemoryFile& skeleton, const Atlas* atlas, const LoadOptions& options = {}) noexcept;

/// The members mean what they do in `LoadOptions`.
struct AtlasOptions {
  std::optional<bool> premultiplied{};
  bool allow_missing_regions = false;
  Limits limits{};
  std::pmr::memory_resource* memory = nullptr;
};

/// A rig that draws what loading the same skeleton with `atlas` would. It shares the bones, meshes and keys of `rig`
/// and keeps them alive, so its `bytes` count only what it adds. The ids and `Skin`s of either rig fit both, though a
/// `Skin` goes on showing the images that it was made with.
Result<Rig> with_atlas(const Rig& rig, const Atlas& atlas, const AtlasOptions& options = {}) noexcept;

}  // namespace marrow
