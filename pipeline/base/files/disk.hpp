#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/format.hpp"
#include "pipeline/base/contents.hpp"
#include "pipeline/base/hash.hpp"

namespace kiln::pipeline {

enum class FileKind : std::uint8_t { File, Folder, Other };

// Nanoseconds since 1970.
using FileTime = std::int64_t;

// What tells that a file is as it was, without reading it. All zeros stands for no knowledge.
struct FileStamp {
  std::uint64_t size = 0;
  std::uint64_t inode = 0;
  FileTime modified = 0;
  FileTime changed = 0;  // Unlike `modified`, a program cannot set this back.

  bool operator==(const FileStamp&) const = default;

  // Whether the file may have changed at or after a time that a file system gave.
  bool changedSince(FileTime time) const;
  // This stamp if every edit after `now` is sure to alter it, and else no knowledge.
  FileStamp ifSettled(FileTime now) const;
};

struct FileStatus {
  FileKind kind;
  FileStamp stamp;
};

struct FolderEntry {
  std::string name;
  FileKind kind;  // A link has the kind of what it leads to, or Other if it leads nowhere.
  bool isLink = false;
};

inline constexpr std::uint64_t maxFileSize = maxAssetSize;

// All that the pipeline asks of a file system, so that tests can keep one in memory. An operation
// that fails throws a Failure which names the path and the system's reason. Several threads may
// read at once.
class Disk {
 public:
  virtual ~Disk() = default;

  // Follows links, and returns nothing if there is no such file.
  virtual std::optional<FileStatus> status(const std::string& path) = 0;
  // Returns a folder's entries in no order, and none if there is no such folder.
  virtual std::vector<FolderEntry> list(const std::string& folder) = 0;
  // Absolute, tidy and free of links.
  virtual std::string realPath(const std::string& path) = 0;
  // Where a symbolic link points, as the link spells it. Nothing if the path is no link.
  virtual std::optional<std::string> readLink(const std::string& path) = 0;
  // Refuses a file over maxFileSize.
  virtual Contents read(const std::string& path) = 0;
  // Up to `size` bytes, of a file of any length.
  virtual std::string readRange(const std::string& path, std::uint64_t offset,
                                std::size_t size) = 0;

  virtual void write(const std::string& path, std::string_view bytes) = 0;
  // Copies a file of any length, in little memory.
  virtual void copy(const std::string& from, const std::string& to) { write(to, read(from)); }
  // Replaces `to` in one step.
  virtual void rename(const std::string& from, const std::string& to) = 0;
  // These two succeed if the folder is already there, or the file already gone.
  virtual void makeFolder(const std::string& path) = 0;
  virtual void removeFile(const std::string& path) = 0;

  // Returns false, and leaves the folder, if it holds anything or is a link.
  virtual bool removeEmptyFolder(const std::string& path) = 0;

  virtual FileTime now() = 0;

  bool is(FileKind kind, const std::string& path);
  // The hash of a file of any length, in little memory.
  Hash hashOfFile(const std::string& path);
  // Like realPath, for a path whose last names need not exist.
  std::string realPathSoFar(const std::string& path);
  void makeFolders(const std::string& path);
  // Links are removed, not followed.
  void removeTree(const std::string& folder);
  // The paths from `folder` of all the files below it, in order.
  std::vector<std::string> filesBelow(const std::string& folder);
  // Writes `temporary` and renames it, so that `path` is never seen half written.
  void replace(const std::string& path, const std::string& temporary, std::string_view bytes);
};

Disk& systemDisk();

}  // namespace kiln::pipeline
