#include "pipeline/engine/plan/listed_sources.hpp"

#include <unordered_map>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/glob.hpp"
#include "pipeline/base/paths/path.hpp"

namespace kiln::pipeline {
namespace {

bool excludes(const ManifestEntry& entry, std::string_view source) {
  return std::ranges::any_of(entry.exclude, [&](const std::string& word) {
    const std::string glob = "**/" + word;
    return globCovers(glob, source) || globCovers(glob + "/**", source);
  });
}

bool shareATarget(const ManifestEntry& a, const ManifestEntry& b) {
  const Words* ofA = a.settings.all.find(targetsSetting.name);
  const Words* ofB = b.settings.all.find(targetsSetting.name);
  return ofA == nullptr || ofB == nullptr || std::ranges::find_first_of(*ofA, *ofB) != ofA->end();
}

bool overrides(const ManifestEntry& narrow, const ManifestEntry& wide) {
  if (&narrow == &wide || !shareATarget(narrow, wide)) return false;
  // Of the files that "**/*.png" matches too, "ui/*" is the same as "ui/*.png".
  const std::string_view name = fileNameOf(narrow.path);
  const std::string shared =
      name == "*" || name == "**"
          ? joinPath(name == "*" ? folderOf(narrow.path) : narrow.path, fileNameOf(wide.path))
          : narrow.path;
  return std::ranges::any_of(std::array{narrow.path, shared}, [&](const std::string& glob) {
    return globCovers(wide.path, glob) && !globCovers(glob, wide.path);
  });
}

}  // namespace

ListedSources sourcesOf(const ManifestList& list, SourceTree& tree) {
  ListedSources listed;
  std::vector<ListedSource> matches;
  for (const ManifestEntry& entry : list.entries) {
    if (!isGlob(entry.path)) {
      listed.sources.push_back({entry.path, &entry});
      continue;
    }
    std::vector<std::string> paths = tree.glob(entry.path);
    if (paths.empty()) listed.globsWithoutMatch.push_back(&entry);
    for (std::string& path : paths) {
      if (!excludes(entry, path)) matches.push_back({std::move(path), &entry});
    }
  }
  if (matches.empty()) return listed;

  std::unordered_map<std::string, std::vector<const ManifestEntry*>> entriesOf;
  for (const auto* sources : {&listed.sources, &matches}) {
    for (const auto& [path, entry] : *sources) entriesOf[nameKeyOf(path)].push_back(entry);
  }
  for (ListedSource& match : matches) {
    const auto wins = [&](const ManifestEntry* other) {
      return !isGlob(other->path) || overrides(*other, *match.entry);
    };
    if (std::ranges::none_of(entriesOf[nameKeyOf(match.path)], wins))
      listed.sources.push_back(std::move(match));
  }
  return listed;
}

}  // namespace kiln::pipeline
