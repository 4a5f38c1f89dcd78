#include "pipeline/engine/manifest/manifest_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/paths/glob.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/external/type_table.hpp"
#include "pipeline/engine/manifest/warning_policy.hpp"
#include "pipeline/engine/schedule/budgets.hpp"
#include "pipeline/script/evaluate.hpp"

namespace kiln::pipeline {
namespace {

using Definitions = std::span<const Setting* const>;

void readInto(Settings& settings, Value field, Definitions definitions, std::string_view owner) {
  // Entries that are written alike give `arguments = {}` to types that take none.
  if (field.isEmptyTable() && foldKey(field.key()) == argumentsName) return;
  const Setting& setting = findSetting(definitions, field.key(), owner, field.keyLocation());
  settings.set(setting.name, readSetting(setting, field));
}

TargetedSettings readSettings(const std::vector<Value>& fields, Definitions definitions,
                              std::string_view owner) {
  TargetedSettings settings;
  for (const Value field : fields) {
    if (const auto target = findTarget(field.key())) {
      Settings& own = settings.byTarget.emplace_back(*target, Settings()).second;
      for (const Value inner : field.fields()) readInto(own, inner, definitions, owner);
      if (own.find(excludeSetting.name) != nullptr)
        field.reject("has an exclude", "give this target an entry of its own, with targets");
    } else {
      readInto(settings.all, field, definitions, owner);
    }
  }
  return settings;
}

bool hasOutput(const TargetedSettings& settings) {
  return settings.all.find(outputSetting.name) != nullptr ||
         std::ranges::any_of(settings.byTarget, [](const auto& own) {
           return own.second.find(outputSetting.name) != nullptr;
         });
}

// "path", { path = "path", ... } or { "path", ... }.
ManifestEntry readEntry(Value item, Definitions definitions, std::string_view owner) {
  Value path = item;
  std::vector<Value> fields;
  if (item.isTable()) {
    std::size_t pathCount = 0;
    for (const Value entry : item.entries()) {
      if (entry.keyId() != noKey && foldKey(entry.key()) != "path") continue;
      path = entry;
      ++pathCount;
    }
    if (pathCount != 1) {
      item.reject(pathCount == 0 ? "has no path" : "has more than one path",
                  R"(write { path = "...", setting = value })");
    }
    fields = item.fields();
    std::erase_if(fields, [&](Value field) { return field.keyId() == path.keyId(); });
  }
  if (!path.isText()) path.expected("a path in quotes");
  const Location where = path.location();
  ManifestEntry entry{assetPath(path.text(), where), readSettings(fields, definitions, owner),
                      where.line, where.column};
  if (const Words* exclude = entry.settings.all.find(excludeSetting.name)) entry.exclude = *exclude;
  entry.settings.all.erase(excludeSetting.name);
  if (!isGlob(entry.path) && !entry.exclude.empty()) {
    fail(where, "only a glob can have an exclude",
         fmt::format(R"(for a folder, write "{}/**")", entry.path));
  }
  if (isGlob(entry.path) && hasOutput(entry.settings)) {
    fail(where, "a glob cannot have an output, since it may match many files",
         "name the file in an entry of its own");
  }
  return entry;
}

class ManifestReader {
 public:
  explicit ManifestReader(Context& context) : context_(context) {
    definitionsAreSound_ =
        reportingFailure([&] { manifest_.userTypes = readUserTypeNames(context); });
    types_.emplace(manifest_.userTypes);
  }

  Manifest read(Value root) && {
    manifest_.path = root.document().file().projectPath;
    if (root.itemCount() > 0) {
      root.reject("has entries outside any list", R"(put them in one: meshes = { "..." })");
    }
    for (const Value field : root.fields()) {
      if (foldKey(field.key()) == "settings") {
        for (const Value setting : field.fields()) readProjectSetting(setting);
      } else {
        reportingFailure([&] { readList(field); });
      }
    }
    return std::move(manifest_);
  }

 private:
  template <typename Step>
  bool reportingFailure(Step step) {
    try {
      step();
      return true;
    } catch (Failure& failure) {
      context_.report(std::move(failure.diagnostic));
      return false;
    }
  }

  std::vector<std::string_view> namesOfTypesAnd(std::vector<std::string_view> names) const {
    for (const AssetType* type : AssetTypes(*types_)) names.push_back(type->name);
    return names;
  }

  void readProjectSetting(Value field) {
    const std::string key = foldKey(field.key());
    if (key == targetsSetting.name) {
      manifest_.targets.clear();
      for (const std::string& name : readSetting(targetsSetting, field)) {
        manifest_.targets.push_back(targetNamed(name));
      }
      if (manifest_.targets.empty()) field.reject("is empty", "name a target, such as \"opengl\"");
    } else if (key == "roots") {
      readRoots(field);
    } else if (key == formatSetting.name) {
      manifest_.format = readSetting(formatSetting, field).front();
    } else if (key == "warnings") {
      manifest_.warnings = readWarningPolicy(field, *types_);
    } else if (key == "budgets") {
      manifest_.budgets = readBudgets(field, *types_);
    } else if (const AssetType* type = findAssetType(*types_, field.key())) {
      readDefaults(*type, field);
    } else if (definitionsAreSound_) {
      fail(field.keyLocation(), fmt::format("'{}' is not a setting of a project", field.key()),
           suggestName(field.key(),
                       namesOfTypesAnd({"targets", "roots", "format", "warnings", "budgets"})));
    }
  }

  void readRoots(Value roots) {
    const auto add = [&](Value root) {
      manifest_.roots.emplace_back(withForwardSlashes(root.text()), root.location());
    };
    if (roots.isText()) return add(roots);
    for (const Value root : roots.items()) add(root);
  }

  void readDefaults(const AssetType& type, Value table) {
    if (table.itemCount() > 0) {
      table.reject("has items without a key",
                   fmt::format("list the {} outside settings", type.name));
    }
    TargetedSettings defaults = readSettings(table.fields(), entrySettings(type), type.name);
    if (hasOutput(defaults)) table.reject("gives all entries one output", "move it to an entry");
    manifest_.defaults[std::string(type.name)] = std::move(defaults);
  }

  void readList(Value list) {
    const AssetType* type = findAssetType(*types_, list.key());
    if (type == nullptr && (list.isEmptyTable() || !definitionsAreSound_)) return;
    if (type == nullptr) failUndefined(list);
    std::vector<const Setting*> definitions = entrySettings(*type);
    definitions.push_back(&excludeSetting);
    std::vector<ManifestEntry> entries;
    for (const Value item : list.items()) {
      reportingFailure([&] { entries.push_back(readEntry(item, definitions, type->name)); });
    }
    manifest_.lists.push_back({std::string(type->name), std::move(entries)});
  }

  [[noreturn]] void failUndefined(Value list) const {
    const auto likely = likelyName(list.key(), namesOfTypesAnd({"settings"}));
    fail(
        list.keyLocation(), fmt::format("there is no asset type '{}'", list.key()),
        (likely ? fmt::format("did you mean '{}'?\n", *likely) : "") + howToDefineType(list.key()));
  }

  std::optional<TypeTable> types_;
  bool definitionsAreSound_;  // If not, an unknown name may be a type of the user's.
  Context& context_;
  Manifest manifest_;
};

}  // namespace

Manifest readManifest(std::string_view fileName, Context& context) {
  const auto document = evaluate(context.read(fileName), context);
  return ManifestReader(context).read(document->root());
}

}  // namespace kiln::pipeline
