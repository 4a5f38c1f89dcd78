#pragma once

#include "pipeline/base/watching/saves.hpp"
#include "pipeline/engine/system_services.hpp"
#include "pipeline/engine/watch/warm_build.hpp"

namespace kiln::pipeline {

// Builds a project whenever its files change, and holds the lock only while it builds.
class Watch final : private BuildObserver {
 public:
  Watch(const Project& project, const RunnerOptions& options, BuildObserver& observer,
        EventLoop& loop);

  // Builds at once and then after each save, until Ctrl-C or until `isOver` says so, which is asked
  // whenever the loop wakes.
  void run(
      const std::function<void(const BuildReport&)>& onBuild,
      const std::function<bool()>& isOver = [] { return false; });

  // Returns the project as the last build left it, or null if that build could not load it.
  const LoadedProject* project() const { return build_.loaded(); }

 private:
  bool skips(const std::string& folder) const;
  // Finds where the roots lead now. Returns whether a folder has to be watched that is not yet.
  bool findFolders();
  void watchFolders();
  void watchReadFiles();
  bool isNews(const BuildReport& report, bool isGuess);
  bool concernsSources(const std::string& folder) const;
  // Until the next build is due. False if it is over.
  bool rest(const std::function<bool()>& isOver);
  void hear();

  void waitingForAnotherBuild() override { observer_.waitingForAnotherBuild(); }
  void progress(std::size_t done, std::size_t total, std::string_view source) override;
  void ran(const Job& job, const Timing& timing) override { observer_.ran(job, timing); }
  void built(std::string_view path, std::string_view reason, bool isFromCache) override {
    observer_.built(path, reason, isFromCache);
  }
  void removed(std::string_view path) override { observer_.removed(path); }

  const Project& project_;
  BuildObserver& observer_;
  EventLoop& loop_;
  SystemServices services_;
  // This path and those after it are absolute and free of links.
  std::string outputFolder_;
  std::set<std::string> roots_;         // They are watched with all that is below them.
  std::set<std::string> otherFolders_;  // Jobs have read files there that a walk would not reach.
  std::set<std::string> waypoints_;     // A change to one of them sends a root elsewhere.
  FolderWatcher watcher_;
  WarmBuild build_;
  std::string lastMessages_;
  std::vector<FileEvent> unsorted_;  // Only the end of the build can tell whether these matter.
  Saves saves_;
  Saves::Clock::time_point lastLook_;  // For saves, during a build.
  FileTime buildStart_ = 0;
  bool isSuperseded_ = false;
};

}  // namespace kiln::pipeline
