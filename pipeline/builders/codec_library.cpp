#include "pipeline/builders/codec_library.hpp"

#include <fmt/format.h>

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {

SharedLibrary openCodecLibrary(std::string_view fileName, std::string_view format) {
  if (const auto path = findLibrary(fileName)) return SharedLibrary(*path);
  fail({}, fmt::format("{} needs the library {}, which is not installed", format, fileName),
       fmt::format("searched these folders: '{}'", join(libraryFolders(), "', '")));
}

}  // namespace kiln::pipeline
