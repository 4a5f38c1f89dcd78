#include "cli/printing/diagnostic_output.hpp"

#include <map>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/builders/settings.hpp"

namespace kiln::cli {
namespace {

constexpr std::size_t mostWarningsOfOneKind = 5;

}  // namespace

Parameter diagnosticsParameter(std::string& word) {
  word = "gcc";
  return {"--diagnostics", &word, "STYLE", "gcc, or msvc for Visual Studio's error list"};
}

bool meansMsvc(const std::string& word) {
  const Setting styles{.name = "--diagnostics", .choices = {"gcc", "msvc"}};
  return checkingCall([&] { return parseSetting(styles, word).front() == "msvc"; });
}

// Visual Studio takes a relative path to start at its own project's folder.
std::string styled(Diagnostic diagnostic, const DiagnosticStyle& style) {
  Location& where = diagnostic.location;
  if (!style.isMsvc || where.path.empty()) return render(diagnostic, style.projectFolder);
  const std::string path =
      tidyPath(joinPath(systemDisk().realPath(style.projectFolder), where.path));
  where = {where.line == 0 ? path : fmt::format("{}({},{})", path, where.line, where.column)};
  return render(diagnostic, {});
}

void printDiagnostics(std::span<const Diagnostic> diagnostics, const DiagnosticStyle& style) {
  struct Tally {
    std::size_t count = 0;
    bool shown = false;
  };
  std::unordered_set<std::string> seen;
  std::map<std::string_view, Tally> warnings;
  std::vector<const Diagnostic*> distinct;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!seen.insert(render(diagnostic, {})).second) continue;
    distinct.push_back(&diagnostic);
    if (diagnostic.severity == Severity::Warning) ++warnings[diagnostic.warningName].count;
  }

  std::string text;
  for (const Diagnostic* diagnostic : distinct) {
    Tally& tally = warnings[diagnostic->warningName];
    if (style.verbose || tally.count <= mostWarningsOfOneKind) {
      text += styled(*diagnostic, style);
    } else if (!std::exchange(tally.shown, true)) {
      Diagnostic folded = *diagnostic;
      folded.cause += fmt::format(" (and {} more of this kind; -v shows them)", tally.count - 1);
      text += styled(folded, style);
    }
  }
  print(stderr, text);
}

}  // namespace kiln::cli
