#include "cli/report/report_data.hpp"

#include <algorithm>
#include <set>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/parallel.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/base/text/uri.hpp"
#include "pipeline/builders/texture/texture_builder.hpp"
#include "pipeline/builders/texture/texture_inspector.hpp"
#include "preview/preview.hpp"

namespace kiln::cli {
namespace {

constexpr int thumbnailSide = 48;

struct Row {
  const Task* task;
  std::uint64_t sourceSize = 0;
  std::int64_t microseconds = 0;
  std::vector<Diagnostic> diagnostics;
  float error = 0;  // Only a texture has one.
};

std::uint64_t sizeOf(const std::string& path) {
  const auto status = systemDisk().status(path);
  return status ? status->stamp.size : 0;
}

class Reporter {
 public:
  Reporter(const LastBuild& lastBuild, const Project& project)
      : lastBuild_(lastBuild), project_(project) {
    for (const Lookup& lookup : lastBuild.project().loaded.lookups) read_.insert(lookup.found);
    for (const Task& task : lastBuild.plan().tasks()) {
      if (task.makesFile) rows_[task.index].task = &task;
    }
    for (const Task& task : lastBuild.plan().tasks()) addRun(task);
  }

  Json assets(const std::vector<std::size_t>& thumbnails) const {
    Json list = Json::array();
    for (const auto& [index, row] : rows_) {
      Json asset = jsonOf(row);
      if (!thumbnails.empty()) asset["thumbnail"] = thumbnails[index];
      list.push_back(std::move(asset));
    }
    return list;
  }

  Json unused() {
    Json list = Json::array();
    const SourceTree& tree = lastBuild_.project().tree;
    for (const std::string& root : lastBuild_.project().loaded.roots) {
      for (const std::string& path : SourceTree(tree.disk(), project_.folder, {root}).glob("**")) {
        const std::string file = joinPath(root, path);
        if (isRead(file, tree)) continue;
        list.push_back(Json{{"path", file}, {"size", sizeOf(tree.diskPath(file))}});
      }
    }
    return list;
  }

  // The same asset of every target shares one. `numbers` gets each task's place in the list.
  Json thumbnails(std::vector<std::size_t>& numbers) const {
    std::map<std::string_view, std::size_t> byPath;
    std::vector<std::string> pictures;
    numbers.resize(lastBuild_.plan().tasks().size());
    for (const auto& [index, row] : rows_) {
      const auto [known, isNew] = byPath.try_emplace(row.task->runTimePath(), pictures.size());
      numbers[index] = known->second;
      const bool isKilns = row.task->type->inspector != nullptr;
      if (isNew)
        pictures.push_back(isKilns ? lastBuild_.project().outputs.pathOf(row.task->key) : "");
    }
    inParallel(pictures.size(), 4, coreCount(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t at = begin; at < end; ++at) pictures[at] = thumbnailOf(pictures[at]);
    });
    return Json(pictures);
  }

 private:
  // Empty if the file has no picture.
  static std::string thumbnailOf(const std::string& path) {
    std::vector<std::string> referred;
    auto asset = systemDisk().is(FileKind::File, path)
                     ? preview::loadPreviewAsset(path, systemDisk(), referred)
                     : std::nullopt;
    if (!asset) return {};
    return dataUriOf("image/png",
                     pngOf(preview::Preview(std::move(*asset)).thumbnail(thumbnailSide)));
  }

