#pragma once

#include <cstddef>
#include <cstdint>

struct lua_State;

namespace kiln::pipeline {

inline constexpr std::size_t maxLuaMemory = std::size_t{2} << 30;

// An empty Lua state whose allocator enforces the memory limit and numbers what it allocates.
class LuaState {
 public:
  LuaState();
  LuaState(const LuaState&) = delete;
  LuaState& operator=(const LuaState&) = delete;
  ~LuaState();

  operator lua_State*() const { return state_; }

  // Tells in which order the table, Lua function or coroutine at `index` was made. Unlike its
  // address, that is the same in every process. Zero for any other value.
  static std::uint64_t serialOf(lua_State* state, int index);

 private:
  static void* allocate(void* self, void* block, std::size_t oldSize, std::size_t newSize);

  std::size_t used_ = 0;
  std::uint64_t objectCount_ = 0;
  lua_State* state_;
};

}  // namespace kiln::pipeline
