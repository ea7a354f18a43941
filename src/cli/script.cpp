#include "script.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <string_view>

#include "failure.hpp"
#include "raster/utf8_path.hpp"
#include "text.hpp"

namespace marrow::cli::script {
namespace {

using Json = nlohmann::json;

/// Without the library's own tag, such as `[json.exception.type_error.302]`.
std::string cause_of(const Json::exception& error) {
  const std::string message = error.what();
  return message.substr(message.find(' ') + 1);
}

/// Puts `place` before the message of whatever goes wrong in `read`.
auto within(const std::string& place, auto read) {
  try {
    return read();
  } catch (const Json::exception& error) {
    throw Failure(place + ": " + cause_of(error));
  } catch (const Failure& failure) {
    throw Failure(place + ": " + failure.message());
  }
}

template <class T>
std::optional<T> optional(const Json& object, const char* key) {
  if (!object.contains(key)) return std::nullopt;
  return within(in_quotes(key), [&] { return object[key].get<T>(); });
}

template <class T>
T required(const Json& object, const char* key) {
  if (const std::optional<T> value = optional<T>(object, key)) return *value;
  throw Failure(in_quotes(key) + " is missing");
}

const Json& list(const Json& object, const char* key) {
  if (!object.contains(key) || !object[key].is_array()) throw Failure(in_quotes(key) + " must be an array");
  return object[key];
}

std::uint32_t whole(const Json& object, const char* key, std::uint32_t fallback, std::uint32_t most) {
  const double number = optional<double>(object, key).value_or(fallback);
  if (number >= 0 && number <= most && number == std::floor(number)) return static_cast<std::uint32_t>(number);
  throw Failure(in_quotes(key) + " must be a whole number from 0 to " + std::to_string(most));
}

/// Refuses any other key, since a misspelt one would silently take its default.
void allow_keys(const Json& object, std::initializer_list<std::string_view> keys) {
  if (!object.is_object()) throw Failure("expected an object");
  for (const auto& member : object.items()) {
    if (std::ranges::find(keys, member.key()) != keys.end()) continue;
    std::string known;
    for (const std::string_view key : keys) known += (known.empty() ? "" : ", ") + in_quotes(key);
    throw Failure("unknown key " + in_quotes(member.key()) + "; the keys here are " + known);
  }
}

Command read_command(const Json& command) {
  const auto verb = required<std::string>(command, "do");
  const auto flag = [&](const char* key) { return optional<bool>(command, key).value_or(false); };
  const auto number = [&](const char* key, double fallback) {
    return optional<double>(command, key).value_or(fallback);
  };
  const std::uint32_t track = whole(command, "track", 0, max_tracks - 1);

  if (verb == "skin") {
    allow_keys(command, {"do", "names"});
    return Skin{required<std::vector<std::string>>(command, "names")};
  }
  if (verb == "place") {
    allow_keys(command, {"do", "x", "y", "scale_x", "scale_y"});
    return Place{optional<float>(command, "x"), optional<float>(command, "y"), optional<float>(command, "scale_x"),
                 optional<float>(command, "scale_y")};
  }
  if (verb == "play" || verb == "queue") {
    allow_keys(command, {"do", "animation", "track", "loop", "fade", "weight", "speed", "delay", "additive"});
    const PlayOptions options{.track = track,
                              .loop = flag("loop"),
                              .fade = number("fade", 0),
                              .weight = number("weight", 1),
                              .speed = number("speed", 1),
                              .delay = number("delay", 0),
                              .additive = flag("additive")};
    return Play{required<std::string>(command, "animation"), options, verb == "queue"};
  }
  if (verb == "fade_out") {
    allow_keys(command, {"do", "track", "fade"});
    return FadeOut{track, number("fade", 0)};
  }
  if (verb == "clear") {
    allow_keys(command, {"do", "track", "fade"});
    return Clear{track};
  }
  if (verb == "step") {
    allow_keys(command, {"do", "dt", "frames"});
    return Step{required<double>(command, "dt"), whole(command, "frames", 1, UINT32_MAX)};
  }
  if (verb == "sample") {
    allow_keys(command, {"do"});
    return Sample{};
  }
  throw Failure("no command named " + in_quotes(verb));
}

Script read_script(const Json& root, const std::filesystem::path& folder) {
  const auto beside = [&](const std::string& name) { return folder / raster::path_of(name); };
  allow_keys(root, {"skeleton", "atlas", "scale", "runs"});
  Script script;
  script.skeleton = beside(required<std::string>(root, "skeleton"));
  if (const auto atlas = optional<std::string>(root, "atlas")) script.atlas = beside(*atlas);
  script.scale = optional<float>(root, "scale").value_or(1);
  for (const Json& entry : list(root, "runs")) {
    within("runs[" + std::to_string(script.runs.size()) + "]", [&] { allow_keys(entry, {"name", "script"}); });
    Run run;
    for (const Json& command : list(entry, "script")) {
      run.push_back(within(place_of(script.runs.size(), run.size()), [&] { return read_command(command); }));
    }
    script.runs.push_back(std::move(run));
  }
  return script;
}

}  // namespace

Script read(const std::filesystem::path& file) {
  return within(file.string(), [&] {
    std::ifstream in(file, std::ios::binary);
    if (!in) throw Failure("cannot open it");
    return read_script(Json::parse(in), file.parent_path());
  });
}

std::string place_of(std::size_t run, std::size_t command) {
  return "runs[" + std::to_string(run) + "].script[" + std::to_string(command) + "]";
}

}  // namespace marrow::cli::script
