#include "cli/reference/manual_page.hpp"

#include <fmt/format.h>

#include "cli/reference/setting_tables.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::cli {
namespace {

std::string escaped(std::string_view text) { return "\\&" + join(split(text, '-'), "\\-"); }

std::string item(std::string_view name, std::string_view value, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", escaped(name), escaped(value), escaped(meaning));
}

}  // namespace

std::string manualPage(const std::vector<Command>& commands) {
  std::string text = fmt::format(
      ".TH KILN 1 \"\" \"kiln {}\"\n.nh\n.ad l\n.SH NAME\nkiln \\- {}\n.SH SYNOPSIS\n.B "
      "kiln\nCOMMAND [ARGUMENT]...\n.SH COMMANDS\n",
      KILN_VERSION, kilnSummary);
  for (const Command& command : commands) {
    text += fmt::format(".SS kiln {}\n{}.\n", command.name, escaped(command.summary));
    for (const Parameter& parameter : command.parameters)
      text += item(parameter.name, parameter.valueName, parameter.help);
  }
  text += ".SH SETTINGS\n";
  for (const auto& [title, settings] : settingGroups()) {
    text += fmt::format(".SS {}\n", title);
    for (const Setting* setting : settings)
      text += item(setting->name, "= " + valuesOf(*setting, ""), setting->help);
  }
  return text +
         ".SH EXIT STATUS\n0 for success, 1 when an asset or the project has an error, 2 for a "
         "wrong call, and 130 after Ctrl-C.\n"
         ".SH SEE ALSO\nThe manual, in share/doc/kiln below the install prefix.\n";
}

}  // namespace kiln::cli
