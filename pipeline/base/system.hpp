#pragma once

// Facts about this process and its surroundings.

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

int processId();

unsigned coreCount();
// Of the running program.
std::string programPath();
// Empty if it is not set.
std::string environmentVariable(const char* name);

// The folders of PATH, in order.
std::vector<std::string> programFolders();
bool isRunnable(const std::string& path);

// Makes a write past `ulimit -f` fail like one to a full disk, where it would end the process.
void survivePastFileSizeLimit();

bool isBeingDebugged();

bool isTerminal(std::FILE* stream);
// In characters.
std::size_t terminalWidth(std::FILE* stream);

// Writes the bytes as they are. Fails if the stream takes no more, as on a full disk.
void print(std::FILE* stream, std::string_view text);

}  // namespace kiln::pipeline
