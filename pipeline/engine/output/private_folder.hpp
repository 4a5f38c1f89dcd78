// OUT/.kiln, which holds what only Kiln reads. A user's file there is as safe as anywhere else.
#pragma once

#include "pipeline/engine/output/ownership.hpp"

namespace kiln::pipeline {

extern const OwnKind noticeKind;

std::string lockPathOf(std::string_view outputFolder);
std::string statePathOf(std::string_view outputFolder);
// Where a notice for hot reload waits while a build changes the files that it lists.
std::string withdrawnPathOf(const std::string& noticePath);

// Kiln empties these four folders without a look, so they have names that nobody else would
// choose.
std::string temporaryFolderOf(std::string_view outputFolder);
std::string importFolderOf(std::string_view outputFolder);
std::string replayFolderOf(std::string_view outputFolder);
// An old file waits here if Windows will not remove it while a game has it mapped.
std::string retiredFolderOf(std::string_view outputFolder);

// Fails if the lock or the state would be opened through a link, or over a file of the user's.
void requireOwnState(const std::string& outputFolder, Disk& disk);

// Removes all that Kiln keeps there, other than the state, and then the folder if it is empty.
void removePrivateFiles(const std::string& outputFolder, Disk& disk);

}  // namespace kiln::pipeline
