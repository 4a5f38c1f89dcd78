#pragma once

#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <optional>

#include "pipeline/script/document.hpp"
#include "pipeline/script/lua_state.hpp"
#include "pipeline/script/script_host.hpp"

namespace kiln::pipeline {

// Lua 5.4 that can reach nothing but its host, and gives the same result in every process.
class Sandbox {
 public:
  explicit Sandbox(ScriptHost& host);
  ~Sandbox() { isClosing_ = true; }

  lua_State* state() const { return state_; }

  // Runs a file, and leaves what it returns on the stack.
  void run(const SourceFile& file);

  // Calls the function below `argumentCount` arguments and leaves its one result. A Lua error
  // becomes a Failure at the user's line.
  void call(int argumentCount);

  // Pushes a function for scripts to call. A Failure that it throws fails the job, even in pcall.
  // It must not raise a Lua error itself: see lua_values.hpp.
  void pushFunction(std::function<int(lua_State*)> function);

  // The line of the user's script that is running in `thread`.
  Location callerLocation(lua_State* thread) const;

 private:
  struct Chunk {
    explicit Chunk(SourceFile from) : file(std::move(from)) {}

    SourceFile file;
    LineIndex lines{file};
  };

  static int callFunction(lua_State* thread);
  void pushChunk(lua_State* thread, const SourceFile& file);
  const Chunk* chunkNamed(std::string_view name) const;
  const Chunk* callerChunk(lua_State* thread, std::uint32_t& line) const;
  int loadFromHost(lua_State* thread);
  int noteError(lua_State* thread);

  ScriptHost& host_;
  Location start_;  // The start of the first file that ran.
  // The files that have run, by Lua's names for them.
  std::map<std::string, Chunk, std::less<>> chunks_;
  std::deque<std::function<int(lua_State*)>> functions_;
  // A script's finalisers still run then, but what the functions refer to may be gone.
  bool isClosing_ = false;
  std::exception_ptr fatal_;
  std::optional<Diagnostic> error_;
  LuaState state_;  // Last, since closing it can run a script's finalisers.
};

}  // namespace kiln::pipeline
