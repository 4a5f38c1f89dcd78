#include "kiln/file.hpp"

#include <algorithm>
#include <cerrno>
#include <new>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace kiln {
namespace {

// Hashing and the kernel's copy are both faster when no load straddles two cache lines.
constexpr std::size_t cacheLine = 64;

// Asking for a small file's size would add a sixth to its load, so that waits until a first read
// has filled this much. A read of an ordinary file comes up short only at its end.
constexpr std::size_t firstReadSize = std::size_t{64} << 10;

Error cannotRead(int number) { return {ErrorCode::CannotRead, static_cast<std::uint64_t>(number)}; }

class Handle {
 public:
  explicit Handle(const char* path) : descriptor_(::open(path, O_RDONLY | O_CLOEXEC)) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }

  bool isOpen() const { return descriptor_ >= 0; }

  Result<std::size_t> size() const {
    struct stat status;
    if (::fstat(descriptor_, &status) != 0) return cannotRead(errno);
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

bool File::reserve(std::size_t capacity) {
  std::size_t room = capacity + cacheLine;
  std::unique_ptr<std::byte[]> allocation(new (std::nothrow) std::byte[room]);
  void* start = allocation.get();
  if (start == nullptr) return false;
  auto* const data = static_cast<std::byte*>(std::align(cacheLine, capacity, start, room));
  std::copy_n(data_, size_, data);
  data_ = data;
  allocation_ = std::move(allocation);
  return true;
}

Result<File> File::read(const char* path) {
  const Handle handle(path);
  if (!handle.isOpen()) return cannotRead(errno);
  File file;
  if (!file.reserve(firstReadSize)) return cannotRead(ENOMEM);
  auto count = handle.read(file.data_, firstReadSize);
  if (!count) return count.error();
  file.size_ = *count;
  if (file.size_ < firstReadSize / 4) file.reserve(file.size_);
  if (file.size_ < firstReadSize) return file;

  const auto size = handle.size();
  if (!size) return size.error();
  if (!file.reserve(std::max(*size, file.size_))) return cannotRead(ENOMEM);
  for (; *count != 0 && file.size_ < *size; file.size_ += *count) {
    count = handle.read(file.data_ + file.size_, *size - file.size_);
    if (!count) return count.error();
  }
  return file;
}

}  // namespace kiln
