#include "pipeline/engine/snapshot.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "pipeline/base/parallel.hpp"
#include "pipeline/base/shared_library.hpp"
#include "pipeline/base/system.hpp"
#include "pipeline/engine/warning_policy.hpp"
#include "pipeline/engine/wire_formats.hpp"

namespace kiln::pipeline {

using Question = SnapshotRecorder::Question;

struct Snapshot {
  std::string arguments;
  BuildReport report;
  std::vector<std::string> batches;  // Of Answers. The thread that asks one decodes it.
};

// clang-format off
template <typename Wire> void fields(Wire& wire, Question& it) { wire(it.kind, it.path); }
template <typename Wire> void fields(Wire& wire, BuildReport& it) { wire(it.upToDate, it.diagnostics, it.targets); }
template <typename Wire> void fields(Wire& wire, Snapshot& it) { wire(it.arguments, it.report, it.batches); }
// clang-format on

namespace {

using Answers = std::vector<std::pair<Question, std::uint64_t>>;

constexpr std::string_view snapshotKey = "snapshot";
constexpr std::size_t batchSize = 128;

std::string argumentsOf(const Project& project) {
  WireWriter writer;
  writer(project.folder, project.manifest, project.outputFolder, project.roots, project.targets,
         project.format, project.settings, project.only, project.shard, programFolders(),
         libraryFolders());
  return std::move(writer.bytes);
}

std::uint64_t digestOf(const std::optional<FileStatus>& status) {
  if (!status || status->kind != FileKind::File)
    return status ? 1 + static_cast<int>(status->kind) : 0;
  return hashOf({reinterpret_cast<const char*>(&status->stamp), sizeof(FileStamp)}).low;
}

// Of the names themselves, since not every file system dates a folder when they change.
std::uint64_t digestOf(const std::vector<FolderEntry>& entries) {
  std::uint64_t sum = 0;
  for (const FolderEntry& entry : entries) {
    sum += hashOf(entry.name, 2 * static_cast<unsigned>(entry.kind) + entry.isLink).low;
  }
  return sum;
}

std::uint64_t ask(const Question& question, Disk& disk) {
  switch (question.kind) {
    case Question::Kind::Status: return digestOf(disk.status(question.path));
    case Question::Kind::List: return digestOf(disk.list(question.path));
    case Question::Kind::RealPath: break;
  }
  return hashOf(disk.realPath(question.path)).low;
}

bool getsSameAnswers(const Snapshot& snapshot, const Services& services) {
  std::atomic<bool> same = true;
  try {
    inParallel(snapshot.batches.size(), 2, services.threadCount,
               [&](std::size_t begin, std::size_t end) {
                 Answers answers;
                 for (std::size_t batch = begin; batch < end && same; ++batch) {
                   WireReader{snapshot.batches[batch]}(answers);
                   for (const auto& [question, answer] : answers) {
                     if (ask(question, services.disk) != answer) same = false;
                   }
                 }
               });
  } catch (const Failure&) {
    return false;  // The build will meet the same fault, and can place it.
  }
  return same;
}

}  // namespace

std::optional<BuildReport> reportFromSnapshot(const Project& project, const Services& services) {
  const auto run = BuildState::readAlone(services.store, snapshotKey, services.identity);
  if (!run) return std::nullopt;
  auto snapshot = fromWire<Snapshot>(run->data);
  if (snapshot.arguments != argumentsOf(project) || !getsSameAnswers(snapshot, services))
    return std::nullopt;
  return std::move(snapshot.report);
}

SnapshotRecorder::SnapshotRecorder(const Services& real)
    : real_(real),
      recording_{*this, real.store, *this, real.observer, real.identity, real.threadCount},
      start_(real.disk.now()) {}

void SnapshotRecorder::finish(const Project& project, const BuildReport& report,
                              BuildState& state) {
  const bool saysSomethingOnce =
      std::ranges::count(report.diagnostics, strayFilesWarning.name, &Diagnostic::warningName) > 0;
  if (spoilt_ || report.failed + report.removed > 0 || saysSomethingOnce)
    return state.erase(snapshotKey);
  Snapshot snapshot{argumentsOf(project), report};
  for (auto next = answers_.begin(); next != answers_.end();) {
    const auto first =
        std::exchange(next, next + std::min<std::ptrdiff_t>(batchSize, answers_.end() - next));
    snapshot.batches.push_back(
        toWire(Answers(std::move_iterator(first), std::move_iterator(next))));
  }
  state.put(snapshotKey, {.data = toWire(snapshot)});
}

void SnapshotRecorder::note(Question::Kind kind, const std::string& path, std::uint64_t answer) {
  const std::lock_guard lock(mutex_);
  if (!spoilt_) answers_.emplace_back(Question{kind, path}, answer);
}

std::optional<FileStatus> SnapshotRecorder::status(const std::string& path) {
  const auto found = real_.disk.status(path);
  if (found && found->kind == FileKind::File && found->stamp.ifSettled(start_) != found->stamp) {
    const std::lock_guard lock(mutex_);
    spoilt_ = true;
  }
  note(Question::Kind::Status, path, digestOf(found));
  return found;
}

std::vector<FolderEntry> SnapshotRecorder::list(const std::string& folder) {
  std::vector<FolderEntry> entries = real_.disk.list(folder);
  note(Question::Kind::List, folder, digestOf(entries));
  return entries;
}

std::string SnapshotRecorder::realPath(const std::string& path) {
  std::string real = real_.disk.realPath(path);
  note(Question::Kind::RealPath, path, hashOf(real).low);
  return real;
}

void SnapshotRecorder::run(const Workspace& workspace, Work& work) {
  spoilt_ |= work.size() > 0;
  real_.runner.run(workspace, work);
}

}  // namespace kiln::pipeline
