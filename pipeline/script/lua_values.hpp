#pragma once

// Values between Lua's stack and C++.

#include <functional>
#include <string_view>

#include "pipeline/script/document.hpp"

struct lua_State;

namespace kiln::pipeline {

// Lua raises an error with longjmp, which would skip our destructors. So a function that scripts
// call uses no part of Lua's interface that can raise one. It uses the functions here, which throw.

// Sandbox turns this into Lua's own error for a bad argument, which a script may catch.
struct WrongArgument {
  int index;
  const char* expected;  // Such as "table".
  bool isOfWrongType = true;
};

// Runs a step that allocates and needs no destructors, and throws if Lua has no memory or stack
// left for it. The step sees only the top `argumentCount` values of the stack, and replaces them
// with its results.
void allocating(lua_State* state, int argumentCount, const std::function<void()>& step);

void checkTable(lua_State* state, int index);

// Throws WrongArgument unless the value is a string or a number. The text lasts as long as the
// value.
std::string_view checkText(lua_State* state, int index);

// Does the same for each item of a list. Nil counts as an empty list.
std::vector<std::string> wordsAt(lua_State* state, int index);
void pushText(lua_State* state, std::string_view text);

// Takes what a user's function returned off the stack, and fails unless it is a string.
std::string popResultText(lua_State* state, std::string_view function, const Location& where);

// Copies the value on top of the stack into an empty document. Metatables play no part.
void copyToDocument(lua_State* state, Document& document);

}  // namespace kiln::pipeline
