#include "cli/viewing/view_window.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/watching/saves.hpp"
#include "pipeline/base/wire.hpp"

namespace kiln::cli {
namespace {

ProgramCall windowCall() {
  const std::string path = joinPath(folderOf(programPath()),
                                    programFileNames(std::string(preview::windowProgram)).front());
  if (!systemDisk().is(FileKind::File, path))
    fail({}, fmt::format("cannot find '{}', which shows the window", path),
         "--screenshot FILE needs none");
  return {{path, "--parent", std::to_string(processId())}};
}

}  // namespace

ViewWindow::ViewWindow(EventLoop& loop, std::string_view path, const preview::Viewpoint& start)
    : loop_(loop), title_(fileNameOf(path)), start_(start), program_(loop, windowCall()) {}

void ViewWindow::show(std::optional<preview::PreviewAsset> asset,
                      std::span<const Diagnostic> diagnostics) {
  preview::WindowMessage message{title_, std::move(asset), {}, start_};
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity == Severity::Error) message.errors += render(diagnostic, {});
  }
  program_.send(toWire(message));
}

ExitStatus ViewWindow::follow(
    const std::function<preview::PreviewAsset(std::vector<std::string>&)>& load) {
  FolderWatcher watcher(loop_, [](const std::string&) { return false; });
  std::vector<std::string> paths;
  Saves saves;
  saves.add({FileEvent::Kind::Unknown}, {});
  const auto hear = [&] {
    const auto now = Saves::Clock::now();
    for (const FileEvent& event : watcher.takeEvents()) {
      if (event.kind == FileEvent::Kind::Unknown || std::ranges::count(paths, event.path) > 0)
        saves.add(event, now);
    }
  };
  loop_.catchInterrupts(true);
  while (awaitSaves(loop_, saves, hear, [&] { return isClosed(); })) {
    saves.take();
    for (const std::string& path : paths) watcher.watchAbove(path);
    paths.clear();
    try {
      show(load(paths), {});
    } catch (const Failure& failure) {
      show(std::nullopt, {&failure.diagnostic, 1});
    }
    for (const std::string& path : paths) watcher.watchAbove(path);
  }
  return status();
}

ExitStatus ViewWindow::status() const {
  const auto end = program_.end();
  return !end               ? ExitStatus::Interrupted
         : end->succeeded() ? ExitStatus::Success
                            : ExitStatus::Error;
}

}  // namespace kiln::cli
