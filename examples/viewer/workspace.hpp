// The viewer's state, apart from its window: the open export, the scene and the user's settings.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "document.hpp"
#include "file_watch.hpp"
#include "overlays.hpp"
#include "scene.hpp"

namespace viewer {

struct Settings {
  std::uint32_t track = 0;  ///< The one that the list of animations and the scrubber act on.
  float fade = 0.2F;        ///< Seconds.
  float speed = 1;
  bool paused = false;
  bool profiler = false;
  bool gpu_skinning = false;
  bool wants_fit = false;            ///< The camera takes in the whole scene in the next frame.
  bool allow_outside_pages = false;  ///< Follows a page's name even out of the atlas's folder.
  Overlays overlays{};
};

class Workspace {
 public:
  /// If it fails, `error` says why and the last good rig stays. Either way it tries again when the files change.
  void open(Source source);
  /// An atlas goes with the skeleton that is shown. Anything else is taken for a skeleton.
  void drop(const std::filesystem::path& file);
  void update(double seconds);

  /// Plays a clip on the chosen track. An empty id fades the track out.
  void pick(marrow::ClipId clip);

  /// Both are null until a load succeeds.
  [[nodiscard]] const Document* document() const { return document_ ? &*document_ : nullptr; }
  [[nodiscard]] Scene* scene() { return scene_ ? &*scene_ : nullptr; }
  /// Empty if the latest load succeeded.
  [[nodiscard]] const std::string& error() const { return error_; }

  Settings settings;

 private:
  Source source_;
  FileWatch watch_;
  double since_poll_ = 0;
  std::optional<Document> document_;
  std::optional<Scene> scene_;
  std::string error_;
};

}  // namespace viewer
