#include "pipeline/script/sandbox.hpp"

#include <utility>

#include <fmt/format.h>
#include <lua.hpp>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/script/lua_errors.hpp"
#include "pipeline/script/lua_values.hpp"
#include "pipeline/script/tokens.hpp"

namespace kiln::pipeline {

extern const std::string_view preludeLua;  // The text of prelude.lua.

namespace {

constexpr const char* errorHandlerKey = "kiln.errorHandler";
constexpr std::string_view notFound = "cannot find ";

int serial(lua_State* thread) {
  const std::uint64_t number = LuaState::serialOf(thread, 1);
  if (number == 0) return 0;
  lua_pushinteger(thread, static_cast<lua_Integer>(number));
  return 1;
}

// Unlike getmetatable, this is not fooled by __metatable.
int metafield(lua_State* thread) {
  return luaL_getmetafield(thread, 1, luaL_checkstring(thread, 2)) == LUA_TNIL ? 0 : 1;
}

void openSafeLibraries(lua_State* state) {
  static constexpr luaL_Reg libraries[] = {
      {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
      {LUA_MATHLIBNAME, luaopen_math}, {LUA_STRLIBNAME, luaopen_string},
      {LUA_TABLIBNAME, luaopen_table}, {LUA_UTF8LIBNAME, luaopen_utf8}};
  for (const luaL_Reg& library : libraries) {
    luaL_requiref(state, library.name, library.func, 1);
    lua_pop(state, 1);
  }
}

}  // namespace

Sandbox::Sandbox(ScriptHost& host)
    : host_(host), state_(static_cast<std::size_t>(host.luaMemory())) {
  openSafeLibraries(state_);
  pushFunction([this](lua_State* thread) { return noteError(thread); });
  lua_setfield(state_, LUA_REGISTRYINDEX, errorHandlerKey);

  luaL_loadbufferx(state_, preludeLua.data(), preludeLua.size(), "=kiln", "t");
  static constexpr luaL_Reg helpers[] = {{"serial", serial}, {"metafield", metafield}, {}};
  lua_newtable(state_);
  luaL_setfuncs(state_, helpers, 0);
  pushFunction([this](lua_State* thread) { return loadFromHost(thread); });
  lua_setfield(state_, -2, "load");
  pushFunction([this](lua_State* thread) {
    host_.report({Severity::Note, callerLocation(thread), std::string(checkText(thread, 1))});
    return 0;
  });
  lua_setfield(state_, -2, "print");
  call(1);
  lua_pop(state_, 1);
}

void Sandbox::run(const SourceFile& file) {
  start_ = file.start();
  pushChunk(state_, file);
  call(0);
}

void Sandbox::call(int argumentCount) {
  const int handler = lua_gettop(state_) - argumentCount;
  lua_getfield(state_, LUA_REGISTRYINDEX, errorHandlerKey);
  lua_insert(state_, handler);
  const int status = lua_pcall(state_, argumentCount, 1, handler);
  lua_remove(state_, handler);
  if (fatal_) std::rethrow_exception(std::exchange(fatal_, nullptr));
  if (state_.hasRunOut()) failOutOfMemory(start_, host_.luaMemory());
  if (status == LUA_OK) return;
  Diagnostic error = std::exchange(error_, std::nullopt)
                         .value_or(errorAt({}, "the script failed while it reported an error"));
  if (error.location.path.empty()) error.location = start_;
  throw Failure(std::move(error));
}

void Sandbox::pushFunction(std::function<int(lua_State*)> function) {
  lua_pushlightuserdata(state_, this);
  lua_pushlightuserdata(state_, &functions_.emplace_back(std::move(function)));
  lua_pushcclosure(state_, callFunction, 2);
}

Location Sandbox::callerLocation(lua_State* thread) const {
  std::uint32_t line = 0;
  const Chunk* chunk = callerChunk(thread, line);
  return chunk == nullptr ? Location() : chunk->lines.locateOnLine(line);
}

int Sandbox::callFunction(lua_State* thread) {
  auto& sandbox = *static_cast<Sandbox*>(lua_touserdata(thread, lua_upvalueindex(1)));
  auto& function =
      *static_cast<std::function<int(lua_State*)>*>(lua_touserdata(thread, lua_upvalueindex(2)));
  if (sandbox.isClosing_) return luaL_error(thread, "the job has ended");
  WrongArgument wrong{};
  try {
    return function(thread);
  } catch (const WrongArgument& thrown) {
    wrong = thrown;
  } catch (Failure& failure) {
    Location& location = failure.diagnostic.location;
    if (location.path.empty()) location = sandbox.callerLocation(thread);
    sandbox.fatal_ = std::make_exception_ptr(failure);
  } catch (const std::exception&) {
    if (!sandbox.state_.hasRunOut()) sandbox.fatal_ = std::current_exception();
  }
  // From here on there is no destructor for Lua's longjmp to skip.
  if (wrong.expected != nullptr)
    return (wrong.isOfWrongType ? luaL_typeerror : luaL_argerror)(thread, wrong.index,
                                                                  wrong.expected);
  sandbox.state_.halt();
  return luaL_error(thread, "the job has failed");
}

void Sandbox::pushChunk(lua_State* thread, const SourceFile& file) {
  const std::string name = '@' + file.projectPath;
  const std::string_view text = file.contents.substr(startOfLua(file.contents));
  const int status = luaL_loadbufferx(thread, text.data(), text.size(), name.c_str(), "t");
  if (status == LUA_ERRMEM) failOutOfMemory(file.start(), host_.luaMemory());
  if (status != LUA_OK) throw Failure(syntaxErrorIn(file));
  chunks_.try_emplace(name, file);
}

const Sandbox::Chunk* Sandbox::chunkNamed(std::string_view name) const {
  const auto found = chunks_.find(name);
  return found == chunks_.end() ? nullptr : &found->second;
}

const Sandbox::Chunk* Sandbox::callerChunk(lua_State* thread, std::uint32_t& line) const {
  lua_Debug frame;
  for (int level = 0; lua_getstack(thread, level, &frame) != 0; ++level) {
    lua_getinfo(thread, "Sl", &frame);
    line = static_cast<std::uint32_t>(frame.currentline);
    if (const Chunk* chunk = chunkNamed(frame.source)) return chunk;
  }
  return nullptr;
}

// (name, path) -> a function, or nil and a message. Looks below the roots, then beside the caller.
int Sandbox::loadFromHost(lua_State* thread) {
  const std::string_view name = checkText(thread, 1);
  const std::string written = withForwardSlashes(checkText(thread, 2));
  std::uint32_t line = 0;
  const Chunk* caller = callerChunk(thread, line);
  Location where = callerLocation(thread);
  // `return dofile(...)` is a tail call, which takes the running file off the stack.
  if (caller == nullptr && (caller = chunkNamed('@' + start_.path)) != nullptr) {
    const std::size_t at = caller->file.contents.rfind(name);
    where = at == std::string_view::npos ? start_ : caller->lines.locate(at);
  }
  const std::string beside =
      assetPath(joinPath(caller == nullptr ? "" : folderOf(caller->file.path), written), where);

  const auto belowRoots = tryAssetPath(written);
  auto file = belowRoots ? host_.tryRead(*belowRoots, where) : std::nullopt;
  if (!file && belowRoots != beside) file = host_.tryRead(beside, where);
  if (!file) {
    lua_pushnil(thread);
    pushText(thread, fmt::format("{}'{}'{}", notFound, written,
                                 name == written ? "" : fmt::format(" for require('{}')", name)));
    return 2;
  }
  pushChunk(thread, asTextFile(std::move(*file)));
  return 1;
}

// Runs where an error is raised, while the stack still says which line that is.
int Sandbox::noteError(lua_State* thread) {
  // A script's __tostring may raise an error, so this comes before all that has a destructor.
  const bool hasText =
      lua_isstring(thread, 1) != 0 ||
      (luaL_callmeta(thread, 1, "__tostring") != 0 && lua_isstring(thread, -1) != 0);
  const std::string message(hasText ? checkText(thread, -1) : "error() was not given a message");
  std::string_view cause = message;
  std::uint32_t line = 0;
  const Chunk* chunk = callerChunk(thread, line);

  // Lua starts a message with the line that it blames, which error(text, 2) moves to the caller.
  lua_Debug frame;
  for (int level = 0; level < 10 && lua_getstack(thread, level, &frame) != 0; ++level) {
    lua_getinfo(thread, "Sl", &frame);
    const std::string prefix = fmt::format("{}:{}: ", frame.short_src, frame.currentline);
    if (!cause.starts_with(prefix)) continue;
    cause.remove_prefix(prefix.size());
    if (const Chunk* blamed = chunkNamed(frame.source)) {
      chunk = blamed;
      line = static_cast<std::uint32_t>(frame.currentline);
    }
    break;
  }
  error_ = runTimeError(cause, chunk == nullptr ? nullptr : &chunk->lines, line);
  // Added only here, since a script that could see the roots could put them in its result.
  if (cause.starts_with(notFound)) error_->remedy = host_.describeRoots();
  return 1;
}

}  // namespace kiln::pipeline
