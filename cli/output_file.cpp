#include "cli/output_file.hpp"

#include <fmt/core.h>

#include "pipeline/base/disk.hpp"
#include "pipeline/base/path.hpp"
#include "pipeline/base/system.hpp"

namespace kiln::cli {

void writeOutputFile(const std::string& path, std::string_view bytes) {
  Disk& disk = systemDisk();
  const auto status = disk.status(path);
  if (status && status->kind != FileKind::File) return disk.write(path, bytes);
  const std::string real = status ? disk.realPath(path) : path;
  disk.makeFolders(std::string(folderOf(real)));
  disk.replace(real, fmt::format("{}.{}.tmp", real, processId()), bytes);
}

void writeMarkedFile(const std::string& path, std::string_view bytes, std::string_view mark,
                     std::string_view kind) {
  const Contents old = systemDisk().is(FileKind::File, path) ? systemDisk().read(path) : Contents();
  if (old == bytes) return;
  if (!old.empty() && old.find(mark) == std::string_view::npos) {
    fail({}, fmt::format("'{}' is not a {} that Kiln wrote, so it stays", path, kind),
         "name another file, or delete this one");
  }
  writeOutputFile(path, bytes);
}

}  // namespace kiln::cli
