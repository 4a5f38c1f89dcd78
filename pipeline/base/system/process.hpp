#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/base/system/event_loop.hpp"

namespace kiln::pipeline {

// Never goes through a shell.
struct ProgramCall {
  std::vector<std::string> words;        // The program's path, and its arguments.
  std::vector<std::string> environment;  // "NAME=value" words, on top of this process's own.
  std::string folder;  // The program runs in this folder, or in the current one if this is empty.

  // Returns a line that does the same in a POSIX shell, or on Windows in PowerShell.
  std::string describe() const;
};

struct ProgramEnd {
  std::int64_t status = 0;
  int signal = 0;

  bool succeeded() const { return status == 0 && signal == 0; }
  // Such as "exited with status 3" or "crashed (Segmentation fault)".
  std::string describe() const;
};

// Waits for a program, which gets no input and writes both of its streams to one file.
ProgramEnd runProgram(const ProgramCall& call, const std::string& logPath);

// A process that exchanges messages with this one through a ParentLink. Destroying this ends it,
// and all that it has started.
class Helper {
 public:
  Helper(EventLoop& loop, const ProgramCall& call);
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper();

  void send(std::string_view message);
  std::optional<std::string> receive();
  // Set once it has ended and all that it sent has arrived.
  std::optional<ProgramEnd> end() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

// A helper's side. The helper and its children end when its parent does, however that happens.
class ParentLink {
 public:
  explicit ParentLink(int parentId);
  ~ParentLink();

  // Nothing when the parent has no more to say.
  std::optional<std::string> receive() const;
  void send(std::string_view message) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kiln::pipeline
