#pragma once

#include "pipeline/base/saves.hpp"
#include "pipeline/engine/system_services.hpp"
#include "pipeline/engine/warm_build.hpp"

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

  // As the last build left it; null if that could not load it.
  const LoadedProject* project() const { return build_.loaded(); }

 private:
  bool skips(const std::string& folder) const;
  void watchFolders(bool walksRoots);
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

  BuildObserver& observer_;
  EventLoop& loop_;
  SystemServices services_;
  std::string outputFolder_;  // Its real path.
  std::vector<std::string> roots_;
  std::set<std::string> otherFolders_;
  FolderWatcher watcher_;
  WarmBuild build_;
  std::vector<FileEvent> unsorted_;  // Only the end of the build can tell whether these matter.
  Saves saves_;
  Saves::Clock::time_point lastLook_;  // For saves, during a build.
  FileTime buildStart_ = 0;
  bool isSuperseded_ = false;
};

}  // namespace kiln::pipeline
