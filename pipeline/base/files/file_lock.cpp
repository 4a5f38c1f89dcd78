#include "pipeline/base/files/file_lock.hpp"

#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/files/open_file.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/host.hpp"

namespace kiln::pipeline {

FileLock::FileLock(const std::string& path, const std::function<void()>& onWait) {
  // The holder may have removed the file, and a lock on that one would keep nobody out.
  while (!file_ || file_->status().st_nlink == 0) {
    file_.reset();
    systemDisk().makeFolders(std::string(folderOf(path)));
    const FileCall opening(uv_fs_open, path.c_str(), UV_FS_O_RDWR | UV_FS_O_CREAT, 0666);
    if (opening.result == UV_ENOENT && !systemDisk().status(std::string(folderOf(path)))) continue;
    file_ = std::make_unique<OpenFile>(opening.orFail("lock", path), path, "lock");
    int error = host::lockFile(file_->descriptor(), false);
    if (error == UV_EBUSY) {
      onWait();
      error = host::lockFile(file_->descriptor(), true);
    }
    if (error != 0) fail({}, fmt::format("cannot lock '{}': {}", path, uv_strerror(error)));
  }
}

FileLock::~FileLock() = default;

}  // namespace kiln::pipeline
