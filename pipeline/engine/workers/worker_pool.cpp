#include <algorithm>
#include <deque>
#include <list>
#include <numeric>

#include <fmt/core.h>

#include "pipeline/base/system/system.hpp"
#include "pipeline/engine/identity.hpp"
#include "pipeline/engine/workers/worker_messages.hpp"
#include "pipeline/engine/workers/workers.hpp"

namespace kiln::pipeline {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t largestBatch = 256;
constexpr std::chrono::milliseconds tickPeriod(50);

struct Worker {
  explicit Worker(EventLoop& loop)
      : process(loop, {{programPath(), std::string(workerCommand), std::to_string(processId()),
                        std::to_string(kilnIdentity)}}) {}

  Helper process;
  std::optional<Workspace> workspace;
  std::deque<std::size_t> jobs;  // The first is running.
  Clock::time_point started;     // That job.
  std::size_t batchSize = 1;     // It doubles for as long as the jobs are quick.
};

class WorkerPool final : public Runner {
 public:
  WorkerPool(unsigned mostWorkers, Seconds timeout)
      : mostWorkers_(mostWorkers), timeout_(timeout) {}

  void run(const Workspace& workspace, Work& work) override {
    if (work.size() == 0) return;
    if (!loop_) loop_.emplace();
    queue_.resize(work.size());
    std::iota(queue_.begin(), queue_.end(), 0);
    loop_->catchInterrupts(true);
    try {
      while (const Worker* busy = dispatch(workspace, work)) {
        work.tick(busy->jobs.front());
        loop_->wait(tickPeriod);
        // Taking in one reply may be slow, and another may arrive unseen meanwhile.
        const auto lastLook = Clock::now();
        workers_.remove_if([&](Worker& worker) { return !collect(worker, work, lastLook); });
        if (loop_->interrupted()) throw Interrupted();
      }
      loop_->catchInterrupts(false);
      if (loop_->interrupted()) throw Interrupted();
    } catch (...) {
      workers_.clear();
      loop_.reset();
      throw;
    }
  }

  void refresh() override {
    if (loop_) loop_->wait(std::chrono::milliseconds(0));
    workers_.remove_if([](const Worker& worker) { return worker.process.end().has_value(); });
    for (Worker& worker : workers_) worker.workspace.reset();
  }

 private:
  // Returns a worker that has a job; null when all is done.
  const Worker* dispatch(const Workspace& workspace, const Work& work) {
    for (Worker& worker : workers_) {
      if (worker.jobs.empty() && !queue_.empty()) sendBatch(worker, workspace, work);
    }
    while (!queue_.empty() && workers_.size() < mostWorkers_) {
      sendBatch(workers_.emplace_back(*loop_), workspace, work);
    }
    const auto busy =
        std::ranges::find_if(workers_, [](const Worker& it) { return !it.jobs.empty(); });
    return busy == workers_.end() ? nullptr : &*busy;
  }

  void sendBatch(Worker& worker, const Workspace& workspace, const Work& work) {
    Batch batch;
    if (worker.workspace != workspace) batch.workspace = worker.workspace = workspace;
    // Batches shrink towards the end, so that all the workers finish together.
    const std::size_t size =
        std::clamp<std::size_t>(queue_.size() / (2 * mostWorkers_), 1, worker.batchSize);
    for (; !queue_.empty(); queue_.pop_front()) {
      Request request = work.request(queue_.front());
      if (batch.requests.size() >= size && !request.followsOn) break;
      worker.jobs.push_back(queue_.front());
      batch.requests.push_back(std::move(request));
    }
    worker.batchSize = std::min(2 * size, largestBatch);
    worker.process.send(toWire(batch));
    worker.started = Clock::now();
  }

  // Takes in what the worker has sent. False if it is of no more use.
  bool collect(Worker& worker, Work& work, Clock::time_point now) {
    while (const auto message = worker.process.receive()) {
      auto reply = fromWire<Reply>(*message);
      finishFirst(worker, work, std::move(reply.response));
      if (reply.handsBackRest) takeBack(worker);
    }
    const auto end = worker.process.end();
    if (worker.jobs.empty()) return !end;
    if (!end && (timeout_ == Seconds::zero() || now - worker.started < timeout_)) return true;

    const std::string source = work.request(worker.jobs.front()).job.source;
    const auto spent =
        duration_cast<std::chrono::microseconds>(now - std::min(now, worker.started));
    Response response{.timing = {Timing::now() - spent.count(), spent.count()}};
    response.record.diagnostics.push_back(
        end ? errorAt({}, fmt::format("the worker {} while it built '{}'", end->describe(), source),
                      "to see where, run the job in a debugger: gdb --args kiln replay ASSET")
            : timeoutError({}, source, timeout_));
    finishFirst(worker, work, std::move(response));
    takeBack(worker);
    return false;
  }

  static void finishFirst(Worker& worker, Work& work, Response response) {
    const std::size_t index = worker.jobs.front();
    worker.jobs.pop_front();
    work.finish(index, std::move(response));
    worker.started = Clock::now();
  }

  void takeBack(Worker& worker) {
    queue_.insert(queue_.begin(), worker.jobs.begin(), worker.jobs.end());
    worker.jobs.clear();
    worker.batchSize = 1;
  }

  std::size_t mostWorkers_;
  Seconds timeout_;
  std::deque<std::size_t> queue_;
  std::optional<EventLoop> loop_;
  std::list<Worker> workers_;
};

}  // namespace

std::unique_ptr<Runner> makeWorkerPool(unsigned mostWorkers, Seconds timeout) {
  return std::make_unique<WorkerPool>(mostWorkers, timeout);
}

}  // namespace kiln::pipeline
