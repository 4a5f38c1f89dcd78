#pragma once

// libuv's blocking file calls, which take UTF-8 paths on every host. Only this folder includes it.

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <uv.h>

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

// One finished libuv call, with whatever it returned.
class FileCall {
 public:
  template <typename Function, typename... Arguments>
  explicit FileCall(Function function, Arguments... arguments)
      : result(function(nullptr, &request, arguments..., nullptr)) {}
  FileCall(const FileCall&) = delete;
  FileCall& operator=(const FileCall&) = delete;
  ~FileCall() { uv_fs_req_cleanup(&request); }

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
  // `action` is for the message of a failure: "cannot ACTION 'PATH'".
  OpenFile(const std::string& path, int flags, std::string_view action)
      : path_(path),
        action_(action),
        file_(FileCall(uv_fs_open, path.c_str(), flags, 0666).orFail(action, path)) {}
  // Takes over a descriptor.
  OpenFile(uv_file file, std::string name, std::string_view action)
      : path_(std::move(name)), action_(action), file_(file) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() {
    if (file_ >= 0) const FileCall closing(uv_fs_close, file_);
  }

  uv_file descriptor() const { return file_; }

  uv_stat_t status() const {
    const FileCall call(uv_fs_fstat, file_);
    call.orFail(action_, path_);
    return call.request.statbuf;
  }

  // Reads or writes until all is done or the file ends, and returns how much that was. With no
  // offset it goes on from the last time.
  template <typename Function>
  std::size_t transfer(Function function, const char* data, std::size_t size,
                       std::int64_t offset = -1) const {
    std::size_t done = 0;
    while (done < size) {
      const auto part = static_cast<unsigned>(std::min<std::size_t>(size - done, 1U << 30));
      const uv_buf_t buffer = uv_buf_init(const_cast<char*>(data) + done, part);
      const std::int64_t place = offset < 0 ? -1 : offset + static_cast<std::int64_t>(done);
      const FileCall call(function, file_, &buffer, 1U, place);
      if (call.result == UV_EINTR) continue;  // libuv repeats every call but a read.
      const int count = call.orFail(action_, path_);
      if (count == 0) break;
      done += static_cast<std::size_t>(count);
    }
    return done;
  }

  // A network disk may report a failed write only here.
  void close() { FileCall(uv_fs_close, std::exchange(file_, -1)).orFail(action_, path_); }

 private:
  std::string path_;
  std::string_view action_;
  uv_file file_;
};

}  // namespace kiln::pipeline
