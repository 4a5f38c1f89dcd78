#include "pipeline/engine/watch/watch.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/base/watching/waypoints.hpp"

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
    : project_(project),
      observer_(observer),
      loop_(loop),
      services_(project.outputFolder, options, *this),
      watcher_(loop, [this](const std::string& folder) { return skips(folder); }),
      build_(project, services_) {}

void Watch::run(const std::function<void(const BuildReport&)>& onBuild,
                const std::function<bool()>& isOver) {
  saves_.add({FileEvent::Kind::Unknown}, {});
  do {
    const std::vector<FileEvent> events = saves_.take();
    if (std::ranges::any_of(events, isUnknown)) {
      findFolders();
      watchFolders();
    }
    // The lock would make the folder again, in the way of one that is about to take its place.
    if (!systemDisk().is(FileKind::Folder, project_.folder)) continue;
    services_.lock();
    lastLook_ = Saves::Clock::now();
    buildStart_ = systemDisk().now();
    const bool isGuess =
        build_.index() != nullptr && std::ranges::none_of(events, [&](const FileEvent& it) {
          return isUnknown(it) || build_.index()->isAskedFor(it.path);
        });
    const BuildReport report = build_.build(events);
    services_.unlock();
    const bool isSuperseded = std::exchange(isSuperseded_, false);
    if (report.interrupted && !isSuperseded) return;
    if (!isSuperseded && isNews(report, isGuess)) onBuild(report);
    build_.learn();
    // A file may have changed in a folder before that was watched, so a new one costs another look.
    if (findFolders() || isSuperseded) saves_.add({FileEvent::Kind::Unknown}, {});
    watchReadFiles();
  } while (rest(isOver));
}

// A build is a guess if it ran only because a file's name fits a glob. That file may be the log of
// this very watch, so repeating the old errors would start the next build.
bool Watch::isNews(const BuildReport& report, bool isGuess) {
  std::string messages;
  for (const Diagnostic& diagnostic : report.diagnostics) messages += render(diagnostic, {});
  return std::exchange(lastMessages_, messages) != messages || !isGuess ||
         report.built + report.fromCache + report.removed > 0;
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

bool Watch::findFolders() {
  Disk& disk = systemDisk();
  const std::size_t known = roots_.size() + otherFolders_.size() + waypoints_.size();
  const LoadedProject* loaded = build_.loaded();
  const std::vector<std::string> toProject = waypointsOf(project_.folder, disk);
  for (const std::string& root : loaded != nullptr ? loaded->loaded.roots : project_.roots) {
    const std::vector<std::string> way = waypointsOf(joinPath(project_.folder, root), disk);
    if (way.empty()) continue;
    if (disk.is(FileKind::Folder, way.back())) roots_.insert(way.back());
    // The folders above the project, such as the user's home, are too busy to listen to.
    std::ranges::copy_if(way, std::inserter(waypoints_, waypoints_.end()), [&](const auto& point) {
      return point == toProject.back() || !pathBelow(point, toProject.back());
    });
  }
  if (const auto way = waypointsOf(project_.outputFolder, disk); !way.empty())
    outputFolder_ = way.back();
  if (const ReadIndex* index = build_.index())
    otherFolders_.insert(index->otherFolders().begin(), index->otherFolders().end());
  return roots_.size() + otherFolders_.size() + waypoints_.size() > known;
}

void Watch::watchFolders() {
  for (const std::string& point : waypoints_) watcher_.watchAbove(point);
  for (const std::string& root : roots_) watcher_.watchTree(root);
  for (const std::string& folder : otherFolders_) {
    systemDisk().is(FileKind::Folder, folder) ? watcher_.watchFolder(folder)
                                              : watcher_.watchAbove(folder);
  }
}

// Until now nothing has heard a write through a hard link, so one may have come since the job's
// read.
void Watch::watchReadFiles() {
  if (build_.index() == nullptr) return;
  for (const std::string& file : build_.index()->takeReadFiles()) {
    const auto status = watcher_.watchFile(file) ? systemDisk().status(file) : std::nullopt;
    if (status && status->stamp.ifSettled(buildStart_) != status->stamp)
      saves_.add({FileEvent::Kind::Saved, file}, Saves::Clock::now());
  }
}

// A folder that is watched for one waypoint in it may hold much else.
bool Watch::concernsSources(const std::string& folder) const {
  const auto isAtOrBelow = [&](const std::string& path) {
    return pathBelow(folder, path).has_value();
  };
  return folder.empty() || std::ranges::any_of(waypoints_, isAtOrBelow) ||
         std::ranges::any_of(otherFolders_, isAtOrBelow) ||
         std::ranges::any_of(roots_,
                             [&](const auto& root) { return pathBelow(root, folder).has_value(); });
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
    if (std::ranges::any_of(waypoints_,
                            [&](const auto& it) { return isSameName(it, event.path); })) {
      event.kind = FileEvent::Kind::Unknown;
    } else if (isUnknown(event) && !concernsSources(event.path)) {
      continue;
    }
    // The output folder's own coming and going matters only if it holds sources.
    if (event.path == outputFolder_ && !roots_.contains(event.path))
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
