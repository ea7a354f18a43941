// The parts of the viewer's window. Each draws itself and acts on its own input, once a frame.
#pragma once

#include <marrow/geometry.hpp>
#include <marrow/profile.hpp>

#include "workspace.hpp"

namespace viewer {

// These three need an open rig.

/// The file, its animations and its skins.
void show_rig_panel(Workspace& workspace, const marrow::Box& area);
/// Tracks, overlays, the crowd and the event log.
void show_scene_panel(Workspace& workspace, const marrow::Box& area);
/// Pause, the scrubber and the speed.
void show_transport(Workspace& workspace, const marrow::Box& area);

/// The load error and the warnings, over the viewport.
void show_messages(const Workspace& workspace, const marrow::Box& viewport);

/// A card over the viewport. It smooths the times, which would otherwise flicker too fast to read.
class Profiler {
 public:
  void add_frame(const marrow::Profile& frame);
  void show(const marrow::Box& viewport) const;

 private:
  marrow::Profile smoothed_;
};

}  // namespace viewer
