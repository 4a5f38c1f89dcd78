#pragma once

// What the rest of this folder needs and libuv does not give. host_posix.cpp and host_windows.cpp
// each define these, and the functions of system.hpp and process.hpp that differ between systems.

#include <chrono>
#include <string>
#include <vector>

namespace kiln::pipeline::host {

extern const char pathListSeparator;

// Where a file cannot be replaced while a reader has it open, how long to wait for that to end.
extern const std::chrono::milliseconds patienceWithReaders;

// Returns 0, or a libuv error. That is UV_EBUSY if another process has the lock and `waits` is
// false.
int lockFile(int descriptor, bool waits);

std::vector<std::string> systemLibraryFolders();

// Fails if the system would hand the program's arguments to a shell.
void requireNoShell(const std::string& program);
extern const char* const adviceOnStarting;

// For uv_spawn, so that endHelper reaches all that a helper starts.
extern const unsigned helperFlags;
void endHelper(int id);

// A helper process calls this. Ctrl-C then no longer reaches it, and it ends with its parent,
// taking its children along.
void tieToParent(int parentId);

// Returns a private descriptor of standard output, which from now on goes to standard error.
int setOutputAside();

}  // namespace kiln::pipeline::host
