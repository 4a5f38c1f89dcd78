#include "pipeline/engine/loaded_project.hpp"

namespace kiln::pipeline {

LoadedProject::LoadedProject(const Project& project, const Services& given)
    : services(given),
      state(given.store, given.identity),
      outputs(project.outputFolder, state, given.disk),
      loaded(loadManifest(project, outputs.temporaryFolder(), state, given)),
      workspace{project.folder, loaded.roots, outputs.temporaryFolder(), project.luaMemory},
      tree(given.disk, project.folder, loaded.roots) {
  if (loaded.manifest) plan.emplace(*loaded.manifest, project, tree);
}

}  // namespace kiln::pipeline
