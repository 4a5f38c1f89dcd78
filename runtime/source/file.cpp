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
constexpr std::size_t firstReadSize = std::size_t{32} << 10;

}  // namespace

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
  if (size == 0) return file;
  std::size_t room = size + cacheLine;
  if (room > size) file.allocation_.reset(new (std::nothrow) std::byte[room]);
  void* start = file.allocation_.get();
  if (start == nullptr) return FileHandle::outOfMemory();
  file.data_ = static_cast<std::byte*>(std::align(cacheLine, size, start, room));
  FileHandle::adviseHugePages(file.data_, size);
  file.size_ = size;
  return file;
}

Result<File> File::read(const char* path) {
  const FileHandle handle(path);
  if (!handle.isOpen()) return FileHandle::lastError();
  if (auto first = blank(firstReadSize)) {
    const auto count = handle.read(0, first->data_, firstReadSize);
    if (!count) return count.error();
    first->size_ = *count;
    if (*count < firstReadSize / 4) {
      auto snug = blank(*count);
      if (snug) std::copy_n(first->data_, *count, snug->data_);
      return snug;
    }
    if (*count < firstReadSize) return first;
  }
  // It reads the start again, so that the allocator can reuse the first block.
  const auto size = handle.size();
  if (!size) return size.error();
  auto file = blank(*size);
  for (std::size_t done = 0; file && done < file->size_;) {
    const auto count = handle.read(done, file->data_ + done, file->size_ - done);
    if (!count) return count.error();
    done += *count;
    if (*count == 0) file->size_ = done;  // Another program has shortened the file.
  }
  return file;
}

}  // namespace kiln
