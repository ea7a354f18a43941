// Checks a picture that another renderer drew. It loads that renderer's world from saved state, draws it with the
// software rasteriser on the colour of the picture's top left pixel, and compares the two.
#include <CLI/CLI.hpp>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <glm/common.hpp>
#include <iostream>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "marrow/marrow.hpp"
#include "raster/rasteriser.hpp"

using namespace marrow;

namespace {

// A GPU filters with 8-bit weights, and may round each of several overlapping layers the other way.
constexpr int tolerance = 4;

struct Options {
  std::string state;
  std::string picture;
  std::vector<std::pair<std::string, std::string>> rigs;
  std::array<float, 4> area{};
  int subpixel_bits = 8;
  bool y_down = false;
  bool sorted = false;
};

struct TwoColorVertex {
  Vertex vertex;
  raster::Pixel dark;
};

template <class T>
T take(Result<T> result) {
  if (result) return *std::move(result);
  std::cerr << result.error().message << '\n';
  std::exit(EXIT_FAILURE);
}

raster::Picture rasterise(const Options& options, raster::Picture picture) {
  raster::Textures textures;
  SaveNames names;
  for (const auto& [skeleton, atlas_file] : options.rigs) {
    const Atlas atlas = take(textures.load_atlas(atlas_file));
    names.rigs.push_back({std::filesystem::path(skeleton).stem().string(), take(load_rig(skeleton, &atlas))});
  }
  std::ifstream in(options.state, std::ios::binary);
  const std::vector<char> state(std::istreambuf_iterator<char>(in), {});
  World world({.y_down = options.y_down});
  take(load_state(world, std::as_bytes(std::span(state)), names));

  View view;
  DrawList list;
  world.look(view, {.y_sorted_layers = options.sorted ? all_layers : 0});
  world.draw(list, {.view = &view, .layout = packed_layout({.colors = 2})});
  const Box area{{options.area[0], options.area[1]}, {options.area[2], options.area[3]}};
  const glm::vec2 step = (area.max - area.min) / glm::vec2(picture.size() << options.subpixel_bits);
  std::vector vertices(list.vertices<TwoColorVertex>().begin(), list.vertices<TwoColorVertex>().end());
  for (auto& [vertex, dark] : vertices)
    vertex.position = area.min + glm::roundEven((vertex.position - area.min) / step) * step;
  raster::Buffers buffers = raster::buffers_of(list);
  buffers.vertices = std::as_bytes(std::span(vertices));
  raster::draw(picture, buffers, textures, {area, options.y_down});
  return picture;
}

}  // namespace

int main(int argc, char** argv) {
  Options options;
  CLI::App app;
  app.add_option("state", options.state)->required();
  app.add_option("picture", options.picture)->required();
  app.add_option("--rig", options.rigs, "A skeleton and its atlas. The state knows it by the skeleton's stem");
  app.add_option("--area", options.area, "The least x and y that the picture shows, and the greatest")->required();
  app.add_option("--subpixel-bits", options.subpixel_bits, "How finely the other renderer places vertices");
  app.add_flag("--y-down", options.y_down);
  app.add_flag("--sorted", options.sorted, "Sort by y");
  CLI11_PARSE(app, argc, argv);

  const raster::Picture drawn = take(raster::read_picture(options.picture));
  const raster::Picture background(drawn.size(), drawn.at(0, 0));
  const raster::Picture expected = rasterise(options, background);
  const std::size_t pixels = drawn.pixels().size();
  const std::size_t covered = raster::compare(expected, background, tolerance).pixels_beyond;
  const std::size_t different = raster::compare(expected, drawn, tolerance).pixels_beyond;
  std::cout << covered << " of " << pixels << " pixels show a character, and " << different << " differ\n";
  // One pixel in a thousand allows for those whose centres lie on an edge.
  return covered > pixels / 20 && different <= pixels / 1000 ? EXIT_SUCCESS : EXIT_FAILURE;
}
