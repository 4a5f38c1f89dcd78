#include "tests/support/memory_disk.hpp"

#include "pipeline/base/paths/path.hpp"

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

void MemoryDisk::editKeepingTime(const std::string& path, std::string_view bytes) {
  const FileTime modified = fileAt(path).stamp.modified;
  write(path, bytes);
  fileAt(path).stamp.modified = modified;
}

Files MemoryDisk::filesIn(const std::string& folder) const {
  Files files;
  for (const auto& [path, item] : items_) {
    const auto below = pathBelow(absolute(folder), path);
    if (!below || below->empty()) continue;
    if (item.kind == FileKind::File) {
      files.emplace(*below, item.bytes);
    } else if (!holdsAnything(path)) {
      files.emplace(std::string(*below) + '/', "");
    }
  }
  return files;
}

std::optional<FileStatus> MemoryDisk::status(const std::string& path) {
  before("status", path);
  const auto item = items_.find(absolute(path));
  if (item == items_.end()) return std::nullopt;
  return FileStatus{item->second.kind, item->second.stamp};
}

std::vector<FolderEntry> MemoryDisk::list(const std::string& folder) {
  before("list", folder);
  std::vector<FolderEntry> entries;
  const std::string parent = absolute(folder);
  for (const auto& [path, item] : items_) {
    if (path == "/" || folderOf(path) != parent) continue;
    entries.insert(entries.begin(), {std::string(fileNameOf(path)), item.kind});  // Out of order.
  }
  return entries;
}

std::string MemoryDisk::realPath(const std::string& path) { return absolute(path); }

Contents MemoryDisk::read(const std::string& path) {
  before("read", path);
  return fileAt(path).bytes;
}

// In two steps, so that a failure between them leaves half a file.
void MemoryDisk::write(const std::string& path, std::string_view bytes) {
  const auto old = items_.find(absolute(path));
  const std::uint64_t inode = old == items_.end() ? ++inodeCount_ : old->second.stamp.inode;
  for (const auto& [name, size] :
       {std::pair("create", bytes.size() / 2), {"write", bytes.size()}}) {
    before(name, path);
    add(path, {FileKind::File, std::string(bytes.substr(0, size)), {size, inode, clock, clock}});
  }
}

void MemoryDisk::rename(const std::string& from, const std::string& to) {
  before("rename", to);
  add(to, fileAt(from));
  fileAt(to).stamp.changed = clock;
  items_.erase(absolute(from));
}

void MemoryDisk::makeFolder(const std::string& path) {
  before("makeFolder", path);
  add(path, {FileKind::Folder});
}

void MemoryDisk::removeFile(const std::string& path) {
  before("removeFile", path);
  if (items_.contains(absolute(path))) fileAt(path);
  items_.erase(absolute(path));
}

bool MemoryDisk::removeEmptyFolder(const std::string& path) {
  before("removeFolder", path);
  const auto item = items_.find(absolute(path));
  if (item == items_.end()) return true;
  if (item->second.kind != FileKind::Folder || holdsAnything(item->first)) return false;
  items_.erase(item);
  return true;
}

bool MemoryDisk::holdsAnything(const std::string& absoluteFolder) const {
  const std::string prefix = absoluteFolder + '/';
  const auto next = items_.lower_bound(prefix);
  return next != items_.end() && next->first.starts_with(prefix);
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
