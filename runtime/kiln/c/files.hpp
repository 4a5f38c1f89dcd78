#pragma once

#include "kiln/c/bridge.hpp"
#include "kiln/file.hpp"

namespace kiln::c {

// The C struct must hold no file yet.
inline void keepFile(File file, kiln_file& plain) {
  plain.bytes = file.bytes().data();
  plain.size = file.bytes().size();
  keep(std::move(file), plain);
}

}  // namespace kiln::c
