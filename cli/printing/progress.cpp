#include "cli/printing/progress.hpp"

#include <utility>

#include <fmt/format.h>

#include "cli/printing/diagnostic_output.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::cli {
namespace {

constexpr std::string_view eraseLine = "\r\x1B[K";

Progress::Style styleFor(const ProjectFlags& flags) {
  if (flags.json) return Progress::Style::Silent;
  if (flags.verbose) return Progress::Style::FilesWithReasons;
  const bool canRedraw = isTerminal(stdout) && environmentVariable("TERM") != "dumb";
  return canRedraw ? Progress::Style::Line : Progress::Style::Files;
}

// A line that wraps cannot be erased. No character is wider than its bytes are many.
std::string cutToFit(std::string line) {
  std::size_t size = std::min(line.size(), terminalWidth(stdout) - 1);
  while (size > 0 && (line[size] & 0xC0) == 0x80) --size;
  return line.erase(size);
}

}  // namespace

Progress::Progress(const ProjectFlags& flags) : Progress(styleFor(flags)) {}

void Progress::waitingForAnotherBuild() {
  print(stderr, "kiln: waiting for another build of this output folder\n");
}

void Progress::progress(std::size_t done, std::size_t total, std::string_view source) {
  const auto now = std::chrono::steady_clock::now();
  if (now < nextDrawing_) return;
  nextDrawing_ = now + std::chrono::milliseconds(40);
  if (style_ == Style::Line) {
    unprinted_.append(eraseLine).append(
        cutToFit(fmt::format("[{}/{}] {}", done, total, printable(source))));
  }
  flush();
}

void Progress::built(std::string_view path, std::string_view reason, bool isFromCache) {
  if (style_ < Style::Files) return;
  unprinted_ += fmt::format("{} {}{}\n", isFromCache ? "fetched" : "built", printable(path),
                            style_ == Style::FilesWithReasons ? ": " + printable(reason) : "");
}

void Progress::removed(std::string_view path) {
  if (style_ >= Style::Files) unprinted_ += fmt::format("removed {}\n", printable(path));
}

void Progress::finish() {
  if (style_ == Style::Line) unprinted_ = eraseLine;
  flush();
}

void Progress::flush() {
  if (!unprinted_.empty()) print(stdout, std::exchange(unprinted_, {}));
}

Json countsOf(const BuildReport& report) {
  return Json{{"built", report.built},
              {"up_to_date", report.upToDate},
              {"from_cache", report.fromCache},
              {"failed", report.failed},
              {"removed", report.removed}};
}

std::string summaryOf(const BuildReport& report) {
  std::string text = fmt::format("{} built, {} up to date", report.built, report.upToDate);
  if (report.fromCache > 0) text += fmt::format(", {} from the cache", report.fromCache);
  if (report.removed > 0) text += fmt::format(", {} removed", report.removed);
  if (report.failed > 0) text += fmt::format(", {} failed", report.failed);
  return text;
}

ExitStatus conclude(const BuildReport& report, const Project& project, const ProjectFlags& flags,
                    std::string_view summary) {
  printDiagnostics(report.diagnostics, flags.styleFor(project));
  if (report.interrupted) print(stderr, "kiln: interrupted\n");
  print(stdout, fmt::format("{}\n", summary));
  if (report.interrupted) return ExitStatus::Interrupted;
  return hasErrors(report.diagnostics) ? ExitStatus::Error : ExitStatus::Success;
}

ExitStatus conclude(const BuildReport& report, const Project& project, const ProjectFlags& flags) {
  return conclude(report, project, flags,
                  flags.json ? jsonText(countsOf(report)) : summaryOf(report));
}

}  // namespace kiln::cli
