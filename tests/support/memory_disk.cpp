#include "tests/support/memory_disk.hpp"

#include "pipeline/base/path.hpp"

namespace kiln::pipeline {
namespace {

std::string absolute(const std::string& path) { return tidyPath(joinPath("/", path)); }

}  // namespace

MemoryDisk::MemoryDisk(const Files& files) {
  for (const auto& [path, bytes] : files) put(path, bytes);
}

void MemoryDisk::put(const std::string& path, std::string_view bytes) {
  makeFolders(std::string(folderOf(path)));
  write(path, bytes);
}

Files MemoryDisk::filesIn(const std::string& folder) const {
  Files files;
  for (const auto& [path, item] : items_) {
    const auto below = pathBelow(absolute(folder), path);
    if (below && item.kind == FileKind::File) files.emplace(*below, item.bytes);
  }
  return files;
}

std::optional<FileStatus> MemoryDisk::status(const std::string& path) {
  const auto item = items_.find(absolute(path));
  if (item == items_.end()) return std::nullopt;
  return FileStatus{item->second.kind, item->second.bytes.size()};
}

std::vector<FolderEntry> MemoryDisk::list(const std::string& folder) {
  std::vector<FolderEntry> entries;
  const std::string parent = absolute(folder);
  for (const auto& [path, item] : items_) {
    if (path == "/" || folderOf(path) != parent) continue;
    entries.insert(entries.begin(), {std::string(fileNameOf(path)), item.kind});  // Out of order.
  }
  return entries;
}

std::string MemoryDisk::realPath(const std::string& path) { return absolute(path); }

Contents MemoryDisk::read(const std::string& path) { return fileAt(path).bytes; }

void MemoryDisk::write(const std::string& path, std::string_view bytes) {
  add(path, {FileKind::File, std::string(bytes)});
}

void MemoryDisk::rename(const std::string& from, const std::string& to) {
  add(to, fileAt(from));
  items_.erase(absolute(from));
}

void MemoryDisk::makeFolder(const std::string& path) { add(path, {FileKind::Folder}); }

void MemoryDisk::removeFile(const std::string& path) {
  if (items_.contains(absolute(path))) fileAt(path);
  items_.erase(absolute(path));
}

MemoryDisk::Item& MemoryDisk::fileAt(const std::string& path) {
  const auto item = items_.find(absolute(path));
  if (item == items_.end() || item->second.kind != FileKind::File) fail({}, "no file " + path);
  return item->second;
}

void MemoryDisk::add(const std::string& path, Item item) {
  const std::string key = absolute(path);
  const auto parent = items_.find(std::string(folderOf(key)));
  const auto old = items_.find(key);
  if (parent == items_.end() || parent->second.kind != FileKind::Folder ||
      (old != items_.end() && old->second.kind != item.kind)) {
    fail({}, "cannot write " + path);
  }
  items_[key] = std::move(item);
}

}  // namespace kiln::pipeline
