#include "raster/file.hpp"

#include <cerrno>
#include <cstdio>
#include <random>
#include <string>
#include <system_error>

namespace marrow::raster {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_and_close(std::FILE* stream, std::string_view bytes) {
  std::error_code error;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size()) error = last_error();
  if (std::fclose(stream) != 0 && !error) error = last_error();
  return error;
}

std::error_code write_directly(const fs::path& file, std::string_view bytes, const char* mode) {
  std::FILE* stream = std::fopen(file.string().c_str(), mode);
  return stream != nullptr ? write_and_close(stream, bytes) : last_error();
}

/// Follows links to the name that a rename must replace, which need not exist yet.
/// Returns nothing for an open descriptor such as /dev/stdout, whose owner would not see a new file.
std::optional<fs::path> name_to_replace(fs::path file) {
  for (std::error_code error;; file = file.parent_path() / fs::read_symlink(file, error)) {
    const std::string folder = fs::canonical(fs::absolute(file, error).parent_path(), error).generic_string();
    if (folder == "/dev/fd" || folder.starts_with("/proc/")) return std::nullopt;
    if (!fs::is_symlink(file, error)) return file;
  }
}

std::error_code replace(const fs::path& file, fs::file_status old, std::string_view bytes) {
  // A rename ignores the old file's permissions, so try them first by appending nothing.
  if (const std::error_code refused = fs::exists(old) ? write_directly(file, "", "ab") : std::error_code{}) {
    return refused;
  }
  const fs::path temporary = file.parent_path() / (".marrow-" + std::to_string(std::random_device{}()) + ".tmp");
#if defined(__MINGW32__) && !defined(_UCRT)
  constexpr const char* new_file = "wb";  // Windows's old C library has no "x".
#else
  constexpr const char* new_file = "wbx";
#endif
  std::FILE* stream = std::fopen(temporary.string().c_str(), new_file);
  if (stream == nullptr) return last_error();

  std::error_code ignored;  // Some file systems have no permissions.
  if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
  std::error_code error = write_and_close(stream, bytes);
  if (!error) fs::rename(temporary, file, error);
  if (error) fs::remove(temporary, ignored);
  return error;
}

std::error_code write(const fs::path& file, std::string_view bytes) {
  std::error_code error;
  const fs::file_status old = fs::status(file, error);
  if (!fs::status_known(old)) return error;  // As for a loop of links.
  if (fs::exists(old) && !fs::is_regular_file(old)) return write_directly(file, bytes, "wb");
  const std::optional<fs::path> name = name_to_replace(file);
  return name ? replace(*name, old, bytes) : write_directly(file, bytes, "wb");
}

}  // namespace

std::optional<Error> write_file(const fs::path& file, std::string_view bytes) {
  const std::error_code error = write(file, bytes);
  if (!error) return std::nullopt;
  return Error{file.string() + ": cannot write it: " + error.message()};
}

std::optional<Error> check_not_input(const fs::path& output, std::span<const fs::path> inputs) {
  std::error_code absent;
  if (!fs::exists(output, absent)) return std::nullopt;
  for (const fs::path& input : inputs) {
    if (fs::equivalent(output, input, absent)) {
      return Error{output.string() + ": writing it would replace the input " + input.string()};
    }
  }
  return std::nullopt;
}

}  // namespace marrow::raster
