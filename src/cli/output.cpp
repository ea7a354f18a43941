#include "output.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <string>
#include <utility>

#include "failure.hpp"
#include "raster/file.hpp"
#include "raster/utf8_path.hpp"

namespace marrow::cli {
namespace {

namespace fs = std::filesystem;

fs::path numbered(const fs::path& pattern, int number) {
  std::string name = pattern.filename().string();
  const std::size_t end = name.rfind('#') + 1;
  const std::size_t start = name.find_last_not_of('#', end - 1) + 1;
  std::string digits = std::to_string(number);
  digits.insert(0, std::max(end - start, digits.size()) - digits.size(), '0');
  return pattern.parent_path() / raster::path_of(name.replace(start, end - start, digits));
}

}  // namespace

OutputKind kind_of(const fs::path& file) {
  std::string extension = file.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (extension == ".gif") return OutputKind::gif;
  if (extension != ".png") throw Failure(file.string() + ": the name must end in .png or .gif");
  return file.filename().string().find('#') == std::string::npos ? OutputKind::sheet : OutputKind::numbered;
}

Output::Output(fs::path file, glm::ivec2 frame_size, int frames, double interval, std::span<const fs::path> inputs)
    : file_(std::move(file)),
      kind_(kind_of(file_)),
      interval_(interval),
      columns_(static_cast<int>(std::ceil(std::sqrt(frames)))) {
  if (kind_ == OutputKind::numbered) {
    for (int frame = 0; frame < frames; ++frame) require(raster::check_not_input(numbered(file_, frame), inputs));
  } else {
    require(raster::check_not_input(file_, inputs));
  }
  if (kind_ == OutputKind::gif && frames > 1 && interval < raster::shortest_gif_frame * 0.999) {
    throw Failure("a GIF shows at most 50 frames a second");
  }
  if (kind_ != OutputKind::sheet) return;
  const glm::ivec2 size = frame_size * glm::ivec2(columns_, (frames + columns_ - 1) / columns_);
  if (std::max(size.x, size.y) > raster::max_picture_side) {
    throw Failure("the sheet would have a side of more than " + std::to_string(raster::max_picture_side) + " pixels");
  }
  sheet_ = raster::Picture(size);
}

void Output::add(const raster::Picture& frame) {
  switch (kind_) {
    case OutputKind::sheet:
      paste(sheet_, frame, frame.size() * glm::ivec2(added_ % columns_, added_ / columns_));
      break;
    case OutputKind::numbered: require(write_png(unpremultiplied(frame), numbered(file_, added_))); break;
    case OutputKind::gif: gif_.add(frame, interval_); break;
  }
  ++added_;
}

void Output::finish() {
  if (kind_ == OutputKind::sheet) require(write_png(unpremultiplied(sheet_), file_));
  if (kind_ == OutputKind::gif) require(std::move(gif_).write(file_));
}

}  // namespace marrow::cli
