#include "pipeline/base/system.hpp"

#include <csignal>
#include <fstream>

#include <sys/ioctl.h>
#include <unistd.h>
#include <uv.h>

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/text.hpp"

namespace kiln::pipeline {

int processId() { return uv_os_getpid(); }

unsigned coreCount() { return uv_available_parallelism(); }

std::string programPath() {
  std::string path(4096, '\0');
  std::size_t size = path.size();
  if (uv_exepath(path.data(), &size) != 0) fail({}, "cannot find the kiln program's own file");
  return path.erase(size);
}

std::string environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::vector<std::string> programFolders() {
  const std::string path = environmentVariable("PATH");
  const std::vector<std::string_view> folders = split(path, ':');
  return {folders.begin(), folders.end()};
}

bool isRunnable(const std::string& path) { return ::access(path.c_str(), X_OK) == 0; }

void survivePastFileSizeLimit() { std::signal(SIGXFSZ, SIG_IGN); }

bool isBeingDebugged() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (word == "TracerPid:") return status >> word && word != "0";
  }
  return false;
}

bool isTerminal(std::FILE* stream) { return uv_guess_handle(fileno(stream)) == UV_TTY; }

std::size_t terminalWidth(std::FILE* stream) {
  winsize size{};
  return ::ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void print(std::FILE* stream, std::string_view text) {
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
  if (!written && stream != stderr) fail({}, "cannot write the command's output");
}

}  // namespace kiln::pipeline
