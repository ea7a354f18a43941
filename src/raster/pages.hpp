// Loads the images of an atlas's pages. The program, the viewer and the examples all do it this way.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "marrow/atlas.hpp"
#include "marrow/result.hpp"
#include "raster/picture.hpp"

namespace marrow::raster {

struct PageFileOptions {
  bool allow_outside = false;           ///< Follows a page's name even out of the atlas's folder.
  std::optional<bool> premultiplied{};  ///< As in `PageOptions`.
};

struct PageImage {
  Picture picture;                      ///< Premultiplied.
  bool was_premultiplied = false;       ///< In the file.
  std::vector<std::string> warnings{};  ///< Where the image contradicts the atlas: in size, then in alpha.
  bool size_differs = false;
};

/// Decodes the page's image and passes it through `prepare_page`, which updates the page.
Result<PageImage> load_page(Page& page, const std::filesystem::path& atlas_file, const PageFileOptions& options = {});

/// The indices of the pages that the skeleton's attachments show, in rising order. It loads the skeleton to find out.
Result<std::vector<std::size_t>> used_pages(const std::filesystem::path& skeleton, Atlas atlas);

}  // namespace marrow::raster
