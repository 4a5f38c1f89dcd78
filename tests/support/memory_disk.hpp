#pragma once

#include <map>
#include <string>

#include "pipeline/base/disk.hpp"

namespace kiln::pipeline {

using Files = std::map<std::string, std::string>;

// A file system with no links, whose current folder is its top.
class MemoryDisk : public Disk {
 public:
  explicit MemoryDisk(const Files& files = {});

  // Makes the folders too.
  void put(const std::string& path, std::string_view bytes);
  // By their paths below the folder.
  Files filesIn(const std::string& folder) const;

  std::optional<FileStatus> status(const std::string& path) override;
  std::vector<FolderEntry> list(const std::string& folder) override;
  std::string realPath(const std::string& path) override;
  Contents read(const std::string& path) override;
  void write(const std::string& path, std::string_view bytes) override;
  void rename(const std::string& from, const std::string& to) override;
  void makeFolder(const std::string& path) override;
  void removeFile(const std::string& path) override;

 private:
  struct Item {
    FileKind kind;
    std::string bytes;
  };

  Item& fileAt(const std::string& path);
  void add(const std::string& path, Item item);

  std::map<std::string, Item> items_{{"/", {FileKind::Folder}}};
};

}  // namespace kiln::pipeline
