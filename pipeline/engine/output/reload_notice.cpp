#include "pipeline/engine/output/reload_notice.hpp"

#include <algorithm>
#include <unordered_map>

#include "kiln/hot_reload.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/native_writer.hpp"

namespace kiln::pipeline {
namespace {

using Tasks = std::vector<const Task*>;
using Entries = std::map<std::string_view, std::uint64_t>;

// Files that must reach a game together. A task belongs with those whose results it needs. A check
// stands for its asker and for all else that the asker asked for, if the asker's file depends on
// the check or the check has found a misfit.
std::vector<Tasks> groupsOf(const Plan& plan, const Scheduler& scheduler, Target target) {
  std::vector<Tasks> askedFor(plan.tasks().size());
  for (const Task& task : plan.tasks()) {
    for (const Asker& asker : task.askers()) {
      if (asker.task != nullptr) askedFor[asker.task->index].push_back(&task);
    }
  }
  std::vector<Tasks> groups;
  for (const Task& task : plan.tasks()) {
    Tasks group = scheduler.producersOf(task);
    if (group.empty() || task.job.target != target) continue;
    group.push_back(&task);
    if (const Task* asker = task.asker.task; asker != nullptr && task.isHelper()) {
      if (!scheduler.hasFailed(task) &&
          std::ranges::count(scheduler.producersOf(*asker), &task) == 0)
        continue;
      group.push_back(asker);
      group.insert(group.end(), askedFor[asker->index].begin(), askedFor[asker->index].end());
    }
    groups.push_back(std::move(group));
  }
  return groups;
}

// By the tasks' indices. A file that is held back in its new state holds its other groups too.
std::vector<bool> findHeld(const Plan& plan, const Scheduler& scheduler, Target target,
                           const Entries& last) {
  std::vector<bool> held(plan.tasks().size());
  // A game cannot use a file that names one which has never been built.
  for (const Task& task : plan.tasks()) {
    if (!task.makesFile || task.job.target != target || !scheduler.hasFailed(task) ||
        last.contains(task.runTimePath()))
      continue;
    for (const Asker& asker : task.askers()) {
      const Task* owner = asker.task;
      // A helper that registers a file does so for its own asker, whose file has the name.
      if (owner != nullptr && owner->isHelper() &&
          std::ranges::count(scheduler.producersOf(*owner), &task) == 0)
        owner = owner->asker.task;
      if (owner != nullptr) held[owner->index] = true;
    }
  }
  const auto holdsOthers = [&](const Task* task) {
    const Product* product = scheduler.productOf(*task);
    if (product == nullptr || !held[task->index]) return scheduler.hasFailed(*task);
    const auto entry = last.find(task->runTimePath());
    return entry == last.end() || entry->second != product->hash.low;
  };
  std::vector<Tasks> groups = groupsOf(plan, scheduler, target);
  const auto hold = [&](const Tasks& group) {
    if (std::ranges::none_of(group, holdsOthers)) return false;
    for (const Task* task : group) held[task->index] = true;
    return true;
  };
  while (std::erase_if(groups, hold) > 0) continue;
  return held;
}

Entries entriesIn(std::string_view file, Target target) {
  Entries entries;
  const auto notice = viewNotice(bytesOf(file), target);
  for (std::size_t number = 0; notice && number < notice->records.count; ++number)
    entries.emplace(notice->path(number), notice->record(number).contents);
  return entries;
}

std::string noticeFor(Target target, const LoadedProject& project, const Scheduler& scheduler) {
  const Plan& plan = *project.plan;
  const bool isWhole = scheduler.failures().empty() && !hasErrors(project.loaded.diagnostics);
  const Contents lastFile = isWhole ? Contents() : project.outputs.lastNotice(target);
  Entries last = entriesIn(lastFile, target);
  const auto held =
      isWhole ? std::vector<bool>(plan.tasks().size()) : findHeld(plan, scheduler, target, last);

  NativeWriter writer(Kind::Notice, target);
  std::vector<NoticeRecord> records;
  std::vector<std::uint64_t> onDisk;
  for (const Task* next : plan.inOrder()) {
    const Task& task = *next;
    if (!task.makesFile || task.job.target != target || held[task.index]) continue;
    if (const Product* product = scheduler.productOf(task)) {
      records.push_back({product->hash.low, writer.addName(task.runTimePath())});
      onDisk.push_back(product->hash.low);
      if (!isWhole) last.erase(task.runTimePath());
    }
  }
  // The rest are held, have failed, or were registered by a task that has failed.
  for (const auto& [path, hash] : last) {
    Run run;
    if (project.state.read(joinPath(nameOf(target), path), run) == BuildState::Found::Nothing)
      continue;
    records.push_back({hash, writer.addName(path), 1});
    onDisk.push_back(run.output.low);
  }
  writer.addRecords<NoticeRecord>(noticeTag, records);
  if (!last.empty()) writer.addRecords<std::uint64_t>(onDiskTag, onDisk);
  return std::move(writer).finish();
}

}  // namespace

void postNotices(LoadedProject& project, const Scheduler& scheduler) {
  for (const Target target : project.plan->targets())
    project.outputs.postNotice(target, noticeFor(target, project, scheduler));
}

}  // namespace kiln::pipeline
