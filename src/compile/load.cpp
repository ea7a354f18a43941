#include "marrow/load.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <new>
#include <vector>

#include "base/float_environment.hpp"
#include "compile/check.hpp"
#include "compile/check_parts.hpp"
#include "compile/compile.hpp"
#include "format/atlas.hpp"
#include "format/binary.hpp"
#include "format/error.hpp"
#include "format/json.hpp"
#include "format/text.hpp"

namespace marrow {
namespace {

using format::fail;
using Bytes = std::span<const std::byte>;

void check_size(std::uintmax_t size, const Limits& limits) {
  // Sizes within a file are 32-bit.
  const std::size_t limit = std::min<std::size_t>(limits.file_bytes, INT32_MAX);
  if (size > limit) fail("its ", size, " bytes are more than the limit of ", limit, " (Limits::file_bytes)");
}

Bytes bytes_of(const MemoryFile& file, const Limits& limits) {
  check_size(file.bytes.size(), limits);
  return file.bytes;
}

std::vector<std::byte> bytes_of(const std::filesystem::path& file, const Limits& limits) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) fail("cannot be read: ", error.message());
  check_size(size, limits);

  std::ifstream stream(file, std::ios::binary);
  if (!stream) fail("cannot be opened for reading");
  std::vector<std::byte> bytes(static_cast<std::size_t>(size));
  if (!stream.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) fail("cannot be read to its end");
  return bytes;
}

std::string name_of(const MemoryFile& file) { return file.name.empty() ? "(unnamed)" : std::string(file.name); }

std::string name_of(const std::filesystem::path& file) {
  const std::u8string name = file.u8string();
  return {name.begin(), name.end()};
}

template <class File>
Error error_in(const File& file, std::string_view cause) noexcept {
  try {
    return {format::join(name_of(file), ": ", cause)};
  } catch (const std::exception&) {
    return {"out of memory"};  // Short enough to need none.
  }
}

/// Gives a file's bytes to `make`, and turns what is thrown into an error.
template <class T, class File, class Make>
Result<T> load(const File& file, const Limits& limits, Make make) noexcept {
  const DefaultFloatEnvironment environment;
  try {
    return make(bytes_of(file, limits));
  } catch (const std::bad_alloc&) {
    return error_in(file, "out of memory");
  } catch (const std::exception& error) {
    return error_in(file, error.what());
  }
}

Atlas make_atlas(Bytes bytes) {
  Atlas atlas = format::read_atlas(bytes);
  compile::check(atlas);
  return atlas;
}

/// For a file that is no skeleton.
std::string_view describe_other_file(Bytes bytes) {
  const std::string_view text = format::as_text(bytes);
  if (format::trim(text, format::white_space).empty()) return "the file is empty";
  if (const std::string_view mistake = format::common_mistake(text); !mistake.empty()) return mistake;
  if (text.find('\0') == std::string_view::npos && text.find("filter:") != std::string_view::npos) {
    return "this looks like an atlas";
  }
  return "this is neither; note that an editor's project file must be exported first";
}

format::Description read_skeleton(Bytes bytes, const LoadOptions& options) {
  if (format::looks_binary(bytes)) return format::read_binary(bytes, options);
  if (format::looks_json(bytes)) return format::read_json(bytes, options);
  fail("expected a Spine skeleton, exported as JSON or binary, but ", describe_other_file(bytes));
}

template <class File>
Result<Rig> load_skeleton(const File& skeleton, const Atlas* atlas, const LoadOptions& options) noexcept {
  return load<Rig>(skeleton, options.limits, [&](Bytes bytes) {
    if (!std::isfinite(options.scale) || options.scale <= 0) fail("LoadOptions::scale must be finite and above 0");
    if (atlas != nullptr) compile::within([] { return "its atlas"; }, [&] { compile::check(*atlas); });

    format::Description file = read_skeleton(bytes, options);
    compile::check(file, options.limits);
    return compile::build_rig(file, atlas, options);
  });
}

}  // namespace

Result<Atlas> load_atlas(const std::filesystem::path& file, const Limits& limits) noexcept {
  return load<Atlas>(file, limits, make_atlas);
}

Result<Atlas> load_atlas(const MemoryFile& file, const Limits& limits) noexcept {
  return load<Atlas>(file, limits, make_atlas);
}

Result<Rig> load_rig(const std::filesystem::path& skeleton, const std::filesystem::path& atlas,
                     const LoadOptions& options) noexcept {
  return load<Rig>(atlas, options.limits, [&](Bytes bytes) {
    const Atlas pages = make_atlas(bytes);
    return load_skeleton(skeleton, &pages, options);
  });
}

Result<Rig> load_rig(const std::filesystem::path& skeleton, const Atlas* atlas, const LoadOptions& options) noexcept {
  return load_skeleton(skeleton, atlas, options);
}

Result<Rig> load_rig(const MemoryFile& skeleton, const Atlas* atlas, const LoadOptions& options) noexcept {
  return load_skeleton(skeleton, atlas, options);
}

}  // namespace marrow
