// The names that Kiln gives to things in an output folder, by which a search for sources knows to
// keep out:
//
//   OUT/.kiln/            the state, the lock, the notices and temporary files
//   OUT/kiln-report.html
//   OUT/TARGET/.kiln      a file, which marks the folder data beside it as Kiln's
//   OUT/TARGET/data/      the built files
//   OUT/TARGET/data.kpack
#pragma once

#include "pipeline/base/files/disk.hpp"

namespace kiln::pipeline {

inline constexpr std::string_view stateFolderName = ".kiln";
inline constexpr std::string_view markName = ".kiln";
inline constexpr std::string_view dataFolderName = "data";
inline constexpr std::string_view packName = "data.kpack";
inline constexpr std::string_view reportName = "kiln-report.html";
// Marks the folder that holds it as a cache, for backup tools too.
inline constexpr std::string_view cacheTagName = "CACHEDIR.TAG";

// Whether Kiln makes something of this name in OUT.
bool isOutputName(std::string_view name);

// Whether this is the folder OUT/TARGET/data of any build.
bool isBuiltFolder(std::string_view folder, Disk& disk);
// The nearest such folder that is or holds this real path.
std::optional<std::string> builtFolderAround(std::string_view realPath, Disk& disk);

[[noreturn]] void failSourcesInOutput(std::string_view sources, std::string_view builtFolder);

}  // namespace kiln::pipeline
