#include "cli/diagnostic_output.hpp"

#include <map>
#include <unordered_set>
#include <utility>

#include <fmt/core.h>

#include "pipeline/base/system.hpp"

namespace kiln::cli {
namespace {

constexpr std::size_t mostWarningsOfOneKind = 5;

}  // namespace

void printDiagnostics(std::span<const Diagnostic> diagnostics, std::string_view projectFolder,
                      bool verbose) {
  struct Tally {
    std::size_t count = 0;
    bool shown = false;
  };
  std::unordered_set<std::string> seen;
  std::map<std::string_view, Tally> warnings;
  std::vector<const Diagnostic*> distinct;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!seen.insert(render(diagnostic, projectFolder)).second) continue;
    distinct.push_back(&diagnostic);
    if (diagnostic.severity == Severity::Warning) ++warnings[diagnostic.warningName].count;
  }

  std::string text;
  for (const Diagnostic* diagnostic : distinct) {
    Tally& tally = warnings[diagnostic->warningName];
    if (verbose || tally.count <= mostWarningsOfOneKind) {
      text += render(*diagnostic, projectFolder);
    } else if (!std::exchange(tally.shown, true)) {
      Diagnostic folded = *diagnostic;
      folded.cause += fmt::format(" (and {} more of this kind; -v shows them)", tally.count - 1);
      text += render(folded, projectFolder);
    }
  }
  print(stderr, text);
}

}  // namespace kiln::cli
