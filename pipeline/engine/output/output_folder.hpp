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
  // It starts open, and closes at its end.
  OutputFolder(std::string path, BuildState& state, Disk& disk);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  // Both clear the temporary folder, of a killed build's files and then of this one's. They need
  // the lock.
  void open();
  void close();

  std::string pathOf(std::string_view key) const;
  const std::string& temporaryFolder() const { return temporaryFolder_; }

  // Renames a file into place. Its key must be committed.
  void publish(const std::string& stagedFile, std::string_view key);
  // Erases the keys too, and folders that are left empty. Returns how many files there were.
  std::size_t remove(std::vector<std::string_view> keys, BuildObserver& observer);
  // The keys of Kiln's files that are in the way of this one: above it, or below it.
  std::vector<std::string_view> keysInTheWayOf(std::string_view key) const;

  // A target's notice for hot reload is withdrawn before any of its files changes. This gives the
  // last one, withdrawn or not; it is empty if there was none.
  Contents lastNotice(Target target) const;
  void postNotice(Target target, std::string_view notice);

 private:
  void withdrawNotice(std::string_view key);

  std::string path_;
  std::string temporaryFolder_;
  BuildState& state_;
  Disk& disk_;
  bool isOpen_ = false;
  std::vector<Target> withdrawn_;
  std::string lastFolder_;  // It is known to exist.
};

}  // namespace kiln::pipeline
