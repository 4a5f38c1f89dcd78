#pragma once

// Users' code runs in other processes, because only ending a process stops every endless loop and
// survives every crash. They live for a whole build, since a process's first shader is slow.

#include "pipeline/base/system/watchdog.hpp"
#include "pipeline/engine/workers/ready_queue.hpp"

namespace kiln::pipeline {

// The kiln program passes its arguments to runWorker when this is the first of them.
inline constexpr std::string_view workerCommand = "worker";

// The pool starts a worker only when a job needs one.
std::unique_ptr<Runner> makeWorkerPool(Resources resources, Seconds timeout);

void runWorker(std::span<const std::string> arguments);

}  // namespace kiln::pipeline
