#pragma once

#include <span>

#include "cli/command.hpp"

namespace kiln::cli {

struct DiagnosticStyle {
  std::string projectFolder;
  bool verbose = false;
  bool isMsvc = false;
};

Parameter diagnosticsParameter(std::string& word);
// Whether the value of --diagnostics asks for messages in Visual Studio's form.
bool meansMsvc(const std::string& word);

std::string styled(Diagnostic diagnostic, const DiagnosticStyle& style);

// Each diagnostic once, however many targets it came up for. Unless it is verbose, many warnings of
// one kind fold into the first.
void printDiagnostics(std::span<const Diagnostic> diagnostics, const DiagnosticStyle& style);

}  // namespace kiln::cli
