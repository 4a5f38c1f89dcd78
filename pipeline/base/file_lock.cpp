#include "pipeline/base/file_lock.hpp"

#include <cerrno>
#include <cstring>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/base/disk.hpp"
#include "pipeline/base/path.hpp"

namespace kiln::pipeline {
namespace {

bool lock(int descriptor, const std::function<void()>& onWait) {
  if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) return false;
  onWait();
  while (::flock(descriptor, LOCK_EX) != 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

}  // namespace

FileLock::FileLock(const std::string& path, const std::function<void()>& onWait) {
  // The holder may have removed the file, and a lock on that one would keep nobody out.
  for (struct stat status{}; status.st_nlink == 0;) {
    if (descriptor_ >= 0) ::close(descriptor_);
    systemDisk().makeFolders(std::string(folderOf(path)));
    descriptor_ = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0 && errno == ENOENT) continue;
    if (descriptor_ < 0 || !lock(descriptor_, onWait) || ::fstat(descriptor_, &status) != 0) {
      const std::string reason = std::strerror(errno);
      if (descriptor_ >= 0) ::close(descriptor_);
      fail({}, fmt::format("cannot lock '{}': {}", path, reason));
    }
  }
}

FileLock::~FileLock() { ::close(descriptor_); }

}  // namespace kiln::pipeline
