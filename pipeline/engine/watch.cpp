#include "pipeline/engine/watch.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/base/file_names.hpp"
#include "pipeline/base/path.hpp"
#include "pipeline/base/text.hpp"

namespace kiln::pipeline {
namespace {

// A build that takes longer gives way to new saves, and keeps what it has finished.
constexpr std::chrono::milliseconds patienceWithBuild(500);

// It does not throw, since the event loop calls it.
bool holds(std::string_view folder, std::string_view name) {
  try {
    return systemDisk().status(joinPath(folder, name)).has_value();
  } catch (const Failure&) {
    return false;
  }
}

bool isUnknown(const FileEvent& event) { return event.kind == FileEvent::Kind::Unknown; }

}  // namespace

Watch::Watch(const Project& project, const RunnerOptions& options, BuildObserver& observer,
             EventLoop& loop)
    : observer_(observer),
      loop_(loop),
      services_(project.outputFolder, options, *this),
      outputFolder_(systemDisk().realPath(project.outputFolder)),
      watcher_(loop, [this](const std::string& folder) { return skips(folder); }),
      build_(project, services_) {
  for (const std::string& root : project.roots)
    roots_.push_back(systemDisk().realPath(joinPath(project.folder, root)));
}

void Watch::run(const std::function<void(const BuildReport&)>& onBuild,
                const std::function<bool()>& isOver) {
  saves_.add({FileEvent::Kind::Unknown}, {});
  do {
    const std::vector<FileEvent> events = saves_.take();
    watchFolders(std::ranges::any_of(events, isUnknown));
    // The lock would make the folder again, in the way of one that is about to take its place.
    if (!systemDisk().is(FileKind::Folder, roots_.front())) continue;
    services_.lock();
    lastLook_ = Saves::Clock::now();
    buildStart_ = systemDisk().now();
    const BuildReport report = build_.build(events);
    services_.unlock();
    const bool isSuperseded = std::exchange(isSuperseded_, false);
    if (report.interrupted && !isSuperseded) return;
    if (!isSuperseded) onBuild(report);
    build_.learn();
    if (isSuperseded) saves_.add({FileEvent::Kind::Unknown}, {});
    watchFolders(false);
  } while (rest(isOver));
}

bool Watch::skips(const std::string& folder) const {
  const std::string_view name = fileNameOf(folder);
  const auto isBelow = [&](const std::string& wanted) {
    return pathBelow(folder, wanted).has_value();
  };
  if (name.starts_with('.'))
    return std::ranges::none_of(otherFolders_, isBelow) && std::ranges::none_of(roots_, isBelow);
  if (holds(folderOf(folder), cacheTagName)) return true;
  return isOutputName(name) &&
         (folderOf(folder) == outputFolder_ || holds(folderOf(folder), stateFolderName));
}

// A file may have changed in a folder before that was watched, so a new one costs another look.
void Watch::watchFolders(bool walksRoots) {
  if (walksRoots) {
    const auto isThere = [&](const std::string& folder) {
      if (!systemDisk().is(FileKind::Folder, folder)) watcher_.watchAbove(folder);
      return systemDisk().is(FileKind::Folder, folder);
    };
    for (const std::string& root : roots_) {
      if (isThere(root)) watcher_.watchTree(root);
    }
    for (const std::string& folder : otherFolders_) {
      if (isThere(folder)) watcher_.watchFolder(folder);
    }
  }
  const ReadIndex* index = build_.index();
  if (index == nullptr) return;
  const std::size_t known = roots_.size() + otherFolders_.size();
  for (const std::string& root : index->roots()) {
    if (std::ranges::count(roots_, root) == 0) roots_.push_back(root);
  }
  otherFolders_.insert(index->otherFolders().begin(), index->otherFolders().end());
  if (roots_.size() + otherFolders_.size() > known) saves_.add({FileEvent::Kind::Unknown}, {});
}

bool Watch::rest(const std::function<bool()>& isOver) {
  const auto sortEvents = [&] {
    hear();
    const auto now = Saves::Clock::now();
    for (const FileEvent& event : std::exchange(unsorted_, {})) {
      if (build_.matters(event)) saves_.add(event, now);
    }
  };
  loop_.catchInterrupts(true);
  const bool goesOn = awaitSaves(loop_, saves_, sortEvents, isOver);
  loop_.catchInterrupts(false);
  return goesOn && !loop_.interrupted();
}

void Watch::hear() {
  for (FileEvent& event : watcher_.takeEvents()) {
    // The output folder's own coming and going matters only if it holds sources.
    if (event.path == outputFolder_ && std::ranges::count(roots_, event.path) == 0)
      event.kind = FileEvent::Kind::Gone;
    unsorted_.push_back(std::move(event));
  }
}

// Or an endless loop that has been mended would hold up the watch until its timeout.
void Watch::progress(std::size_t done, std::size_t total, std::string_view source) {
  observer_.progress(done, total, source);
  const auto now = Saves::Clock::now();
  if (now < lastLook_ + patienceWithBuild) return;
  lastLook_ = now;
  hear();
  isSuperseded_ = std::ranges::any_of(unsorted_, [&](const FileEvent& event) {
    if (isUnknown(event) ||
        !(isSameName(fileNameOf(event.path), fileNameOf(source)) || build_.matters(event)))
      return false;
    // A program that merely opens its source for writing causes an event too.
    const auto status = systemDisk().status(event.path);
    return !status || status->stamp.ifSettled(buildStart_) != status->stamp;
  });
  if (isSuperseded_) throw Interrupted();
}

}  // namespace kiln::pipeline
