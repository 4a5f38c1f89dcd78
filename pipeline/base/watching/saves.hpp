#pragma once

#include <map>

#include "pipeline/base/watching/folder_watcher.hpp"

namespace kiln::pipeline {

// Gathers file events until the editor, or whatever else is behind them, seems to have finished.
class Saves {
 public:
  using Clock = std::chrono::steady_clock;

  void add(const FileEvent& event, Clock::time_point now);

  // Until it is time to act, unless more events come; nothing if there are none.
  std::optional<std::chrono::milliseconds> timeLeft(Clock::time_point now) const;
  bool isDue(Clock::time_point now) const { return timeLeft(now) == std::chrono::milliseconds(0); }
  // The last event of each path.
  std::vector<FileEvent> take();

 private:
  std::map<std::string, FileEvent::Kind> files_;
  Clock::time_point first_;
  Clock::time_point last_;
};

// Runs the loop until the saves are due, and calls `hear` to add to them whenever it wakes. False
// if Ctrl-C or `isOver` comes first.
bool awaitSaves(EventLoop& loop, const Saves& saves, const std::function<void()>& hear,
                const std::function<bool()>& isOver);

}  // namespace kiln::pipeline
