#include <memory>

#include "cli/reference/annotations.hpp"
#include "cli/reference/completion.hpp"
#include "cli/reference/manual_page.hpp"
#include "cli/reference/setting_tables.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/engine/output/ownership.hpp"

namespace kiln::cli {
namespace {

struct ReferenceFlags {
  std::string form;
  std::string output;
};

// Each form has a start of its own.
bool isReference(std::string_view text) {
  return std::ranges::any_of(
      std::array{"---@meta\n-- Written by `kiln reference lua`", "### Every entry of a manifest\n",
                 ".TH KILN 1 ", "_kiln() {\n", "complete -c kiln -f -n __fish_use_subcommand"},
      [&](const char* start) { return text.starts_with(start); });
}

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
            flags->output.empty()
                ? print(stdout, text)
                : NamedOutput(flags->output, text, {"a reference", isReference}).write();
            return ExitStatus::Success;
          }};
}

}  // namespace kiln::cli
