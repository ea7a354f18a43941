#include "bench_report.hpp"

#include <array>
#include <ostream>
#include <string>
#include <utility>

#include "json.hpp"
#include "text.hpp"

namespace marrow::cli {
namespace {

double nanoseconds_each(double seconds, const BenchReport& report) { return seconds * 1e9 / report.count; }

Row time_row(std::string_view name, double seconds, const BenchReport& report) {
  return {std::string(name), decimal(seconds * 1e3, 3), decimal(nanoseconds_each(seconds, report), 1)};
}

auto breaks_of(const Profile& profile) {
  return std::to_array<std::pair<std::string, std::uint32_t>>({{"material", profile.breaks.material},
                                                               {"blend", profile.breaks.blend},
                                                               {"texture", profile.breaks.texture},
                                                               {"index_range", profile.breaks.index_range}});
}

void print_profile(std::ostream& out, const Profile& profile, const BenchReport& report) {
  std::vector<Row> stages{{"stage", "ms", "ns a character", "share", "allocations"}};
  for (const StageProfile& stage : profile.stages) {
    Row& row = stages.emplace_back(time_row(stage.name, stage.seconds, report));
    row.insert(row.end(), {percent(stage.share), std::to_string(stage.allocations)});
  }
  stages.push_back(time_row("all", profile.seconds, report));
  print_table(out << '\n', stages);

  std::vector<Row> counts{{"characters posed", std::to_string(profile.posed)},
                          {"bones", std::to_string(profile.bones)}};
  for (const auto& [reason, count] : breaks_of(profile)) {
    counts.push_back({"batches broken by " + reason, std::to_string(count)});
  }
  print_table(out << '\n', counts);
}

Json profile_json(const Profile& profile, const BenchReport& report) {
  const auto stage_json = [&](const StageProfile& stage) {
    return Json{{"name", stage.name},
                {"ns", nanoseconds_each(stage.seconds, report)},
                {"share", stage.share},
                {"allocations", stage.allocations}};
  };
  Json json{{"stages", json_array(profile.stages, stage_json)}, {"posed", profile.posed}, {"bones", profile.bones}};
  for (const auto& [reason, count] : breaks_of(profile)) json["breaks"][reason] = count;
  return json;
}

}  // namespace

void print_text(std::ostream& out, const BenchReport& report) {
  print_table(out, {{"time", "ms", "ns a character"},
                    time_row("median frame", report.frame.median, report),
                    time_row("worst frame", report.frame.worst, report),
                    time_row("median update alone", report.update.median, report),
                    {"median load", decimal(report.load.median * 1e3, 3)}});
  print_table(out << '\n', {{"instruction set", std::string(name_of(report.simd))},
                            {"threads", std::to_string(report.threads)},
                            {"characters", std::to_string(report.count)},
                            {"vertices", std::to_string(report.vertices)},
                            {"triangles", std::to_string(report.triangles)},
                            {"draw calls", std::to_string(report.draw_calls)},
                            {"bytes drawn for a character", decimal(report.frame_bytes, 0)},
                            {"bytes for a character", std::to_string(report.character_bytes)},
                            {"bytes for the rig", std::to_string(report.rig_bytes)}});
  if (report.profile) print_profile(out, *report.profile, report);
}

void print_json(std::ostream& out, const BenchReport& report) {
  Json json{{"simd", name_of(report.simd)},
            {"threads", report.threads},
            {"count", report.count},
            {"frame_ns", nanoseconds_each(report.frame.median, report)},
            {"worst_frame_ns", nanoseconds_each(report.frame.worst, report)},
            {"update_ns", nanoseconds_each(report.update.median, report)},
            {"vertices", report.vertices},
            {"triangles", report.triangles},
            {"draw_calls", report.draw_calls},
            {"frame_bytes", report.frame_bytes},
            {"reach", report.reach},
            {"character_bytes", report.character_bytes},
            {"rig_bytes", report.rig_bytes},
            {"load_ms", report.load.median * 1e3}};
  if (report.profile) json["profile"] = profile_json(*report.profile, report);
  print_line(out, json);
}

}  // namespace marrow::cli
