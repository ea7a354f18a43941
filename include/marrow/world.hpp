// A world owns characters, updates them together and draws them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <memory_resource>
#include <span>

#include "marrow/character.hpp"
#include "marrow/draw.hpp"
#include "marrow/event.hpp"
#include "marrow/profile.hpp"
#include "marrow/rig.hpp"
#include "marrow/simd.hpp"
#include "marrow/threads.hpp"
#include "marrow/view.hpp"

namespace marrow {

struct WorldOptions {
  bool y_down = false;     ///< Characters and sprites stand upright on a screen whose y grows downward.
  Simd simd = Simd::best;  ///< One that is not supported gives the best.
  /// Null keeps all work on the calling thread. It must outlive the world.
  Executor* executor = nullptr;
  /// Null means the heap. It must outlive the world, and is called by one thread at a time.
  /// If it runs out, the program terminates.
  std::pmr::memory_resource* memory = nullptr;
};

struct SpawnOptions {
  glm::vec2 position{0};
  glm::vec2 scale{1};
  float rotation = 0;
  Style style{};
  std::uint64_t user = 0;  ///< Yours. Events carry it.
};

/// Which characters an update poses.
enum class Posing : std::uint8_t {
  all,
  /// Only those with physics, root motion or overrides of bones or constraints, those that ride or carry, and those
  /// that mix clips. Each of the others is posed when a view, a draw or a query first needs it, and so shows the
  /// commands given until then.
  on_demand,
};

/// One thread at a time may use a world and its characters, even to read. Separate worlds share nothing.
/// Memory is kept for reuse, so a frame allocates only if it needs more of something than any frame before.
class World {
 public:
  explicit World(const WorldOptions& options = {}) noexcept;
  /// Characters go with the move. The old world may only be assigned to or destroyed.
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  [[nodiscard]] Simd simd() const noexcept;
  /// The number of characters.
  [[nodiscard]] std::size_t size() const noexcept;

  /// In the order spawned. The span lasts until the next such call. Any other call is safe while reading it.
  [[nodiscard]] std::span<const Character> characters() noexcept;

  /// The character can be read and drawn at once. The handle tests false if an option is out of range.
  /// The world keeps the rig alive until `release`.
  Character spawn(const Rig& rig, const SpawnOptions& options = {}) noexcept;
  /// Despawns the rig's characters, and lets go of the rig, its settings and its memory after the next update.
  void release(const Rig& rig) noexcept;

  /// The length of crossfades between a rig's clips, 0 at first, and the exception for one pair.
  Status set_fade(const Rig& rig, double seconds) noexcept;
  Status set_fade(const Rig& rig, ClipRef from, ClipRef to, double seconds) noexcept;
  /// Lets views cull the rig's characters. See `measure_bounds`.
  Status set_bounds(const Rig& rig, const RigBounds& bounds) noexcept;

  /// Advances every character by `seconds`, 0 or more, and poses it. However long the stall, a spring takes at
  /// most 600 steps in one update; the rest of the time is dropped.
  Status update(double seconds, Posing posing = Posing::all) noexcept;

  /// What the commands before the latest update raised, and then what it raised, character by character.
  /// The order of the characters is arbitrary, but the same calls give the same order.
  /// The span lasts until the next update or `restore`. Any other call is safe while reading it.
  [[nodiscard]] std::span<const Event> events() const noexcept;
  /// What commands have raised since. The next update delivers these. The span lasts until the next command.
  [[nodiscard]] std::span<const Event> pending_events() const noexcept;

  /// Culls and sorts, once for any number of draws.
  Status look(View& view, const ViewOptions& options = {}) noexcept;

  /// Works out the batches and the sizes of the buffers. With 2³² indices or more, more vertices than absolute
  /// indices can count, or more than GPU skinning's textures hold, it leaves the list empty and returns
  /// `Status::too_small`.
  Status prepare(DrawList& list, const DrawOptions& options = {}) noexcept;
  /// Fills buffers of your own, which may be mapped GPU memory: it never reads them.
  /// Between `prepare` and `write`, no character may be updated, posed, spawned, despawned, restored or given an image.
  Status write(DrawList& list, std::span<std::byte> vertices, std::span<std::byte> indices) noexcept;
  /// Both steps, into the list's own buffers.
  Status draw(DrawList& list, const DrawOptions& options = {}) noexcept;

  /// After a restore, the same commands and updates give the same handles, poses and events, bit for bit.
  /// Forget handles to characters spawned since the save: they may come to mean others.
  void save(Snapshot& snapshot) const noexcept;
  Status restore(const Snapshot& snapshot) noexcept;

  /// The profile's counts are always kept; its times and allocations only while this is on.
  void set_profiling(bool on) noexcept;
  [[nodiscard]] Profile profile() const noexcept;

 private:
  friend detail::Access;
  std::unique_ptr<detail::WorldData> data_;
};

}  // namespace marrow
