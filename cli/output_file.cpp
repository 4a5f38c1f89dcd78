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

}  // namespace kiln::cli
