#include "pipeline/engine/freshness/read_index.hpp"

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/glob.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

// As far as it is there.
std::string realPathOf(const std::string& path, Disk& disk) {
  try {
    return disk.realPathSoFar(path);
  } catch (const Failure&) {
    return tidyPath(path);  // No job could look there either.
  }
}

}  // namespace

ReadIndex::ReadIndex(const Project& project, LoadedProject& loaded)
    : loaded_(loaded), folder_(realFolder(project.folder)) {
  for (const std::string& root : loaded.loaded.roots)
    roots_.push_back(realFolder(loaded.tree.diskPath(root)));
  if (!project.manifest.empty()) learn({project.manifest}, nullptr);
  for (const Lookup& lookup : loaded.loaded.lookups) learn(lookup, nullptr);
  if (!loaded.plan) return;
  for (const ManifestList& list : loaded.loaded.manifest->lists) {
    for (const ManifestEntry& entry : list.entries) {
      if (isGlob(entry.path)) learnGlob(entry.path);
    }
  }
  for (const Task& task : loaded.plan->tasks()) learn(task);
}

// The tree still has the listings that the plan was made from.
void ReadIndex::learnGlob(const std::string& pattern) {
  byNamePattern_[std::string(fileNameOf(pattern))].insert(nullptr);
  try {
    for (const std::string& match : loaded_.tree.glob(pattern)) {
      for (const std::string& root : roots_) found_.insert(joinPath(root, match));
    }
  } catch (const Failure&) {
    // A link has gone since. Any file that fits the pattern now counts as new.
  }
}

void ReadIndex::learn(const Task& task) {
  learn({task.job.source}, &task);  // A job that crashed has no record.
  Run run;
  for (const std::string& key : {task.key, failureKeyOf(task.key)}) {
    if (loaded_.state.read(key, run) != BuildState::Found::Run) continue;
    // A job that was killed has not said which scripts it ran.
    if (key != task.key && run.record.lookups.empty() && run.record.uses.empty())
      byNamePattern_["*.lua"].insert(&task);
    for (const Lookup& lookup : run.record.lookups) learn(lookup, &task);
    for (const Listing& listing : run.record.listings)
      byNamePattern_[std::string(fileNameOf(listing.pattern))].insert(&task);
  }
}

void ReadIndex::learn(const Lookup& lookup, const Task* task) {
  if (lookup.place == Lookup::Place::Library) return;
  const bool isBelowRoots = lookup.place == Lookup::Place::Roots;
  const bool isOffTheWalk = !isBelowRoots || ('/' + lookup.path).find("/.") != std::string::npos;
  const auto add = [&](const std::string& path) {
    const std::string real = joinPath(realFolder(std::string(folderOf(path))), fileNameOf(path));
    learnPath(path, task, isOffTheWalk && real == path);
    if (real != path) learnPath(real, task, true);
  };
  for (const std::string& start : isBelowRoots ? std::span(roots_) : std::span(&folder_, 1))
    add(tidyPath(joinPath(start, lookup.path)));

  if (lookup.found.empty()) return;
  const std::string found = tidyPath(joinPath(folder_, lookup.found));
  const std::string real = realPathOf(found, loaded_.services.disk);
  learnPath(real, task, isOffTheWalk || real != found);
  if (lookup.contents) readFiles_.push_back(real);
}

void ReadIndex::learnPath(const std::string& path, const Task* task, bool isOffTheWalk) {
  const std::string key = nameKeyOf(path);
  byPath_[key].insert(task);
  for (auto above = folderOf(key); above.size() > 1 && passedFolders_.emplace(above).second;)
    above = folderOf(above);
  if (isOffTheWalk) otherFolders_.emplace(folderOf(path));
}

const std::string& ReadIndex::realFolder(const std::string& folder) {
  const auto [known, isNew] = realFolders_.try_emplace(folder);
  if (isNew) known->second = realPathOf(folder, loaded_.services.disk);
  return known->second;
}

bool ReadIndex::isAskedFor(const std::string& path) const {
  return byPath_.contains(nameKeyOf(path));
}

ReadIndex::Effect ReadIndex::effectOf(const std::string& path, bool isThere) const {
  Effect effect;
  const auto add = [&](const std::set<const Task*>& tasks, bool countsManifest) {
    for (const Task* task : tasks) {
      effect.onPlan |= task == nullptr && countsManifest;
      if (task != nullptr) effect.tasks.push_back(task);
    }
  };
  const std::string key = nameKeyOf(path);
  if (const auto askers = byPath_.find(key); askers != byPath_.end()) add(askers->second, true);
  // A link to a folder comes and goes as a file does.
  effect.onPlan |= passedFolders_.contains(key);

  const std::string_view name = fileNameOf(path);
  const bool isMereEdit = isThere && found_.contains(path);
  for (const auto& [pattern, tasks] : byNamePattern_) {
    if (matchesGlob(pattern, name) && (pattern.starts_with('.') || !name.starts_with('.')))
      add(tasks, !isMereEdit);
  }
  return effect;
}

}  // namespace kiln::pipeline
