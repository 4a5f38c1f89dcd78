#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/event_loop.hpp"

namespace kiln::pipeline {

struct FileEvent {
  enum class Kind : std::uint8_t {
    Writing,  // The file was made or written, and may still be open.
    Saved,    // The file was closed, or renamed into place.
    Gone,
    Unknown,  // Anything below the path may have changed, or with no path anything at all.
  };

  Kind kind;
  std::string path;  // The path starts with a watched folder, spelt as the caller gave it.
};

// Hears of changes through an EventLoop. folder_watcher_inotify.cpp defines it for Linux, and
// folder_watcher_libuv.cpp for Windows and macOS.
class FolderWatcher {
 public:
  // Nothing is heard of a folder below a tree for which `skips` is true.
  FolderWatcher(EventLoop& loop, std::function<bool(const std::string&)> skips);
  ~FolderWatcher();

  // These take real paths, and pass over a folder that is not there or is watched already. After
  // an Unknown event, call them again. They fail if the system allows no more watches.
  void watchFolder(const std::string& folder);
  // The folder that holds this path or, failing that, the nearest above it, where its way may
  // appear.
  void watchAbove(const std::string& path) {
    std::string folder(folderOf(path));
    while (folder.size() > 1 && !systemDisk().is(FileKind::Folder, folder))
      folder = std::string(folderOf(folder));
    watchFolder(folder);
  }
  // Watches the folder and all folders below it.
  void watchTree(const std::string& folder);

  // A folder hears nothing when one of its files is written through a hard link in another folder.
  // This listens to the file itself, where the system can. Returns true if the file is new to it
  // and has such a link.
  bool watchFile(const std::string& path);

  // Returns the events since the last call. It may run the event loop, but does not wait.
  std::vector<FileEvent> takeEvents();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kiln::pipeline
