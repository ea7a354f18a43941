#include <algorithm>
#include <cmath>
#include <ostream>
#include <utility>

#include "commands.hpp"
#include "framing.hpp"
#include "marrow/load.hpp"
#include "names.hpp"
#include "output.hpp"
#include "raster/export_paths.hpp"
#include "raster/rasteriser.hpp"
#include "scene.hpp"

namespace marrow::cli {
namespace {

constexpr int picture_side = 720;
constexpr int sheet_cell_side = 320;
constexpr float crowd_aspect = 16.0F / 9;

/// Shows only on a terminal, and wipes itself at the end.
class ProgressBar {
 public:
  ProgressBar(const Console& console, int total)
      : out_(console.err), total_(total), shown_(console.err_is_terminal && total > 1) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() {
    if (shown_) out_ << "\r\x1b[K" << std::flush;
  }

  void advance() {
    constexpr int width = 40;
    ++done_;
    std::string bar(static_cast<std::size_t>(width * done_ / total_), '#');
    bar.resize(width, '.');
    if (shown_) out_ << "\r[" << bar << "] " << done_ << '/' << total_ << std::flush;
  }

 private:
  std::ostream& out_;
  int total_;
  int done_ = 0;
  bool shown_;
};

struct Export {
  Rig rig;
  raster::Textures textures;
  std::vector<std::filesystem::path> files;  ///< The skeleton, the atlas and every page's image, used or not.
};

Export load_export(const RigFiles& files, const Console& console) {
  const std::filesystem::path atlas_file = require(find_atlas(files));
  Atlas atlas = require(load_atlas(atlas_file));
  raster::Textures textures;
  for (const std::size_t index : require(raster::used_pages(files.skeleton, atlas))) {
    Page& page = atlas.pages[index];
    raster::PageImage image = require(raster::load_page(page, atlas_file, files.atlas.pages));
    warn(console, image.warnings);
    page.texture = textures.add_page(std::move(image.picture), page);
  }
  Export loaded{require(load_rig(files.skeleton, &atlas)), std::move(textures), {files.skeleton, atlas_file}};
  warn(console, loaded.rig.warnings());
  for (const Page& page : atlas.pages) {
    if (const auto image = raster::page_path(page, atlas_file, /*allow_outside=*/true)) loaded.files.push_back(*image);
  }
  return loaded;
}

int frame_count(const RenderOptions& options, double duration) {
  if (options.frames) return *options.frames;
  const OutputKind kind = kind_of(options.out);
  if (kind == OutputKind::sheet) return 1;
  // Rounding down never exceeds --fps. The small addition allows for durations that files round to four places.
  const double frames = std::floor((duration + 1e-4) * options.fps);
  if (frames > max_frames) throw Failure("that makes more than " + std::to_string(max_frames) + " frames");
  return std::max(1, static_cast<int>(frames));
}

Scene scene_for(const Rig& rig, const RenderOptions& options) {
  Scene scene{.rig = rig, .skins = skins_named(rig, options.skins), .count = options.count, .start = options.time};
  for (const std::string& name : options.animations) scene.clips.push_back(clip_named(rig, name));
  const double duration = options.duration.value_or(longest_duration(scene));
  scene.frames = frame_count(options, duration);
  scene.interval = duration / scene.frames;
  const bool is_sized = options.width && options.height;
  arrange(scene, is_sized ? static_cast<float>(*options.width) / static_cast<float>(*options.height) : crowd_aspect);
  return scene;
}

}  // namespace

void render(const RenderOptions& options, const Console& console) {
  const OutputKind kind = kind_of(options.out);
  if (kind == OutputKind::gif && options.background[3] != UINT8_MAX) throw Failure("a GIF needs an opaque background");

  const Export loaded = load_export(options.files, console);
  const Scene scene = scene_for(loaded.rig, options);
  const Box subject = bounds_of(scene);
  if (subject.empty()) warn(console, "nothing shows; the rig may need a --skin or an --animation");

  const bool is_sheet = kind == OutputKind::sheet && scene.frames > 1;
  const Framing framing = frame_subject(subject, options, is_sheet ? sheet_cell_side : picture_side, console);
  const raster::Pixel background = premultiplied(raster::Picture({1, 1}, options.background)).at(0, 0);

  Output output(options.out, framing.size, scene.frames, scene.interval, loaded.files);
  ProgressBar progress(console, scene.frames);
  play(scene, [&](const DrawList& list) {
    raster::Picture picture(framing.size * options.supersample, background);
    draw(picture, list, loaded.textures, framing.camera);
    output.add(shrunk(picture, options.supersample));
    progress.advance();
  });
  output.finish();
}

}  // namespace marrow::cli
