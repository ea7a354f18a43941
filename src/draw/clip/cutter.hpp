// Cuts one triangle along the edges of a clipping polygon, and keeps the pieces that the polygon keeps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>

#include "base/plain_vector.hpp"
#include "draw/clip/cut_mesh.hpp"
#include "draw/clip/outline.hpp"

namespace marrow::draw {

/// It holds only scratch memory. A *piece* is a convex part of the triangle, as a list of the mesh's vertices.
class Cutter {
 public:
  explicit Cutter(std::pmr::memory_resource* memory);

  /// Returns whether the triangle was kept uncut.
  bool cut(std::span<const std::uint32_t, 3> triangle, const Outline& outline, CutMesh& mesh);

 private:
  using Corners = PlainVector<std::uint32_t>;

  /// A point of a piece, and whether the polygon keeps it.
  struct Anchor {
    /// For another point of that piece. `edges` include all that enter the piece.
    [[nodiscard]] Anchor moved_to(glm::dvec2 other, std::span<const Edge> edges) const;

    glm::dvec2 point;
    bool kept;
  };

  /// A piece that waits to be cut along the edges from `next_edge` on.
  struct Uncut {
    std::size_t corner_count;
    std::size_t next_edge;
  };

  /// A piece that waits to be divided, with the edges that may enter it.
  struct Undivided {
    std::size_t corner_count;
    std::size_t edge_count;
    Anchor anchor;
  };

  /// Cuts `piece_` along each edge in turn, which takes time with the square of their number. With no anchor, it asks
  /// the outline which pieces to keep. Returns whether the piece was kept uncut.
  bool cut_along(std::span<const Edge> edges, const Anchor* anchor, const Outline& outline, CutMesh& mesh);
  /// For many edges: halves `piece_` until each part meets few, and then cuts the parts.
  bool divide(const Outline& outline, CutMesh& mesh);
  /// Replaces `piece_` and `edges_` with two `Undivided` halves, or drops an edge that does not enter the piece.
  bool halve(const Anchor& anchor, CutMesh& mesh);

  /// Fills `left_` and `right_` with the parts of `piece_` on each side of an edge's line, which must cross it.
  /// Returns whether the edge itself enters the piece.
  bool split(const Edge& edge, CutMesh& mesh);

  Corners piece_;
  Corners left_;
  Corners right_;
  PlainVector<Edge> edges_;  ///< Those that may enter `piece_`, while dividing.

  // Two stacks of pieces, with their corners and edges.
  PlainVector<Uncut> uncut_;
  PlainVector<Undivided> undivided_;
  Corners waiting_corners_;
  PlainVector<Edge> waiting_edges_;
};

}  // namespace marrow::draw
