#include "pipeline/base/diagnostic.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

const char* labelOf(Severity severity) {
  switch (severity) {
    case Severity::Quotation:
    case Severity::Note: return "note";
    case Severity::Warning: return "warning";
    case Severity::Loss:
    case Severity::Error: break;
  }
  return "error";
}

}  // namespace

std::string toString(const Location& location) {
  if (location.line == 0) return location.path;
  return fmt::format("{}:{}:{}", location.path, location.line, location.column);
}

Diagnostic Warning::at(Location location, std::string cause, std::string remedy) const {
  return {isLoss ? Severity::Loss : Severity::Warning, std::move(location), std::move(cause),
          std::move(remedy), std::string(name)};
}

Diagnostic Warning::lossAt(Location location, std::string cause, std::string remedy) const {
  return Warning{name, help, true}.at(std::move(location), std::move(cause), std::move(remedy));
}

Diagnostic errorAt(Location location, std::string cause, std::string remedy) {
  return {Severity::Error, std::move(location), std::move(cause), std::move(remedy)};
}

void fail(Location location, std::string cause, std::string remedy) {
  throw Failure(errorAt(std::move(location), std::move(cause), std::move(remedy)));
}

std::string render(const Diagnostic& diagnostic, std::string_view projectFolder) {
  if (diagnostic.severity == Severity::Quotation) {
    return diagnostic.cause + (diagnostic.cause.ends_with('\n') ? "" : "\n");
  }
  Location shown = diagnostic.location;
  shown.path = shown.path.empty() ? "kiln" : tidyPath(joinPath(projectFolder, shown.path));
  std::string text = printable(
      fmt::format("{}: {}: {}", toString(shown), labelOf(diagnostic.severity), diagnostic.cause));
  if (!diagnostic.warningName.empty()) text += fmt::format(" [{}]", diagnostic.warningName);
  text += '\n';
  for (const std::string_view line : split(diagnostic.remedy, '\n')) {
    text += fmt::format("  {}\n", printable(line));
  }
  return text;
}

}  // namespace kiln::pipeline
