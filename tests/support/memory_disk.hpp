#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>

#include "kiln/format.hpp"
#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {

using Files = std::map<std::string, std::string>;

// A file system with no links, whose current folder is its top.
class MemoryDisk : public Disk {
 public:
  explicit MemoryDisk(const Files& files = {});

  // Makes the folders too.
  void put(const std::string& path, std::string_view bytes);
  // As `touch -r` would leave it.
  void editKeepingTime(const std::string& path, std::string_view bytes);
  // By their paths below the folder. An empty folder is there too, with a closing slash.
  Files filesIn(const std::string& folder) const;

  std::optional<FileStatus> status(const std::string& path) override;
  std::vector<FolderEntry> list(const std::string& folder) override;
  std::string realPath(const std::string& path) override;
  std::optional<std::string> readLink(const std::string& /*path*/) override { return std::nullopt; }
  Contents read(const std::string& path) override;
  std::string readRange(const std::string& path, std::uint64_t offset, std::size_t size) override {
    const Contents file = read(path);
    return std::string(file.substr(std::min<std::size_t>(offset, file.size()), size));
  }
  void write(const std::string& path, std::string_view bytes) override;
  void rename(const std::string& from, const std::string& to) override;
  void makeFolder(const std::string& path) override;
  void removeFile(const std::string& path) override;
  bool removeEmptyFolder(const std::string& path) override;
  FileTime now() override { return clock; }

  // It moves only when a test moves it, so edits can fall within one tick.
  FileTime clock = 1'000'000'000'001;
  // Called before each operation, with its name and path. It may throw.
  std::function<void(std::string_view, const std::string&)> before = [](auto, auto&) {};

 private:
  struct Item {
    FileKind kind;
    std::string bytes;
    FileStamp stamp;
  };

  bool holdsAnything(const std::string& absoluteFolder) const;
  Item& fileAt(const std::string& path);
  void add(const std::string& path, Item item);

  std::uint64_t inodeCount_ = 0;
  std::map<std::string, Item> items_{{"/", {FileKind::Folder}}};
};

}  // namespace kiln::pipeline
