#pragma once

#include "pipeline/engine/manifest/manifest_job.hpp"
#include "pipeline/engine/output/output_folder.hpp"
#include "pipeline/engine/plan/plan.hpp"
#include "pipeline/engine/services.hpp"

namespace kiln::pipeline {

// A project with its state read, its manifest run and its entries planned: where a build starts,
// and every command that explains one.
struct LoadedProject {
  LoadedProject(const Project& project, const Services& given);

  // Starts the plan again from the manifest's entries.
  void replan();

  // Takes the planned targets' folders for this project. Fails if one of them belongs to another
  // project, or holds sources.
  void claimOutputs();

  const Project& arguments;
  const Services& services;
  BuildState state;
  OutputFolder outputs;
  ManifestResult loaded;
  Workspace workspace;
  SourceTree tree;
  std::optional<Plan> plan;  // There is no plan if the manifest failed.
};

}  // namespace kiln::pipeline
