#include "sample.hpp"

#include <array>
#include <vector>

#include "names.hpp"
#include "raster/buffers.hpp"

namespace marrow::cli {
namespace {

struct SlotDraw {
  SlotId slot;
  Texture texture = 0;
  raster::DecodedVertex first;
  std::vector<float> vertices{};  ///< x, y, u, v.
  std::vector<std::size_t> triangles{};
};

void append(SlotDraw& draw, const SlotRange& range, const raster::Buffers& buffers) {
  const std::size_t earlier = draw.vertices.size() / 4;
  for (std::size_t i = 0; i < range.vertex_count; ++i) {
    const raster::DecodedVertex vertex = buffers.vertex(range.first_vertex + i);
    draw.vertices.insert(draw.vertices.end(), {vertex.position.x, vertex.position.y, vertex.uv.x, vertex.uv.y});
  }
  const std::size_t batch_start = buffers.batches[range.batch].first_vertex;
  for (std::size_t i = 0; i < range.index_count; ++i) {
    draw.triangles.push_back(earlier + batch_start + buffers.index(range.first_index + i) - range.first_vertex);
  }
}

std::vector<SlotDraw> cut_out(Character character, const DrawList& list) {
  const raster::Buffers buffers = raster::buffers_of(list);
  std::vector<SlotDraw> draws;
  for (const SlotRange& range : list.slots()) {
    if (range.character != character || range.vertex_count == 0) continue;
    if (draws.empty() || draws.back().slot != range.slot) {
      draws.push_back({range.slot, range.texture, buffers.vertex(range.first_vertex)});
    }
    append(draws.back(), range, buffers);
  }
  return draws;
}

std::string_view name_of(EventKind kind) {
  return std::array{"start", "interrupt", "end", "complete", "event"}.at(static_cast<std::size_t>(kind));
}

}  // namespace

void write_bones(JsonWriter& json, const Rig& rig, Character character) {
  json.object([&] {
    for (const BoneInfo& bone : rig.bones()) {
      const Query<Transform> world = character.bone(bone.id);
      if (!world) continue;
      const Transform& m = *world;
      json.member(bone.name, std::array{m[0].x, m[1].x, m[0].y, m[1].y, m[2].x, m[2].y});
    }
  });
}

void write_draws(JsonWriter& json, const Rig& rig, Character character, const DrawList& list) {
  json.objects(cut_out(character, list), [&](const SlotDraw& draw) {
    const SlotInfo& slot = rig.slots()[draw.slot.index];
    json.member("slot", slot.name);
    json.member("page", rig.pages()[draw.texture].name);
    json.member("blend", cli::name_of(slot.blend));
    json.member("color", draw.first.color);
    json.member("dark", std::span(draw.first.dark).first(3));
    json.member("vertices", draw.vertices);
    json.member("triangles", draw.triangles);
  });
}

void write_events(JsonWriter& json, const Rig& rig, std::span<const DatedEvent> events) {
  json.objects(events, [&](const DatedEvent& dated) {
    const Event& event = dated.event;
    json.member("frame", dated.frame);
    json.member("kind", name_of(event.kind));
    json.member("track", event.track);
    json.member("animation", event.clip ? rig.clips()[event.clip.index].name : "");
    if (event.kind != EventKind::keyed) return;
    json.member("name", event.name);
    json.member("int", event.integer);
    json.member("float", event.number);
    json.member("string", event.text);
  });
}

}  // namespace marrow::cli
