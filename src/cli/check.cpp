#include <algorithm>
#include <deque>
#include <map>
#include <ostream>
#include <set>
#include <system_error>

#include "commands.hpp"
#include "costs.hpp"
#include "export_files.hpp"
#include "json.hpp"
#include "marrow/load.hpp"
#include "raster/export_paths.hpp"
#include "raster/utf8_path.hpp"
#include "text.hpp"

namespace marrow::cli {
namespace {

namespace fs = std::filesystem;

struct Warning {
  WarningKind kind = WarningKind::skeleton;
  std::string message;

  [[nodiscard]] std::string_view kind_name() const { return warning_kind_names.at(static_cast<std::size_t>(kind)); }
};

struct Findings {
  fs::path file;
  std::vector<std::string> errors{};
  std::vector<Warning> warnings{};
  std::vector<Cost> costs{};

  /// The library's messages start with the file's name, which the report gives once.
  [[nodiscard]] std::string without_file(const std::string& message) const {
    const std::string prefix = file.string() + ": ";
    return message.substr(message.starts_with(prefix) ? prefix.size() : 0);
  }
  void error(const std::string& message) { errors.push_back(without_file(message)); }
  void warning(WarningKind kind, const std::string& message) { warnings.push_back({kind, without_file(message)}); }
};

/// Checks each atlas once, however many rigs share it.
class Checker {
 public:
  explicit Checker(const CheckOptions& options) : options_(options), requirements_(options.requirements) {
    for (const fs::path& file : options.requirement_files) {
      const std::vector<Requirement> more = read_requirements(file);
      requirements_.insert(requirements_.end(), more.begin(), more.end());
    }
  }

  std::deque<Findings> run() && {
    for (const fs::path& file : options_.files) {
      std::error_code unreadable;
      fs::is_directory(file, unreadable) ? visit_folder(file) : visit_file(file);
    }
    for (const auto& [file, atlas] : atlases_) report_unused(atlas);
    report_absent_skeletons();
    return std::move(findings_);
  }

 private:
  struct SharedAtlas {
    Findings& findings;
    Result<Atlas> atlas;
    std::vector<bool> used{};  ///< For each region. Empty until a rig has loaded with it.
    bool all_rigs_loaded = true;
  };

  void visit_folder(const fs::path& folder) {
    const Result<std::vector<fs::path>> files = exports_in(folder);
    if (!files) return findings_.emplace_back(Findings{folder}).error(files.error().message);
    for (const fs::path& file : *files) visit_file(file);
  }

  void visit_file(const fs::path& file) {
    if (!raster::has_atlas_name(file)) return visit_rig(file);
    visit_atlas(file);
  }

  SharedAtlas& visit_atlas(const fs::path& file) {
    const fs::path key = fs::absolute(file).lexically_normal();
    if (const auto known = atlases_.find(key); known != atlases_.end()) return known->second;

    Findings& findings = findings_.emplace_back(Findings{file});
    Result<Atlas> atlas = load_atlas(file);
    if (atlas) {
      for (const std::string& warning : atlas->warnings) findings.warning(WarningKind::atlas, warning);
      for (Page& page : atlas->pages) check_image(page, findings);
    } else {
      findings.error(atlas.error().message);
    }
    return atlases_.emplace(key, SharedAtlas{findings, std::move(atlas)}).first->second;
  }

  /// Also prepares the page, as a game would.
  void check_image(Page& page, Findings& findings) const {
    const Result<raster::PageImage> image = raster::load_page(page, findings.file, options_.atlas.pages);
    if (!image) return findings.warning(WarningKind::image, image.error().message);
    for (std::size_t i = 0; i < image->warnings.size(); ++i) {
      findings.warning(i == 0 && image->size_differs ? WarningKind::page_size : WarningKind::alpha, image->warnings[i]);
    }
  }

  void visit_rig(const fs::path& file) {
    Findings& findings = findings_.emplace_back(Findings{file});
    skeletons_.insert(file.filename().string());
    const Result<fs::path> atlas_file = find_atlas({file, options_.atlas});
    SharedAtlas* shared = atlas_file ? &visit_atlas(*atlas_file) : nullptr;
    const Atlas* atlas = shared != nullptr && shared->atlas ? &*shared->atlas : nullptr;

    const Result<Rig> rig = load_rig(file, atlas);
    if (!rig) {
      if (shared != nullptr) shared->all_rigs_loaded = false;
      return findings.error(rig.error().message);
    }
    for (const std::string& warning : rig->warnings()) {
      const bool is_atlas_own = atlas != nullptr && std::ranges::count(atlas->warnings, warning) > 0;
      if (!is_atlas_own) findings.warning(WarningKind::skeleton, warning);
    }
    if (atlas != nullptr) {
      shared->used.resize(atlas->regions.size());
      for (const std::uint32_t region : rig->used_regions()) shared->used[region] = true;
      findings.costs = measure_costs(*rig);
    } else if (!atlas_file && std::ranges::any_of(rig->attachments(), is_image)) {
      findings.error(atlas_file.error().message);
    }
    check_requirements(*rig, atlas != nullptr ? shared : nullptr, findings);
  }

