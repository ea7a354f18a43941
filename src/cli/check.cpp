#include <algorithm>
#include <deque>
#include <map>
#include <ostream>

#include "commands.hpp"
#include "costs.hpp"
#include "json.hpp"
#include "marrow/load.hpp"
#include "raster/export_paths.hpp"
#include "text.hpp"

namespace marrow::cli {
namespace {

namespace fs = std::filesystem;

struct Findings {
  fs::path file;
  std::vector<std::string> errors{};
  std::vector<std::string> warnings{};
  std::vector<Cost> costs{};

  /// The library's messages start with the file's name, which the report gives once.
  void add(std::vector<std::string>& list, const std::string& message) const {
    const std::string prefix = file.string() + ": ";
    list.push_back(message.substr(message.starts_with(prefix) ? prefix.size() : 0));
  }
  void error(const std::string& message) { add(errors, message); }
  void warning(const std::string& message) { add(warnings, message); }
};

/// Checks each atlas once, however many rigs share it.
class Checker {
 public:
  explicit Checker(const CheckOptions& options) : options_(options) {}

  std::deque<Findings> run() && {
    for (const fs::path& file : options_.files) {
      if (raster::has_atlas_name(file)) {
        visit_atlas(file);
      } else {
        visit_rig(file);
      }
    }
    for (const auto& [file, atlas] : atlases_) report_unused(atlas);
    return std::move(findings_);
  }

 private:
  struct SharedAtlas {
    Findings& findings;
    Result<Atlas> atlas;
    std::vector<bool> used{};  ///< For each region. Empty until a rig has loaded with it.
    bool all_rigs_loaded = true;
  };

  SharedAtlas& visit_atlas(const fs::path& file) {
    const fs::path key = fs::absolute(file).lexically_normal();
    if (const auto known = atlases_.find(key); known != atlases_.end()) return known->second;

    Findings& findings = findings_.emplace_back(Findings{file});
    Result<Atlas> atlas = load_atlas(file);
    if (atlas) {
      for (const std::string& warning : atlas->warnings) findings.warning(warning);
      for (Page& page : atlas->pages) check_image(page, findings);
    } else {
      findings.error(atlas.error().message);
    }
    return atlases_.emplace(key, SharedAtlas{findings, std::move(atlas)}).first->second;
  }

  /// Also prepares the page, as a game would.
  void check_image(Page& page, Findings& findings) const {
    const Result<raster::PageImage> image = raster::load_page(page, findings.file, options_.atlas.pages);
    if (!image) return findings.warning(image.error().message);
    for (const std::string& warning : image->warnings) findings.warning(warning);
  }

  void visit_rig(const fs::path& file) {
    Findings& findings = findings_.emplace_back(Findings{file});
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
      if (!is_atlas_own) findings.warning(warning);
    }
    if (atlas != nullptr) {
      shared->used.resize(atlas->regions.size());
      for (const std::uint32_t region : rig->used_regions()) shared->used[region] = true;
      findings.costs = measure_costs(*rig);
    } else if (!atlas_file && std::ranges::any_of(rig->attachments(), is_image)) {
      findings.error(atlas_file.error().message);
    }
  }

  static bool is_image(const AttachmentInfo& attachment) {
    return attachment.kind == AttachmentKind::region || attachment.kind == AttachmentKind::mesh;
  }

  static void report_unused(const SharedAtlas& shared) {
    if (!shared.all_rigs_loaded) return;
    for (std::size_t region = 0; region < shared.used.size(); ++region) {
      if (shared.used[region]) continue;
      shared.findings.warning("the region " + in_quotes(shared.atlas->regions[region].name) + " is unused");
    }
  }

  const CheckOptions& options_;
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
  for (const std::string& warning : findings.warnings) out << "  warning: " << printable(warning) << '\n';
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
          {"warnings", findings.warnings},
          {"costs", json_array(findings.costs, cost_json)}};
}

}  // namespace

bool check(const CheckOptions& options, const Console& console) {
  const std::deque<Findings> files = Checker(options).run();
  std::size_t errors = 0;
  std::size_t warnings = 0;
  for (const Findings& findings : files) {
    errors += findings.errors.size();
    warnings += findings.warnings.size();
  }
  const bool passed = errors == 0 && (warnings == 0 || !options.strict);

  if (options.json) {
    print_line(console.out, {{"passed", passed}, {"files", json_array(files, findings_json)}});
  } else {
    for (const Findings& findings : files) print_text(console.out, findings);
    console.out << "\nerrors: " << errors << ", warnings: " << warnings << '\n';
  }
  return passed;
}

}  // namespace marrow::cli
