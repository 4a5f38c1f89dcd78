// The real disk, through libuv's blocking calls, which take UTF-8 paths on every host.

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include <fmt/core.h>
#include <uv.h>

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/disk.hpp"
#include "pipeline/base/memory.hpp"
#include "pipeline/base/path.hpp"

namespace kiln::pipeline {
namespace {

// One finished libuv call, with whatever it returned.
class Call {
 public:
  template <typename Function, typename... Arguments>
  explicit Call(Function function, Arguments... arguments)
      : result(function(nullptr, &request, arguments..., nullptr)) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { uv_fs_req_cleanup(&request); }

  bool missing() const { return result == UV_ENOENT || result == UV_ENOTDIR; }

  int orFail(std::string_view action, std::string_view path) const {
    if (result < 0) fail({}, fmt::format("cannot {} '{}': {}", action, path, uv_strerror(result)));
    return result;
  }

  uv_fs_t request;
  int result;
};

class OpenFile {
 public:
  OpenFile(const std::string& path, int flags, std::string_view action)
      : path_(path),
        action_(action),
        file_(Call(uv_fs_open, path.c_str(), flags, 0666).orFail(action, path)) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() {
    if (file_ >= 0) const Call closing(uv_fs_close, file_);
  }

  uv_file descriptor() const { return file_; }

  uv_stat_t status() const {
    const Call call(uv_fs_fstat, file_);
    call.orFail(action_, path_);
    return call.request.statbuf;
  }

  // Reads or writes until all is done or the file ends, and returns how much that was.
  template <typename Function>
  std::size_t transfer(Function function, const char* data, std::size_t size) const {
    std::size_t done = 0;
    while (done < size) {
      const auto part = static_cast<unsigned>(std::min<std::size_t>(size - done, 1U << 30));
      const uv_buf_t buffer = uv_buf_init(const_cast<char*>(data) + done, part);
      const int count = Call(function, file_, &buffer, 1U, -1).orFail(action_, path_);
      if (count == 0) break;
      done += static_cast<std::size_t>(count);
    }
    return done;
  }

  // A network disk may report a failed write only here.
  void close() { Call(uv_fs_close, std::exchange(file_, -1)).orFail(action_, path_); }

 private:
  const std::string& path_;
  std::string_view action_;
  uv_file file_;
};

class OpenFolder {
 public:
  explicit OpenFolder(void* folder) : folder_(static_cast<uv_dir_t*>(folder)) {
    folder_->dirents = batch.data();
    folder_->nentries = batch.size();
  }
  OpenFolder(const OpenFolder&) = delete;
  OpenFolder& operator=(const OpenFolder&) = delete;
  ~OpenFolder() { const Call closing(uv_fs_closedir, folder_); }

  // Fills `batch`, whose names last as long as the call.
  Call readBatch() { return Call(uv_fs_readdir, folder_); }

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
  const Call target(uv_fs_stat, path.c_str());
  return {entry.name, target.result == 0 ? kindOf(target.request.statbuf) : FileKind::Other,
          Call(uv_fs_readlink, path.c_str()).result == 0};
}

const char* orCurrentFolder(const std::string& path) { return path.empty() ? "." : path.c_str(); }

class SystemDisk final : public Disk {
 public:
  std::optional<FileStatus> status(const std::string& path) override {
    const Call call(uv_fs_stat, orCurrentFolder(path));
    if (call.missing()) return std::nullopt;
    call.orFail("look at", path);
    const uv_stat_t& found = call.request.statbuf;
    return FileStatus{kindOf(found),
                      {found.st_size, found.st_ino, timeOf(found.st_mtim), timeOf(found.st_ctim)}};
  }

  std::vector<FolderEntry> list(const std::string& folder) override {
    std::vector<FolderEntry> entries;
    const Call opening(uv_fs_opendir, orCurrentFolder(folder));
    if (opening.missing()) return entries;
    opening.orFail("list", folder);
    for (OpenFolder open(opening.request.ptr);;) {
      const Call reading = open.readBatch();
      const int count = reading.orFail("list", folder);
      if (count == 0) return entries;
      for (int i = 0; i < count; ++i) entries.push_back(entryOf(folder, open.batch[i]));
    }
  }

  std::string realPath(const std::string& path) override {
    const Call call(uv_fs_realpath, orCurrentFolder(path));
    call.orFail("find", path);
    return static_cast<const char*>(call.request.ptr);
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
    Call(uv_fs_rename, from.c_str(), to.c_str()).orFail("write", to);
  }

  void makeFolder(const std::string& path) override {
    const Call call(uv_fs_mkdir, path.c_str(), 0777);
    if (call.result != UV_EEXIST || !is(FileKind::Folder, path)) call.orFail("make", path);
  }

  void removeFile(const std::string& path) override {
    const Call call(uv_fs_unlink, path.c_str());
    if (!call.missing()) call.orFail("remove", path);
  }

  bool removeEmptyFolder(const std::string& path) override {
    const Call call(uv_fs_rmdir, path.c_str());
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
