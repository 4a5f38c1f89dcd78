#include "pipeline/engine/workers/runner.hpp"

#include <fmt/format.h>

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
  Response response;
  std::optional<JobResult> result;
  if (request.sharedRun) result = copySharedRun(request, kindOf(type, job));
  response.isShared = result.has_value();
  if (!result) {
    const auto grantsMemory = [&](std::uint64_t bytes) {
      if (bytes > request.memory) response.neededMemory = bytes;
      return bytes <= request.memory;
    };
    result = runJob(type, job,
                    Context(tree_, {.outputs = std::move(request.outputs),
                                    .scratchFolder = joinPath(folder_, "scratch"),
                                    .memo = &memo_,
                                    .hasOtherJobs = true,
                                    .luaMemory = luaMemory_,
                                    .grantsMemory = grantsMemory}));
  }
  response.record = std::move(result->record);
  if (result->bytes && request.makesFile) {
    stage(*result, response);
  } else if (result->bytes) {
    response.data = std::move(*result->bytes);
  }
  return response;
}

std::optional<JobResult> Server::copySharedRun(Request& request, const JobKind& kind) {
  SharedRun& run = *request.sharedRun;
  try {
    std::string bytes(tree_.disk().read(run.path));
    if (hashOf(bytes) != run.output) return std::nullopt;
    if (kind.retarget != nullptr) kind.retarget(bytes, request.job);
    return JobResult{std::move(bytes), std::move(run.record)};
  } catch (const Failure&) {
    return std::nullopt;
  }
}

void Server::stage(const JobResult& result, Response& response) {
  Disk& disk = tree_.disk();
  try {
    // A file system makes and renames files faster in a small folder.
    constexpr std::size_t filesPerFolder = 64;
    const std::string folder = fmt::format("{}/{}", folder_, stagedCount_ / filesPerFolder);
    if (stagedCount_ % filesPerFolder == 0) disk.makeFolders(folder);
    response.stagedFile = fmt::format("{}/{}", folder, stagedCount_++);
    response.isLargeCopy = !result.copiedFile.empty();
    if (response.isLargeCopy) {
      disk.copy(result.copiedFile, response.stagedFile);
      response.output = disk.hashOfFile(response.stagedFile);
      response.outputSize = disk.status(response.stagedFile).value().stamp.size;
    } else {
      disk.write(response.stagedFile, *result.bytes);
      response.output = hashOf(*result.bytes);
      response.outputSize = result.bytes->size();
    }
  } catch (Failure& failure) {
    response.record.diagnostics.push_back(std::move(failure.diagnostic));
  }
}

}  // namespace kiln::pipeline
