#pragma once

#include "pipeline/engine/output/private_folder.hpp"
#include "pipeline/engine/output/target_folder.hpp"
#include "pipeline/engine/plan/task.hpp"
#include "pipeline/engine/services.hpp"

namespace kiln::pipeline {

// Whether a key of the state is the path of a file.
bool isFileKey(std::string_view key);
// Whether the key is that of a run, good or failed, for one of these targets.
bool isKeyOf(std::span<const Target> targets, std::string_view key);

// The only code that changes a build's outputs. It keeps the state ahead of the files: a key is
// committed before its file appears, and erased only after the file has gone. So wherever a build
// is killed, every file that Kiln made is known to be Kiln's.
class OutputFolder {
 public:
  // The folder starts open, and closes when this is destroyed.
  OutputFolder(const Project& project, BuildState& state, Disk& disk);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  // Both clear the temporary folder, of a killed build's files and then of this one's. They need
  // the lock.
  void open();
  void close();

  // Takes a target's folder for the project, or fails. Call it after open(), before any other
  // function is given that target or one of its keys.
  TargetFolder& claim(Target target);
  TargetFolder& claimed(Target target) { return targetFolders_.at(target); }

  std::string pathOf(std::string_view key) const;
  // The task's built file or its file of parts; empty if it makes neither.
  std::string fileOf(const Task& task) const;
  const std::string& temporaryFolder() const { return temporaryFolder_; }

  // Fails unless Kiln may put a file at this key. Ask before the state records the key.
  void requireWritable(std::string_view key);
  // Renames a file into place. Its key must be committed.
  void publish(const std::string& stagedFile, std::string_view key);
  // Renames an import's file of parts into place. No game reads it.
  void publishParts(const std::string& stagedFile, std::string_view key);
  // Removes the keys' files, the keys, and folders that are left empty. Returns how many files
  // there were.
  std::size_t remove(std::vector<std::string_view> keys, BuildObserver& observer);
  // The keys of Kiln's files that are in the way of this one: above it, or below it.
  std::vector<std::string_view> keysInTheWayOf(std::string_view key) const;

  std::string packPathOf(Target target) const;
  // Renames a pack into place, even while a game has the old one mapped.
  void publishPack(const std::string& stagedFile, Target target);

  // A target's notice for hot reload is withdrawn before any of its files changes. This gives the
  // last one, withdrawn or not; it is empty if there was none.
  Contents lastNotice(Target target) const;
  void postNotice(Target target, std::string_view notice);

 private:
  std::string partsPathOf(std::string_view key) const;
  void withdrawNotice(Target target);
  void removeIfPossible(const std::string& folder);

  const Project& project_;
  std::string temporaryFolder_;
  BuildState& state_;
  Disk& disk_;
  bool isOpen_ = false;
  std::map<Target, TargetFolder> targetFolders_;
  std::vector<Target> withdrawn_;
  std::string lastFolder_;  // The last that a file went into, so it is known to exist.
};

}  // namespace kiln::pipeline
