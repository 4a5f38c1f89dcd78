#pragma once

#include <string>

namespace kiln::cli {

// The keys of manifests and sources, for the Lua language server.
std::string luaAnnotations();

}  // namespace kiln::cli
