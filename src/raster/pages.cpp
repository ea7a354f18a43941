#include "raster/pages.hpp"

#include <set>
#include <utility>

#include "marrow/load.hpp"
#include "raster/export_paths.hpp"

namespace marrow::raster {
namespace {

std::string size_text(glm::ivec2 size) { return std::to_string(size.x) + " by " + std::to_string(size.y); }

}  // namespace

Result<PageImage> load_page(Page& page, const std::filesystem::path& atlas_file, const PageFileOptions& options) {
  const Result<std::filesystem::path> file = page_path(page, atlas_file, options.allow_outside);
  if (!file) return file.error();
  Result<Picture> picture = read_picture(*file);
  if (!picture) return picture.error();

  const bool stated_premultiplied = page.premultiplied.value_or(false);
  const glm::ivec2 size = picture->size();
  const PageReport report = *prepare_page(page, picture->bytes(), size, {.premultiplied = options.premultiplied});

  PageImage image{*std::move(picture), report.was_premultiplied, {}, report.size_differs};
  const std::string subject = "the page \"" + page.name + "\" ";
  if (report.size_differs) {
    image.warnings.push_back(subject + "is " + size_text(page.size) + ", but its image is " + size_text(size));
  }
  if (report.alpha_differs) {
    image.warnings.push_back(subject + (stated_premultiplied
                                            ? "says that it is premultiplied, but its pixels have straight alpha"
                                            : "says that it has straight alpha, but its pixels look premultiplied"));
  }
  return image;
}

Result<std::vector<std::size_t>> used_pages(const std::filesystem::path& skeleton, Atlas atlas) {
  // A rig does not load with a page that has no size, and any size will do here.
  for (Page& page : atlas.pages) {
    if (page.size.x == 0 || page.size.y == 0) page.size = glm::ivec2(max_picture_side);
  }
  const Result<Rig> rig = load_rig(skeleton, &atlas, {.allow_missing_regions = true});
  if (!rig) return rig.error();
  std::set<std::size_t> pages;
  for (const std::uint32_t region : rig->used_regions()) pages.insert(atlas.regions[region].page);
  return std::vector(pages.begin(), pages.end());
}

}  // namespace marrow::raster
