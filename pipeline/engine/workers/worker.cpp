#include <fmt/format.h>

#include "pipeline/base/system/parallel.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/engine/identity.hpp"
#include "pipeline/engine/workers/worker_messages.hpp"
#include "pipeline/engine/workers/workers.hpp"

namespace kiln::pipeline {

void runWorker(std::span<const std::string> arguments) {
  if (arguments.size() != 2 || arguments[1] != std::to_string(kilnIdentity)) {
    fail({}, "a worker must be started by the same Kiln's build");
  }
  const ParentLink parent(std::stoi(arguments[0]));
  constexpr std::chrono::milliseconds batchBudget(50);
  std::optional<Server> server;
  int serverCount = 0;
  while (const auto message = parent.receive()) {
    auto batch = fromWire<Batch>(*message);
    if (batch.workspace) {
      server.emplace(*batch.workspace, fmt::format("{}-{}", processId(), ++serverCount),
                     systemDisk());
    }
    const auto deadline = std::chrono::steady_clock::now() + batchBudget;
    for (auto next = batch.requests.begin(); next != batch.requests.end();) {
      allowThreads(next->threadCount);
      Reply reply{server.value().serve(std::move(*next++))};
      reply.handsBackRest = std::chrono::steady_clock::now() > deadline &&
                            (next == batch.requests.end() || !next->followsOn);
      parent.send(toWire(reply));
      if (reply.handsBackRest) break;
    }
  }
}

}  // namespace kiln::pipeline
