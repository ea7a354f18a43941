#include "support/commands.hpp"

#include "support/checks.hpp"

namespace marrow::test {
namespace {

PlayOptions random_options(Random& random, std::span<const BoneId> mask) {
  return {.track = random.below(3),
          .loop = random.one_in(2),
          .fade = random.one_in(4) ? 0 : random.between(0, 0.5F),
          .fade_in = random.one_in(2),
          .ease = random.one_in(3) ? ease_in_out : nullptr,
          .weight = random.one_in(3) ? random.between(0, 1) : 1,
          .speed = random.between(0, 2),
          .time = random.between(0, 0.5F),
          .delay = random.one_in(5) ? 0.1 : 0,
          .additive = random.one_in(5),
          .reverse = random.one_in(5),
          .mask = random.one_in(4) ? mask : std::span<const BoneId>{},
          .event_threshold = random.between(0, 1),
          .attachment_threshold = random.between(0, 1),
          .tag = random.below(3)};
}

}  // namespace

void random_command(Character character, std::uint32_t seed) {
  Random random(seed);
  const Rig rig = answer(character.rig());
  const ClipId clip = random.among(rig.clips()).id;
  const BoneId bone = random.among(rig.bones()).id;
  const SlotId slot = random.among(rig.slots()).id;
  const std::vector<BoneId> mask = rig.subtree(bone);
  const PlayOptions options = random_options(random, mask);
  const glm::vec2 point = random.point(100);
  const glm::vec2 scale = random.one_in(6) ? glm::vec2{0} : random.point(2);
  const float amount = random.between(0, 1);

  switch (random.below(34)) {
    case 0: return ok(character.queue(clip, options));
    case 1: return ok(character.fade_out(amount, {.track = options.track, .queued = options.loop}));
    case 2: return ok(character.clear_tracks(options.track));
    case 3: return void(character.set_track(options.track, {.progress = amount, .weight = options.weight}));
    case 4: return ok(character.set_speed(options.speed));
    case 5: return ok(character.set_position(point, options.loop ? Motion::felt : Motion::teleport));
    case 6: return ok(character.set_placement({point, scale, 360 * amount}));
    case 7: return ok(character.set_skins({random.among(rig.skins()).id, random.among(rig.skins()).id}));
    case 8: return ok(character.override_bone(bone, {.rotation = 360 * amount, .scale = scale}));
    case 9: return ok(character.override_bone(bone, {.world_position = point, .aim_at = scale}));
    case 10: return ok(character.override_slot(slot, {.color = glm::vec4{amount}, .image = Image{seed % 3}}));
    case 11: return ok(character.override_slot(slot, {.attachment = ""}));
    case 12:
      if (!rig.constraints().empty()) ok(character.override_constraint(random.among(rig.constraints()).id, {amount}));
      return;
    case 13: return ok(character.clear_overrides());
    case 14: return ok(character.set_root_motion(bone, {options.loop, options.fade_in}));
    case 15: return ok(options.loop ? character.reset_physics() : character.set_forces(scale, -scale));
    case 16: return ok(character.pose());
    case 17: return ok(character.set_style({.tint = glm::vec4{amount}, .order = static_cast<std::int32_t>(seed % 3)}));
    case 18: {
      const AttachmentInfo attachment = random.among(rig.attachments());
      return ok(character.override_slot(attachment.slot, {.attachment = attachment.name}));
    }
    case 19: return ok(character.set_placement({point, glm::vec2{options.loop ? -1 : 1, 1} * (0.5F + amount)}));
    case 20:
      ok(character.clear_tracks());
      ok(character.clear_overrides());
      return ok(character.play(clip, {.loop = options.loop, .speed = options.speed}));
    case 21: return void(character.cancel(options.tag));
    case 22: return void(character.set_tagged(options.tag, {.speed = options.speed, .loop = options.loop}));
    case 23:
      return ok(character.override_bone(bone, {.rotation = 90 * amount,
                                               .world_position = point,
                                               .additive = options.loop,
                                               .weight = amount,
                                               .priority = 1}));
    case 24:
      return ok(character.override_slot(
          slot, {.tint = glm::vec4{amount}, .hidden = options.loop, .material = seed % 2, .priority = 1}));
    case 25: return ok(character.override_slot(slot, {.image = Image{seed % 3}, .quad = Quad{.size = point}}));
    case 26: {
      const AttachmentInfo attachment = random.among(rig.attachments());
      return ok(character.override_slot(attachment.slot, {.attachment_id = attachment.id, .priority = 2}));
    }
    case 27: return ok(character.set_physics_speed(amount));
    case 28: return ok(character.local(bone).error());
    default: return ok(character.play(clip, options));
  }
}

double random_seconds(Random& random) { return random.one_in(8) ? 0 : random.between(0, 0.1F); }

}  // namespace marrow::test
