#include "cli/printing/trace.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "pipeline/engine/output/ownership.hpp"

namespace kiln::cli {
namespace {

// Other programs write traces too, so this looks for the row that has Kiln's name.
const OwnKind traceKind{"a trace", [](std::string_view text) {
                          return text.starts_with(R"({"traceEvents")") &&
                                 text.find(R"("kiln"})") != std::string_view::npos;
                        }};

Fact eventOf(const char* phase, std::string_view name, std::size_t row) {
  return Fact().add("ph", phase).add("name", name).add("pid", 1).add("tid", row);
}

Fact rowName(std::size_t row, const std::string& name) {
  return eventOf("M", "thread_name", row).add("args", Fact().add("name", name));
}

}  // namespace

void Trace::add(const Job& job, const Timing& timing) {
  const std::size_t row = 1 + (std::ranges::find(workers_, timing.process) - workers_.begin());
  if (row > workers_.size()) {
    workers_.push_back(timing.process);
    events_.add(rowName(row, timing.process == 0 ? "no worker" : fmt::format("worker {}", row)));
  }
  events_.add(eventOf("X", job.source, row)
                  .add("cat", job.type)
                  .add("ts", timing.start - start_)
                  .add("dur", timing.duration)
                  .add("args", Fact().add("target", nameOf(job.target)).add("part", job.part)));
}

void Trace::write(const std::string& path) const {
  Fact events = events_;
  events.add(rowName(0, "kiln"))
      .add(eventOf("X", "build", 0).add("ts", 0).add("dur", Timing::now() - start_));
  NamedOutput(path, Fact().add("traceEvents", std::move(events)).toJson() + '\n', traceKind)
      .write();
}

}  // namespace kiln::cli
