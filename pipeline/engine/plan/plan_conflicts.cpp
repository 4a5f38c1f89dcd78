// The errors for files that cannot stand side by side in the output folder.
#include <fmt/format.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/plan/plan.hpp"

namespace kiln::pipeline {
namespace {

std::string describe(const Task& task) {
  std::vector<std::string> settings;
  for (const Settings::Item& item : task.job.settings.items) {
    settings.push_back(fmt::format("{}={}", item.name, join(item.words, ",")));
  }
  return fmt::format("'{}' ({}{}{})", task.job.source, task.type->name,
                     settings.empty() ? "" : " with ", join(settings, " "));
}

}  // namespace

bool Plan::checkPortable(const Task& task) {
  std::string fault = whyNotPortable(task.key);
  if (fault.empty() && !(isAscii(task.key) && unicodeKeys_.empty())) {
    const std::string folded = nameKeyOf(task.key);
    const auto twin = unicodeKeys_.find(folded);
    if (const Task* other = find(twin == unicodeKeys_.end() ? folded : twin->second)) {
      fault = fmt::format("Windows or macOS takes it for '{}'", other->runTimePath());
    } else if (folded != task.key) {
      unicodeKeys_.emplace(folded, task.key);
    }
  }
  if (fault.empty()) return true;
  diagnostics.push_back(errorAt(
      locationOf(task.asker),
      fmt::format("'{}' cannot be built to '{}': {}", task.job.source, task.runTimePath(), fault),
      "rename it, or give it an entry with an output of its own"));
  return false;
}

void Plan::reportConflict(const Task& first, const Task& second) {
  const Words* firstRole = first.job.settings.find(argumentsName);
  const Words* secondRole = second.job.settings.find(argumentsName);
  const bool hasTwoRoles = first.type == second.type && first.type->borrowsArguments &&
                           isSameName(first.job.source, second.job.source) &&
                           firstRole != nullptr && secondRole != nullptr &&
                           *firstRole != *secondRole;
  diagnostics.push_back(errorAt(
      locationOf(second.asker),
      hasTwoRoles ? fmt::format("the {} '{}' is used as both {} and {}", first.type->singular,
                                first.job.source, join(*firstRole, " "), join(*secondRole, " "))
                  : fmt::format("{} and {} would both be built to '{}'", describe(first),
                                describe(second), first.runTimePath()),
      fmt::format("the first is asked for at {}\nmake them the same, exclude one, or give one an "
                  "output of its own",
                  toString(locationOf(first.asker)))));
}

}  // namespace kiln::pipeline
