#include "pipeline/engine/freshness/snapshot.hpp"

#include <algorithm>
#include <atomic>
#include <span>
#include <utility>

#include "pipeline/base/system/parallel.hpp"
#include "pipeline/base/system/shared_library.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/engine/manifest/warning_policy.hpp"
#include "pipeline/engine/manifest/wire_formats.hpp"

namespace kiln::pipeline {

using Question = SnapshotRecorder::Question;

// Only one thread can read the snapshot, so it is kept small: a question has only what its path
// adds to the one before, and a batch has one digest for all its answers.
struct NextQuestion {
  Question::Kind kind;
  std::uint8_t keptBytes;
  std::string ending;
};

struct QuestionBatch {
  std::string questions;  // Of NextQuestions. The thread that asks them decodes it.
  std::uint64_t answers = 0;
};

struct Snapshot {
  std::string arguments;
  BuildReport report;
  std::vector<QuestionBatch> batches;
};

// clang-format off
template <typename Wire> void fields(Wire& wire, NextQuestion& it) { wire(it.kind, it.keptBytes, it.ending); }
template <typename Wire> void fields(Wire& wire, QuestionBatch& it) { wire(it.questions, it.answers); }
template <typename Wire> void fields(Wire& wire, BuildReport& it) { wire(it.upToDate, it.diagnostics, it.targets); }
template <typename Wire> void fields(Wire& wire, Snapshot& it) { wire(it.arguments, it.report, it.batches); }
// clang-format on

namespace {

constexpr std::string_view snapshotKey = "snapshot";
constexpr std::size_t batchSize = 128;

std::string argumentsOf(const Project& project) {
  WireWriter writer;
  writer(project.folder, project.manifest, project.outputFolder, project.roots, project.targets,
         project.format, project.settings, project.warnings, project.only, project.shard,
         programFolders(), libraryFolders());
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

std::uint64_t withAnswer(std::uint64_t digest, std::uint64_t answer) {
  return hashOf({reinterpret_cast<const char*>(&answer), sizeof(answer)}, digest).low;
}

QuestionBatch batchOf(std::span<const std::pair<Question, std::uint64_t>> answers) {
  std::vector<NextQuestion> questions;
  std::uint64_t digest = 0;
  std::string_view before;
  for (const auto& [question, answer] : answers) {
    const auto kept = static_cast<std::uint8_t>(std::ranges::mismatch(before, question.path).in1 -
                                                before.begin());
    questions.push_back({question.kind, kept, question.path.substr(kept)});
    digest = withAnswer(digest, answer);
    before = std::string_view(question.path).substr(0, UINT8_MAX);
  }
  return {toWire(questions), digest};
}

bool getsSameAnswers(const QuestionBatch& batch, Disk& disk) {
  Question question;
  std::uint64_t digest = 0;
  for (const NextQuestion& next : fromWire<std::vector<NextQuestion>>(batch.questions)) {
    question.kind = next.kind;
    question.path.resize(next.keptBytes);
    question.path += next.ending;
    digest = withAnswer(digest, ask(question, disk));
  }
  return digest == batch.answers;
}

bool getsSameAnswers(const Snapshot& snapshot, const Services& services) {
  std::atomic<bool> same = true;
  try {
    inParallel(snapshot.batches.size(), 2, services.threadCount,
               [&](std::size_t begin, std::size_t end) {
                 for (std::size_t batch = begin; batch < end && same; ++batch) {
                   if (!getsSameAnswers(snapshot.batches[batch], services.disk)) same = false;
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
  std::ranges::sort(answers_, {}, [](const auto& it) { return std::string_view(it.first.path); });
  for (std::size_t first = 0; first < answers_.size(); first += batchSize) {
    const std::size_t count = std::min(batchSize, answers_.size() - first);
    snapshot.batches.push_back(batchOf(std::span(answers_).subspan(first, count)));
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
  spoilt_ = true;
  real_.runner.run(workspace, work);
}

}  // namespace kiln::pipeline
