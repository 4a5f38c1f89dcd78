#include "pipeline/base/system/system.hpp"

#include <fstream>

#include <uv.h>

#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/files/open_file.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/host.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {

int processId() { return uv_os_getpid(); }

unsigned coreCount() { return uv_available_parallelism(); }

std::uint64_t memorySize() {
  // libuv 1.44 knows only the first version of control groups.
  std::uint64_t size = uv_get_total_memory();
  if (const std::uint64_t limit = uv_get_constrained_memory(); limit != 0)
    size = std::min(size, limit);
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::")) continue;
    for (std::string_view group = std::string_view(line).substr(3); !group.empty();
         group = folderOf(group)) {
      if (std::uint64_t limit = 0;
          std::ifstream(fmt::format("/sys/fs/cgroup{}/memory.max", group)) >> limit)
        size = std::min(size, limit);
    }
  }
  return size;
}

std::string programPath() {
  std::string path(4096, '\0');
  std::size_t size = path.size();
  if (uv_exepath(path.data(), &size) != 0) fail({}, "cannot find the kiln program's own file");
  return fromHostPath(path.erase(size));
}

std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::vector<std::string> programFolders() {
  const std::string path = environmentVariable("PATH");
  std::vector<std::string> folders;
  for (const std::string_view folder : split(path, host::pathListSeparator))
    folders.push_back(fromHostPath(folder));
  return folders;
}

void touchFile(const std::string& path) {
  const double now = static_cast<double>(systemDisk().now()) / 1e9;
  const FileCall call(uv_fs_utime, path.c_str(), now, now);
}

bool isTerminal(std::FILE* stream) { return uv_guess_handle(fileno(stream)) == UV_TTY; }

void print(std::FILE* stream, std::string_view text) {
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
  if (!written && stream != stderr) fail({}, "cannot write the command's output");
}

}  // namespace kiln::pipeline
