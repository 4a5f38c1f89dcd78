#include "pipeline/engine/state/sqlite_files.hpp"

#include <algorithm>

#include <sqlite3.h>

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/files/large_file.hpp"

namespace kiln::pipeline {
namespace {

struct SqliteFile : sqlite3_file {
  LargeFileWriter* open;  // SQLite owns this struct's memory, and runs no destructor.
};

LargeFileWriter& fileOf(sqlite3_file* file) { return *static_cast<SqliteFile*>(file)->open; }

// No exception may pass through SQLite.
template <typename Step>
int resultOf(Step step) try {
  step();
  return SQLITE_OK;
} catch (const std::exception&) {
  return SQLITE_IOERR;
}

int readFile(sqlite3_file* file, void* into, int size, sqlite3_int64 offset) {
  const std::span room(static_cast<char*>(into), size);
  std::size_t count = 0;
  const int result = resultOf([&] { count = fileOf(file).readAt(offset, room); });
  std::ranges::fill(room.subspan(count), '\0');
  return result == SQLITE_OK && count < room.size() ? SQLITE_IOERR_SHORT_READ : result;
}

int writeFile(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
  return resultOf([&] {
    fileOf(file).writeAt(offset, {static_cast<const char*>(bytes), static_cast<std::size_t>(size)});
  });
}

int succeed(sqlite3_file* /*file*/, int /*level*/) { return SQLITE_OK; }

constexpr sqlite3_io_methods fileMethods{
    .iVersion = 1,
    .xClose =
        [](sqlite3_file* file) {
          delete &fileOf(file);
          return SQLITE_OK;
        },
    .xRead = readFile,
    .xWrite = writeFile,
    .xTruncate = [](sqlite3_file* file,
                    sqlite3_int64 size) { return resultOf([&] { fileOf(file).shorten(size); }); },
    .xSync = succeed,
    .xFileSize =
        [](sqlite3_file* file, sqlite3_int64* size) {
          *size = static_cast<sqlite3_int64>(fileOf(file).size());
          return SQLITE_OK;
        },
    .xLock = succeed,
    .xUnlock = succeed,
    .xCheckReservedLock =
        [](sqlite3_file*, int* isLocked) {
          *isLocked = 0;
          return SQLITE_OK;
        },
    .xFileControl = [](sqlite3_file*, int, void*) { return SQLITE_NOTFOUND; },
    .xSectorSize = [](sqlite3_file*) { return 4096; },
    .xDeviceCharacteristics = [](sqlite3_file*) { return SQLITE_IOCAP_POWERSAFE_OVERWRITE; }};

// A file with no name would be a temporary one, and the store keeps those in memory.
int openFile(sqlite3_vfs* /*layer*/, const char* path, sqlite3_file* file, int flags, int* given) {
  file->pMethods = nullptr;
  if (path == nullptr) return SQLITE_CANTOPEN;
  if (given != nullptr) *given = flags;
  return resultOf([&] {
    static_cast<SqliteFile*>(file)->open =
        new LargeFileWriter(path, LargeFileWriter::Start::WithContents);
    file->pMethods = &fileMethods;
  });
}

// The system's layer still supplies the clock and random numbers.
sqlite3_vfs makeLayer() {
  sqlite3_vfs layer = *sqlite3_vfs_find(nullptr);
  layer.zName = "kiln";
  layer.szOsFile = sizeof(SqliteFile);
  layer.mxPathname = 4096;
  layer.xOpen = openFile;
  layer.xDelete = [](sqlite3_vfs*, const char* path, int) {
    return resultOf([&] { systemDisk().removeFile(path); });
  };
  layer.xAccess = [](sqlite3_vfs*, const char* path, int, int* isThere) {
    return resultOf([&] { *isThere = systemDisk().is(FileKind::File, path); });
  };
  layer.xFullPathname = [](sqlite3_vfs*, const char* path, int size, char* whole) {
    return std::snprintf(whole, size, "%s", path) < size ? SQLITE_OK : SQLITE_CANTOPEN;
  };
  return layer;
}

}  // namespace

const char* sqliteFileLayer() {
  static sqlite3_vfs layer = makeLayer();
  sqlite3_vfs_register(&layer, 0);
  return layer.zName;
}

}  // namespace kiln::pipeline
