#pragma once

#include <chrono>
#include <memory>
#include <optional>

struct uv_loop_s;

namespace kiln::pipeline {

// Waits on helpers and on folders.
class EventLoop {
 public:
  EventLoop();
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  ~EventLoop();

  // Returns when something has happened, or after that long.
  void wait(std::optional<std::chrono::milliseconds> longest);

  // While this is on, Ctrl-C does not end the process. It is noted by the next wait(), or when this
  // is turned off.
  void catchInterrupts(bool on);
  bool interrupted() const;

  // For this folder.
  uv_loop_s* raw();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kiln::pipeline
