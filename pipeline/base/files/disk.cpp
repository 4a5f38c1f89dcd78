#include "pipeline/base/files/disk.hpp"

#include <algorithm>

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/paths/path.hpp"

namespace kiln::pipeline {

namespace {

constexpr FileTime second = 1'000'000'000;

// File times come from a clock that ticks every 16 ms at worst, and some file systems keep only
// every other second.
constexpr FileTime clockTick = second / 50;

FileTime roundingOf(FileTime time) { return time % second == 0 ? 2 * second : 0; }

}  // namespace

bool FileStamp::changedSince(FileTime time) const { return changed + roundingOf(changed) >= time; }

FileStamp FileStamp::ifSettled(FileTime now) const {
  // Some file systems have no time of change, so a recent `modified` counts as well.
  const FileTime slack = clockTick + roundingOf(modified);
  const bool justModified = modified >= now - slack && modified <= now + slack;
  return justModified || changedSince(now - clockTick) ? FileStamp() : *this;
}

bool Disk::is(FileKind kind, const std::string& path) {
  const auto found = status(path);
  return found && found->kind == kind;
}

Hash Disk::hashOfFile(const std::string& path) {
  constexpr std::size_t pieceSize = std::size_t{1} << 20;
  std::string piece = readRange(path, 0, pieceSize);
  if (piece.size() < pieceSize) return hashOf(piece);
  Hasher hasher;
  for (std::uint64_t offset = pieceSize; !piece.empty(); offset += pieceSize) {
    hasher.add(piece);
    piece = readRange(path, offset, pieceSize);
  }
  return hasher.hash();
}

std::string Disk::realPathSoFar(const std::string& path) {
  if (path.empty() || status(path)) return realPath(path);
  return tidyPath(joinPath(realPathSoFar(std::string(folderOf(path))), fileNameOf(path)));
}

void Disk::makeFolders(const std::string& path) {
  if (path.empty() || is(FileKind::Folder, path)) return;
  makeFolders(std::string(folderOf(path)));
  makeFolder(path);
}

void Disk::removeTree(const std::string& folder) {
  if (readLink(folder)) return removeFile(folder);
  for (const FolderEntry& entry : list(folder)) {
    if (entry.kind == FileKind::Folder && !entry.isLink) {
      removeTree(joinPath(folder, entry.name));
    } else {
      removeFile(joinPath(folder, entry.name));
    }
  }
  removeEmptyFolder(folder);
}

std::vector<std::string> Disk::filesBelow(const std::string& folder) {
  std::vector<std::string> files;
  for (FolderEntry& entry : list(folder)) {
    if (entry.kind != FileKind::Folder || entry.isLink) {
      files.push_back(std::move(entry.name));
      continue;
    }
    for (const std::string& inner : filesBelow(joinPath(folder, entry.name))) {
      files.push_back(joinPath(entry.name, inner));
    }
  }
  std::ranges::sort(files);
  return files;
}

void Disk::replace(const std::string& path, const std::string& temporary, std::string_view bytes) {
  try {
    write(temporary, bytes);
    rename(temporary, path);
  } catch (const Failure&) {
    removeFile(temporary);
    throw;
  }
}

}  // namespace kiln::pipeline
