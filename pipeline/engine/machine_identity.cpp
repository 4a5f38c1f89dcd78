#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/hash.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/shared_library.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/identity.hpp"

namespace kiln::pipeline {

// A library's own file has its whole version in its name, as in libfreetype.so.6.18.3.
std::uint64_t machineIdentity() {
  std::string facts = describeMathLibrary();
  for (const std::string_view name : split(KILN_CODEC_FILES, '|')) {
    if (const auto path = findLibrary(name))
      facts.append(" ").append(fileNameOf(systemDisk().realPath(*path)));
  }
  return hashOf(facts, kilnIdentity).low;
}

}  // namespace kiln::pipeline
