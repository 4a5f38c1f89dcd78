// The program's manifest makes UTF-8 its code page, so the C library and the A functions take that.

#include <array>
#include <cstdlib>

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>
#include <uv.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/host.hpp"
#include "pipeline/base/system/process.hpp"
#include "pipeline/base/system/shared_library.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

HANDLE handleOf(std::FILE* stream) { return uv_get_osfhandle(_fileno(stream)); }

// PowerShell takes the typographic single quotes for plain ones.
std::string shellQuoted(std::string_view word) {
  std::string text = "'";
  for (const char c : word) {
    text += c;
    for (const char* quote : {"'", "\u2018", "\u2019", "\u201A", "\u201B"}) {
      if (text.ends_with(quote)) text += quote;
    }
  }
  return text + '\'';
}

}  // namespace

void prepareProcess() {
  for (std::FILE* stream : {stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
    if (DWORD mode = 0; GetConsoleMode(handleOf(stream), &mode))
      SetConsoleMode(handleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  // The console outlives this process.
  static const UINT previous = GetConsoleOutputCP();
  if (previous != CP_UTF8 && SetConsoleOutputCP(CP_UTF8))
    std::atexit([] { SetConsoleOutputCP(previous); });
}

void ignoreBrokenPipes() {}

bool isBeingDebugged() { return IsDebuggerPresent(); }

// Some of the functions are the system's own, and Wine has others.
std::string describeMathLibrary() {
  uv_utsname_t system{};
  uv_os_uname(&system);
  const bool isWine = GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
  return std::string(system.release) + (isWine ? " under Wine" : "");
}

std::string fromHostPath(std::string_view path) { return withForwardSlashes(path); }

std::vector<std::string> programFileNames(const std::string& name) { return {name + ".exe", name}; }

bool isRunnable(const std::string& path) { return equalIgnoringCase(extensionOf(path), ".exe"); }

std::size_t terminalWidth(std::FILE* stream) {
  CONSOLE_SCREEN_BUFFER_INFO console;
  return GetConsoleScreenBufferInfo(handleOf(stream), &console) ? console.dwSize.X : 80;
}

std::string libraryFileName(std::string_view name, int version) {
  return fmt::format("lib{}-{}.dll", name, version);
}

std::string ProgramCall::describe() const {
  std::string line = fmt::format("cd -LiteralPath {}; ", shellQuoted(folder));
  for (const std::string_view variable : environment) {
    const std::size_t value = variable.find('=') + 1;
    line +=
        fmt::format("$env:{}{}; ", variable.substr(0, value), shellQuoted(variable.substr(value)));
  }
  line += '&';
  for (const std::string& word : words) line += ' ' + shellQuoted(word);
  return line;
}

std::string ProgramEnd::describe() const {
  const bool isException = status >> 28 == 0xC;
  if (isException) return fmt::format("crashed (exception 0x{:X})", status);
  return fmt::format("exited with status {}", status);
}

const char host::pathListSeparator = ';';

// Virus scanners open each new file for a moment.
const std::chrono::milliseconds host::patienceWithReaders{2000};

int host::lockFile(int descriptor, bool waits) {
  OVERLAPPED start{};
  const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (waits ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
  if (LockFileEx(uv_get_osfhandle(descriptor), flags, 0, 1, 0, &start)) return 0;
  return uv_translate_sys_error(static_cast<int>(GetLastError()));
}

std::vector<std::string> host::systemLibraryFolders() {
  std::array<char, MAX_PATH> folder{};
  GetSystemDirectoryA(folder.data(), MAX_PATH);
  return {fromHostPath(folder.data())};
}

void host::requireNoShell(const std::string& program) {
  if (isRunnable(program)) return;
  fail({}, fmt::format("cannot start '{}': it is not an .exe", program),
       "a batch file would run a source's name as a command; use a program, or a Build function");
}

const char* const host::adviceOnStarting =
    "it must be a Windows program, with the DLLs that it needs";

// libuv keeps its children in a job that ends when this process does.
const unsigned host::helperFlags = 0;

void host::endHelper(int id) { uv_kill(id, SIGKILL); }

// The job's one handle closes as this process ends, and that ends all else in the job.
void host::tieToParent(int /*parentId*/) {
  SetConsoleCtrlHandler(nullptr, TRUE);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  HANDLE job = CreateJobObjectA(nullptr, nullptr);
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof(limits));
  AssignProcessToJobObject(job, GetCurrentProcess());
}

int host::setOutputAside() {
  const int output = _dup(_fileno(stdout));
  _dup2(_fileno(stderr), _fileno(stdout));
  SetHandleInformation(uv_get_osfhandle(output), HANDLE_FLAG_INHERIT, 0);
  return output;
}

}  // namespace kiln::pipeline
