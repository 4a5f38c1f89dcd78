#pragma once

// Values between Lua's stack and C++.

#include <string_view>

#include "pipeline/script/document.hpp"

struct lua_State;

namespace kiln::pipeline {

// Raises a Lua error unless the value is a string or a number. Valid while the value is.
std::string_view checkText(lua_State* state, int index);

// Does the same for each item of a list. Nil counts as an empty list.
std::vector<std::string> wordsAt(lua_State* state, int index);
void pushText(lua_State* state, std::string_view text);

// Takes what a user's function returned off the stack, and fails unless it is a string.
std::string popResultText(lua_State* state, std::string_view function, const Location& where);

// Copies the value on top of the stack into an empty document. Metatables play no part.
void copyToDocument(lua_State* state, Document& document);

}  // namespace kiln::pipeline
