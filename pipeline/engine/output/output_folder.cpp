#include "pipeline/engine/output/output_folder.hpp"

#include <algorithm>
#include <utility>

#include "kiln/hot_reload.hpp"
#include "pipeline/base/path.hpp"

namespace kiln::pipeline {
namespace {

std::string withdrawnPathOf(const std::string& notice) { return notice + "-withdrawn"; }

}  // namespace

std::string privatePath(std::string_view outputFolder, std::string_view name) {
  return joinPath(joinPath(outputFolder, stateFolderName), name);
}

std::string temporaryFolderOf(std::string_view outputFolder) {
  return privatePath(outputFolder, "tmp");
}

bool isFileKey(std::string_view key) {
  return !key.starts_with('!') &&
         key.substr(std::min(key.find('/'), key.size())).starts_with("/data/");
}

bool isKeyOf(std::span<const Target> targets, std::string_view key) {
  if (key.starts_with('!')) key.remove_prefix(1);
  return std::ranges::any_of(
      targets, [&](Target target) { return !pathBelow(nameOf(target), key).value_or("").empty(); });
}

OutputFolder::OutputFolder(std::string path, BuildState& state, Disk& disk)
    : path_(std::move(path)),
      temporaryFolder_(temporaryFolderOf(path_)),
      state_(state),
      disk_(disk) {
  open();
}

OutputFolder::~OutputFolder() { close(); }

void OutputFolder::open() {
  lastFolder_.clear();
  withdrawn_.clear();
  disk_.makeFolders(privatePath(path_, ""));
  disk_.removeTree(temporaryFolder_);
  isOpen_ = true;
}

void OutputFolder::close() {
  if (!std::exchange(isOpen_, false)) return;
  try {
    disk_.removeTree(temporaryFolder_);
  } catch (const Failure&) {
    // The next build tries again, and reports it.
  }
}

std::string OutputFolder::pathOf(std::string_view key) const { return joinPath(path_, key); }

void OutputFolder::publish(const std::string& stagedFile, std::string_view key) {
  withdrawNotice(key);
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
    if (isFileKey(key) && disk_.is(FileKind::File, pathOf(key))) {
      withdrawNotice(key);
      disk_.removeFile(pathOf(key));
      observer.removed(key);
      ++count;
    }
    std::string_view folder = isFileKey(key) ? folderOf(key) : "";
    while (!folder.empty() && disk_.removeEmptyFolder(pathOf(folder))) folder = folderOf(folder);
    state_.erase(key);
  }
  return count;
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
    if (disk_.is(FileKind::File, path)) return disk_.read(path);
  }
  return {};
}

void OutputFolder::postNotice(Target target, std::string_view notice) {
  const std::string path = pathOf(noticePathOf(target));
  if (disk_.is(FileKind::File, path) && disk_.read(path) == notice) return;
  disk_.makeFolders(temporaryFolder_);
  disk_.replace(path, joinPath(temporaryFolder_, "notice"), notice);
  disk_.removeFile(withdrawnPathOf(path));
}

void OutputFolder::withdrawNotice(std::string_view key) {
  const Target target = targetNamed(key.substr(0, key.find('/')));
  if (std::ranges::count(withdrawn_, target) > 0) return;
  const std::string path = pathOf(noticePathOf(target));
  if (disk_.is(FileKind::File, path)) disk_.rename(path, withdrawnPathOf(path));
  withdrawn_.push_back(target);
}

}  // namespace kiln::pipeline
