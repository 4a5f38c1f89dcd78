#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_set>

struct lua_State;

namespace kiln::pipeline {

// An empty Lua state whose allocator enforces a memory limit and numbers what it allocates.
class LuaState {
 public:
  explicit LuaState(std::size_t mostBytes);
  LuaState(const LuaState&) = delete;
  LuaState& operator=(const LuaState&) = delete;
  ~LuaState();

  operator lua_State*() const { return state_; }

  // Even if the script caught that error: its result must not depend on the limit.
  bool hasRunOut() const { return hasRunOut_ || refusedSize_ != 0; }

  // Makes each further instruction of every coroutine an error, so that no pcall can keep one
  // going.
  void halt() const;

  // Tells in which order the table, Lua function or coroutine at `index` was made. Unlike its
  // address, that is the same in every process. Zero for any other value.
  static std::uint64_t serialOf(lua_State* state, int index);

 private:
  static void* allocate(void* self, void* block, std::size_t oldSize, std::size_t newSize);
  void noteRequest(std::size_t size, bool isGranted);

  std::size_t mostBytes_;
  std::size_t used_ = 0;
  std::size_t refusedSize_ = 0;  // The size of the last request for memory, if it was refused.
  bool hasRunOut_ = false;
  std::uint64_t objectCount_ = 0;
  std::unordered_set<void*> coroutines_;  // Their blocks.
  lua_State* state_ = nullptr;
};

}  // namespace kiln::pipeline
