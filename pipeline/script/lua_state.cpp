#include "pipeline/script/lua_state.hpp"

#include <cstdlib>
#include <new>

#include <lua.hpp>

namespace kiln::pipeline {
namespace {

// Stands before every block. Lua needs no more alignment than this has.
using Serial = std::uint64_t;

}  // namespace

LuaState::LuaState() : state_(lua_newstate(allocate, this)) {
  if (state_ == nullptr) throw std::bad_alloc();
}

LuaState::~LuaState() { lua_close(state_); }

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
    std::free(old);
    owner.used_ = others;
    return nullptr;
  }
  if (newSize > maxLuaMemory - others) return nullptr;
  auto* const serial = static_cast<Serial*>(std::realloc(old, sizeof(Serial) + newSize));
  if (serial == nullptr) return nullptr;
  if (isObject) *serial = ++owner.objectCount_;
  owner.used_ = others + newSize;
  return serial + 1;
}

}  // namespace kiln::pipeline
