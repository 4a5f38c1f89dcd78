#include "pipeline/base/disk.hpp"

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/path.hpp"

namespace kiln::pipeline {

bool Disk::is(FileKind kind, const std::string& path) {
  const auto found = status(path);
  return found && found->kind == kind;
}

void Disk::makeFolders(const std::string& path) {
  if (path.empty() || is(FileKind::Folder, path)) return;
  makeFolders(std::string(folderOf(path)));
  makeFolder(path);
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
