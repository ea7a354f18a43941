// Cuts one triangle along the edges of an outline.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>

#include "draw/clipper_mesh.hpp"
#include "draw/clipper_outline.hpp"
#include "draw/plain_vector.hpp"

namespace marrow::draw {

class Cutter {
 public:
  explicit Cutter(std::pmr::memory_resource* memory)
      : piece_(memory), left_(memory), right_(memory), waiting_(memory), waiting_corners_(memory) {}

  /// Keeps in the mesh what the outline keeps of the triangle. Returns whether that is the triangle, uncut.
  bool cut(std::span<const std::uint32_t, 3> triangle, const Outline& outline, CutMesh& mesh);

 private:
  using Corners = PlainVector<std::uint32_t>;

  /// A convex part of the triangle, which none of the near edges before `next_edge` enters.
  struct Piece {
    std::size_t corner_count = 0;
    std::size_t next_edge = 0;
  };

  /// If the edge enters `piece_`, fills `left_` and `right_` with the parts on each side of its line.
  bool split(const Edge& edge, CutMesh& mesh);
  /// Makes one of those halves the new `piece_`, and deals with the other now or later.
  void choose_half(const Outline& outline, std::size_t edge, CutMesh& mesh);
  /// Takes up a piece that was left for later, and returns its `next_edge`.
  std::size_t resume();

  Corners piece_;
  Corners left_;
  Corners right_;
  PlainVector<Piece> waiting_;  ///< A stack.
  Corners waiting_corners_;
};

}  // namespace marrow::draw
