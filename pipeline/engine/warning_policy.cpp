#include "pipeline/engine/warning_policy.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "pipeline/base/spelling.hpp"
#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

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
  std::vector<std::string_view> names;
  for (const Warning* warning : allWarnings(types)) names.push_back(warning->name);
  Words policy;
  for (const Value field : table.fields()) {
    const auto name = std::ranges::find(names, foldKey(field.key()), foldKey);
    if (name == names.end()) {
      fail(field.keyLocation(), fmt::format("there is no warning '{}'", field.key()),
           suggestName(field.key(), names));
    }
    const std::string action =
        field.kind() == ValueKind::Boolean
            ? (field.boolean() ? "warn" : "off")
            : readSetting({.name = *name, .choices = {"off", "warn", "error"}}, field).front();
    policy.push_back(fmt::format("{}={}", *name, action));
  }
  return policy;
}

void applyWarningPolicy(const Words& policy, std::vector<Diagnostic>& diagnostics) {
  for (const std::string& word : policy) {
    const auto rule = splitPair(word);
    const auto isNamed = [&](const Diagnostic& found) { return found.warningName == rule.first; };
    if (rule.second == "off") std::erase_if(diagnostics, isNamed);
    for (Diagnostic& diagnostic : diagnostics) {
      if (rule.second == "error" && isNamed(diagnostic)) diagnostic.severity = Severity::Error;
    }
  }
}

}  // namespace kiln::pipeline
