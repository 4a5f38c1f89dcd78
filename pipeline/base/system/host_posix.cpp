#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <uv.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "pipeline/base/system/host.hpp"
#include "pipeline/base/system/process.hpp"
#include "pipeline/base/system/shared_library.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

void endOwnGroup(int /*signal*/) {
  ::kill(-::getpid(), SIGKILL);
  ::_exit(1);
}

std::string shellQuoted(std::string_view word) {
  const auto isPlain = [](char c) { return isNamePart(c) || c == '/' || c == '.' || c == '-'; };
  if (!word.empty() && std::ranges::all_of(word, isPlain)) return std::string(word);
  return fmt::format("'{}'", join(split(word, '\''), R"('\'')"));
}

}  // namespace

void prepareProcess() { std::signal(SIGXFSZ, SIG_IGN); }

void ignoreBrokenPipes() { std::signal(SIGPIPE, SIG_IGN); }

bool isBeingDebugged() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (word == "TracerPid:") return status >> word && word != "0";
  }
  return false;
}

// glibc picks its code by the processor. Any other C library comes with its system's release.
std::string describeMathLibrary() {
#ifdef __GLIBC__
  std::array<char, 64> version{};
  ::confstr(_CS_GNU_LIBC_VERSION, version.data(), version.size());
#ifdef __x86_64__
  if (!__builtin_cpu_supports("fma")) return std::string(version.data()) + " without FMA";
#endif
  return version.data();
#else
  uv_utsname_t system{};
  uv_os_uname(&system);
  return system.release;
#endif
}

std::string fromHostPath(std::string_view path) { return std::string(path); }

std::vector<std::string> programFileNames(const std::string& name) { return {name}; }

bool isRunnable(const std::string& path) { return ::access(path.c_str(), X_OK) == 0; }

std::size_t terminalWidth(std::FILE* stream) {
  winsize size{};
  return ::ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string libraryFileName(std::string_view name, int version) {
#ifdef __APPLE__
  return fmt::format("lib{}.{}.dylib", name, version);
#else
  return fmt::format("lib{}.so.{}", name, version);
#endif
}

std::string ProgramCall::describe() const {
  std::vector<std::string> line;
  for (const std::string_view variable : environment) {
    const std::size_t value = variable.find('=') + 1;
    line.push_back(std::string(variable.substr(0, value)) + shellQuoted(variable.substr(value)));
  }
  for (const std::string& word : words) line.push_back(shellQuoted(word));
  return fmt::format("cd {} && {}", shellQuoted(folder), join(line, " "));
}

std::string ProgramEnd::describe() const {
  if (signal == 0) return fmt::format("exited with status {}", status);
  return fmt::format("crashed (signal {}, {})", signal, ::strsignal(signal));
}

const char host::pathListSeparator = ':';
const std::chrono::milliseconds host::patienceWithReaders{0};

int host::lockFile(int descriptor, bool waits) {
  while (::flock(descriptor, LOCK_EX | (waits ? 0 : LOCK_NB)) != 0) {
    if (errno != EINTR) return errno == EWOULDBLOCK ? UV_EBUSY : uv_translate_sys_error(errno);
  }
  return 0;
}

std::vector<std::string> host::systemLibraryFolders() { return {"/usr/local/lib"}; }

void host::requireNoShell(const std::string& /*program*/) {}

const char* const host::adviceOnStarting =
    "it must be marked as a program, and a script needs a #! line that ends in a plain LF";

// Detached, it leads a process group of its own.
const unsigned host::helperFlags = UV_PROCESS_DETACHED;

void host::endHelper(int id) { ::kill(-id, SIGKILL); }

void host::tieToParent(int parentId) {
  std::signal(SIGTERM, endOwnGroup);
#ifdef __linux__
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
#else
  // An orphan gets another parent.
  std::thread([parentId] {
    while (::getppid() == parentId) std::this_thread::sleep_for(std::chrono::milliseconds(200));
    endOwnGroup(SIGTERM);
  }).detach();
#endif
  if (::getppid() != parentId) endOwnGroup(SIGTERM);
}

int host::setOutputAside() {
  const int output = ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  return output;
}

}  // namespace kiln::pipeline
