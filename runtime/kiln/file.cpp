#include "kiln/file.hpp"

#include <algorithm>
#include <new>

#include "kiln/internal/file_handle.hpp"

namespace kiln {
namespace {

// Hashing and the kernel's copy are both faster when no load straddles two cache lines.
constexpr std::size_t cacheLine = 64;

// Asking for a small file's size would add a sixth to its load, so that waits until a first read
// has filled this much. A read of an ordinary file comes up short only at its end.
constexpr std::size_t firstReadSize = std::size_t{64} << 10;

}  // namespace

bool File::reserve(std::size_t capacity) {
  std::size_t room = capacity + cacheLine;
  std::unique_ptr<std::byte[]> allocation(new (std::nothrow) std::byte[room]);
  void* start = allocation.get();
  if (start == nullptr) return false;
  auto* const data = static_cast<std::byte*>(std::align(cacheLine, capacity, start, room));
  FileHandle::adviseHugePages(data, capacity);
  std::copy_n(data_, size_, data);
  data_ = data;
  allocation_ = std::move(allocation);
  return true;
}

void File::Unmap::operator()(std::byte* start) const { FileHandle::unmap(start, size); }

Result<File> File::map(const char* path) {
  const FileHandle handle(path);
  if (!handle.isOpen()) return FileHandle::lastError();
  const auto size = handle.size();
  if (!size) return size.error();
  if (*size == 0) return File();
  const auto start = handle.map(*size);
  if (!start) return start.error();
  File file = borrow({*start, *size});
  file.mapping_ = {*start, Unmap{*size}};
  return file;
}

File File::borrow(Bytes bytes) {
  File file;
  file.data_ = const_cast<std::byte*>(bytes.data());
  file.size_ = bytes.size();
  return file;
}

Result<File> File::blank(std::size_t size) {
  File file;
  if (size > 0 && !file.reserve(size)) return FileHandle::outOfMemory();
  file.size_ = size;
  return file;
}

Result<File> File::read(const char* path) {
  const FileHandle handle(path);
  if (!handle.isOpen()) return FileHandle::lastError();
  File file;
  if (!file.reserve(firstReadSize)) return FileHandle::outOfMemory();
  auto count = handle.read(file.data_, firstReadSize);
  if (!count) return count.error();
  file.size_ = *count;
  if (file.size_ < firstReadSize / 4) file.reserve(file.size_);
  if (file.size_ < firstReadSize) return file;

  const auto size = handle.size();
  if (!size) return size.error();
  if (!file.reserve(std::max(*size, file.size_))) return FileHandle::outOfMemory();
  for (; *count != 0 && file.size_ < *size; file.size_ += *count) {
    count = handle.read(file.data_ + file.size_, *size - file.size_);
    if (!count) return count.error();
  }
  return file;
}

}  // namespace kiln
