#include <array>
#include <chrono>
#include <thread>

#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/files/large_file.hpp"
#include "pipeline/base/files/open_file.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/host.hpp"
#include "pipeline/base/system/memory.hpp"
#include "pipeline/base/system/system.hpp"

namespace kiln::pipeline {
namespace {

class OpenFolder {
 public:
  explicit OpenFolder(void* folder) : folder_(static_cast<uv_dir_t*>(folder)) {
    folder_->dirents = batch.data();
    folder_->nentries = batch.size();
  }
  OpenFolder(const OpenFolder&) = delete;
  OpenFolder& operator=(const OpenFolder&) = delete;
  ~OpenFolder() { const FileCall closing(uv_fs_closedir, folder_); }

  // Fills `batch`, whose names last as long as the call.
  FileCall readBatch() { return FileCall(uv_fs_readdir, folder_); }

  std::array<uv_dirent_t, 64> batch;

 private:
  uv_dir_t* folder_;
};

FileKind kindOf(const uv_stat_t& status) {
  switch (status.st_mode & S_IFMT) {
    case S_IFREG: return FileKind::File;
    case S_IFDIR: return FileKind::Folder;
    default: return FileKind::Other;
  }
}

FileTime timeOf(const uv_timespec_t& time) {
  // Unsigned, since a file may be dated past the year 2262.
  return static_cast<FileTime>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 +
                               time.tv_nsec);
}

FolderEntry entryOf(const std::string& folder, const uv_dirent_t& entry) {
  if (entry.type == UV_DIRENT_FILE) return {entry.name, FileKind::File};
  if (entry.type == UV_DIRENT_DIR) return {entry.name, FileKind::Folder};
  // A link, or a file system that does not give types with its names.
  const std::string path = joinPath(folder, entry.name);
  const FileCall target(uv_fs_stat, path.c_str());
  return {entry.name, target.result == 0 ? kindOf(target.request.statbuf) : FileKind::Other,
          FileCall(uv_fs_readlink, path.c_str()).result == 0};
}

const char* orCurrentFolder(const std::string& path) { return path.empty() ? "." : path.c_str(); }

class SystemDisk final : public Disk {
 public:
  std::optional<FileStatus> status(const std::string& path) override {
    const FileCall call(uv_fs_stat, orCurrentFolder(path));
    if (call.missing()) return std::nullopt;
    call.orFail("look at", path);
    const uv_stat_t& found = call.request.statbuf;
    return FileStatus{kindOf(found),
                      {found.st_size, found.st_ino, timeOf(found.st_mtim), timeOf(found.st_ctim)}};
  }

  std::vector<FolderEntry> list(const std::string& folder) override {
    std::vector<FolderEntry> entries;
    const FileCall opening(uv_fs_opendir, orCurrentFolder(folder));
    if (opening.missing()) return entries;
    opening.orFail("list", folder);
    for (OpenFolder open(opening.request.ptr);;) {
      const FileCall reading = open.readBatch();
      const int count = reading.orFail("list", folder);
      if (count == 0) return entries;
      for (int i = 0; i < count; ++i) entries.push_back(entryOf(folder, open.batch[i]));
    }
  }

  std::string realPath(const std::string& path) override {
    const FileCall call(uv_fs_realpath, orCurrentFolder(path));
    call.orFail("find", path);
    return fromHostPath(static_cast<const char*>(call.request.ptr));
  }

  std::optional<std::string> readLink(const std::string& path) override {
    const FileCall call(uv_fs_readlink, path.c_str());
    if (call.result != 0) return std::nullopt;
    return fromHostPath(static_cast<const char*>(call.request.ptr));
  }

  std::string readRange(const std::string& path, std::uint64_t offset, std::size_t size) override {
    const OpenFile file(path, UV_FS_O_RDONLY, "read");
    const std::uint64_t length = file.status().st_size;
    std::string bytes(std::min<std::uint64_t>(size, length - std::min(offset, length)), '\0');
    bytes.resize(
        file.transfer(uv_fs_read, bytes.data(), bytes.size(), static_cast<std::int64_t>(offset)));
    return bytes;
  }

  // The system's own copy would bring along a source's read-only mark.
  void copy(const std::string& from, const std::string& to) override {
    LargeFileWriter file(to);
    readInPieces(from, [&](std::string_view piece) { file.append(piece); });
    file.close();
  }

  Contents read(const std::string& path) override {
    const OpenFile file(path, UV_FS_O_RDONLY, "read");
    const std::uint64_t size = file.status().st_size;
    if (size > maxFileSize) {
      fail({}, fmt::format("'{}' has {} bytes, and the limit is {}", path, size, maxFileSize),
           "split it into smaller files");
    }
    if (auto mapped = mapLargeFile(file.descriptor(), size)) return std::move(*mapped);
    std::string bytes(size, '\0');
    bytes.resize(file.transfer(uv_fs_read, bytes.data(), size));
    return bytes;
  }

  void write(const std::string& path, std::string_view bytes) override {
    OpenFile file(path, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC, "write");
    if (file.transfer(uv_fs_write, bytes.data(), bytes.size()) != bytes.size()) {
      fail({}, fmt::format("cannot write all of '{}'", path));
    }
    file.close();
  }

  void rename(const std::string& from, const std::string& to) override {
    constexpr std::chrono::milliseconds pause(20);
    for (auto patience = host::patienceWithReaders;; patience -= pause) {
      const FileCall call(uv_fs_rename, from.c_str(), to.c_str());
      const bool mayBeInUse = call.result == UV_EPERM || call.result == UV_EBUSY;
      if (!mayBeInUse || patience < pause || is(FileKind::Folder, to)) {
        call.orFail("write", to);
        return;
      }
      std::this_thread::sleep_for(pause);
    }
  }

  void makeFolder(const std::string& path) override {
    const FileCall call(uv_fs_mkdir, path.c_str(), 0777);
    if (call.result != UV_EEXIST || !is(FileKind::Folder, path)) call.orFail("make", path);
  }

  void removeFile(const std::string& path) override {
    const FileCall call(uv_fs_unlink, path.c_str());
    if (!call.missing()) call.orFail("remove", path);
  }

  bool removeEmptyFolder(const std::string& path) override {
    if (readLink(path)) return false;  // Windows would remove the link.
    const FileCall call(uv_fs_rmdir, path.c_str());
    return call.result == 0 || call.result == UV_ENOENT;
  }

  FileTime now() override {
    return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
  }
};

}  // namespace

Disk& systemDisk() {
  static SystemDisk disk;  // It has no state.
  return disk;
}

}  // namespace kiln::pipeline
