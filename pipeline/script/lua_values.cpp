#include "pipeline/script/lua_values.hpp"

#include <algorithm>
#include <new>

#include <fmt/format.h>
#include <lua.hpp>

namespace kiln::pipeline {
namespace {

using TableSizes = std::unordered_map<const void*, std::size_t>;

// A table is copied wherever it appears, so a few can stand for billions of values. The sizes of
// the larger ones are remembered, which makes the refusal quick.
std::size_t countValues(lua_State* state, const Document& document, TableSizes& known,
                        std::size_t depth) {
  if (!lua_istable(state, -1)) return 1;
  if (depth == maxNesting) failTooDeep(document);
  if (lua_checkstack(state, 3) == 0) throw std::bad_alloc();
  const void* table = lua_topointer(state, -1);
  if (const auto found = known.find(table); found != known.end()) return found->second;
  std::size_t count = 1;
  for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1))
    count += countValues(state, document, known, depth + 1);
  if (count > maxValues) failTooManyValues(document);
  if (count > 64) known[table] = count;
  return count;
}

void copyValue(lua_State* state, Document& document, KeyId key, std::size_t depth);

// Of the key under the top of the stack. One that is not a string reads as it is written: [0].
std::string keyText(lua_State* state) {
  switch (lua_type(state, -2)) {
    case LUA_TSTRING: return std::string(checkText(state, -2));
    case LUA_TNUMBER: return fmt::format("[{}]", lua_tonumber(state, -2));
    default: return fmt::format("[a {}]", luaL_typename(state, -2));
  }
}

void copyTable(lua_State* state, Document& document, KeyId key, std::size_t depth) {
  if (depth == maxNesting) failTooDeep(document);
  if (lua_checkstack(state, 3) == 0) throw std::bad_alloc();
  const std::size_t table = document.openTable(key);
  std::uint32_t itemCount = 0;
  for (; lua_rawgeti(state, -1, itemCount + 1) != LUA_TNIL; ++itemCount) {
    copyValue(state, document, noKey, depth + 1);
    lua_pop(state, 1);
  }
  // The nil that ended the items is the first key for lua_next.
  bool hasGap = false;
  bool hasFields = false;
  for (; lua_next(state, -2) != 0; lua_pop(state, 1)) {
    if (lua_isinteger(state, -2) != 0 && lua_tointeger(state, -2) > 0) {
      hasGap |= lua_tointeger(state, -2) > itemCount;
    } else {
      hasFields = true;
      copyValue(state, document, document.keyId(keyText(state)), depth + 1);
    }
  }
  // Whoever reads the list refuses it at this nil, so what follows the gap is not needed.
  if (hasGap) document.addEmpty(noKey, ValueKind::Nil);
  document.closeTable(table, itemCount + (hasGap ? 1 : 0), hasFields);
}

void copyValue(lua_State* state, Document& document, KeyId key, std::size_t depth) {
  switch (lua_type(state, -1)) {
    case LUA_TNIL: return document.addEmpty(key, ValueKind::Nil);
    case LUA_TBOOLEAN: return document.addBoolean(key, lua_toboolean(state, -1) != 0);
    case LUA_TSTRING: return document.addText(key, checkText(state, -1));
    case LUA_TTABLE: return copyTable(state, document, key, depth);
    case LUA_TNUMBER:
      return document.addNumber(
          key, lua_isinteger(state, -1) != 0 ? ValueKind::Integer : ValueKind::Float,
          lua_tonumber(state, -1));
    default: return document.addEmpty(key, ValueKind::Function);
  }
}

}  // namespace

void allocating(lua_State* state, int argumentCount, const std::function<void()>& step) {
  const auto failWithFullStack = [] {
    fail({}, "stack overflow", "look for a function that calls itself without end");
  };
  if (lua_checkstack(state, 2) == 0) failWithFullStack();
  lua_pushcfunction(state, [](lua_State* own) {
    const auto* given = static_cast<const std::function<void()>*>(lua_touserdata(own, -1));
    lua_pop(own, 1);
    (*given)();
    return lua_gettop(own);
  });
  lua_insert(state, -1 - argumentCount);
  lua_pushlightuserdata(state, const_cast<std::function<void()>*>(&step));
  const int status = lua_pcall(state, argumentCount + 1, LUA_MULTRET, 0);
  if (status == LUA_ERRMEM) throw std::bad_alloc();
  if (status != LUA_OK) failWithFullStack();
}

void checkTable(lua_State* state, int index) {
  if (!lua_istable(state, index)) throw WrongArgument{index, "table"};
}

std::string_view checkText(lua_State* state, int index) {
  if (lua_isstring(state, index) == 0) throw WrongArgument{index, "string"};
  if (lua_type(state, index) == LUA_TNUMBER) {
    index = lua_absindex(state, index);
    lua_pushvalue(state, index);
    allocating(state, 1, [state] { lua_tostring(state, 1); });
    lua_replace(state, index);
  }
  std::size_t size = 0;
  const char* text = lua_tolstring(state, index, &size);
  return {text, size};
}

std::vector<std::string> wordsAt(lua_State* state, int index) {
  std::vector<std::string> words;
  if (lua_isnoneornil(state, index)) return words;
  checkTable(state, index);
  for (lua_Integer i = 1; lua_rawgeti(state, index, i) != LUA_TNIL; ++i, lua_pop(state, 1)) {
    if (lua_isstring(state, -1) == 0) throw WrongArgument{index, "a list of words expected", false};
    words.emplace_back(checkText(state, -1));
  }
  std::size_t entryCount = 0;
  for (; lua_next(state, index) != 0; lua_pop(state, 1)) ++entryCount;
  if (entryCount != words.size())
    throw WrongArgument{index, "a list of words expected, with no keys or gaps", false};
  return words;
}

void pushText(lua_State* state, std::string_view text) {
  allocating(state, 0, [&] { lua_pushlstring(state, text.data(), text.size()); });
}

std::string popResultText(lua_State* state, std::string_view function, const Location& where) {
  if (lua_type(state, -1) != LUA_TSTRING) {
    fail(where, fmt::format("{} returned {}, not a string", function, luaL_typename(state, -1)),
         "end it with `return` and a string");
  }
  std::string text(checkText(state, -1));
  lua_pop(state, 1);
  return text;
}

void copyToDocument(lua_State* state, Document& document) {
  TableSizes known;
  countValues(state, document, known, 0);
  copyValue(state, document, noKey, 0);
}

}  // namespace kiln::pipeline
