// How a plan starts: the manifest's lists and the command line become its first tasks.
#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/glob.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/engine/manifest/warning_policy.hpp"
#include "pipeline/engine/plan/listed_sources.hpp"
#include "pipeline/engine/plan/plan.hpp"

namespace kiln::pipeline {

// The command line was read before the project's own types were known.
void Plan::requireKnownSettings() const {
  for (const auto& [name, settings] : project_.settings) {
    const AssetType* type = findAssetType(types_, name);
    if (type == nullptr || type->name != name) {
      std::vector<std::string_view> names;
      for (const AssetType* known : types()) names.push_back(known->name);
      fail({}, fmt::format("--set names '{}', which is no asset type", name),
           suggestName(name, names));
    }
    const std::vector<const Setting*> known = entrySettings(*type);
    for (const Settings::Item& item : settings.items) {
      if (std::ranges::count(known, item.name, &Setting::name) == 0)
        fail({}, fmt::format("this project's {} have no setting '{}'", name, item.name));
    }
  }
}

Settings Plan::defaultsFor(const AssetType& type, Target target) const {
  const auto fallbacks = project_.fallbacks.find(std::string(type.name));
  Settings settings = fallbacks == project_.fallbacks.end() ? Settings() : fallbacks->second;
  const auto setFormat = [&](const std::string& format) {
    if (format.empty() || std::ranges::count(type.settings, &formatSetting) == 0) return;
    settings.set(formatSetting.name, {format});
  };
  setFormat(manifest_.format);
  // What the project says of its own type does not concern the built-in type that it hides.
  const bool isHidden = findAssetType(types_, type.name) != &type;
  const std::string name(type.name);
  if (const auto own = manifest_.defaults.find(name);
      own != manifest_.defaults.end() && !isHidden) {
    own->second.applyTo(settings, target);
  }
  setFormat(project_.format);
  if (const auto flags = project_.settings.find(name);
      flags != project_.settings.end() && !isHidden) {
    settings.overrideWith(flags->second);
  }
  return settings;
}

void Plan::addList(const ManifestList& list, SourceTree& tree) {
  const AssetType& type = *findAssetType(types_, list.type);
  const ListedSources listed = sourcesOf(list, tree);
  for (const ManifestEntry* glob : listed.globsWithoutMatch) {
    diagnostics.push_back(noMatchWarning.at({manifest_.path, glob->line, glob->column},
                                            fmt::format("'{}' matches no file", glob->path),
                                            tree.describeRoots()));
  }
  for (const auto& [source, entry] : listed.sources) addEntry(type, *entry, source);
}

void Plan::addOnly(const Job& only, SourceTree& tree) {
  const AssetType* type = findAssetType(types_, only.type);
  const ManifestEntry* lender = nullptr;
  for (const ManifestList& list : manifest_.lists) {
    const AssetType* listed = findAssetType(types_, list.type);
    if (listed->inspector == nullptr) continue;
    for (const auto& [source, entry] : sourcesOf(list, tree).sources) {
      if (!isSameName(source, only.source) || (lender != nullptr && !isGlob(lender->path)))
        continue;
      type = listed;
      lender = entry;
    }
  }
  ManifestEntry entry = lender != nullptr ? *lender : ManifestEntry();
  Settings own = only.settings;
  own.set(targetsSetting.name, {nameOf(only.target)});
  if (std::ranges::count(type->settings, &formatSetting) > 0)
    own.set(formatSetting.name, {std::string(formatSetting.fallback)});
  entry.settings.byTarget.emplace_back(only.target, std::move(own));
  addEntry(*type, entry, only.source);
}

// The sources are dealt out in turn, by type and name. All of one source's targets stay together,
// since they share work.
void Plan::keepShare(Shard shard) {
  std::map<std::pair<std::string_view, std::string>, std::vector<std::size_t>> bySource;
  for (const Task& task : tasks_)
    bySource[{task.job.type, nameKeyOf(task.job.source)}].push_back(task.index);
  std::size_t turn = 0;
  for (const auto& [source, indices] : bySource) {
    if (turn++ % shard.count != shard.number) ofOtherShards_.insert(indices.begin(), indices.end());
  }
  std::erase_if(ready_, [&](const Task* task) { return ofOtherShards_.contains(task->index); });
}

void Plan::addEntry(const AssetType& type, const ManifestEntry& entry, const std::string& source) {
  for (const Target target : targets_) {
    Job job{std::string(type.name), source, defaultsFor(type, target), target};
    job.isOfOwnType = type.isProjectsOwn;
    entry.settings.applyTo(job.settings, target);
    const Words* only = job.settings.find(targetsSetting.name);
    if (only != nullptr && std::ranges::count(*only, nameOf(target)) == 0) continue;
    Task task = makeTask(type, std::move(job));
    task.asker.location = {{}, entry.line, entry.column};
    claim(std::move(task), nullptr);
  }
}

}  // namespace kiln::pipeline
