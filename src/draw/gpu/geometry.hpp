// The meshes of rigs and of made skins, as texels that a renderer uploads once.
#pragma once

#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

#include "draw/gpu/layout.hpp"
#include "slots/slot_states.hpp"

namespace marrow::draw::gpu {

/// It takes in a rig, or an attachment of a made skin, when that is first drawn. It knows each by its serial number and
/// keeps none alive. Once most of what it holds is no longer drawn, it drops everything and fills again.
class Geometry {
 public:
  struct Mesh {
    Index triangles = 0;  ///< The address of its first.
    Index bones = 0;      ///< How many of its rig's palette it needs, from the first on.
  };

  /// What is held of a rig, or of one attachment of a made skin.
  struct Entry {
    Index first_mesh = 0;
    Index texels = 0;
    Index period = none;  ///< The last in which it was drawn.
  };

  struct RigEntry : Entry {
    explicit RigEntry(std::pmr::memory_resource* memory)
        : palette(memory), position_of(memory), first_mesh_of(memory), made(memory) {}

    /// Every bone. Those that characters mostly need come first, since a frame holds only as many as they need.
    std::pmr::vector<Index> palette;
    std::pmr::vector<Index> position_of;    ///< For each bone, in `palette`.
    std::pmr::vector<Index> first_mesh_of;  ///< For each of the rig's attachments.
    std::pmr::unordered_map<Serial, Entry> made;
  };

  explicit Geometry(std::pmr::memory_resource* memory) : texels_(memory), meshes_(memory), rigs_(memory) {}

  /// It may clear. The entries that the next two calls give last until then.
  void begin_frame();
  void clear();

  /// `shown` are the slots of one of the rig's characters.
  RigEntry& find(const rig::RigData& rig, const slots::SlotStates& shown);
  Mesh find(RigEntry& rig, const rig::Drawable& drawable);

  /// If it has outgrown a texture, the meshes that it has given are of no use.
  [[nodiscard]] bool fits() const { return texels_.size() <= max_texels; }
  [[nodiscard]] GpuGeometry data() const { return {std::as_bytes(std::span{texels_}), generation_}; }

 private:
  void note_use(Entry& entry);
  void add(const rig::Attachment& attachment, const RigEntry& rig);
  Mesh add(const rig::Drawable& drawable, const RigEntry& rig);

  PlainVector<Texel> texels_;
  PlainVector<Mesh> meshes_;  ///< One for each frame of each attachment.
  std::pmr::unordered_map<Serial, RigEntry> rigs_;
  std::uint32_t generation_ = 1;
  Index frames_ = 0;
  std::size_t used_texels_ = 0;  ///< Of the entries that were drawn in this period.
};

}  // namespace marrow::draw::gpu
