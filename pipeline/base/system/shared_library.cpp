#include "pipeline/base/system/shared_library.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <uv.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/host.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

[[noreturn]] void failToLoad(const std::string& path, uv_lib_t library) {
  const std::string reason(trim(uv_dlerror(&library)));
  library.handle = nullptr;
  uv_dlclose(&library);  // Frees the message.
  fail({}, fmt::format("cannot load '{}': {}", path, reason));
}

std::vector<std::string> findLibraryFolders() {
  const std::string own(folderOf(programPath()));
  std::vector<std::string> folders{own, joinPath(folderOf(own), "lib/kiln")};
  for (const std::string_view found : split(KILN_LIBRARY_FOLDERS, '|')) folders.emplace_back(found);
  for (std::string& usual : host::systemLibraryFolders()) {
    if (std::ranges::count(folders, usual) == 0) folders.push_back(std::move(usual));
  }
  return folders;
}

}  // namespace

const std::vector<std::string>& libraryFolders() {
  static const std::vector<std::string> folders = findLibraryFolders();
  return folders;
}

std::optional<std::string> findLibrary(std::string_view fileName, Disk& disk) {
  for (const std::string& folder : libraryFolders()) {
    if (std::string path = joinPath(folder, fileName); disk.is(FileKind::File, path)) return path;
  }
  return std::nullopt;
}

SharedLibrary::SharedLibrary(std::string path) : path_(std::move(path)) {
  uv_lib_t library;
  if (uv_dlopen(path_.c_str(), &library) != 0) failToLoad(path_, library);
  handle_ = library.handle;
}

void* SharedLibrary::addressOf(const char* name) const {
  uv_lib_t library{static_cast<decltype(uv_lib_t::handle)>(handle_), nullptr};
  void* address = nullptr;
  if (uv_dlsym(&library, name, &address) != 0) failToLoad(path_, library);
  return address;
}

}  // namespace kiln::pipeline
