#include "cli/printing/trace.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/json.hpp"
#include "pipeline/engine/output/ownership.hpp"

namespace kiln::cli {
namespace {

// Other programs write traces too, so this looks for the row that has Kiln's name.
const OwnKind traceKind{"a trace", [](std::string_view text) {
                          return text.starts_with(R"({"traceEvents")") &&
                                 text.find(R"("kiln"})") != std::string_view::npos;
                        }};

Json eventOf(const char* phase, std::string_view name, std::size_t row) {
  return Json{{"ph", phase}, {"name", name}, {"pid", 1}, {"tid", row}};
}

Json rowName(std::size_t row, const std::string& name) {
  return withFields(eventOf("M", "thread_name", row), {{"args", Json{{"name", name}}}});
}

}  // namespace

void Trace::add(const Job& job, const Timing& timing) {
  const std::size_t row = 1 + (std::ranges::find(workers_, timing.process) - workers_.begin());
  if (row > workers_.size()) {
    workers_.push_back(timing.process);
    events_.push_back(
        rowName(row, timing.process == 0 ? "no worker" : fmt::format("worker {}", row)));
  }
  events_.push_back(
      withFields(eventOf("X", job.source, row),
                 {{"cat", job.type},
                  {"ts", timing.start - start_},
                  {"dur", timing.duration},
                  {"args", Json{{"target", job.target == noTarget ? "all" : nameOf(job.target)},
                                {"part", job.tag.empty() ? job.kind : job.tag}}}}));
}

void Trace::write(const std::string& path) const {
  Json events = events_;
  events.push_back(rowName(0, "kiln"));
  events.push_back(
      withFields(eventOf("X", "build", 0), {{"ts", 0}, {"dur", Timing::now() - start_}}));
  NamedOutput(path, jsonText(Json{{"traceEvents", std::move(events)}}) + '\n', traceKind).write();
}

}  // namespace kiln::cli
