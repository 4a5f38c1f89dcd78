// One watch serves a whole tree, since on Windows a folder cannot be renamed while one below it is
// watched.

#include <map>
#include <utility>

#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/loop.hpp"
#include "pipeline/base/watching/folder_watcher.hpp"

namespace kiln::pipeline {

struct FolderWatcher::State {
  struct Watch {
    State* state;
    std::string folder;
    bool hasFailed = false;
    Handle<uv_fs_event_t> handle;
  };

  void start(const std::string& folder, unsigned flags) {
    const auto key = std::pair(folder, flags);
    std::erase_if(watches, [](const auto& watch) { return watch.second.hasFailed; });
    if (watches.contains(key)) return;
    Watch& watch = watches[key];
    watch.state = this;
    watch.folder = folder;
    uv_fs_event_init(loop->raw(), &watch.handle);
    watch.handle.data = &watch;
    const auto hear = [](uv_fs_event_t* handle, const char* name, int kinds, int status) {
      Watch& own = *static_cast<Watch*>(handle->data);
      own.hasFailed = status != 0;
      if (own.hasFailed) uv_fs_event_stop(handle);
      own.state->note(own.folder, own.hasFailed ? nullptr : name, (kinds & UV_RENAME) != 0);
    };
    watch.hasFailed = uv_fs_event_start(&watch.handle, hear, folder.c_str(), flags) != 0;
  }

  // With no name, events were lost.
  void note(const std::string& top, const char* name, bool cameOrWent) {
    if (name == nullptr) return events.push_back({FileEvent::Kind::Unknown, top});
    const std::string path = joinPath(top, withForwardSlashes(name));
    for (auto folder = folderOf(path); folder.size() > top.size(); folder = folderOf(folder)) {
      if (skips(std::string(folder))) return;
    }
    uv_fs_t call;
    const bool isThere = uv_fs_stat(nullptr, &call, path.c_str(), nullptr) == 0;
    const bool isFolder = isThere && (call.statbuf.st_mode & S_IFMT) == S_IFDIR;
    uv_fs_req_cleanup(&call);
    if (isFolder && (!cameOrWent || skips(path))) return;
    // libuv does not say when a file is closed.
    events.push_back({isFolder  ? FileEvent::Kind::Unknown
                      : isThere ? FileEvent::Kind::Writing
                                : FileEvent::Kind::Gone,
                      path});
  }

  EventLoop* loop;
  std::function<bool(const std::string&)> skips;
  std::vector<FileEvent> events;
  std::map<std::pair<std::string, unsigned>, Watch> watches;
};

FolderWatcher::FolderWatcher(EventLoop& loop, std::function<bool(const std::string&)> skips)
    : state_(std::make_unique<State>()) {
  state_->loop = &loop;
  state_->skips = std::move(skips);
}

FolderWatcher::~FolderWatcher() = default;

void FolderWatcher::watchFolder(const std::string& folder) { state_->start(folder, 0); }

void FolderWatcher::watchTree(const std::string& folder) {
  state_->start(folder, UV_FS_EVENT_RECURSIVE);
}

// These systems report a change only in the folder through which it was made.
bool FolderWatcher::watchFile(const std::string& /*path*/) { return false; }

std::vector<FileEvent> FolderWatcher::takeEvents() {
  state_->loop->wait(std::chrono::milliseconds(0));
  return std::exchange(state_->events, {});
}

}  // namespace kiln::pipeline
