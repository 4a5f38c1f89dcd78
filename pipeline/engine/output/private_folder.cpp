#include "pipeline/engine/output/private_folder.hpp"

#include "kiln/hot_reload.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/sources/output_names.hpp"
#include "pipeline/engine/output/target_folder.hpp"

namespace kiln::pipeline {
namespace {

std::string privatePath(std::string_view outputFolder, std::string_view name) {
  return joinPath(joinPath(outputFolder, stateFolderName), name);
}

// A power cut may leave a file empty, or filled with zeros.
bool isBlank(std::string_view start) {
  return start.find_first_not_of('\0') == std::string_view::npos;
}

const OwnKind stateKind{
    "a build's state",
    [](std::string_view start) { return isBlank(start) || start.starts_with("SQLite format 3"); },
    16};

}  // namespace

const OwnKind noticeKind{
    "a notice", [](std::string_view start) { return isBlank(start) || start == textOf(fileMagic); },
    sizeof(fileMagic)};

std::string lockPathOf(std::string_view outputFolder) { return privatePath(outputFolder, "lock"); }

std::string statePathOf(std::string_view outputFolder) {
  return privatePath(outputFolder, "state.db");
}

std::string withdrawnPathOf(const std::string& noticePath) { return noticePath + "-withdrawn"; }

std::string temporaryFolderOf(std::string_view outputFolder) {
  return privatePath(outputFolder, "kiln-temporary-files");
}

std::string importFolderOf(std::string_view outputFolder) {
  return privatePath(outputFolder, "kiln-imported-files");
}

std::string replayFolderOf(std::string_view outputFolder) {
  return privatePath(outputFolder, "kiln-replay-files");
}

std::string retiredFolderOf(std::string_view outputFolder) {
  return privatePath(outputFolder, "kiln-retired-files");
}

// Where Kiln has built before, a state that it cannot recognise is its own, damaged.
void requireOwnState(const std::string& outputFolder, Disk& disk) {
  const std::string state = statePathOf(outputFolder);
  const std::string journal = state + "-journal";
  for (const std::string& path : {lockPathOf(outputFolder), state, journal}) {
    if (disk.readLink(path)) failNotOwn(path, "a file");
  }
  if (hasMarkedFolder(outputFolder, disk)) return;
  requireReplaceable(state, stateKind, disk);
  if (disk.status(journal) && !disk.status(state)) failNotOwn(journal, "a file");
}

void removePrivateFiles(const std::string& outputFolder, Disk& disk) {
  for (const Target target : allTargets) {
    const std::string notice = joinPath(outputFolder, noticePathOf(target));
    removeOwnFile(notice, noticeKind, disk);
    removeOwnFile(withdrawnPathOf(notice), noticeKind, disk);
  }
  for (const auto folderIn : {temporaryFolderOf, importFolderOf, replayFolderOf, retiredFolderOf})
    disk.removeTree(folderIn(outputFolder));
  // Windows lets nobody read a locked file, so this goes by the size.
  const auto lock = disk.status(lockPathOf(outputFolder));
  if (lock && lock->stamp.size == 0) disk.removeFile(lockPathOf(outputFolder));
  disk.removeEmptyFolder(joinPath(outputFolder, stateFolderName));
}

}  // namespace kiln::pipeline
