#include <cerrno>
#include <memory>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kiln/internal/file_handle.hpp"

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

Result<std::size_t> FileHandle::read(std::size_t offset, std::byte* into, std::size_t size) const {
  for (;;) {
    const ssize_t count =
        ::pread(static_cast<int>(handle_), into, size, static_cast<off_t>(offset));
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR) return lastError();
  }
}

Result<std::byte*> FileHandle::map(std::size_t size) const {
  void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, static_cast<int>(handle_), 0);
  if (start == MAP_FAILED) return lastError();
  return static_cast<std::byte*>(start);
}

void FileHandle::unmap(std::byte* start, std::size_t size) { ::munmap(start, size); }

void FileHandle::adviseHugePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t hugePage = std::size_t{2} << 20;
  if (std::align(hugePage, hugePage, start, size) != nullptr)
    ::madvise(start, size - size % hugePage, MADV_HUGEPAGE);
#endif
}

Error FileHandle::lastError() {
  const bool isMissing = errno == ENOENT || errno == ENOTDIR;
  return {isMissing ? ErrorCode::NotFound : ErrorCode::CannotRead,
          static_cast<std::uint64_t>(errno)};
}

Error FileHandle::outOfMemory() { return {ErrorCode::CannotRead, ENOMEM}; }

}  // namespace kiln
