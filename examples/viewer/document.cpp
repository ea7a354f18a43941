#include "document.hpp"

#include <marrow/load.hpp>
#include <system_error>
#include <utility>

#include "raster/export_paths.hpp"
#include "raster/pages.hpp"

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
  bool premultiplied = false;
};

// Stands in for an image that is missing.
raster::PageImage grey_image(marrow::Page& page, const fs::path& file) {
  if (page.size.x == 0 || page.size.y == 0) page.size = {1, 1};
  page.premultiplied = true;
  return {
      raster::Picture({1, 1}, {96, 96, 96, 96}), false, {file.string() + ": no such image, so its regions are grey"}};
}

// Prepares and uploads the pages that the skeleton uses.
marrow::Result<Pages> upload_pages(marrow::Atlas& atlas, const fs::path& atlas_file, const Source& source,
                                   bool allow_outside, FileWatch& watch) {
  const marrow::Result<std::vector<std::size_t>> used = raster::used_pages(source.skeleton, atlas);
  if (!used) return used.error();
  Pages pages;
  for (const std::size_t index : *used) {
    marrow::Page& page = atlas.pages[index];
    const marrow::Result<fs::path> file = raster::page_path(page, atlas_file, allow_outside);
    if (!file) return file.error();
    watch.add(*file);

    const marrow::Result<raster::PageImage> image =
        is_missing(*file) ? grey_image(page, *file)
                          : raster::load_page(page, atlas_file, {allow_outside, source.premultiplied});
    if (!image) return image.error();
    pages.warnings.insert(pages.warnings.end(), image->warnings.begin(), image->warnings.end());
    pages.premultiplied |= image->was_premultiplied;

    auto texture = renderers::GlTexture::upload(image->picture.bytes(), image->picture.size(), page);
    if (!texture) return texture.error();
    page.texture = texture->handle();
    pages.textures.push_back(*std::move(texture));
  }
  return pages;
}

marrow::Result<Document> with_rig(const Source& source, const marrow::Atlas* atlas, Pages pages) {
  const marrow::Result<marrow::Rig> rig = marrow::load_rig(source.skeleton, atlas, {.allow_missing_regions = true});
  if (!rig) return rig.error();
  pages.warnings.insert(pages.warnings.end(), rig->warnings().begin(), rig->warnings().end());
  return Document{source, *rig, std::move(pages.textures), std::move(pages.warnings), pages.premultiplied};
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
  marrow::Result<Pages> pages = upload_pages(*atlas, *atlas_file, source, allow_outside_pages, watch);
  if (!pages) return pages.error();
  return with_rig(source, &*atlas, *std::move(pages));
}

}  // namespace viewer
