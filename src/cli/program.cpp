#include "program.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <new>
#include <ostream>
#include <utility>

#include "commands.hpp"
#include "raster/utf8_path.hpp"
#include "text.hpp"

namespace marrow::cli {
namespace {

constexpr int failed = 1;
constexpr int misused = 2;

/// CLI11's own ranges let NaN through.
CLI::Validator within(double least, double most, const std::string& range) {
  const auto fault = [=](const std::string& text) {
    const double value = std::strtod(text.c_str(), nullptr);
    return value >= least && value <= most ? "" : text + " is not from " + range;
  };
  return {fault, ""};
}

CLI::Validator seconds() { return within(0, 1e6, "0 to 1000000 seconds"); }

/// Adds an option that takes a whole number within limits, which the help leaves out.
template <class T>
CLI::Option* add_number(CLI::App& command, const std::string& name, T& value, int least, int most,
                        const std::string& help) {
  return command.add_option(name, value, help)->type_name("N")->check(CLI::Range(least, most).description(""));
}

/// Adds an option whose values pile up, one for each time that it is given.
CLI::Option* add_list(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                      const std::string& help) {
  return command.add_option(name, values, help)->type_name("NAME")->allow_extra_args(false);
}

CLI::Option* add_path(CLI::App& command, const std::string& name, std::filesystem::path& path,
                      const std::string& help) {
  const auto assign = [&path](const std::string& text) { path = raster::path_of(text); };
  return command.add_option_function<std::string>(name, assign, help);
}

CLI::Option* add_paths(CLI::App& command, const std::string& name, std::vector<std::filesystem::path>& paths,
                       const std::string& help) {
  const auto assign = [&paths](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) paths.push_back(raster::path_of(text));
  };
  return command.add_option_function<std::vector<std::string>>(name, assign, help);
}

std::string fault_of_file(const std::string& name) {
  std::error_code unreadable;
  const std::filesystem::file_status status = std::filesystem::status(raster::path_of(name), unreadable);
  if (!exists(status)) return "File does not exist: " + name;
  return is_directory(status) ? "File is actually a directory: " + name : "";
}

void add_pages(CLI::App& command, raster::PageFileOptions& pages) {
  command.add_flag("--allow-outside-pages", pages.allow_outside, "Follow page names out of the atlas's folder");
}

void add_atlas(CLI::App& command, AtlasChoice& atlas) {
  add_path(command, "--atlas", atlas.file, "The atlas; by default, the one beside the rig")->type_name("FILE");
  add_pages(command, atlas.pages);
}

void add_rig(CLI::App& command, RigFiles& files) {
  add_path(command, "RIG", files.skeleton, "A skeleton, as JSON or binary")
      ->type_name("")
      ->required()
      ->check(fault_of_file);
  add_atlas(command, files.atlas);
}

void add_skins(CLI::App& command, std::vector<std::string>& skins) {
  add_list(command, "--skin", skins, "A skin to wear; repeat it to combine skins, and later ones win");
}

void add_json(CLI::App& command, bool& json) { command.add_flag("--json", json, "Print JSON instead of text"); }

void add_world_settings(CLI::App& command, WorldSettings& settings) {
  const auto choose = [&settings](const std::string& name) {
    for (const Simd simd : {Simd::best, Simd::avx512, Simd::avx2, Simd::sse4, Simd::neon, Simd::wasm, Simd::scalar}) {
      if (name_of(simd) != name) continue;
      settings.simd = simd;
      return;
    }
    throw CLI::ValidationError("--simd", "no instruction set named " + in_quotes(name));
  };
  command.add_option_function<std::string>("--simd", choose, "best, avx512, avx2, sse4, neon, wasm or scalar")
      ->type_name("SET")
      ->default_str("best");
  add_number(command, "--threads", settings.threads, 1, 256, "Threads to work on")->capture_default_str();
}

raster::Pixel parse_color(std::string text) {
  if (text.starts_with('#')) text.erase(0, 1);
  if (text.size() == 6) text += "ff";
  if (text.size() != 8 || text.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
    throw CLI::ValidationError("--background", "expected RRGGBB or RRGGBBAA, in hexadecimal");
  }
  const auto channel = [&](std::size_t at) {
    return static_cast<std::uint8_t>(std::stoi(text.substr(at, 2), nullptr, 16));
  };
  return {channel(0), channel(2), channel(4), channel(6)};
}

CLI::App& add_info(CLI::App& program, InfoOptions& options) {
  CLI::App& command = *program.add_subcommand("info", "List what a rig holds, and where its bytes go");
  add_rig(command, options.files);
  add_json(command, options.json);
  return command;
}

void add_warning_kinds(CLI::App& command, const std::string& name, std::set<WarningKind>& kinds,
                       const std::string& help) {
  const auto add = [name, &kinds](const std::vector<std::string>& words) {
    for (const std::string& word : words) {
      const auto kind = std::ranges::find(warning_kind_names, word) - warning_kind_names.begin();
      if (kind == std::ssize(warning_kind_names)) {
        throw CLI::ValidationError(
            name, "no kind of warning named " + in_quotes(word) + "; there are " + listed(warning_kind_names));
      }
      kinds.insert(static_cast<WarningKind>(kind));
    }
  };
  command.add_option_function<std::vector<std::string>>(name, add, help)
      ->type_name("A,B")
      ->delimiter(',')
      ->allow_extra_args(false);
}

void add_requirements(CLI::App& command, CheckOptions& options) {
  const auto add = [&options](const std::vector<std::string>& words) {
    for (const std::string& word : words) {
      const Result<Requirement> requirement = parse_requirement(word);
      if (!requirement) throw CLI::ValidationError("--require", requirement.error().message);
      options.requirements.push_back(*requirement);
    }
  };
  command.add_option_function<std::vector<std::string>>("--require", add, "A name that every rig must have")
      ->type_name("KIND:NAME")
      ->allow_extra_args(false);
  add_paths(command, "--require-file", options.requirement_files, "A text file with one KIND:NAME to a line")
      ->type_name("FILE")
      ->allow_extra_args(false);
}

CLI::App& add_check(CLI::App& program, CheckOptions& options) {
  CLI::App& command = *program.add_subcommand("check", "Report the errors, warnings and costs of exports");
  add_paths(command, "FILE", options.files, "Skeletons, atlases, and folders to search for them")
      ->type_name("")
      ->required();
  add_atlas(command, options.atlas);
  add_requirements(command, options);
  command.add_flag("--strict", options.strict, "Fail on warnings too");
  add_warning_kinds(command, "--fail-on", options.fail_on, "Fail on warnings of these kinds");
  add_warning_kinds(command, "--allow", options.allow, "Never fail on warnings of these kinds, even with --strict");
  add_json(command, options.json);
  command.footer("The exit status is 1 if a file has an error.\nKinds of name: " + listed(Requirement::kind_names) +
                 "\nKinds of warning: " + listed(warning_kind_names));
  return command;
}

void add_picture_options(CLI::App& command, RenderOptions& options) {
  constexpr int side = raster::max_picture_side;
  add_number(command, "--width", options.width, 1, side, "Of a frame, in pixels; by default, to suit the figure");
  add_number(command, "--height", options.height, 1, side, "Of a frame, in pixels; by default, to suit the figure");
  CLI::Option* scale =
      command.add_option("--scale", options.scale, "Pixels for a unit of the rig; by default, to fit the frame")
          ->type_name("FACTOR")
          ->check(within(1e-6, 1e6, "0.000001 to 1000000"));
  const auto set_origin = [&options](const std::pair<double, double>& at) {
    options.origin = glm::dvec2(at.first, at.second);
  };
  command
      .add_option_function<std::pair<double, double>>("--origin", set_origin,
                                                      "Where the rig's origin is, in pixels from a frame's top left")
      ->type_name("X,Y")
      ->delimiter(',')
      ->check(within(-1e6, 1e6, "-1000000 to 1000000 pixels"))
      ->needs(scale);
  add_number(command, "--supersample", options.supersample, 1, 8, "Average N by N samples for a pixel")
      ->capture_default_str();
  const auto set_background = [&options](const std::string& text) { options.background = parse_color(text); };
  command.add_option_function<std::string>("--background", set_background, "RRGGBB or RRGGBBAA")
      ->type_name("COLOR")
      ->default_str("303440");
  const auto set_alpha = [&options](const std::string& kind) {
    options.files.atlas.pages.premultiplied = kind == "premultiplied";
  };
  command.add_option_function<std::string>("--alpha", set_alpha, "Take the images as straight or premultiplied")
      ->type_name("KIND")
      ->check(CLI::IsMember({"straight", "premultiplied"}).description(""));
}

CLI::App& add_render(CLI::App& program, RenderOptions& options) {
  CLI::App& command = *program.add_subcommand("render", "Draw a rig to PNG or GIF files, with no display");
  add_rig(command, options.files);
  add_path(command, "--out", options.out, "What to write; see below")->type_name("FILE")->required();
  add_list(command, "--animation", options.animations,
           "An animation to loop; repeat it for higher tracks. By default, the setup pose");
  add_skins(command, options.skins);
  command.add_option("--time", options.time, "When the first frame is taken")
      ->type_name("SECONDS")
      ->check(seconds())
      ->capture_default_str();
  add_number(command, "--count", options.count, 1, max_characters, "Characters, in a grid and out of step")
      ->capture_default_str();
  command.add_option("--duration", options.duration, "The time that the frames span; by default, one loop")
      ->type_name("SECONDS")
      ->check(seconds());
  CLI::Option* frames = add_number(command, "--frames", options.frames, 1, max_frames, "Frames, evenly spaced");
  add_number(command, "--fps", options.fps, 1, 1000, "Frames a second, for a GIF or numbered frames")
      ->capture_default_str()
      ->excludes(frames);
  add_picture_options(command, options);
  command.footer(
      "Examples:\n"
      "  marrow render hero.json --animation run --time 0.2 --out run.png   one picture\n"
      "  marrow render hero.json --animation run --frames 12 --out run.png  a contact sheet\n"
      "  marrow render hero.json --animation run --out 'run-###.png'        numbered frames\n"
      "  marrow render hero.json --animation run --out run.gif              an animated GIF");
  return command;
}

CLI::App& add_trace(CLI::App& program, TraceOptions& options) {
  CLI::App& command = *program.add_subcommand("trace", "Play a script, and print bones, triangles and events as JSON");
  add_path(command, "SCRIPT", options.script, "A JSON file; see below")->type_name("")->required();
  add_pages(command, options.pages);
  add_number(command, "--crowd", options.crowd, 0, max_characters, "Other characters, which must change nothing")
      ->capture_default_str();
  add_world_settings(command, options.world);
  command.footer(R"(A script's commands are skin, place, play, queue, fade_out, clear, step and sample:
  {"skeleton": "hero.json", "runs": [{"script": [
    {"do": "play", "animation": "run", "loop": true},
    {"do": "step", "dt": 0.02, "frames": 10},
    {"do": "sample"}]}]})");
  return command;
}

CLI::App& add_bench(CLI::App& program, BenchOptions& options) {
  CLI::App& command = *program.add_subcommand("bench", "Time a crowd of one rig, and measure its memory");
  add_rig(command, options.files);
  add_list(command, "--animations", options.animations, "Animations to share out; by default, all")
      ->delimiter(',')
      ->type_name("A,B");
  add_skins(command, options.skins);
  add_list(command, "--wardrobe", options.wardrobe, "Skin folders; each character wears one skin from each")
      ->delimiter(',')
      ->type_name("F,G");
  add_number(command, "--count", options.count, 1, max_characters, "Characters")->capture_default_str();
  add_number(command, "--frames", options.frames, 1, max_frames, "Frames to time")->capture_default_str();
  add_number(command, "--switch-every", options.switch_every, 0, max_frames,
             "Crossfade to the next animation every N frames");
  add_world_settings(command, options.world);
  command.add_flag("--gpu", options.gpu, "Write the data for GPU skinning instead of vertices; no GPU is used");
  command.add_flag("--profile", options.profile, "Run the frames again, and give each stage's time");
  add_json(command, options.json);
  return command;
}

int dispatch(std::vector<std::string> arguments, const Console& console) {
  CLI::App program("Inspects, checks, draws and times Spine exports.", "marrow");
  program.set_version_flag("--version", "marrow " MARROW_VERSION);
  program.require_subcommand(0, 1);
  program.allow_windows_style_options(false);  // A path may begin with a slash there too.

  InfoOptions info_options;
  CheckOptions check_options;
  RenderOptions render_options;
  TraceOptions trace_options;
  BenchOptions bench_options;
  bool passed = true;
  add_info(program, info_options).callback([&] { info(info_options, console); });
  add_check(program, check_options).callback([&] { passed = check(check_options, console); });
  add_render(program, render_options).callback([&] { render(render_options, console); });
  add_trace(program, trace_options).callback([&] { trace(trace_options, console); });
  add_bench(program, bench_options).callback([&] { bench(bench_options, console); });

  try {
    std::ranges::reverse(arguments);  // As CLI11 wants them.
    program.parse(arguments);
  } catch (const CLI::Success& request) {
    return program.exit(request, console.out, console.err);
  } catch (const CLI::ParseError& error) {
    console.err << "marrow: " << printable(error.what()) << "\nRun it with --help for the options.\n";
    return misused;
  }
  if (program.get_subcommands().empty()) {
    console.err << program.help();
    return misused;
  }
  return passed ? 0 : failed;
}

}  // namespace

void warn(const Console& console, std::string_view message) {
  console.err << "marrow: warning: " << printable(message) << '\n';
}

void warn(const Console& console, std::span<const std::string> messages) {
  for (const std::string& message : messages) warn(console, message);
}

int run(std::vector<std::string> arguments, const Console& console) {
  std::string message;
  try {
    const int status = dispatch(std::move(arguments), console);
    if (console.out.flush()) return status;
    message = "cannot write the output";
  } catch (const Failure& failure) {
    message = failure.message();
  } catch (const std::bad_alloc&) {
    message = "out of memory";
  } catch (const std::exception& error) {
    message = error.what();
  }
  console.err << "marrow: " << printable(message) << '\n';
  return failed;
}

}  // namespace marrow::cli
