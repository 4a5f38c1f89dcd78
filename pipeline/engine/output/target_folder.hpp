#pragma once

#include <set>

#include "pipeline/engine/project.hpp"
#include "pipeline/engine/state/build_state.hpp"

namespace kiln::pipeline {

// Decides what is Kiln's in one folder OUT/TARGET/data.
//
// A path that the state records is Kiln's, even if the file was altered. The state also has a note
// of the manifest that the folder belongs to, and of where the folder really is, since its records
// say nothing of another folder that a link has put in its place.
//
// The state may be lost. So Kiln leaves a mark beside the folder, and in a marked folder with no
// note it takes a file at an output's own path for its own.
class TargetFolder {
 public:
  // Fails if the folder belongs to another manifest that still exists. Forgets the target's files
  // if the folder is no longer where they were built.
  TargetFolder(const Project& project, Target target, BuildState& state, Disk& disk);

  Target target() const { return target_; }

  // Fails if built files could land among the sources. `roots` are real paths.
  void requireApartFrom(std::span<const std::string> roots) const;
  // Fails unless Kiln may put a file at this key. Ask before the state records the key.
  void requireWritable(std::string_view key);
  // The first link on the way from data/ to the key's file, if there is one. What lies beyond a
  // link is not Kiln's, whatever the state says.
  std::optional<std::string> linkAbove(std::string_view key);

  // Whether the folder may hold files that Kiln has no record of, and has not told the user of.
  bool mayHoldStrays() const { return phase_ != Phase::Known; }
  // Call it once the user has been told. `isWhole` says that no job failed.
  void settle(bool isWhole);

  // Call it before a file is put in the folder, when the note is committed.
  void mark(const std::string& temporaryFile);
  // Removes the mark and OUT/TARGET, as far as they hold nothing else.
  void unmarkIfEmpty();
  // Gives the folder up, once all of its recorded files have been removed.
  void release();

 private:
  enum class Phase : char { New = 'n', Adopting = 'a', Known = 'k' };

  void requireOwner(const std::string& owner) const;
  void writeNote();
  std::string pathOf(std::string_view key) const;

  std::string outputFolder_;
  Target target_;
  BuildState& state_;
  Disk& disk_;
  std::string realOutputFolder_;
  std::string markPath_;
  // These two start at the real output folder, so that they hold when a project is moved.
  std::string manifest_;
  std::string place_;
  Phase phase_ = Phase::Known;
  bool isMarked_ = false;
  std::set<std::string, std::less<>> plainFolders_;  // Keys of folders with no link on their way.
};

// Release 1 left no notes, but its state has the name of the last manifest that it ran. This takes
// that manifest for the owner of each target. Call it before another manifest is run.
void noteOwnersOfRelease1(const Project& project, BuildState& state, Disk& disk);

// Whether any target's folder in this output folder has Kiln's mark.
bool hasMarkedFolder(const std::string& outputFolder, Disk& disk);

}  // namespace kiln::pipeline
