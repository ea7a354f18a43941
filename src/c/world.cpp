// Worlds and their events.
#include <utility>

#include "c/bridge.hpp"

using namespace marrow;
using namespace marrow::c;

namespace {

class CallbackExecutor final : public Executor {
 public:
  explicit CallbackExecutor(const marrow_world_options& options) : options_(options) {}

  [[nodiscard]] std::uint32_t concurrency() const noexcept override { return options_.threads; }

  void run(std::uint32_t count, Task task) noexcept override {
    options_.run(options_.context, count, task.function, task.context);
  }

 private:
  marrow_world_options options_;
};

std::unique_ptr<Executor> make_executor(const marrow_world_options& options) {
  if (options.threads <= 1) return nullptr;
  if (options.run != nullptr) return std::make_unique<CallbackExecutor>(options);
  return std::make_unique<ThreadPool>(options.threads);
}

}  // namespace

marrow_world_options marrow_default_world_options() {
  marrow_world_options options{};
  options.threads = 1;
  return options;
}

marrow_spawn_options marrow_default_spawn_options() { return {to_c(Placement{}), to_c(Style{}), 0, {}}; }

marrow_world* marrow_world_create(const marrow_world_options* options) {
  const marrow_world_options given = any_null(options) ? marrow_default_world_options() : *options;
  std::unique_ptr<Executor> executor = make_executor(given);
  World world({.y_down = given.y_down, .executor = executor.get()});
  return new marrow_world{std::move(executor), std::move(world)};
}

void marrow_world_destroy(marrow_world* world) { delete world; }

size_t marrow_world_size(const marrow_world* world) { return any_null(world) ? 0 : world->value.size(); }

size_t marrow_world_characters(marrow_world* world, marrow_character* characters, size_t capacity) {
  return any_null(world) ? 0 : copy_out(world->value.characters(), characters, capacity);
}

marrow_status marrow_world_spawn(marrow_world* world, const marrow_rig* rig, const marrow_spawn_options* options,
                                 marrow_character* character) {
  if (any_null(world, rig, character)) return MARROW_NULL_ARGUMENT;
  const marrow_spawn_options given = any_null(options) ? marrow_default_spawn_options() : *options;
  const auto [position, scale, rotation] = from_c(given.placement);
  const Character spawned =
      world->value.spawn(rig->value, {position, scale, rotation, from_c(given.style), given.user});
  if (!spawned) return MARROW_BAD_ARGUMENT;
  *character = to_c(spawned);
  return MARROW_OK;
}

marrow_status marrow_world_release(marrow_world* world, const marrow_rig* rig) {
  if (any_null(world, rig)) return MARROW_NULL_ARGUMENT;
  world->value.release(rig->value);
  return MARROW_OK;
}

marrow_status marrow_world_set_fade(marrow_world* world, const marrow_rig* rig, double seconds) {
  return any_null(world, rig) ? MARROW_NULL_ARGUMENT : to_c(world->value.set_fade(rig->value, seconds));
}

marrow_status marrow_world_set_pair_fade(marrow_world* world, const marrow_rig* rig, marrow_clip_id from,
                                         marrow_clip_id to, double seconds) {
  if (any_null(world, rig)) return MARROW_NULL_ARGUMENT;
  return to_c(world->value.set_fade(rig->value, from_c(from), from_c(to), seconds));
}

marrow_status marrow_world_measure_bounds(marrow_world* world, const marrow_rig* rig) {
  if (any_null(world, rig)) return MARROW_NULL_ARGUMENT;
  return to_c(world->value.set_bounds(rig->value, measure_bounds(rig->value)));
}

marrow_status marrow_world_update(marrow_world* world, double seconds) {
  return any_null(world) ? MARROW_NULL_ARGUMENT : to_c(world->value.update(seconds));
}

marrow_status marrow_world_event(const marrow_world* world, size_t index, marrow_event* event) {
  return element(world, &World::events, index, event, [](const Event& it) -> marrow_event {
    return {to_c(it.character), it.user,         to_c(it.kind),  it.track,   to_c(it.clip), to_c(it.id),
            it.name.data(),     it.audio.data(), it.text.data(), it.integer, it.number,     it.volume,
            it.balance,         it.time,         it.tag,         {}};
  });
}
