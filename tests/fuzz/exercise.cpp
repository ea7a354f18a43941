#include "exercise.hpp"

#include <array>
#include <vector>

namespace marrow::fuzz {
namespace {

void expect_ok(Status status) { expect(status == Status::ok, "a valid command succeeds"); }

void play(Character character, const Rig& rig, Dice& dice) {
  const ClipId clip = dice.pick(rig.clips()).id;
  const PlayOptions options{.track = dice.below(2),
                            .loop = !dice.one_in(4),
                            .fade = 0.25 * dice.below(4),
                            .fade_in = dice.one_in(2),
                            .weight = dice.one_in(4) ? 0.5 : 1,
                            .time = 0.3 * dice.below(4),
                            .additive = dice.one_in(6),
                            .reverse = dice.one_in(6)};
  expect_ok(dice.one_in(5) ? character.queue(clip, options) : character.play(clip, options));
}

void command(Character character, const Rig& rig, Dice& dice) {
  if (!rig.clips().empty() && dice.one_in(2)) play(character, rig, dice);
  if (!rig.skins().empty() && dice.one_in(3)) {
    expect_ok(character.set_skins({dice.pick(rig.skins()).id, dice.pick(rig.skins()).id}));
  }
  if (!rig.constraints().empty() && dice.one_in(12)) {
    expect_ok(character.override_constraint(dice.pick(rig.constraints()).id, {.mix = 0.5F}));
  }
  if (!rig.bones().empty() && dice.one_in(12)) {
    expect_ok(character.override_bone(dice.pick(rig.bones()).id, {.aim_at = glm::vec2(10, 20)}));
  }
  if (!rig.bones().empty() && dice.one_in(12)) expect_ok(character.set_root_motion(dice.pick(rig.bones()).id));
  if (dice.one_in(12)) expect_ok(character.fade_out(0.5));
  if (dice.one_in(4)) expect_ok(character.set_position({dice.below(50), 0}));
}

template <class T>
void expect_answer(const Query<T>& query) {
  expect(query || query.error() == Status::absent, "a valid question has an answer, or nothing to read");
}

void query(Character character, const Rig& rig) {
  for (const BoneInfo& bone : rig.bones()) expect_answer(character.bone(bone.id));
  for (const AttachmentInfo& attachment : rig.attachments()) {
    const Query<Shape> shape = character.shape(attachment.slot, attachment.name);
    if (!shape) continue;
    for (const std::uint16_t corner : shape->triangles) expect(corner < shape->points.size(), "a corner is a point");
  }
  expect_answer(character.bounds());
  expect_answer(character.bounds(BoundsOf::hit_boxes));
  expect_answer(character.hit({20, 10}));
  expect_answer(character.hit({-100, -100}, {100, 100}));
}

template <class Index>
void check_batches(const DrawList& list) {
  for (const Batch& batch : list.batches()) {
    expect(batch.first_vertex + batch.vertex_count <= list.vertex_count(), "a batch's vertices are in the buffer");
    expect(batch.first_index + batch.index_count <= list.index_count(), "a batch's indices are in the buffer");
    for (const Index index : list.indices<Index>().subspan(batch.first_index, batch.index_count)) {
      expect(index < batch.vertex_count, "an index is within its batch");
    }
  }
}

void draw(World& world, DrawList& list, std::span<const Sprite> sprites, Dice& dice) {
  View view;
  const bool viewed = dice.one_in(3);
  if (viewed && world.look(view, {.sprites = sprites, .y_sorted_layers = dice.below(2)}) != Status::ok) {
    expect_ok(world.look(view));  // A region with no size makes no sprite, but only sprites may be refused.
  }

  const VertexFormat format{dice.below(3), dice.one_in(2), dice.one_in(2), dice.one_in(2)};
  const DrawOptions options{.view = viewed ? &view : nullptr,
                            .layout = dice.one_in(2) ? VertexLayout{} : packed_layout(format),
                            .index_type = dice.one_in(4) ? IndexType::uint32 : IndexType::uint16,
                            .list_slots = dice.one_in(4)};
  const Status status = world.draw(list, options);
  if (status != Status::overflow) expect_ok(status);
  options.index_type == IndexType::uint16 ? check_batches<std::uint16_t>(list) : check_batches<std::uint32_t>(list);

  if (!dice.one_in(4)) return;
  DrawList skinned;
  expect_ok(world.draw(skinned, {.view = options.view, .gpu_skinning = true}));
  expect(skinned.vertex_count() >= list.index_count(), "the shader makes every corner");
  expect(skinned.batches().size() <= list.batches().size(), "GPU skinning takes no more draw calls");
}

}  // namespace

std::size_t exercise(const Rig& rig, std::span<const Sprite> sprites, Dice& dice) {
  constexpr std::array instruction_sets{Simd::best, Simd::avx2, Simd::sse4, Simd::scalar};
  constexpr std::array<std::size_t, 8> crowds{1, 1, 2, 2, 3, 3, 5, 17};
  constexpr std::array steps{0.0, 1.0 / 60, 0.1, 0.1, 0.3, 0.7};

  World world({.y_down = dice.one_in(4), .simd = dice.pick<Simd>(instruction_sets)});
  if (dice.one_in(100)) world.set_bounds(rig, measure_bounds(rig));
  std::vector<Character> crowd(dice.pick<std::size_t>(crowds));
  for (Character& character : crowd) {
    character = world.spawn(rig, {.scale = {dice.one_in(4) ? -1 : 1, 1}});
    expect(static_cast<bool>(character), "a rig that loads can be spawned");
  }

  DrawList list;
  std::size_t vertices = 0;
  for (int frame = 0; frame < 5; ++frame) {
    for (const Character character : crowd) command(character, rig, dice);
    expect_ok(world.update(dice.pick<double>(steps), dice.one_in(8) ? Posing::on_demand : Posing::all));
    for (const Event& event : world.events()) {
      expect(*(event.text.data() + event.text.size()) == '\0', "an event's text is null-terminated");
    }
    draw(world, list, sprites, dice);
    vertices += list.vertex_count();
  }
  query(crowd.back(), rig);
  return vertices;
}

}  // namespace marrow::fuzz
