#include "pipeline/engine/output/output_folder.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "kiln/hot_reload.hpp"
#include "pipeline/base/paths/path.hpp"

namespace kiln::pipeline {
namespace {

Target targetOf(std::string_view key) { return targetNamed(key.substr(0, key.find('/'))); }

}  // namespace

bool isFileKey(std::string_view key) {
  return !key.starts_with('!') &&
         key.substr(std::min(key.find('/'), key.size())).starts_with("/data/");
}

bool isKeyOf(std::span<const Target> targets, std::string_view key) {
  if (key.starts_with('!')) key.remove_prefix(1);
  return std::ranges::any_of(
      targets, [&](Target target) { return !pathBelow(nameOf(target), key).value_or("").empty(); });
}

OutputFolder::OutputFolder(const Project& project, BuildState& state, Disk& disk)
    : project_(project),
      temporaryFolder_(temporaryFolderOf(project.outputFolder)),
      state_(state),
      disk_(disk) {
  open();
  noteOwnersOfRelease1(project, state, disk);
}

OutputFolder::~OutputFolder() { close(); }

void OutputFolder::open() {
  lastFolder_.clear();
  withdrawn_.clear();
  targetFolders_.clear();
  disk_.makeFolders(pathOf(stateFolderName));
  disk_.removeTree(temporaryFolder_);
  isOpen_ = true;
}

void OutputFolder::close() {
  if (std::exchange(isOpen_, false)) removeIfPossible(temporaryFolder_);
}

void OutputFolder::removeIfPossible(const std::string& folder) {
  try {
    disk_.removeTree(folder);
  } catch (const Failure&) {
    // A later command tries again.
  }
}

TargetFolder& OutputFolder::claim(Target target) {
  return targetFolders_.try_emplace(target, project_, target, state_, disk_).first->second;
}

std::string OutputFolder::pathOf(std::string_view key) const {
  return joinPath(project_.outputFolder, key);
}

std::string OutputFolder::partsPathOf(std::string_view key) const {
  const Hash name = hashOf(key);
  return fmt::format("{}/{:016x}{:016x}", importFolderOf(project_.outputFolder), name.high,
                     name.low);
}

std::string OutputFolder::fileOf(const Task& task) const {
  if (task.kind->makesParts) return partsPathOf(task.key);
  return task.makesFile ? pathOf(task.key) : "";
}

void OutputFolder::publishParts(const std::string& stagedFile, std::string_view key) {
  const std::string folder = importFolderOf(project_.outputFolder);
  if (disk_.readLink(folder)) failNotOwn(folder, "a folder");
  disk_.makeFolders(folder);
  disk_.rename(stagedFile, partsPathOf(key));
}

void OutputFolder::requireWritable(std::string_view key) {
  claimed(targetOf(key)).requireWritable(key);
}

void OutputFolder::publish(const std::string& stagedFile, std::string_view key) {
  const Target target = targetOf(key);
  withdrawNotice(target);
  claimed(target).mark(joinPath(temporaryFolder_, "mark"));
  const std::string path = pathOf(key);
  if (std::string folder(folderOf(path)); folder != lastFolder_) {
    disk_.makeFolders(folder);
    lastFolder_ = std::move(folder);
  }
  disk_.rename(stagedFile, path);
}

std::size_t OutputFolder::remove(std::vector<std::string_view> keys, BuildObserver& observer) {
  std::ranges::sort(keys);
  lastFolder_.clear();
  std::size_t count = 0;
  for (const std::string_view key : keys) {
    if (isFileKey(key) && !claimed(targetOf(key)).linkAbove(key)) {
      if (disk_.is(FileKind::File, pathOf(key))) {
        withdrawNotice(targetOf(key));
        disk_.removeFile(pathOf(key));
        observer.removed(key);
        ++count;
      }
      std::string_view folder = folderOf(key);
      while (isFileKey(folder) && disk_.removeEmptyFolder(pathOf(folder)))
        folder = folderOf(folder);
      if (!isFileKey(folder)) claimed(targetOf(key)).unmarkIfEmpty();
    }
    if (key.starts_with(sharedKeyPrefix)) disk_.removeFile(partsPathOf(key));
    state_.erase(key);
  }
  return count;
}

std::string OutputFolder::packPathOf(Target target) const {
  return pathOf(joinPath(nameOf(target), packName));
}

// Windows neither replaces nor removes a file that is mapped, but it does let one be renamed.
void OutputFolder::publishPack(const std::string& stagedFile, Target target) {
  const std::string path = packPathOf(target);
  const std::string retired = retiredFolderOf(project_.outputFolder);
  requireReplaceable(path, packKind, disk_);
  disk_.makeFolders(std::string(folderOf(path)));
  try {
    disk_.rename(stagedFile, path);
  } catch (const Failure&) {
    if (!disk_.is(FileKind::File, path)) throw;
    const std::string aside = fmt::format("{}/{}", retired, disk_.now());
    disk_.makeFolders(retired);
    disk_.rename(path, aside);
    try {
      disk_.rename(stagedFile, path);
    } catch (const Failure&) {
      disk_.rename(aside, path);
      throw;
    }
  }
  removeIfPossible(retired);
}

std::vector<std::string_view> OutputFolder::keysInTheWayOf(std::string_view key) const {
  std::vector<std::string_view> keys = state_.keys();
  std::erase_if(keys, [&](std::string_view other) {
    return other == key || !isFileKey(other) || !(pathBelow(key, other) || pathBelow(other, key));
  });
  return keys;
}

Contents OutputFolder::lastNotice(Target target) const {
  const std::string posted = pathOf(noticePathOf(target));
  for (const std::string& path : {posted, withdrawnPathOf(posted)}) {
    if (isOwnFile(path, noticeKind, disk_)) return disk_.read(path);
  }
  return {};
}

void OutputFolder::postNotice(Target target, std::string_view notice) {
  const std::string path = pathOf(noticePathOf(target));
  if (disk_.is(FileKind::File, path) && disk_.read(path) == notice) return;
  requireReplaceable(path, noticeKind, disk_);
  disk_.makeFolders(temporaryFolder_);
  disk_.replace(path, joinPath(temporaryFolder_, "notice"), notice);
  removeOwnFile(withdrawnPathOf(path), noticeKind, disk_);
}

void OutputFolder::withdrawNotice(Target target) {
  if (std::ranges::count(withdrawn_, target) > 0) return;
  const std::string path = pathOf(noticePathOf(target));
  if (isOwnFile(path, noticeKind, disk_)) {
    requireReplaceable(withdrawnPathOf(path), noticeKind, disk_);
    disk_.rename(path, withdrawnPathOf(path));
  }
  withdrawn_.push_back(target);
}

}  // namespace kiln::pipeline
