#pragma once

// The build sends a Batch, and the worker answers each request in turn with a Reply. So the first
// request without an answer is the one that is running, and the one to blame for a crash.

#include "pipeline/engine/manifest/wire_formats.hpp"
#include "pipeline/engine/workers/runner.hpp"

namespace kiln::pipeline {

struct Batch {
  std::optional<Workspace> workspace;  // Given when it changes.
  std::vector<Request> requests;
};

struct Reply {
  Response response;
  bool handsBackRest = false;  // The batch has proved slow, so other workers should share it.
};

// clang-format off
template <typename Wire> void fields(Wire& wire, Workspace& it) { wire(it.projectFolder, it.roots, it.temporaryFolder, it.luaMemory); }
template <typename Wire> void fields(Wire& wire, SharedRun& it) { wire(it.path, it.output, it.record); }
template <typename Wire> void fields(Wire& wire, Request& it) { wire(it.job, it.makesFile, it.outputs, it.sharedRun, it.followsOn, it.threadCount, it.memory); }
template <typename Wire> void fields(Wire& wire, Response& it) { wire(it.record, it.output, it.outputSize, it.timing, it.stagedFile, it.data, it.neededMemory, it.isLargeCopy, it.isShared); }
template <typename Wire> void fields(Wire& wire, Batch& it) { wire(it.workspace, it.requests); }
template <typename Wire> void fields(Wire& wire, Reply& it) { wire(it.response, it.handsBackRest); }
// clang-format on

}  // namespace kiln::pipeline
