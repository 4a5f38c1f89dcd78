#include "pipeline/script/lua_errors.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <lua.hpp>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/script/document.hpp"
#include "pipeline/script/lua_state.hpp"
#include "pipeline/script/lua_values.hpp"
#include "pipeline/script/tokens.hpp"

namespace kiln::pipeline {
namespace {

struct SlowFeed {
  std::string_view text;
  std::size_t given = 0;

  static const char* next(lua_State* /*state*/, void* self, std::size_t* size) {
    SlowFeed& feed = *static_cast<SlowFeed*>(self);
    if (feed.given == feed.text.size()) return nullptr;
    *size = 1;
    return &feed.text[feed.given++];
  }
};

// What stands between `opening` and the quote that ends the message or its last bracket.
std::string_view quotedAfter(std::string_view message, std::string_view opening) {
  const std::size_t at = message.find(opening);
  if (at == std::string_view::npos) return {};
  message.remove_prefix(at + opening.size());
  return message.substr(0, message.rfind('\''));
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string syntaxRemedy(std::string_view cause) {
  if (contains(cause, "escape") || contains(cause, "digit expected") ||
      contains(cause, "missing '{'")) {
    return R"(in a path, write / or \\ for a backslash)";
  }
  if (contains(cause, R"(near '<\)")) return retypeIt;
  if (contains(cause, "binary chunk"))
    return "the file starts with an escape character, as compiled Lua does: use plain Lua source";
  if (contains(cause, "stack overflow") || contains(cause, "too many")) {
    return fmt::format(
        "this is too deep for Lua, and tables may have {} nested levels: nest it less deeply",
        maxNesting);
  }
  return "mend the Lua syntax at or just before this place, often a missing comma or brace";
}

}  // namespace

// Lua reports only a line. Compiling again, a byte at a time, shows how far its lexer had come.
Diagnostic syntaxErrorIn(const SourceFile& file) {
  const LuaState state(SIZE_MAX);  // It has come this far within the limit.
  SlowFeed feed{file.contents, startOfLua(file.contents)};
  if (lua_load(state, SlowFeed::next, &feed, "=", "t") == LUA_OK)
    return errorAt(file.start(), "stack overflow",
                   "look for files that load each other without end");
  std::string_view cause = checkText(state, -1);
  if (cause.starts_with(':')) cause.remove_prefix(cause.find(' ') + 1);

  const std::string_view seen = feed.text.substr(0, feed.given);
  const std::string_view token = quotedAfter(cause, " near '");
  std::size_t offset = token.empty() ? std::string_view::npos : seen.rfind(token);
  if (offset == std::string_view::npos)
    offset = std::max<std::size_t>(seen.find_last_not_of(" \t\r\n") + 1, 1) - 1;
  return errorAt(LineIndex(file).locate(offset), std::string(cause), syntaxRemedy(cause));
}

Diagnostic runTimeError(std::string_view message, const LineIndex* lines, std::uint32_t line) {
  const std::size_t lineEnd = message.find('\n');
  const std::string_view cause = message.substr(0, lineEnd);
  std::string remedy(lineEnd == std::string_view::npos ? "" : message.substr(lineEnd + 1));
  const std::string_view name = quotedAfter(cause, " '");
  if (contains(cause, "(global '")) {
    if (name == "os" || name == "io" || name == "debug" || name == "package") {
      remedy =
          fmt::format("assets cannot use {}; require and dofile read files below a root", name);
    } else if (name == "nan" || name == "inf") {
      remedy = "this number is not finite: mend the model or its exporter";
    }
  }
  return errorAt(lines == nullptr ? Location() : lines->locateOnLine(line, name),
                 std::string(cause), std::move(remedy));
}

void failOutOfMemory(Location where, std::uint64_t limit) {
  fail(std::move(where),
       fmt::format("the script ran out of memory; its limit is {} MiB", limit >> 20),
       "look for a table or string that grows without end, or allow more with --lua-memory");
}

}  // namespace kiln::pipeline
