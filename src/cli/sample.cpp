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
  const std::size_t batch_start = buffers.base_vertex(buffers.batches[range.batch]);
  for (std::size_t i = 0; i < range.index_count; ++i) {
    draw.triangles.push_back(earlier + batch_start + buffers.index(range.first_index + i) - range.first_vertex);
  }
}

std::vector<SlotDraw> slot_draws(Character character, const DrawList& list) {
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
  return std::array{"start", "interrupt", "end", "complete", "event", "discard"}.at(static_cast<std::size_t>(kind));
}

}  // namespace

Json bones_json(const Rig& rig, Character character) {
  Json::object_t bones;
  bones.reserve(rig.bones().size());
  for (const BoneInfo& bone : rig.bones()) {
    const Query<Transform> world = character.bone(bone.id);
    if (!world) continue;
    const Transform& m = *world;
    // Appended, since inserting by key would search all the bones before it.
    bones.emplace_back(bone.name, Json{m[0].x, m[1].x, m[0].y, m[1].y, m[2].x, m[2].y});
  }
  return bones;
}

Json draws_json(const Rig& rig, Character character, const DrawList& list) {
  return json_array(slot_draws(character, list), [&](const SlotDraw& draw) {
    const SlotInfo& slot = rig.slots()[draw.slot.index];
    const raster::Pixel dark = draw.first.dark;
    return Json{{"slot", slot.name},
                {"page", rig.pages()[static_cast<std::size_t>(draw.texture)].name},
                {"blend", cli::name_of(slot.blend)},
                {"color", draw.first.color},
                {"dark", {dark[0], dark[1], dark[2]}},
                {"vertices", draw.vertices},
                {"triangles", draw.triangles}};
  });
}

Json events_json(const Rig& rig, std::span<const DatedEvent> events) {
  return json_array(events, [&](const DatedEvent& dated) {
    const Event& event = dated.event;
    Json json{{"frame", dated.frame},
              {"kind", name_of(event.kind)},
              {"track", event.track},
              {"animation", event.clip ? rig.clips()[event.clip.index].name : ""}};
    if (event.kind == EventKind::keyed) {
      json.update({{"name", event.name}, {"int", event.integer}, {"float", event.number}, {"string", event.text}});
    }
    return json;
  });
}

}  // namespace marrow::cli
