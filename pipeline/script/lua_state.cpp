#include "pipeline/script/lua_state.hpp"

#include <cstdlib>
#include <new>

#include <lua.hpp>

namespace kiln::pipeline {
namespace {

// Stands before every block. Lua needs no more alignment than this has.
using Serial = std::uint64_t;

}  // namespace

LuaState::LuaState(std::size_t mostBytes) : mostBytes_(mostBytes) {
  state_ = lua_newstate(allocate, this);
  if (state_ == nullptr) throw std::bad_alloc();
  // Outside a protected call, where Lua would abort, only an allocation can fail.
  lua_atpanic(state_, [](lua_State*) -> int { throw std::bad_alloc(); });
}

LuaState::~LuaState() { lua_close(state_); }

void LuaState::halt() const {
  const auto raise = [](lua_State* running, lua_Debug*) {
    lua_pushnil(running);
    lua_error(running);
  };
  lua_sethook(state_, raise, LUA_MASKCOUNT, 1);
  for (void* block : coroutines_)
    lua_sethook(reinterpret_cast<lua_State*>(static_cast<char*>(block) + LUA_EXTRASPACE), raise,
                LUA_MASKCOUNT, 1);
}

std::uint64_t LuaState::serialOf(lua_State* state, int index) {
  const void* block = nullptr;
  if (lua_isthread(state, index)) {
    block = lua_getextraspace(lua_tothread(state, index));
  } else if (lua_istable(state, index) ||
             (lua_isfunction(state, index) && lua_iscfunction(state, index) == 0)) {
    block = lua_topointer(state, index);
  }
  return block == nullptr ? 0 : static_cast<const Serial*>(block)[-1];
}

void* LuaState::allocate(void* self, void* block, std::size_t oldSize, std::size_t newSize) {
  LuaState& owner = *static_cast<LuaState*>(self);
  // For a new block, Lua passes the type of the object in place of the old size.
  const bool isObject = block == nullptr && oldSize >= LUA_TTABLE && oldSize <= LUA_TTHREAD;
  const std::size_t others = owner.used_ - (block == nullptr ? 0 : oldSize);
  Serial* const old = block == nullptr ? nullptr : static_cast<Serial*>(block) - 1;
  if (newSize == 0) {
    if (!owner.coroutines_.empty()) owner.coroutines_.erase(block);
    std::free(old);
    owner.used_ = others;
    return nullptr;
  }
  auto* const serial = static_cast<Serial*>(
      newSize > owner.mostBytes_ - others ? nullptr : std::realloc(old, sizeof(Serial) + newSize));
  owner.noteRequest(newSize, serial != nullptr);
  if (serial == nullptr) return nullptr;
  if (isObject) *serial = ++owner.objectCount_;
  if (isObject && oldSize == LUA_TTHREAD && owner.state_ != nullptr)
    owner.coroutines_.insert(serial + 1);
  owner.used_ = others + newSize;
  return serial + 1;
}

// After a refusal Lua mostly collects its garbage and asks again, and then all may be well.
void LuaState::noteRequest(std::size_t size, bool isGranted) {
  if (refusedSize_ != 0 && !(isGranted && size == refusedSize_)) {
    hasRunOut_ = true;
    if (state_ != nullptr) halt();
  }
  refusedSize_ = isGranted ? 0 : size;
}

}  // namespace kiln::pipeline
