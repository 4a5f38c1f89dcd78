#pragma once

// The runtime's only calls to the system. Games use file.hpp.

#include <cstddef>

#include "kiln/result.hpp"

namespace kiln {

// A file that is open for reading. It does not keep a build from replacing the file.
class FileHandle {
 public:
  explicit FileHandle(const char* path);
  FileHandle(const FileHandle&) = delete;
  FileHandle& operator=(const FileHandle&) = delete;
  ~FileHandle();

  bool isOpen() const { return handle_ != -1; }
  Result<std::size_t> size() const;
  // Returns how many bytes it read, which is 0 at the end of the file.
  Result<std::size_t> read(std::size_t offset, std::byte* into, std::size_t size) const;

  // The mapping stays valid after this handle closes.
  Result<std::byte*> map(std::size_t size) const;
  static void unmap(std::byte* start, std::size_t size);

  // Fresh memory costs more than the read that fills it, and far less in huge pages.
  static void adviseHugePages(void* start, std::size_t size);

  static Error lastError();
  static Error outOfMemory();

 private:
  std::intptr_t handle_;
};

}  // namespace kiln
