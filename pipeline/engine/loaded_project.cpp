#include "pipeline/engine/loaded_project.hpp"

namespace kiln::pipeline {

LoadedProject::LoadedProject(const Project& project, const Services& given)
    : arguments(project),
      services(given),
      state(given.store, given.identity),
      outputs(project, state, given.disk),
      loaded(loadManifest(project, outputs.temporaryFolder(), state, given)),
      workspace{project.folder, loaded.roots, outputs.temporaryFolder(), project.luaMemory},
      tree(given.disk, project.folder, loaded.roots) {
  if (!loaded.manifest) return;
  replan();
  claimOutputs();
}

void LoadedProject::replan() { plan.emplace(*loaded.manifest, arguments, tree); }

void LoadedProject::claimOutputs() {
  std::vector<std::string> realRoots;
  for (const std::string& root : loaded.roots)
    realRoots.push_back(services.disk.realPathSoFar(tree.diskPath(root)));
  for (const Target target : plan->targets()) outputs.claim(target).requireApartFrom(realRoots);
}

}  // namespace kiln::pipeline