  /// `shared` has loaded, or is null.
  void check_requirements(const Rig& rig, SharedAtlas* shared, Findings& findings) const {
    for (const Requirement& requirement : requirements_) {
      if (!requirement.skeleton.empty() && requirement.skeleton != findings.file.filename().string()) continue;
      if (!is_met(requirement, rig, shared != nullptr ? &*shared->atlas : nullptr)) {
        findings.error("the required " + subject_of(requirement) + " is missing");
      } else if (requirement.kind == Requirement::Kind::region && shared != nullptr) {
        // The game's code uses it, and the other frames of that name.
        for (std::size_t region = 0; region < shared->used.size(); ++region) {
          if (shared->atlas->regions[region].name == requirement.name) shared->used[region] = true;
        }
      }
    }
  }

  /// Otherwise a renamed or lost export would meet all its requirements.
  void report_absent_skeletons() {
    std::set<std::string> absent;
    for (const Requirement& requirement : requirements_) {
      const bool is_present =
          requirement.skeleton.empty() ? !skeletons_.empty() : skeletons_.contains(requirement.skeleton);
      if (!is_present) absent.insert(requirement.skeleton);
    }
    for (const std::string& name : absent) {
      findings_.emplace_back(Findings{name.empty() ? options_.files.front() : raster::path_of(name)})
          .error(name.empty() ? "names are required, but no skeleton was checked"
                              : "names are required of this skeleton, but it is not among those checked");
    }
  }

  static bool is_image(const AttachmentInfo& attachment) {
    return attachment.kind == AttachmentKind::region || attachment.kind == AttachmentKind::mesh;
  }

  static void report_unused(const SharedAtlas& shared) {
    if (!shared.all_rigs_loaded) return;
    for (std::size_t region = 0; region < shared.used.size(); ++region) {
      if (shared.used[region]) continue;
      shared.findings.warning(WarningKind::unused_region,
                              "the region " + in_quotes(shared.atlas->regions[region].name) + " is unused");
    }
  }

  const CheckOptions& options_;
  std::vector<Requirement> requirements_;
  std::set<std::string> skeletons_;  // The names of their files.
  std::deque<Findings> findings_;
  std::map<fs::path, SharedAtlas> atlases_;
};

void print_costs(std::ostream& out, const std::vector<Cost>& costs) {
  std::vector<Row> rows{{"  at most, in"}};
  for (const std::string_view name : cost_names) std::ranges::replace(rows[0].emplace_back(name), '_', ' ');
  for (const Cost& cost : costs) {
    Row& row = rows.emplace_back(Row{"  " + (cost.animation.empty() ? "(setup pose)" : cost.animation)});
    for (const std::size_t amount : cost.amounts) row.push_back(std::to_string(amount));
  }
  print_table(out, rows);
}

void print_text(std::ostream& out, const Findings& findings) {
  out << printable(findings.file.string()) << '\n';
  for (const std::string& error : findings.errors) out << "  error: " << printable(error) << '\n';
  for (const Warning& warning : findings.warnings) {
    out << "  warning: " << printable(warning.message) << " [" << warning.kind_name() << "]\n";
  }
  if (!findings.costs.empty()) print_costs(out, findings.costs);
}

Json cost_json(const Cost& cost) {
  Json json{{"animation", cost.animation}};
  for (std::size_t i = 0; i < cost_names.size(); ++i) json[std::string(cost_names[i])] = cost.amounts[i];
  return json;
}

Json findings_json(const Findings& findings) {
  return {{"file", findings.file.string()},
          {"errors", findings.errors},
          {"warnings", json_array(findings.warnings, [](const Warning& warning) { return warning.message; })},
          {"warning_kinds", json_array(findings.warnings, [](const Warning& warning) { return warning.kind_name(); })},
          {"costs", json_array(findings.costs, cost_json)}};
}

}  // namespace

bool check(const CheckOptions& options, const Console& console) {
  const std::deque<Findings> files = Checker(options).run();
  const auto fails = [&options](const Warning& warning) {
    return (options.strict || options.fail_on.contains(warning.kind)) && !options.allow.contains(warning.kind);
  };
  std::size_t errors = 0;
  std::ptrdiff_t failing_warnings = 0;
  std::size_t warnings = 0;
  for (const Findings& findings : files) {
    errors += findings.errors.size();
    warnings += findings.warnings.size();
    failing_warnings += std::ranges::count_if(findings.warnings, fails);
  }
  const bool passed = errors == 0 && failing_warnings == 0;

  if (options.json) {
    print_line(console.out, {{"passed", passed}, {"files", json_array(files, findings_json)}});
  } else {
    for (const Findings& findings : files) print_text(console.out, findings);
    console.out << "\nerrors: " << errors << ", warnings: " << warnings;
    if (failing_warnings > 0) console.out << ", of which " << failing_warnings << " must be fixed";
    console.out << '\n';
  }
  return passed;
}

}  // namespace marrow::cli
