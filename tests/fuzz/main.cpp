// kiln-fuzz [libFuzzer's flags] FOLDER fuzzes the target that the folder is named after, and keeps
// its corpus there.

#include <cstdio>

#include "pipeline/base/paths/path.hpp"
#include "tests/fuzz/target.hpp"

namespace {

using namespace kiln::pipeline;

const FuzzTarget* chosen = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const std::string folder = (*arguments)[*count - 1];
  for (const FuzzTarget* target : fuzzTargets) {
    if (target->name == fileNameOf(folder)) chosen = target;
  }
  if (chosen == nullptr) {
    for (const FuzzTarget* target : fuzzTargets) std::puts(std::string(target->name).c_str());
    std::exit(*count == 1 ? 0 : 2);
  }
  systemDisk().makeFolders(folder);
  int number = 0;
  for (const auto& [name, bytes] : chosen->seeds())
    systemDisk().write(folder + "/seed-" + std::to_string(++number), bytes);
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  chosen->run({data, size});
  return 0;
}
