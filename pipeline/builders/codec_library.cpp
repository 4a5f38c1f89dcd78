#include "pipeline/builders/codec_library.hpp"

#include <fmt/core.h>

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {

SharedLibrary openCodecLibrary(std::string_view fileName, std::string_view format) {
  for (const std::string& folder : libraryFolders()) {
    if (const std::string path = joinPath(folder, fileName); systemDisk().is(FileKind::File, path))
      return SharedLibrary(path);
  }
  fail({}, fmt::format("{} needs the library {}, which is not installed", format, fileName),
       fmt::format("searched these folders: '{}'", join(libraryFolders(), "', '")));
}

}  // namespace kiln::pipeline
