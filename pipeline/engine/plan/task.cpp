#include "pipeline/engine/plan/task.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/manifest/manifest.hpp"

namespace kiln::pipeline {
namespace {

std::string keyOfJobWithNoFile(const Job& job) {
  WireWriter rest;
  rest(job.settings, job.tag, job.kind, job.payload, job.isOfOwnType);
  const std::string start = job.target == noTarget ? std::string(sharedKeyPrefix)
                                                   : fmt::format("{}/", nameOf(job.target));
  return fmt::format("{}jobs/{}/{}#{:016x}", start, job.type, nameKeyOf(job.source),
                     hashOf(rest.bytes).low);
}

}  // namespace

std::vector<Asker> Task::askers() const {
  std::vector<Asker> all{asker};
  all.insert(all.end(), otherAskers.begin(), otherAskers.end());
  return all;
}

bool Task::lacksArguments() const {
  return type->borrowsArguments && job.settings.find(argumentsName) == nullptr;
}

Task makeTask(const AssetType& type, Job job) {
  const JobKind& kind = kindOf(type, job);
  const std::string path = outputPathOf(type, job);
  if (job.settings.find(outputSetting.name) != nullptr && !path.empty()) {
    job.settings.set(outputSetting.name, {path});
    if (path == lowerCase(composed(kind.outputPath(job)))) job.settings.erase(outputSetting.name);
  }
  job.settings.erase(targetsSetting.name);
  job.settings.dropDefaults(type.settings);
  std::string key =
      path.empty() ? keyOfJobWithNoFile(job) : joinPath(nameOf(job.target), runTimePath(path));
  return {&type, &kind, std::move(job), std::move(key), !path.empty()};
}

}  // namespace kiln::pipeline
