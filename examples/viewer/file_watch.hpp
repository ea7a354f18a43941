// Notices changes to files, by asking for their times and sizes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

namespace viewer {

class FileWatch {
 public:
  /// Call it before reading the file, so that a write during the read is not missed. The file need not exist.
  void add(const std::filesystem::path& file) { files_.push_back({file, stamp_of(file)}); }

  /// True once files have changed and then stayed the same for one poll, since an export writes several in turn.
  [[nodiscard]] bool poll() {
    bool moving = false;
    for (File& file : files_) {
      const Stamp now = stamp_of(file.path);
      moving |= std::exchange(file.stamp, now) != now;
    }
    return std::exchange(was_moving_, moving) && !moving;
  }

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  struct File {
    std::filesystem::path path;
    Stamp stamp;
  };

  // On an error both give a fixed value, which stands for a missing file.
  static Stamp stamp_of(const std::filesystem::path& file) {
    std::error_code ignored;
    return {std::filesystem::last_write_time(file, ignored), std::filesystem::file_size(file, ignored)};
  }

  std::vector<File> files_;
  bool was_moving_ = false;
};

}  // namespace viewer
