// kiln-bench-load-pack FOLDER prints the seconds that the checked load of all of an install
// folder's meshes takes: from loose files, and from its pack.

#include <algorithm>
#include <string>

#include <unistd.h>

#include "bench/turns.hpp"
#include "kiln/mesh.hpp"
#include "kiln/mounts.hpp"

namespace {

constexpr kiln::Target target = kiln::Target::OpenGl;

}  // namespace

int main(int count, char** words) {
  if (count != 2 || chdir(words[1]) != 0) return 2;
  const auto listed = kiln::load("data.kpack", kiln::viewPack, target);
  if (!listed) return 1;
  std::vector<std::string> paths;
  for (std::size_t number = 0; number < listed->entryCount; ++number)
    paths.emplace_back(listed->entry(number).path);

  const auto loadLoose = [&](const char* /*nothing*/) {
    return std::ranges::all_of(paths, [](const std::string& path) {
      return static_cast<bool>(kiln::load(path.c_str(), kiln::viewMesh, target));
    });
  };
  const auto loadPacked = [&](const char* pack) {
    kiln::Mounts mounts;
    return !mounts.addPack(pack, target) &&
           std::ranges::all_of(paths, [&](const std::string& path) {
             return static_cast<bool>(kiln::load(mounts.readNative(path), kiln::viewMesh, target));
           });
  };
  return bench::timeInTurns({{loadLoose, "", 1}, {loadPacked, "data.kpack", 1}});
}
