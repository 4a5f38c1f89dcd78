#include "cli/reference/annotations.hpp"

#include <cmath>

#include <fmt/format.h>

#include "cli/reference/setting_tables.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/built_in_types.hpp"
#include "pipeline/builders/effect/state_reader.hpp"
#include "pipeline/engine/manifest/manifest.hpp"

namespace kiln::pipeline {
extern const std::string_view sourceAnnotations;
}

namespace kiln::cli {
namespace {

std::string unionOf(std::span<const std::string_view> choices) {
  std::vector<std::string> literals;
  for (const std::string_view word : choices) {
    const bool isBare = word == "true" || word == "false" || !std::isnan(numberIn(word));
    literals.push_back(isBare ? std::string(word) : luaQuoted(word));
  }
  return join(literals, "|");
}

std::string luaTypeOf(const Setting& setting) {
  if (&setting == &renderStateSetting) return "kiln.RenderState";
  if (setting.shape == Setting::Shape::Table) return "table";
  const std::string word = unionOf(setting.choices);
  if (setting.shape == Setting::Shape::List)
    return fmt::format("({0})[]|{0}", word.empty() ? "string|number" : word);
  return !word.empty() ? word : setting.fallback.empty() ? "string" : "number";
}

std::string field(std::string_view name, std::string_view type, std::string_view help = {}) {
  return fmt::format("---@field {}? {}{}{}\n", name, type, help.empty() ? "" : " # ", help);
}

std::string field(const Setting& setting) {
  return field(setting.name, luaTypeOf(setting),
               fmt::format("{}{}{}", setting.help,
                           setting.fallback.empty() ? "" : " Default: ", setting.fallback));
}

std::string fieldsForTargets(std::string_view type) {
  std::string text;
  for (const std::string_view target : targetNames())
    text += field(target, type, "For this target alone.");
  return text;
}

std::string classesOf(const AssetType& type) {
  std::string text = fmt::format("\n---@class kiln.{}.Own\n", type.name);
  for (const Setting* setting : type.settings) text += field(*setting);
  text += fmt::format("\n---@class kiln.{0}.Settings: kiln.{0}.Own\n", type.name) +
          field(targetsSetting) + fieldsForTargets(fmt::format("kiln.{}.Settings", type.name));
  return text + fmt::format("\n---@class kiln.{0}.Entry: kiln.{0}.Settings\n", type.name) +
         field("path", "string", "A file below a root, or a glob.") + field(outputSetting) +
         field(excludeSetting);
}

std::string projectClasses() {
  std::string warnings = "\n---@class kiln.Warnings\n";
  for (const Warning* warning : knownWarnings())
    warnings += field(warning->name, R"("warn"|"off"|"error")", warning->help);
  std::string budgets =
      "\n---@class kiln.Budgets\n" + fieldsForTargets("kiln.Budgets|integer|string") +
      field("total", "integer|string", R"(The bytes of a target, such as "200 MB".)");
  std::string settings =
      "\n---@class kiln.Settings\n" + field("targets", "kiln.Target[]", "Default: opengl") +
      field("roots", "string[]", "Searched in order, after the manifest's own folder.") +
      field(formatSetting) + field("warnings", "kiln.Warnings") + field("budgets", "kiln.Budgets");
  std::string manifest = "\n---@class kiln.Manifest\n" + field("settings", "kiln.Settings");
  for (const AssetType* type : builtInTypes()) {
    budgets += field(type->name, "integer|string");
    if (!type->counts.empty())
      budgets += field(type->counts, "integer", fmt::format("In one {}.", type->singular));
    settings +=
        field(type->name, fmt::format("kiln.{}.Settings", type->name), "Defaults for every entry.");
    manifest += field(type->name, fmt::format("(string|kiln.{}.Entry)[]", type->name));
  }
  return warnings + budgets + settings + manifest;
}

}  // namespace

std::string luaAnnotations() {
  std::string text =
      fmt::format("---@meta\n-- Written by `kiln reference lua`.\n\n---@alias kiln.Target {}\n",
                  unionOf(targetNames()));
  for (const AssetType* type : builtInTypes()) text += classesOf(*type);
  text += projectClasses() + "\n---@class kiln.RenderState\n";
  for (const StateSpelling& state : stateSpellings())
    text += field(state.name, state.isNumber() ? "number" : unionOf(state.valueNames()));
  return fmt::format("{}\n{}", text, sourceAnnotations);
}

}  // namespace kiln::cli
