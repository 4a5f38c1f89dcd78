#include <cerrno>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kiln/file_handle.hpp"

namespace kiln {

FileHandle::FileHandle(const char* path) : handle_(::open(path, O_RDONLY | O_CLOEXEC)) {}

FileHandle::~FileHandle() {
  if (isOpen()) ::close(static_cast<int>(handle_));
}

Result<std::size_t> FileHandle::size() const {
  struct stat status;
  if (::fstat(static_cast<int>(handle_), &status) != 0) return lastError();
  return static_cast<std::size_t>(status.st_size);
}

Result<std::size_t> FileHandle::read(std::byte* into, std::size_t size) const {
  for (;;) {
    const ssize_t count = ::read(static_cast<int>(handle_), into, size);
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR) return lastError();
  }
}

Error FileHandle::lastError() { return {ErrorCode::CannotRead, static_cast<std::uint64_t>(errno)}; }

Error FileHandle::outOfMemory() { return {ErrorCode::CannotRead, ENOMEM}; }

}  // namespace kiln
