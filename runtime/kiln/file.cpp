#include "kiln/file.hpp"

#include <cerrno>
#include <new>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace kiln {
namespace {

// Hashing and the kernel's copy are both faster when no load straddles two cache lines.
constexpr std::size_t cacheLine = 64;

Error cannotRead(int number) { return {ErrorCode::CannotRead, static_cast<std::uint64_t>(number)}; }

class Handle {
 public:
  explicit Handle(const char* path) : descriptor_(::open(path, O_RDONLY | O_CLOEXEC)) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }

  Result<std::size_t> size() const {
    struct stat status;
    if (descriptor_ < 0 || ::fstat(descriptor_, &status) != 0) return cannotRead(errno);
    if (S_ISDIR(status.st_mode)) return cannotRead(EISDIR);
    return static_cast<std::size_t>(status.st_size);
  }

  // Zero at the end of the file.
  Result<std::size_t> read(std::byte* into, std::size_t size) const {
    for (;;) {
      const ssize_t count = ::read(descriptor_, into, size);
      if (count >= 0) return static_cast<std::size_t>(count);
      if (errno != EINTR) return cannotRead(errno);
    }
  }

 private:
  int descriptor_;
};

}  // namespace

Result<File> File::read(const char* path) {
  const Handle handle(path);
  const auto size = handle.size();
  if (!size) return size.error();

  File file;
  std::size_t room = *size + cacheLine;
  file.allocation_.reset(new (std::nothrow) std::byte[room]);
  void* start = file.allocation_.get();
  if (start == nullptr) return cannotRead(ENOMEM);
  file.data_ = static_cast<std::byte*>(std::align(cacheLine, *size, start, room));

  while (file.size_ < *size) {
    const auto count = handle.read(file.data_ + file.size_, *size - file.size_);
    if (!count) return count.error();
    if (*count == 0) break;
    file.size_ += *count;
  }
  return file;
}

}  // namespace kiln
