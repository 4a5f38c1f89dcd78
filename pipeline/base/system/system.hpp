#pragma once

// Facts about this process and its surroundings.

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

// Call it first. It makes the standard streams take UTF-8 as it is, and a write past `ulimit -f`
// fail like one to a full disk.
void prepareProcess();

// Makes a write to a closed pipe or socket fail, where it would end the process.
void ignoreBrokenPipes();

int processId();
unsigned coreCount();
// Returns the machine's memory in bytes, or the limit of this process's control group if that is
// lower.
std::uint64_t memorySize();
// Returns the path of the running program.
std::string programPath();
// Returns an empty string if the variable is not set.
std::string environmentVariable(const char* name);
bool isBeingDebugged();

// Returns a text that differs between two machines if functions such as sin may give them other
// last bits.
std::string describeMathLibrary();

// Turns a path from the system or a command line into one with forward slashes.
std::string fromHostPath(std::string_view path);

// The folders of PATH, in order.
std::vector<std::string> programFolders();
// The files that a program's name may stand for, the likeliest first.
std::vector<std::string> programFileNames(const std::string& name);
bool isRunnable(const std::string& path);

// Dates a file now, if that is allowed.
void touchFile(const std::string& path);

bool isTerminal(std::FILE* stream);
// Returns how many characters fit on one line.
std::size_t terminalWidth(std::FILE* stream);
// Writes the bytes as they are. Fails if the stream takes no more, as on a full disk.
void print(std::FILE* stream, std::string_view text);

}  // namespace kiln::pipeline
