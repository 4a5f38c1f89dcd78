// libuv's own watcher says neither when a file is closed nor when events were lost.

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <set>
#include <unordered_map>

#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/files/open_file.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/loop.hpp"
#include "pipeline/base/watching/folder_watcher.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::uint32_t wanted = IN_CREATE | IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE | IN_MOVE |
                                 IN_DELETE | IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR |
                                 IN_EXCL_UNLINK;

[[noreturn]] void failToWatch(std::string_view what, const char* limit) {
  fail({}, fmt::format("cannot watch {}: {}", what, std::strerror(errno)),
       fmt::format("the system's limit is the sysctl fs.inotify.{}", limit));
}

int openQueue() {
  const int queue = ::inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  if (queue < 0) failToWatch("files", "max_user_instances");
  return queue;
}

// The user's other programs draw on the same allowance.
std::size_t spareWatchCount() {
  std::size_t allowed = 0;
  std::ifstream("/proc/sys/fs/inotify/max_user_watches") >> allowed;
  return allowed / 4;
}

FileEvent::Kind kindOf(std::uint32_t mask) {
  if ((mask & (IN_CREATE | IN_MODIFY)) != 0) return FileEvent::Kind::Writing;
  return (mask & (IN_DELETE | IN_MOVED_FROM)) != 0 ? FileEvent::Kind::Gone : FileEvent::Kind::Saved;
}

}  // namespace

struct FolderWatcher::State {
  void readQueue() {
    alignas(inotify_event) std::array<char, 1 << 16> buffer;
    for (ssize_t size; (size = ::read(queue.descriptor(), buffer.data(), buffer.size())) > 0;) {
      for (const char* at = buffer.data(); at < buffer.data() + size;) {
        const auto& event = *reinterpret_cast<const inotify_event*>(at);
        note(event);
        at += sizeof(event) + event.len;
      }
    }
  }

  void note(const inotify_event& event) {
    if ((event.mask & IN_Q_OVERFLOW) != 0) return events.push_back({FileEvent::Kind::Unknown});
    if (const auto file = files.find(event.wd); file != files.end()) {
      if ((event.mask & IN_IGNORED) != 0) return void(files.erase(file));
      for (const std::string& path : file->second) events.push_back({kindOf(event.mask), path});
    }
    const auto folder = folders.find(event.wd);
    if (folder == folders.end()) return;
    if (event.len == 0) {
      if ((event.mask & IN_ATTRIB) != 0) return;
      // It has moved or gone, and a new walk will find it if it is still wanted.
      events.push_back({FileEvent::Kind::Unknown, folder->second});
      ::inotify_rm_watch(queue.descriptor(), event.wd);
      folders.erase(folder);
      return;
    }
    std::string path = joinPath(folder->second, event.name);
    const bool mayBeNewLink = (event.mask & (IN_CREATE | IN_MOVED_TO)) != 0;
    const bool isFolder = (event.mask & IN_ISDIR) != 0 ||
                          (mayBeNewLink && ::access((path + "/.").c_str(), F_OK) == 0);
    if (isFolder && (skips(path) || (event.mask & IN_ATTRIB) != 0)) return;
    events.push_back({isFolder ? FileEvent::Kind::Unknown : kindOf(event.mask), std::move(path)});
  }

  std::function<bool(const std::string&)> skips;
  OpenFile queue{openQueue(), "file events", "read"};
  Handle<uv_poll_t> poll;
  std::unordered_map<int, std::string> folders;
  std::unordered_map<int, std::set<std::string>> files;  // Hard links to one file share a watch.
  std::size_t mostFiles = spareWatchCount();
  std::vector<FileEvent> events;
};

FolderWatcher::FolderWatcher(EventLoop& loop, std::function<bool(const std::string&)> skips)
    : state_(std::make_unique<State>()) {
  state_->skips = std::move(skips);
  uv_poll_init(loop.raw(), &state_->poll, state_->queue.descriptor());
  state_->poll.data = state_.get();
  uv_poll_start(&state_->poll, UV_READABLE,
                [](uv_poll_t* poll, int, int) { static_cast<State*>(poll->data)->readQueue(); });
}

FolderWatcher::~FolderWatcher() = default;

void FolderWatcher::watchFolder(const std::string& folder) {
  const int watch = ::inotify_add_watch(state_->queue.descriptor(), folder.c_str(), wanted);
  if (watch >= 0) {
    state_->folders[watch] = folder;
  } else if (errno == ENOSPC || errno == ENOMEM) {
    failToWatch(fmt::format("'{}'", folder), "max_user_watches");
  }
}

void FolderWatcher::watchTree(const std::string& folder) {
  watchFolder(folder);  // First, so that nothing can appear between the listing and the watch.
  if (::access(folder.c_str(), R_OK) != 0) return;
  for (const FolderEntry& entry : systemDisk().list(folder)) {
    if (entry.kind != FileKind::Folder || entry.isLink) continue;
    if (const std::string path = joinPath(folder, entry.name); !state_->skips(path))
      watchTree(path);
  }
}

// A link may be made at any time, and only the file would hear of that too. So every file gets a
// watch while there are enough.
bool FolderWatcher::watchFile(const std::string& path) {
  struct stat status;
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return false;
  const bool isLinked = status.st_nlink > 1;
  if (!isLinked && state_->files.size() >= state_->mostFiles) return false;
  const int watch =
      ::inotify_add_watch(state_->queue.descriptor(), path.c_str(), IN_MODIFY | IN_CLOSE_WRITE);
  return watch >= 0 && state_->files[watch].insert(path).second && isLinked;
}

std::vector<FileEvent> FolderWatcher::takeEvents() {
  state_->readQueue();
  return std::exchange(state_->events, {});
}

}  // namespace kiln::pipeline