  // The time and the messages of a check go to the asset that it is for.
  void addRun(const Task& task) {
    const auto run = lastBuild_.wholeRunOf(task);
    if (!run) return;
    for (const Lookup& lookup : run->record.lookups) read_.insert(lookup.found);
    const Task* owner = &task;
    while (owner != nullptr && owner->isHelper()) owner = owner->asker.task;
    if (owner == nullptr || !owner->makesFile) return;
    Row& row = rows_.at(owner->index);
    row.microseconds += run->microseconds;
    if (owner == &task && task.type == &textureType && !run->record.summary.empty())
      row.error = fromWire<TextureSummary>(run->record.summary).error;
    // Each asset that needs a failed import has that import's error as its own.
    if (!task.kind->makesParts || !lastBuild_.hasFailed(task))
      std::ranges::copy(run->record.diagnostics, std::back_inserter(row.diagnostics));
    std::set<std::string_view> sources;
    for (const Lookup& lookup : run->record.lookups) {
      const bool isSource =
          owner == &task && lookup.contents && lookup.place <= Lookup::Place::Disk;
      if (isSource && sources.insert(lookup.found).second)
        row.sourceSize += sizeOf(lastBuild_.project().tree.diskPath(lookup.found));
    }
  }

  // One root may lie inside another, or be linked to.
  bool isRead(const std::string& file, const SourceTree& tree) {
    if (read_.contains(file)) return true;
    Disk& disk = tree.disk();
    if (realPaths_.empty()) {
      for (const std::string& path : read_) {
        if (disk.is(FileKind::File, tree.diskPath(path)))
          realPaths_.insert(disk.realPath(tree.diskPath(path)));
      }
    }
    return !realPaths_.insert(disk.realPath(tree.diskPath(file))).second;
  }

  // Adds who uses the task's file. An asker that makes no file is replaced by whoever asked for it,
  // unless it is an asset with another source, which is listed by that source.
  void addUsers(const Task& task, std::set<std::string>& users) const {
    for (const Asker& asker : task.askers()) {
      if (asker.task == nullptr) {
        users.insert(lastBuild_.plan().locationOf(asker).path);
      } else if (asker.task->makesFile) {
        users.emplace(asker.task->runTimePath());
      } else if (!isSameName(asker.task->job.source, task.job.source) && !asker.task->isHelper()) {
        users.insert(asker.task->job.source);
      } else if (!asker.task->isHelper()) {
        addUsers(*asker.task, users);
      } else if (const Task* owner = asker.task->asker.task;
                 owner != nullptr && owner != &task && owner->makesFile) {
        users.emplace(owner->runTimePath());
      }
    }
  }

  Json jsonOf(Row row) const {
    const Task& task = *row.task;
    row.diagnostics = lastBuild_.plan().toShow(std::move(row.diagnostics), task);
    Json messages = Json::array();
    for (const Diagnostic& diagnostic : row.diagnostics) {
      if (diagnostic.severity >= Severity::Warning)
        messages.push_back(trim(render(diagnostic, {})));
    }
    std::set<std::string> users;
    addUsers(task, users);
    return Json{{"path", task.runTimePath()},
                {"target", nameOf(task.job.target)},
                {"type", task.job.type},
                {"source", task.job.source},
                {"source_size", row.sourceSize},
                {"size", sizeOf(lastBuild_.project().outputs.pathOf(task.key))},
                {"microseconds", row.microseconds},
                {"psnr", row.error > 0 ? psnrOf(row.error) : 0},
                {"failed", hasErrors(row.diagnostics)},
                {"messages", std::move(messages)},
                {"used_by", Json(users)}};
  }

  const LastBuild& lastBuild_;
  const Project& project_;
  std::map<std::size_t, Row> rows_;  // By their tasks' indices.
  std::set<std::string> read_;       // From the project's folder.
  std::set<std::string> realPaths_;  // Of those, and of the unused files that are listed already.
};

}  // namespace

Json reportOn(const LastBuild& lastBuild, const Project& project, bool withThumbnails) {
  Reporter reporter(lastBuild, project);
  Json report;
  std::vector<std::size_t> numbers;
  if (withThumbnails) report["thumbnails"] = reporter.thumbnails(numbers);
  report["project"] = fileNameOf(systemDisk().realPath(project.folder));
  report.update({{"assets", reporter.assets(numbers)}, {"unused", reporter.unused()}});
  return report;
}

}  // namespace kiln::cli
