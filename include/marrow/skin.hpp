// Skins that are made after a rig has loaded: in code, or from another export of the same skeleton.
#pragma once

#include <glm/vec4.hpp>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "marrow/atlas.hpp"
#include "marrow/ids.hpp"
#include "marrow/overrides.hpp"
#include "marrow/result.hpp"
#include "marrow/rig.hpp"

namespace marrow {

/// Wear it with `Character::set_skins`, among any of the rig's own skins. It is immutable, cheap to copy and safe to
/// share between characters, threads and worlds. It keeps its rig alive, and a character that wears it keeps it alive.
class Skin {
 public:
  /// UTF-8 and null-terminated. Saved state refers to the skin by this.
  [[nodiscard]] std::string_view name() const noexcept;

  /// The result does not keep the skin alive.
  operator SkinRef() const noexcept;

  // A move copies, so that no skin is ever empty.
  Skin(const Skin&) = default;
  Skin& operator=(const Skin&) = default;
  ~Skin() = default;

  friend bool operator==(const Skin&, const Skin&) = default;

 private:
  friend detail::Access;
  explicit Skin(std::shared_ptr<const detail::SkinData> data) : data_(std::move(data)) {}

  std::shared_ptr<const detail::SkinData> data_;
};

/// What a skin shows when a slot is set to a name. It is a quad, or else a copy of an attachment. Unless `skin` or
/// `attachment_id` says otherwise, that comes from `SkinParts::skins` or, failing those, from the default skin.
struct SkinEntry {
  SlotRef slot = SlotId{};  ///< With `attachment_id` it may be left empty, for that attachment's slot.
  /// What attachment keys and overrides call it. Empty means the name that the slot has in the setup pose, or the
  /// attachment's own if the slot has none.
  std::string_view name{};

  std::optional<SkinRef> skin{};  ///< The skin to copy from: one of the rig's, or a `Skin`.
  std::string_view attachment{};  ///< The name to copy, in the same slot. Empty means `name`.
  /// Instead of those two: any attachment of the rig. One from another slot plays no deform or sequence keys.
  AttachmentId attachment_id{};

  /// Stands in for the image of the region or mesh, stretched to the same size, and for every frame of a sequence.
  std::optional<Image> image{};
  std::optional<Quad> quad{};       ///< With `image`: a rectangle of its own size, in place of any attachment.
  std::optional<glm::vec4> tint{};  ///< Multiplies the attachment's colour, as a dye. Straight RGBA, 0..1.
};

struct SkinParts {
  std::vector<SkinRef> skins{};      ///< Whole skins to start from, with their bones and constraints. Later ones win.
  std::vector<SkinEntry> entries{};  ///< These win over `skins`, and later ones over earlier ones.
  /// Where the skin's memory comes from; null means the heap. It must outlive every copy of the skin.
  std::pmr::memory_resource* memory = nullptr;
};

/// Makes a skin for a rig. Nothing refers to `parts` afterwards, and any thread may call it.
/// Wearing the skin activates the skin-only bones that its entries need, and the constraints that move those bones in
/// the skins that the entries came from. A path that a constraint follows may use only bones that the rig's own paths
/// in that slot use.
Result<Skin> make_skin(const Rig& rig, std::string_view name, const SkinParts& parts) noexcept;

/// Copies every skin of `other`, a second export of the same skeleton, for characters of `rig`. They come in the order
/// of `other.skins()` and show its atlas. Load both with one scale; `other` can be dropped afterwards.
///
/// Each bone, slot and constraint of `other` must be in `rig` under the same name, in any order, and bones and slots
/// must have the same parents. An attachment plays the deform and sequence keys of `rig` if it, or the mesh that it is
/// linked to, is there too with the same skin, slot, name, vertex count and weights. The clips of `other` are not used.
Result<std::vector<Skin>> adopt_skins(const Rig& rig, const Rig& other,
                                      std::pmr::memory_resource* memory = nullptr) noexcept;

}  // namespace marrow
