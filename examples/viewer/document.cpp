#include "document.hpp"

#include <marrow/load.hpp>
#include <span>
#include <system_error>
#include <utility>

#include "raster/export_paths.hpp"
#include "raster/picture.hpp"

namespace viewer {
namespace {

namespace fs = std::filesystem;
namespace raster = marrow::raster;

bool is_missing(const fs::path& file) {
  std::error_code ignored;
  return !fs::exists(file, ignored);
}

struct Pages {
  std::vector<renderers::GlTexture> textures;
  std::vector<std::string> warnings;
};

// Gives each page its handle, and its size if the atlas is too old to have one.
marrow::Result<Pages> upload_pages(marrow::Atlas& atlas, const fs::path& atlas_file, bool allow_outside,
                                   FileWatch& watch) {
  Pages pages;
  for (marrow::Page& page : atlas.pages) {
    const marrow::Result<fs::path> file = raster::page_path(page, atlas_file, allow_outside);
    if (!file) return file.error();
    watch.add(*file);

    marrow::Result<raster::Picture> picture = raster::Picture({1, 1}, {96, 96, 96, 96});
    if (is_missing(*file)) {
      pages.warnings.push_back(file->string() + ": no such image, so its regions are grey");
    } else {
      picture = raster::read_picture(*file);
    }
    if (!picture) return picture.error();

    const std::span<const raster::Pixel> pixels = picture->pixels();
    auto texture = renderers::GlTexture::upload({pixels.front().data(), pixels.size_bytes()}, picture->size(), page);
    if (!texture) return texture.error();
    if (page.size.x == 0 || page.size.y == 0) page.size = picture->size();
    page.texture = texture->handle();
    pages.textures.push_back(*std::move(texture));
  }
  return pages;
}

marrow::Result<Document> with_rig(const Source& source, const marrow::Atlas* atlas, Pages pages) {
  const marrow::Result<marrow::Rig> rig =
      marrow::load_rig(source.skeleton, atlas, {.premultiplied = source.premultiplied, .allow_missing_regions = true});
  if (!rig) return rig.error();
  pages.warnings.insert(pages.warnings.end(), rig->warnings().begin(), rig->warnings().end());
  return Document{source, *rig, std::move(pages.textures), std::move(pages.warnings)};
}

}  // namespace

marrow::Result<Document> load_document(const Source& source, bool allow_outside_pages, FileWatch& watch) {
  watch.add(source.skeleton);
  const marrow::Result<fs::path> atlas_file =
      source.atlas.empty() ? raster::atlas_beside(source.skeleton) : source.atlas;
  if (!atlas_file) {
    watch.add(source.skeleton.parent_path() / ".");  // For an atlas to arrive.
    return with_rig(source, nullptr, {{}, {atlas_file.error().message + ". Drop one here to see the images."}});
  }

  watch.add(*atlas_file);
  marrow::Result<marrow::Atlas> atlas = marrow::load_atlas(*atlas_file);
  if (!atlas) return atlas.error();
  marrow::Result<Pages> pages = upload_pages(*atlas, *atlas_file, allow_outside_pages, watch);
  if (!pages) return pages.error();
  return with_rig(source, &*atlas, *std::move(pages));
}

}  // namespace viewer
