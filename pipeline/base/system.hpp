#pragma once

// Facts about this process and its surroundings.

#include <cstdio>
#include <string_view>

namespace kiln::pipeline {

int processId();

bool isBeingDebugged();

bool isTerminal(std::FILE* stream);

// Writes the bytes as they are. Fails if the stream takes no more, as on a full disk.
void print(std::FILE* stream, std::string_view text);

}  // namespace kiln::pipeline
