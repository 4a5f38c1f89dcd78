// A Lua or JSON file comes in, and a Document of values with their places goes out. json_reader.hpp
// reads JSON. literal_reader.hpp reads Lua that is only data, which is much faster than running it.
// Any other Lua runs in sandbox.hpp. fields.hpp then helps a builder to read the values, with
// errors that name their lines.
#pragma once

#include <memory>

#include "pipeline/script/document.hpp"
#include "pipeline/script/script_host.hpp"

namespace kiln::pipeline {

enum class LuaReader { Fastest, VmOnly };

// The table that a Lua or JSON file stands for. Its text decides which it is, not its name.
std::unique_ptr<Document> evaluate(SourceFile file, ScriptHost& host,
                                   LuaReader reader = LuaReader::Fastest);

}  // namespace kiln::pipeline
