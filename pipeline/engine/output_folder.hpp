#pragma once

#include <string>

#include "pipeline/engine/build_state.hpp"
#include "pipeline/engine/services.hpp"

namespace kiln::pipeline {

// Of one of Kiln's own files, in OUT/.kiln.
std::string privatePath(std::string_view outputFolder, std::string_view name);
std::string temporaryFolderOf(std::string_view outputFolder);

// Whether a key of the state is the path of a file.
bool isFileKey(std::string_view key);
// Whether it is that of a run, good or failed, for one of these targets.
bool isKeyOf(std::span<const Target> targets, std::string_view key);

// The only code that changes a build's outputs. It keeps the state ahead of the files: a key is
// committed before its file appears, and erased only after the file has gone. So wherever a build
// is killed, every file that Kiln made is known to be Kiln's.
class OutputFolder {
 public:
  // Both clear the temporary folder, of a killed build's files and then of this one's.
  OutputFolder(std::string path, BuildState& state, Disk& disk);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  std::string pathOf(std::string_view key) const;
  const std::string& temporaryFolder() const { return temporaryFolder_; }

  // Renames a file into place. Its key must be committed.
  void publish(const std::string& stagedFile, std::string_view key);
  // Erases the keys too, and folders that are left empty. Returns how many files there were.
  std::size_t remove(std::vector<std::string_view> keys, BuildObserver& observer);
  // The keys of Kiln's files that are in the way of this one: above it, or below it.
  std::vector<std::string_view> keysInTheWayOf(std::string_view key) const;

 private:
  std::string path_;
  std::string temporaryFolder_;
  BuildState& state_;
  Disk& disk_;
  std::string lastFolder_;  // It is known to exist.
};

}  // namespace kiln::pipeline
