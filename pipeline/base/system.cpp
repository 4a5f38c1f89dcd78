#include "pipeline/base/system.hpp"

#include <fstream>

#include <uv.h>

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

int processId() { return uv_os_getpid(); }

bool isBeingDebugged() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (word == "TracerPid:") return status >> word && word != "0";
  }
  return false;
}

bool isTerminal(std::FILE* stream) { return uv_guess_handle(fileno(stream)) == UV_TTY; }

void print(std::FILE* stream, std::string_view text) {
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
  if (!written && stream != stderr) fail({}, "cannot write the command's output");
}

}  // namespace kiln::pipeline
