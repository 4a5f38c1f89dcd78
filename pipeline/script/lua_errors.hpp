#pragma once

// Lua's messages, as diagnostics with a column and a remedy.

#include "pipeline/base/sources/source_file.hpp"

namespace kiln::pipeline {

// Returns the error for a file that does not compile.
Diagnostic syntaxErrorIn(const SourceFile& file);

// The lines of `message` after the first are the remedy. `lines` is null where no file is known.
Diagnostic runTimeError(std::string_view message, const LineIndex* lines, std::uint32_t line);

[[noreturn]] void failOutOfMemory(Location where, std::uint64_t limit);

}  // namespace kiln::pipeline
