#include <memory>

#include "cli/annotations.hpp"
#include "cli/completion.hpp"
#include "cli/manual_page.hpp"
#include "cli/output_file.hpp"
#include "cli/setting_tables.hpp"
#include "pipeline/base/system.hpp"

namespace kiln::cli {
namespace {

struct ReferenceFlags {
  std::string form;
  std::string output;
};

std::string referenceIn(const std::string& written) {
  const Setting forms{.name = "FORM", .choices = {"lua", "markdown", "man", "bash", "fish"}};
  const std::string form = checkingCall([&] { return parseSetting(forms, written).front(); });
  if (form == "lua") return luaAnnotations();
  if (form == "markdown") return settingsAsMarkdown();
  if (form == "man") return manualPage(allCommands());
  return form == "bash" ? bashCompletion(allCommands()) : fishCompletion(allCommands());
}

}  // namespace

Command referenceCommand() {
  const auto flags = std::make_shared<ReferenceFlags>();
  return {"reference",
          "Print Kiln's settings or commands for an editor, a shell or a manual",
          {{"FORM", &flags->form, "", "lua, markdown, man, bash or fish", true},
           {"-o,--output", &flags->output, "FILE", "Write it here"}},
          [flags] {
            const std::string text = referenceIn(flags->form);
            flags->output.empty() ? print(stdout, text) : writeOutputFile(flags->output, text);
            return ExitStatus::Success;
          }};
}

}  // namespace kiln::cli
