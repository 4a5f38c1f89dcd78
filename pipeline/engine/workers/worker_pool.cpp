#include <algorithm>
#include <deque>
#include <list>

#include <fmt/format.h>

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
  Assignment assignment;
  std::deque<std::size_t> jobs;  // Those of the assignment that are left. The first is running.
  Clock::time_point started;     // When the running job did.
  std::size_t batchSize = 1;     // It doubles for as long as the jobs are quick.
};

class WorkerPool final : public Runner {
 public:
  WorkerPool(Resources resources, Seconds timeout)
      : resources_(resources), timeout_(timeout), queue_(resources) {}

  void run(const Workspace& workspace, Work& work) override {
    if (!loop_) loop_.emplace();
    queue_ = ReadyQueue(resources_);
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
  const Worker* dispatch(const Workspace& workspace, Work& work) {
    for (const std::size_t count = work.supply(queue_.isStarved()); queue_.count() < count;)
      queue_.add(work.demandOf(queue_.count()));
    for (;;) {
      const auto idle =
          std::ranges::find_if(workers_, [](const Worker& it) { return it.jobs.empty(); });
      Assignment next = queue_.take(idle == workers_.end() ? 1 : idle->batchSize);
      if (next.items.empty()) break;
      send(std::move(next), idle == workers_.end() ? workers_.emplace_back(*loop_) : *idle,
           workspace, work);
    }
    const auto busy =
        std::ranges::find_if(workers_, [](const Worker& it) { return !it.jobs.empty(); });
    return busy == workers_.end() ? nullptr : &*busy;
  }

  static void send(Assignment assignment, Worker& worker, const Workspace& workspace,
                   const Work& work) {
    Batch batch;
    if (worker.workspace != workspace) batch.workspace = worker.workspace = workspace;
    for (const auto& [index, followsOn] : assignment.items) {
      Request& request = batch.requests.emplace_back(work.request(index));
      request.followsOn = followsOn;
      request.threadCount = assignment.threadCount;
      request.memory = assignment.memory;
      worker.jobs.push_back(index);
    }
    worker.batchSize = std::min(2 * assignment.items.size(), largestBatch);
    worker.assignment = std::move(assignment);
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

  void finishFirst(Worker& worker, Work& work, Response response) {
    const std::size_t index = worker.jobs.front();
    worker.jobs.pop_front();
    if (worker.jobs.empty()) queue_.release(worker.assignment);
    if (response.neededMemory > 0) {
      queue_.putBack(index, response.neededMemory);
    } else {
      work.finish(index, std::move(response));
    }
    worker.started = Clock::now();
  }

  void takeBack(Worker& worker) {
    if (!worker.jobs.empty()) queue_.release(worker.assignment);
    for (const std::size_t index : std::exchange(worker.jobs, {})) queue_.putBack(index);
    worker.batchSize = 1;
  }

  Resources resources_;
  Seconds timeout_;
  ReadyQueue queue_;
  std::optional<EventLoop> loop_;
  std::list<Worker> workers_;
};

}  // namespace

std::unique_ptr<Runner> makeWorkerPool(Resources resources, Seconds timeout) {
  return std::make_unique<WorkerPool>(resources, timeout);
}

}  // namespace kiln::pipeline
