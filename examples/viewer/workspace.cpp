#include "workspace.hpp"

#include <utility>

#include "raster/export_paths.hpp"

namespace viewer {

void Workspace::open(Source source) {
  source_ = std::move(source);
  watch_ = {};
  marrow::Result<Document> loaded = load_document(source_, settings.allow_outside_pages, watch_);
  error_ = loaded.error().message;
  if (!loaded) return;

  Scene scene(loaded->rig);
  if (document_ && document_->source.skeleton == source_.skeleton) {
    scene.resume(*scene_);
  } else {
    settings.track = 0;
    settings.wants_fit = true;
  }
  if (loaded->textures.empty()) settings.overlays.bones = true;
  scene_ = std::move(scene);
  document_ = *std::move(loaded);
}

void Workspace::drop(const std::filesystem::path& file) {
  if (!marrow::raster::has_atlas_name(file)) {
    open({.skeleton = file});
  } else if (document_) {
    open({.skeleton = document_->source.skeleton, .atlas = file});
  } else {
    error_ = file.string() + ": this is an atlas; open its skeleton first";
  }
}

void Workspace::update(double seconds) {
  constexpr double poll_seconds = 0.2;
  since_poll_ += seconds;
  if (since_poll_ >= poll_seconds) {
    since_poll_ = 0;
    if (watch_.poll()) open(source_);
  }
  if (!scene_) return;
  scene_->world().set_profiling(settings.profiler);
  scene_->update(settings.paused ? 0 : seconds * settings.speed);
}

void Workspace::pick(marrow::ClipId clip) {
  Track track = scene_->track(settings.track);
  track.clip = clip;
  // While paused a fade would never advance, so switch at once.
  scene_->play(settings.track, track, settings.paused ? 0 : settings.fade);
}

}  // namespace viewer
