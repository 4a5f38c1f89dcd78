#include "pipeline/engine/output/target_folder.hpp"

#include <utility>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/output/ownership.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view markText =
    "Kiln builds the folder data beside this file. Keep no sources in it.\n";

const OwnKind markKind{"a mark", [](std::string_view text) { return text == markText; }};

std::string dataKeyOf(Target target) { return joinPath(nameOf(target), dataFolderName); }

std::string markPathOf(const std::string& outputFolder, Target target) {
  return joinPath(joinPath(outputFolder, nameOf(target)), markName);
}

}  // namespace

// The note is the phase, the manifest and the place, with a NUL between them. Release 1 left a row
// with no note, which stands for a known folder in its usual place.
TargetFolder::TargetFolder(const Project& project, Target target, BuildState& state, Disk& disk)
    : outputFolder_(project.outputFolder),
      target_(target),
      state_(state),
      disk_(disk),
      realOutputFolder_(disk.realPath(outputFolder_)),
      markPath_(markPathOf(outputFolder_, target)),
      manifest_(relativePath(realOutputFolder_,
                             joinPath(disk.realPath(project.folder), project.manifest))),
      place_(relativePath(realOutputFolder_, disk.realPathSoFar(pathOf(dataKeyOf(target))))) {
  const std::vector<std::string_view> note = split(state.note(nameOf(target)), '\0');
  const bool hasNote = note.size() == 3;
  const bool hasMoved = place_ != (hasNote ? std::string(note[2]) : dataKeyOf(target));
  if (hasNote) {
    requireOwner(std::string(note[1]));
    phase_ = static_cast<Phase>(note[0][0]);
  }
  if (hasMoved) {
    for (const std::string_view key : state.keys()) {
      if (pathBelow(dataKeyOf(target), key)) state.erase(key);
    }
  }
  if (hasMoved || !state.has(nameOf(target))) {
    const bool isMarked =
        !disk.readLink(pathOf(dataKeyOf(target))) && isOwnFile(markPath_, markKind, disk);
    phase_ = isMarked && !hasNote ? Phase::Adopting : Phase::New;
  }
  writeNote();
}

// A manifest that has gone was moved or renamed, and the one that is here now takes its folder.
void TargetFolder::requireOwner(const std::string& owner) const {
  if (equalIgnoringCase(fileNameOf(owner), fileNameOf(manifest_)) &&
      folderOf(owner) == folderOf(manifest_))
    return;
  const std::string path = tidyPath(joinPath(realOutputFolder_, owner));
  if (!disk_.is(FileKind::File, path)) return;
  const std::string realFolder = disk_.realPath(std::string(folderOf(path)));
  if (relativePath(realOutputFolder_, joinPath(realFolder, fileNameOf(path))) == manifest_) return;
  fail({},
       fmt::format("'{}' holds the assets of another manifest, '{}'",
                   tidyPath(pathOf(nameOf(target_))), path),
       "give each manifest an --out of its own, or run `kiln clean` on that one first");
}

void TargetFolder::requireApartFrom(std::span<const std::string> roots) const {
  const std::string spelt = tidyPath(pathOf(dataKeyOf(target_)));
  const std::string real = tidyPath(joinPath(realOutputFolder_, place_));
  for (const std::string& root : roots) {
    if (pathBelow(real, root)) failSourcesInOutput(root, spelt);
    if (const auto built = builtFolderAround(root, disk_)) failSourcesInOutput(root, *built);
    // A search for sources passes over the folder only where it can tell it by its name.
    if (pathBelow(root, real) && !real.ends_with('/' + dataKeyOf(target_))) {
      fail({}, fmt::format("'{}' leads to '{}', which is among the sources", spelt, real),
           "remove the link, or build elsewhere with --out");
    }
  }
}

void TargetFolder::requireWritable(std::string_view key) {
  if (const auto link = linkAbove(key)) failNotOwn(*link, "a folder");
  if (state_.has(key)) return;
  const std::string path = pathOf(key);
  const auto status = disk_.status(path);
  // A folder may be one of Kiln's old ones. No file can be renamed over it in any case.
  const bool isFree = !status || status->kind == FileKind::Folder ||
                      (status->kind == FileKind::File && phase_ == Phase::Adopting);
  if (!isFree || disk_.readLink(path)) failNotOwn(path, "a file");
}

std::optional<std::string> TargetFolder::linkAbove(std::string_view key) {
  const std::string_view folder = folderOf(key);
  if (folder.size() <= dataKeyOf(target_).size() || plainFolders_.contains(folder))
    return std::nullopt;
  if (auto link = linkAbove(folder)) return link;
  if (disk_.readLink(pathOf(folder))) return pathOf(folder);
  plainFolders_.emplace(folder);
  return std::nullopt;
}

// A job that failed has not claimed its old file yet, nor have the jobs that it would register.
void TargetFolder::settle(bool isWhole) {
  if (isWhole || phase_ != Phase::Adopting) phase_ = Phase::Known;
  writeNote();
}

// A mark beside a link would vouch for wherever the link is pointed next.
void TargetFolder::mark(const std::string& temporaryFile) {
  if (std::exchange(isMarked_, true) || disk_.status(markPath_) || disk_.readLink(markPath_) ||
      disk_.readLink(pathOf(dataKeyOf(target_))))
    return;
  disk_.makeFolders(std::string(folderOf(markPath_)));
  disk_.replace(markPath_, temporaryFile, markText);
}

void TargetFolder::unmarkIfEmpty() {
  if (!disk_.removeEmptyFolder(pathOf(dataKeyOf(target_)))) return;
  removeOwnFile(markPath_, markKind, disk_);
  disk_.removeEmptyFolder(pathOf(nameOf(target_)));
  isMarked_ = false;
}

// The files of a lost state are still there, and only the mark lets a build replace them.
void TargetFolder::release() {
  if (phase_ != Phase::Adopting) removeOwnFile(markPath_, markKind, disk_);
  unmarkIfEmpty();
  state_.erase(nameOf(target_));
}

void TargetFolder::writeNote() {
  state_.putNote(nameOf(target_), static_cast<char>(phase_) + ('\0' + manifest_) + '\0' + place_);
}

std::string TargetFolder::pathOf(std::string_view key) const {
  return joinPath(outputFolder_, key);
}

void noteOwnersOfRelease1(const Project& project, BuildState& state, Disk& disk) {
  for (const Target target : allTargets) {
    if (!state.has(nameOf(target)) || !state.note(nameOf(target)).empty()) continue;
    Project last = project;
    if (std::string name = state.sourceOf(manifestKey); !name.empty())
      last.manifest = std::move(name);
    const TargetFolder writesTheNote(last, target, state, disk);
  }
}

bool hasMarkedFolder(const std::string& outputFolder, Disk& disk) {
  return std::ranges::any_of(allTargets, [&](Target target) {
    return disk.is(FileKind::File, markPathOf(outputFolder, target));
  });
}

}  // namespace kiln::pipeline
