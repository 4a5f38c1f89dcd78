#include "pipeline/engine/manifest/warning_policy.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

namespace {

const Setting actionSetting{.name = "a warning", .choices = {"off", "warn", "error"}};

std::string_view warningNamed(std::string_view key, AssetTypes types, const Location& where) {
  std::vector<std::string_view> names;
  for (const Warning* warning : allWarnings(types)) names.push_back(warning->name);
  const auto name = std::ranges::find(names, foldKey(key), foldKey);
  if (name == names.end())
    fail(where, fmt::format("there is no warning '{}'", key), suggestName(key, names));
  return *name;
}

// Empty if the policy does not name the diagnostic.
std::string_view actionFor(const Diagnostic& diagnostic, const Words& policy) {
  std::string_view action;
  for (const std::string& rule : policy) {
    if (splitPair(rule).first == diagnostic.warningName) action = splitPair(rule).second;
  }
  return action;
}

}  // namespace

const Warning cacheWarning{"cache", "A cache cannot be read or written, or is damaged."};
const Warning noMatchWarning{"no_match", "A glob matches no file."};
const Warning strayFilesWarning{"stray_files",
                                "The output folder holds files that Kiln has no record of making."};

std::vector<const Warning*> allWarnings(AssetTypes types) {
  std::vector<const Warning*> warnings{&cacheWarning, &letterCaseWarning, &noMatchWarning,
                                       &strayFilesWarning};
  for (const AssetType* type : types) {
    warnings.insert(warnings.end(), type->warnings.begin(), type->warnings.end());
  }
  return warnings;
}

Words readWarningPolicy(Value table, AssetTypes types) {
  if (!table.isTable() || table.itemCount() > 0) {
    table.reject("must say what to do with each warning",
                 R"(write warnings = { inside_out = "off", left_out = "error" })");
  }
  Words policy;
  for (const Value field : table.fields()) {
    const std::string_view name = warningNamed(field.key(), types, field.keyLocation());
    const std::string action = field.kind() == ValueKind::Boolean
                                   ? (field.boolean() ? "warn" : "off")
                                   : readSetting(actionSetting, field).front();
    policy.push_back(fmt::format("{}={}", name, action));
  }
  return policy;
}

std::string parseWarningRule(std::string_view written, AssetTypes types) {
  const auto [key, action] = splitPair(written);
  const std::string_view name = warningNamed(key, types, {});
  if (action.empty()) {
    fail({}, fmt::format("--warning does not say what to do with {}", name),
         fmt::format("write {}=warn, or off or error", name));
  }
  return fmt::format("{}={}", name, parseSetting(actionSetting, action).front());
}

void applyWarningPolicy(const Words& policy, std::vector<Diagnostic>& diagnostics) {
  std::erase_if(diagnostics, [&](const Diagnostic& it) { return actionFor(it, policy) == "off"; });
  for (Diagnostic& diagnostic : diagnostics) {
    if (const std::string_view action = actionFor(diagnostic, policy); !action.empty()) {
      diagnostic.severity = action == "warn" ? Severity::Warning : Severity::Error;
    } else if (diagnostic.severity == Severity::Loss) {
      diagnostic.severity = Severity::Error;
      diagnostic.remedy += fmt::format(
          R"({0}to accept this, put warnings = {{ {1} = "warn" }} in the manifest's settings, )"
          "or give --warning {1}=warn",
          diagnostic.remedy.empty() ? "" : "\n", diagnostic.warningName);
    }
  }
}

}  // namespace kiln::pipeline
