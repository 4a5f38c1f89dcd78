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
