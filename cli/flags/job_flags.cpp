#include "cli/flags/job_flags.hpp"

#include <fmt/format.h>

#include "pipeline/base/text/byte_size.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/builders/built_in_types.hpp"
#include "pipeline/builders/external/type_table.hpp"
#include "pipeline/engine/manifest/warning_policy.hpp"

namespace kiln::cli {

std::vector<Parameter> LimitFlags::parameters() {
  return {{"--timeout", &timeout, "SECONDS", "Fail a job that takes longer (300); 0 for no limit"},
          {"--lua-memory", &luaMemory, "SIZE", "Fail a script that takes more (2GiB)"}};
}

Seconds LimitFlags::time() const {
  return checkingCall([&] { return timeoutOf(timeout); });
}

std::uint64_t LimitFlags::memory() const {
  constexpr std::uint64_t least = 1 << 20;
  const std::uint64_t size = luaMemory.empty() ? defaultLuaMemory : bytesIn(luaMemory).value_or(0);
  if (size >= least) return size;
  throw WrongCall(errorAt({}, fmt::format("--lua-memory cannot be '{}'", luaMemory),
                          "give a size of 1MiB or more, such as 4GiB"));
}

Parameter WarningFlags::parameter() {
  return {"--warning", &rules, "NAME=ACTION", "Make this warning off, warn or error"};
}

Words WarningFlags::policy() const {
  Words words;
  for (const std::string& rule : rules)
    words.push_back(checkingCall([&] { return parseWarningRule(rule, TypeTable({"user"})); }));
  return words;
}

std::vector<std::string_view> typeNames() {
  std::vector<std::string_view> names;
  for (const AssetType* type : builtInTypes()) names.push_back(type->singular);
  return names;
}

const AssetType& typeNamed(std::string_view name) {
  if (const AssetType* type = findAssetType(builtInTypes(), name)) return *type;
  fail({}, fmt::format("there is no asset type '{}'", name), suggestName(name, typeNames()));
}

Settings settingsOf(const AssetType& type, std::span<const std::string> assignments) {
  Settings settings;
  for (const std::string& assignment : assignments)
    applyAssignment(settings, type.settings, assignment, type.name);
  return settings;
}

}  // namespace kiln::cli
