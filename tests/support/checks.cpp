#include "support/checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "naive/skeleton.hpp"

namespace marrow::test {

Near::Near(std::span<const glm::vec2> points) {
  for (const glm::vec2 point : points) values_.insert(values_.end(), {point.x, point.y});
}

Near Near::within(double tolerance) const {
  Near result = *this;
  result.tolerance_ = tolerance;
  return result;
}

bool Near::finite() const {
  return std::ranges::all_of(values_, [](double value) { return std::isfinite(value); });
}

bool operator==(const Near& a, const Near& b) {
  const double tolerance = std::max(a.tolerance_, b.tolerance_);
  return std::ranges::equal(a.values_, b.values_, [&](double x, double y) { return std::abs(x - y) <= tolerance; });
}

std::string Near::text() const { return Catch::StringMaker<std::vector<double>>::convert(values_); }

void ok(Status status) {
  if (status != Status::ok) FAIL("unexpected status: " << describe(status));
}

Transform transform_of(glm::vec2 origin, float degrees, glm::vec2 scale) {
  return naive::to_world(Transform{1}, {.position = origin, .rotation = degrees, .scale = scale});
}

std::vector<glm::vec2> pose_of(Character character) {
  std::vector<glm::vec2> columns;
  const Rig rig = answer(character.rig());
  for (const BoneInfo& info : rig.bones()) {
    const Query<Transform> bone = character.bone(info.id);
    if (bone) columns.insert(columns.end(), {(*bone)[0], (*bone)[1], (*bone)[2]});
  }
  return columns;
}

std::uint32_t color_of(std::array<std::uint8_t, 4> channels) {
  std::uint32_t color = 0;
  for (const std::uint8_t channel : channels) color = color << 8U | channel;
  return color;
}

double Drawing::area() const {
  double sum = 0;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const glm::dvec2 u = positions[indices[i + 1]] - positions[indices[i]];
    const glm::dvec2 v = positions[indices[i + 2]] - positions[indices[i]];
    sum += std::abs(u.x * v.y - u.y * v.x) / 2;
  }
  return sum;
}

glm::vec2 Drawing::uv_at(glm::vec2 position) const {
  const auto found = std::ranges::find_if(positions, [&](glm::vec2 vertex) { return vertex == Near(position); });
  if (found == positions.end()) FAIL("no vertex at " << Near(position).text() << " in " << Near(positions).text());
  return uvs[static_cast<std::size_t>(found - positions.begin())];
}

Drawing drawing_of(const DrawList& list) {
  Drawing drawing;
  for (const Vertex& vertex : list.vertices()) {
    drawing.positions.push_back(vertex.position);
    drawing.uvs.push_back(vertex.uv);
    drawing.colors.push_back(color_of(vertex.color));
  }
  const bool wide = list.options().index_type == IndexType::uint32;
  std::size_t vertices = 0;
  for (const Batch& batch : list.batches()) {
    if (batch.first_vertex != vertices || batch.first_index != drawing.indices.size()) FAIL("batches leave a gap");
    if (batch.index_count % 3 != 0) FAIL("a batch holds part of a triangle");
    for (std::size_t i = batch.first_index; i < batch.first_index + batch.index_count; ++i) {
      const std::uint32_t stored = wide ? list.indices<std::uint32_t>()[i] : list.indices()[i];
      const std::uint32_t index = list.options().absolute_indices ? stored - batch.first_vertex : stored;
      if (index >= batch.vertex_count) FAIL("index " << index << " in a batch of " << batch.vertex_count);
      drawing.indices.push_back(batch.first_vertex + index);
    }
    drawing.textures.resize(drawing.indices.size() / 3, batch.textures[0]);
    vertices += batch.vertex_count;
  }
  if (vertices != list.vertex_count() || drawing.indices.size() != list.index_count()) FAIL("batches miss a part");
  return drawing;
}

namespace {

DrawList draw(World& world, const ViewOptions& options) {
  View view;
  DrawList list;
  ok(world.look(view, options));
  ok(world.draw(list, {.view = &view, .list_slots = true}));
  return list;
}

void append(std::string& text, std::string_view separator, std::string_view item) {
  if (!text.empty()) text += separator;
  text += item;
}

}  // namespace

Drawing drawing_of(World& world, const ViewOptions& view) { return drawing_of(draw(world, view)); }

Drawing drawing_of(World& world, Character character) {
  const std::array parts{Part{character}};
  return drawing_of(world, ViewOptions{.parts = parts});
}

std::string slots_drawn(World& world, const ViewOptions& view) {
  const DrawList list = draw(world, view);
  std::string names;
  for (const SlotRange& range : list.slots()) {
    append(names, " ", answer(range.character.rig()).slots()[range.slot.index].name);
  }
  return names;
}

std::string story(std::span<const Event> events) {
  constexpr std::array kinds{"start ", "interrupt ", "end ", "complete ", "keyed ", "discard "};
  std::string text;
  for (const Event& event : events) {
    if (event.kind == EventKind::keyed) {
      append(text, ", ", event.name);
    } else {
      append(text, ", ", kinds.at(static_cast<std::size_t>(event.kind)));
      text += event.clip ? answer(event.character.rig()).clips()[event.clip.index].name : "-";
    }
  }
  return text;
}

std::vector<Simd> supported_simd() {
  std::vector sets{Simd::avx512, Simd::avx2, Simd::sse4, Simd::neon, Simd::wasm, Simd::scalar};
  std::erase_if(sets, [](Simd simd) { return !is_supported(simd); });
  return sets;
}

Simd each_simd() {
  const Simd simd = GENERATE(from_range(supported_simd()));
  UNSCOPED_INFO(name_of(simd));
  return simd;
}

std::string Solo::step(double seconds) {
  ok(world.update(seconds));
  return story(world.events());
}

void Solo::show(ClipRef clip, double time) {
  ok(hero.clear_tracks());
  ok(hero.play(clip, {.time = time}));
  ok(world.update(0));
}

}  // namespace marrow::test
