#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/base/files/disk.hpp"

namespace kiln::pipeline {

// Names a library as this system's build tools do: libNAME.so.VERSION, or libNAME-VERSION.dll.
std::string libraryFileName(std::string_view name, int version);

// Returns the folder of the running program, lib/kiln of its install prefix, and the folders where
// the system keeps its own libraries.
const std::vector<std::string>& libraryFolders();
// Returns the path of the file in the first of those folders that has it.
std::optional<std::string> findLibrary(std::string_view fileName, Disk& disk = systemDisk());

// A library that only some jobs need. Once loaded it stays, so a second job finds it at once.
class SharedLibrary {
 public:
  // Loading a library, or finding a symbol in it, fails with the system's reason.
  explicit SharedLibrary(std::string path);

  template <typename Signature>
  Signature* function(const char* name) const {
    return reinterpret_cast<Signature*>(addressOf(name));
  }

 private:
  void* addressOf(const char* name) const;

  std::string path_;
  void* handle_;
};

}  // namespace kiln::pipeline
