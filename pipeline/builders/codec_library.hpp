// A library for one format, such as TIFF or TrueType, is loaded by the first job that needs it, so
// that it costs nothing to a project without such files. kiln_load_later in CMakeLists.txt gives a
// builder its header and its file's name.
#pragma once

#include "pipeline/base/system/shared_library.hpp"

// Finds a function that the library's header declares.
#define KILN_FUNCTION(library, name) (library).function<decltype(name)>(#name)

// Declares a member that holds such a function. An earlier member must be the `library`.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is the name that it declares.
#define KILN_MEMBER_FUNCTION(name) \
  decltype(&::name) name = library.function<decltype(::name)>(#name)
// NOLINTEND(bugprone-macro-parentheses)

namespace kiln::pipeline {

// Fails with a message that names the format, if the library is in none of libraryFolders().
SharedLibrary openCodecLibrary(std::string_view fileName, std::string_view format);

}  // namespace kiln::pipeline
