#include "pipeline/engine/schedule/shared_runs.hpp"

namespace kiln::pipeline {

std::optional<std::string> sharingKeyOf(const Task& task) {
  if (task.kind->sharing == Sharing::None) return std::nullopt;
  Job job = task.job;
  job.target = noTarget;
  if (task.kind->sharing == Sharing::AcrossSources) job.source = job.tag = {};
  return toWire(job) +
         static_cast<char>(targetInfo(task.job.target).traits & task.kind->usualTraits);
}

std::optional<JobRecord> sharedRecordFor(const Task& task, const Task& leader, JobRecord record) {
  const int differentTraits =
      targetInfo(task.job.target).traits ^ targetInfo(leader.job.target).traits;
  if ((differentTraits & record.askedTraits) != 0) return std::nullopt;
  // A message or a look-up would name the leader's source.
  if (task.job.source != leader.job.source &&
      !(record.diagnostics.empty() && record.lookups.empty()))
    return std::nullopt;
  for (Use& use : record.uses) {
    Job& producer = use.producer.job;
    if (producer.target != noTarget) return std::nullopt;
    if (producer.source == leader.job.source) producer.source = task.job.source;
  }
  for (Registration& registration : record.registrations) {
    if (registration.job.target == leader.job.target) registration.job.target = task.job.target;
  }
  return record;
}

}  // namespace kiln::pipeline
