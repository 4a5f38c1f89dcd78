// The libraries for ASTC, WebP, TIFF and EXR are loaded by the first job that needs one, so that
// they cost nothing to a project without such textures.
#pragma once

#include "pipeline/base/system/shared_library.hpp"

// Finds a function that the library's header declares.
#define KILN_FUNCTION(library, name) (library).function<decltype(name)>(#name)

namespace kiln::pipeline {

// Fails with a message that names the format, if the library is in none of libraryFolders().
SharedLibrary openCodecLibrary(std::string_view fileName, std::string_view format);

}  // namespace kiln::pipeline
