#include "pipeline/engine/workers/runner.hpp"

#include <fmt/core.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/builders/external/type_table.hpp"
#include "pipeline/engine/manifest/manifest_job.hpp"

namespace kiln::pipeline {

std::int64_t Timing::now() {
  using namespace std::chrono;
  return duration_cast<microseconds>(steady_clock::now().time_since_epoch()).count();
}

Server::Server(const Workspace& workspace, std::string_view name, Disk& disk)
    : tree_(disk, workspace.projectFolder, workspace.roots),
      folder_(joinPath(workspace.temporaryFolder, name)),
      luaMemory_(workspace.luaMemory) {}

Response Server::serve(Request request) {
  const std::int64_t start = Timing::now();
  Response response = respondTo(std::move(request));
  response.timing = {start, Timing::now() - start, processId()};
  return response;
}

Response Server::respondTo(Request request) {
  const Job& job = request.job;
  const AssetType& type = job.type == manifestType.name ? manifestType : builderOf(job);
  Surroundings surroundings{.outputs = std::move(request.outputs),
                            .scratchFolder = joinPath(folder_, "scratch"),
                            .memo = &memo_,
                            .hasOtherJobs = true,
                            .luaMemory = luaMemory_};
  JobResult result = runJob(type, job, Context(tree_, std::move(surroundings)));
  Response response{std::move(result.record)};
  if (!result.bytes) return response;
  if (!request.makesFile) {
    response.data = std::move(*result.bytes);
    return response;
  }
  try {
    if (stagedCount_ == 0) tree_.disk().makeFolders(folder_);
    response.stagedFile = fmt::format("{}/{}", folder_, stagedCount_++);
    tree_.disk().write(response.stagedFile, *result.bytes);
    response.output = hashOf(*result.bytes);
    response.outputSize = result.bytes->size();
  } catch (Failure& failure) {
    response.record.diagnostics.push_back(std::move(failure.diagnostic));
  }
  return response;
}

}  // namespace kiln::pipeline
