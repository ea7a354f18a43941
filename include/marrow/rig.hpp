// A loaded skeleton with its skins and animations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "marrow/atlas.hpp"
#include "marrow/geometry.hpp"
#include "marrow/ids.hpp"

namespace marrow {

namespace detail {
struct RigData;
struct Access;
}  // namespace detail

enum class Blend : std::uint8_t { normal, additive, multiply, screen };
enum class ConstraintKind : std::uint8_t { ik, transform, path, physics, slider };
enum class AttachmentKind : std::uint8_t { region, mesh, hit_box, path, point, clipping };

struct BoneInfo {
  std::string_view name;
  BoneId id;
  BoneId parent;  ///< Empty for a root. A parent comes before its children.
  float length = 0;
};

struct SlotInfo {
  std::string_view name;
  SlotId id;
  BoneId bone;
  Blend blend = Blend::normal;
};

struct SkinInfo {
  std::string_view name;
  SkinId id;
};

/// An event key of a clip, with the values that its `Event` will carry.
struct EventKeyInfo {
  std::string_view name;  ///< Of its event.
  EventId id;
  float time = 0;  ///< Seconds from the start of the clip.
  std::int32_t integer = 0;
  std::string_view text{};
  float number = 0;
  float volume = 1;
  float balance = 0;
};

/// A clip is what the editor calls an animation.
struct ClipInfo {
  std::string_view name;
  ClipId id;
  float duration = 0;                      ///< Seconds.
  std::span<const EventKeyInfo> events{};  ///< In time order.
};

struct EventInfo {
  std::string_view name;
  EventId id;
  std::string_view audio;  ///< The path of its sound, or empty.

  // The defaults: what a key of this event carries unless it has values of its own.
  std::string_view text{};
  std::int32_t integer = 0;
  float number = 0;
  float volume = 1;
  float balance = 0;
};

struct ConstraintInfo {
  std::string_view name;  ///< Unique within its kind only. A look-up by name finds the first.
  ConstraintId id;
  ConstraintKind kind = ConstraintKind::ik;
};

struct AttachmentInfo {
  std::string_view name;    ///< What keys and overrides call it: the editor's placeholder name.
  std::string_view region;  ///< Its region in the atlas; for a sequence, without the number.
  AttachmentId id;
  SlotId slot;
  SkinId skin;
  std::uint32_t vertices = 0;
  std::uint32_t triangles = 0;
  AttachmentKind kind = AttachmentKind::region;
};

/// What the editor wrote about the export as a whole. None of it affects a pose. A text that the file lacks is empty.
struct ExportInfo {
  /// Round the setup pose as the editor showed it, with y up and times `LoadOptions::scale`. Empty if the file gives no
  /// size. Files of 3.7 and older give only the size, so their `min` is (0, 0).
  Box bounds{};
  float fps = 30;           ///< Frames a second on the editor's time ruler. 30 if the file does not say.
  std::string_view hash{};  ///< The editor's fingerprint of the data, spelled as in a JSON export.
  /// The project's folders. They are text from the file, and may hold `..` or be absolute.
  std::string_view images{};
  std::string_view audio{};
};

/// Where a rig's memory goes.
struct RigBytes {
  std::size_t skeleton = 0;  ///< Bones, slots, constraints and skins.
  std::size_t meshes = 0;
  std::size_t keys = 0;
  std::size_t names = 0;  ///< With the lists that `Rig` returns.
  std::size_t total = 0;  ///< The above and their bookkeeping.
};

/// Immutable, cheap to copy and safe to share between threads and worlds.
/// Spans and names last as long as any copy does. Names are UTF-8 and null-terminated.
class Rig {
 public:
  /// The editor version as the file gives it. The oldest files give none.
  [[nodiscard]] std::string_view version() const noexcept;
  [[nodiscard]] const ExportInfo& export_info() const noexcept;

  /// Lists are in file order, but constraints are in the order that they run.
  [[nodiscard]] std::span<const BoneInfo> bones() const noexcept;
  [[nodiscard]] std::span<const SlotInfo> slots() const noexcept;
  [[nodiscard]] std::span<const SkinInfo> skins() const noexcept;
  [[nodiscard]] std::span<const ClipInfo> clips() const noexcept;
  [[nodiscard]] std::span<const EventInfo> events() const noexcept;
  [[nodiscard]] std::span<const ConstraintInfo> constraints() const noexcept;
  [[nodiscard]] std::span<const AttachmentInfo> attachments() const noexcept;
  [[nodiscard]] std::span<const Page> pages() const noexcept;

  /// Each gives an empty id for an unknown name.
  [[nodiscard]] BoneId find_bone(std::string_view name) const noexcept;
  [[nodiscard]] SlotId find_slot(std::string_view name) const noexcept;
  [[nodiscard]] SkinId find_skin(std::string_view name) const noexcept;
  [[nodiscard]] ClipId find_clip(std::string_view name) const noexcept;
  [[nodiscard]] EventId find_event(std::string_view name) const noexcept;
  [[nodiscard]] ConstraintId find_constraint(std::string_view name) const noexcept;

  /// The bone and all that descend from it, as for `PlayOptions::mask`. Empty for an unknown bone.
  [[nodiscard]] std::vector<BoneId> subtree(BoneRef bone) const noexcept;

  /// Indices into the atlas's regions: those that some attachment shows, in rising order.
  [[nodiscard]] std::span<const std::uint32_t> used_regions() const noexcept;

  /// What was odd about the files but did not stop the load.
  [[nodiscard]] std::span<const std::string> warnings() const noexcept;
  [[nodiscard]] RigBytes bytes() const noexcept;

  // A move copies, so that no rig is ever empty.
  Rig(const Rig&) = default;
  Rig& operator=(const Rig&) = default;
  ~Rig() = default;

  friend bool operator==(const Rig&, const Rig&) = default;

 private:
  friend detail::Access;
  explicit Rig(std::shared_ptr<const detail::RigData> data) : data_(std::move(data)) {}

  std::shared_ptr<const detail::RigData> data_;
};

}  // namespace marrow
