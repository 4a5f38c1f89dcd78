#include "cli/reference/setting_tables.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/built_in_types.hpp"
#include "pipeline/builders/external/type_table.hpp"
#include "pipeline/engine/manifest/manifest.hpp"
#include "pipeline/engine/manifest/warning_policy.hpp"

namespace kiln::cli {
namespace {

std::string wrapped(std::string_view text, std::string_view indent) {
  constexpr std::size_t width = 80;
  std::string lines;
  std::string line;
  for (const std::string_view word : split(text, ' ')) {
    if (!line.empty() && indent.size() + line.size() + word.size() >= width)
      lines += fmt::format("{}{}\n", indent, std::exchange(line, {}));
    line += fmt::format("{}{}", line.empty() ? "" : " ", word);
  }
  return fmt::format("{}{}{}\n", lines, indent, line);
}

}  // namespace

std::vector<SettingGroup> settingGroups() {
  std::vector<SettingGroup> groups{
      {"every entry of a manifest",
       {&outputSetting, &targetsSetting, &excludeSetting, &formatSetting}}};
  for (const AssetType* type : builtInTypes()) {
    SettingGroup group{std::string(type->name), type->settings};
    std::erase(group.settings, &formatSetting);
    if (!group.settings.empty()) groups.push_back(std::move(group));
  }
  return groups;
}

std::string valuesOf(const Setting& setting, std::string_view quote) {
  std::vector<std::string_view> words = setting.choices;
  if (words.empty() && !setting.fallback.empty()) words.push_back(setting.fallback);
  std::vector<std::string> values;
  values.reserve(words.size());
  for (const std::string_view word : words)
    values.push_back(
        fmt::format("{0}{1}{0}{2}", quote, word, word == setting.fallback ? " (default)" : ""));
  if (setting.shape == Setting::Shape::Table) return "a table";
  if (setting.shape == Setting::Shape::List)
    return values.empty() ? "a list" : "a list of " + join(values, ", ");
  if (!setting.choices.empty()) return join(values, ", ");
  return values.empty() ? (setting.isName ? "a name" : "a path") : "a number: " + values[0];
}

std::vector<const Warning*> knownWarnings() { return allWarnings(TypeTable({"user"})); }

std::string settingsAsText() {
  std::string text;
  for (const auto& [title, settings] : settingGroups()) {
    text += fmt::format("{}Settings of {}:\n", text.empty() ? "" : "\n", title);
    for (const Setting* setting : settings)
      text += fmt::format("  {} = {}\n{}", setting->name, valuesOf(*setting, ""),
                          wrapped(setting->help, "      "));
  }
  return text;
}

std::string settingsAsMarkdown() {
  std::string text;
  for (const auto& [title, settings] : settingGroups()) {
    text += fmt::format("### {}{}\n\n| setting | values | meaning |\n| --- | --- | --- |\n",
                        upperCase(title.substr(0, 1)), title.substr(1));
    for (const Setting* setting : settings)
      text += fmt::format("| `{}` | {} | {} |\n", setting->name, valuesOf(*setting, "`"),
                          setting->help);
    text += '\n';
  }
  text += "### Warnings\n\n| name | default | cause |\n| --- | --- | --- |\n";
  for (const Warning* warning : knownWarnings())
    text += fmt::format("| `{}` | {} | {} |\n", warning->name, warning->isLoss ? "error" : "warn",
                        warning->help);
  return text;
}

}  // namespace kiln::cli
