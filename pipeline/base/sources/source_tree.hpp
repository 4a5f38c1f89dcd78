#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/sources/output_names.hpp"
#include "pipeline/base/sources/source_file.hpp"

namespace kiln::pipeline {

// Finds files below the roots in any letter case and normal form, in the same way on every host. It
// lists each folder once, so refresh it to see later changes. Several threads may use it at once.
class SourceTree {
 public:
  // `roots` are absolute or relative to `projectFolder`, in the order that they are searched.
  SourceTree(Disk& disk, std::string projectFolder, std::vector<std::string> roots);
  ~SourceTree();

  // Searches every root, or only one. Throws if two files differ only in case, if the way to
  // the file is a link out of the roots, or if the file is in a folder of built files.
  std::optional<Source> find(std::string_view assetPath,
                             const std::optional<std::string>& onlyRoot = std::nullopt);

  // The asset paths that fit, in order, from all roots. `**` stands for any number of folders.
  // Wildcards pass over names that start with a dot, over editors' backups and the like, over
  // Kiln's own output, and over caches.
  std::vector<std::string> glob(std::string_view pattern);

  // Forgets the listings.
  void refresh();

  // Makes this file the one that its asset path finds, whatever the roots hold.
  void pin(Source source) { pinned_ = std::move(source); }

  const std::vector<std::string>& roots() const { return roots_; }
  Disk& disk() const { return disk_; }
  std::string diskPath(std::string_view projectPath) const;
  // Lists the roots, for the remedy of an error about a missing file.
  std::string describeRoots() const;

 private:
  struct Entry;
  struct Folder;
  struct Match;
  class GlobWalk;

  Folder& open(std::unique_ptr<Folder>& folder, std::uint32_t root, std::string_view path);
  void collect(Folder& folder, std::string_view rest, bool isSuspect, std::vector<Match>& matches);
  void requireProperPlace(const Source& source);

  Disk& disk_;
  std::string projectFolder_;
  std::vector<std::string> roots_;
  std::vector<std::unique_ptr<Folder>> tops_;
  std::optional<Source> pinned_;
  std::mutex opening_;
};

}  // namespace kiln::pipeline
