#include "pipeline/engine/schedule/failure_report.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

bool names(const Diagnostic& diagnostic, const std::string& source) {
  return nameKeyOf('/' + diagnostic.location.path).ends_with(nameKeyOf('/' + source)) ||
         (diagnostic.cause + diagnostic.remedy).find('\'' + source + '\'') != std::string::npos;
}

// Such as "'a', 'b', 'c' and 4 more".
std::string firstFewOf(const std::set<std::string_view>& all) {
  constexpr std::size_t mostNamed = 3;
  std::vector<std::string_view> first(all.begin(), all.end());
  first.resize(std::min(all.size(), mostNamed));
  return fmt::format(
      "'{}'{}", join(first, "', '"),
      all.size() > mostNamed ? fmt::format(" and {} more", all.size() - mostNamed) : "");
}

}  // namespace

void FailureReport::add(const Task& task, std::vector<Diagnostic> diagnostics) {
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity == Severity::Error && !names(diagnostic, task.job.source))
      sourcesOfErrors_[render(diagnostic, {})].insert(task.job.source);
    diagnostics_.push_back(std::move(diagnostic));
  }
}

void FailureReport::addWaiting(const Task& task, const std::string& failedSource) {
  waitingFor_[failedSource].insert(task.makesFile ? task.runTimePath() : task.job.source);
}

std::vector<Diagnostic> FailureReport::finish() && {
  for (Diagnostic& diagnostic : diagnostics_) {
    if (diagnostic.severity != Severity::Error) continue;
    const auto sources = sourcesOfErrors_.find(render(diagnostic, {}));
    if (sources == sourcesOfErrors_.end()) continue;
    diagnostic.remedy += fmt::format("{}it fails {}", diagnostic.remedy.empty() ? "" : "\n",
                                     firstFewOf(sources->second));
  }
  for (const auto& [source, waiting] : waitingFor_) {
    Diagnostic& note = diagnostics_.emplace_back();
    note.severity = Severity::Note;
    note.cause =
        fmt::format("{} for '{}': {}", counted(waiting.size(), "asset waits", "assets wait"),
                    source, firstFewOf(waiting));
  }
  return std::move(diagnostics_);
}

}  // namespace kiln::pipeline
