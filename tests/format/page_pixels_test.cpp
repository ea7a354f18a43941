#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

#include "marrow/atlas.hpp"
#include "marrow/load.hpp"
#include "marrow/marrow.h"
#include "support/catch.hpp"

namespace marrow {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// Takes the pixels as one row.
PageReport prepare(Page& page, Bytes& rgba, const PageOptions& options = {}) {
  const Query<PageReport> report = prepare_page(page, rgba, {static_cast<int>(rgba.size() / 4), 1}, options);
  REQUIRE(report);
  return *report;
}

PageReport report_on(Bytes rgba, std::optional<bool> stated = {}) {
  Page page{.name = "a.png", .premultiplied = stated};
  return prepare(page, rgba);
}

/// Grey with soft edges: alpha runs through `alphas` again and again.
Bytes soft_edges(int grey, bool premultiplied, const std::vector<int>& alphas = {0, 20, 90, 170, 255, 170, 90, 20}) {
  Bytes rgba;
  for (int repeat = 0; repeat < 200; ++repeat) {
    for (const int alpha : alphas) {
      rgba.insert(rgba.end(), 3, static_cast<std::uint8_t>(premultiplied ? (grey * alpha + 127) / 255 : grey));
      rgba.push_back(static_cast<std::uint8_t>(alpha));
    }
  }
  return rgba;
}

TEST_CASE("Straight pixels are premultiplied, and the page says so") {
  const std::optional<bool> stated = GENERATE(std::optional<bool>{}, std::optional{false}, std::optional{true});
  Page page{.name = "a.png", .premultiplied = stated};
  Bytes rgba{255, 100, 0, 51, 10, 20, 30, 255, 200, 200, 200, 0};
  const PageReport report = prepare(page, rgba);
  CHECK(rgba == Bytes{51, 20, 0, 51, 10, 20, 30, 255, 0, 0, 0, 0});
  CHECK(page.premultiplied == true);
  CHECK(page.size == glm::ivec2(3, 1));
  CHECK_FALSE(report.was_premultiplied);
  CHECK_FALSE(report.size_differs);
  CHECK(report.alpha_differs == (stated == true));
}

TEST_CASE("The pixels tell the kind of alpha where the atlas does not") {
  for (const int grey : {255, 128, 40}) {
    CAPTURE(grey);
    CHECK(report_on(soft_edges(grey, true)).was_premultiplied);
    CHECK_FALSE(report_on(soft_edges(grey, false)).was_premultiplied);
  }
  SECTION("dark straight art that is nowhere above its alpha") {
    CHECK_FALSE(report_on(soft_edges(40, false, {255, 170, 90})).was_premultiplied);
    CHECK(report_on(soft_edges(40, true, {255, 170, 90})).was_premultiplied);
  }
  SECTION("flat art, where only the transparent pixels can tell") {
    CHECK_FALSE(report_on({40, 40, 40, 128, 40, 40, 40, 0}).was_premultiplied);
    CHECK(report_on({40, 40, 40, 128, 0, 0, 0, 0}).was_premultiplied);
  }
  SECTION("straight art with black outlines and one small glow") {
    Bytes rgba = soft_edges(0, false);
    for (int i = 0; i < 10; ++i) rgba.insert(rgba.end(), {255, 200, 0, 60});
    CHECK_FALSE(report_on(rgba).was_premultiplied);
  }
}

TEST_CASE("Noise does not make a premultiplied page straight, and is removed") {
  Bytes rgba = soft_edges(255, true);
  std::mt19937 random(1);
  for (std::size_t i = 0; i < rgba.size(); ++i) {
    if (i % 4 == 3) continue;
    const auto noise = static_cast<int>(rgba[i | 3U] == 0 ? random() % 256 : random() % 12 + random() % 12) - 11;
    rgba[i] = static_cast<std::uint8_t>(std::clamp(rgba[i] + noise, 0, 255));
  }
  rgba[4] = 255;  // One stray pixel.
  CHECK_FALSE(report_on(rgba, true).alpha_differs);

  Page page;
  CHECK(prepare(page, rgba).was_premultiplied);
  std::size_t above_alpha = 0;
  for (std::size_t i = 0; i < rgba.size(); ++i) above_alpha += rgba[i] > rgba[i | 3U] ? 1U : 0U;
  CHECK(above_alpha == 0);
}

TEST_CASE("An atlas that says straight is believed, and doubted only on clear evidence") {
  const PageReport doubted = report_on(soft_edges(200, true), false);
  CHECK((doubted.alpha_differs && !doubted.was_premultiplied));
  CHECK_FALSE(report_on(soft_edges(40, false, {255, 170, 90}), false).alpha_differs);
  CHECK_FALSE(report_on({40, 40, 40, 128}, false).alpha_differs);
}

TEST_CASE("An opaque page is left alone, and contradicts nothing") {
  Page page{.name = "a.png", .premultiplied = GENERATE(false, true)};
  Bytes rgba{1, 2, 3, 255, 250, 0, 9, 255};
  CHECK_FALSE(prepare(page, rgba).alpha_differs);
  CHECK(rgba == Bytes{1, 2, 3, 255, 250, 0, 9, 255});
}

TEST_CASE("A second call changes nothing") {
  const PageOptions options = GENERATE(PageOptions{}, PageOptions{false}, PageOptions{true});
  for (Bytes rgba : {soft_edges(200, false), soft_edges(200, true), soft_edges(40, false, {255, 170, 90})}) {
    Page page;
    prepare(page, rgba, options);
    const Bytes once = rgba;
    prepare(page, rgba, options);
    CHECK(rgba == once);
  }
}

TEST_CASE("The caller's word overrules the atlas and the pixels") {
  Page page{.name = "a.png", .premultiplied = false};
  Bytes glow{255, 100, 0, 51};
  CHECK(prepare(page, glow, {.premultiplied = true}).was_premultiplied);
  CHECK(glow == Bytes{255, 100, 0, 51});

  page = {.name = "a.png", .premultiplied = true};
  Bytes dark{50, 0, 0, 51};
  prepare(page, dark, {.premultiplied = false});
  CHECK(dark == Bytes{10, 0, 0, 51});
}

TEST_CASE("A stated size is kept, and pixels that do not match their size are refused") {
  Page page{.name = "a.png", .size = {2, 2}};
  Bytes rgba{255, 100, 0, 51};
  for (const glm::ivec2 size : {glm::ivec2{2, 1}, {0, 0}, {-1, -1}, {INT32_MAX, INT32_MAX}}) {
    CHECK(prepare_page(page, rgba, size).error() == Status::bad_argument);
  }
  CHECK((!page.premultiplied && rgba[0] == 255));
  CHECK(prepare(page, rgba).size_differs);
  CHECK(page.size == glm::ivec2(2, 2));
}

TEST_CASE("LoadOptions::premultiplied leaves prepared pages alone") {
  Atlas atlas;
  atlas.pages = {{.name = "a.png"}, {.name = "b.png", .size = {1, 1}, .premultiplied = true}};
  Bytes rgba{255, 100, 0, 51};
  prepare(atlas.pages[0], rgba);
  constexpr std::string_view skeleton = R"({"skeleton": {"spine": "4.2"}})";
  const Result<Rig> rig = load_rig({std::as_bytes(std::span(skeleton)), "a.json"}, &atlas, {.premultiplied = false});
  REQUIRE(rig);
  CHECK(rig->pages()[0].premultiplied == true);
  CHECK(rig->pages()[1].premultiplied == false);
}

TEST_CASE("C prepares a page") {
  constexpr std::string_view text = "a.png\npma: true\nr\nbounds: 0,0,1,1\n";
  marrow_atlas* atlas = nullptr;
  REQUIRE(marrow_load_atlas({"a.atlas", text.data(), text.size()}, &atlas, nullptr) == MARROW_OK);
  Bytes rgba{255, 100, 0, 51};
  CHECK(marrow_atlas_prepare_page(atlas, 1, rgba.data(), {1, 1}, nullptr, nullptr) == MARROW_BAD_ARGUMENT);
  CHECK(marrow_atlas_prepare_page(atlas, 0, nullptr, {1, 1}, nullptr, nullptr) == MARROW_NULL_ARGUMENT);

  marrow_page_report report{};
  marrow_page page{};
  CHECK(marrow_atlas_prepare_page(atlas, 0, rgba.data(), {1, 1}, nullptr, &report) == MARROW_OK);
  CHECK(marrow_atlas_page(atlas, 0, &page) == MARROW_OK);
  CHECK(rgba == Bytes{51, 20, 0, 51});
  CHECK((report.alpha_differs && !report.was_premultiplied && !report.size_differs));
  CHECK((page.premultiplied && page.size.x == 1));
  marrow_atlas_destroy(atlas);
}

}  // namespace
}  // namespace marrow
