#include <algorithm>
#include <bit>
#include <memory>
#include <string>

#include <windows.h>

#include "kiln/internal/file_handle.hpp"

namespace kiln {

// A game's code page is seldom UTF-8, so the path goes through UTF-16.
FileHandle::FileHandle(const char* path) {
  std::wstring wide(std::char_traits<char>::length(path) + 1, L'\0');
  MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.data(), static_cast<int>(wide.size()));
  handle_ = std::bit_cast<std::intptr_t>(CreateFileW(
      wide.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
      OPEN_EXISTING, FILE_FLAG_SEQUENTIAL_SCAN, nullptr));
}

FileHandle::~FileHandle() {
  if (isOpen()) CloseHandle(std::bit_cast<HANDLE>(handle_));
}

Result<std::size_t> FileHandle::size() const {
  LARGE_INTEGER size;
  if (!GetFileSizeEx(std::bit_cast<HANDLE>(handle_), &size)) return lastError();
  return static_cast<std::size_t>(size.QuadPart);
}

Result<std::size_t> FileHandle::read(std::size_t offset, std::byte* into, std::size_t size) const {
  auto count = static_cast<DWORD>(std::min<std::size_t>(size, 1U << 30));
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(std::uint64_t{offset} >> 32);
  if (!ReadFile(std::bit_cast<HANDLE>(handle_), into, count, &count, &place) &&
      GetLastError() != ERROR_HANDLE_EOF)
    return lastError();
  return std::size_t{count};
}

Result<std::byte*> FileHandle::map(std::size_t size) const {
  const std::unique_ptr<void, decltype(&CloseHandle)> mapping(
      CreateFileMappingW(std::bit_cast<HANDLE>(handle_), nullptr, PAGE_READONLY, 0, 0, nullptr),
      CloseHandle);
  void* start = mapping ? MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, size) : nullptr;
  if (start == nullptr) return lastError();
  return static_cast<std::byte*>(start);
}

void FileHandle::unmap(std::byte* start, std::size_t /*size*/) { UnmapViewOfFile(start); }

// They need a privilege here.
void FileHandle::adviseHugePages(void* /*start*/, std::size_t /*size*/) {}

Error FileHandle::lastError() {
  const DWORD number = GetLastError();
  const bool isMissing = number == ERROR_FILE_NOT_FOUND || number == ERROR_PATH_NOT_FOUND;
  return {isMissing ? ErrorCode::NotFound : ErrorCode::CannotRead, number};
}

Error FileHandle::outOfMemory() { return {ErrorCode::CannotRead, ERROR_NOT_ENOUGH_MEMORY}; }

}  // namespace kiln
