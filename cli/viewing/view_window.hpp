#pragma once

#include <functional>
#include <span>

#include "cli/command.hpp"
#include "pipeline/base/system/process.hpp"
#include "preview/window_message.hpp"

namespace kiln::cli {

// The program kiln-view, from this side. Its window opens with the first thing to show.
class ViewWindow {
 public:
  ViewWindow(EventLoop& loop, std::string_view path, const preview::Viewpoint& start);

  // If no asset is given, the window keeps the last one. Of the messages it shows only errors.
  void show(std::optional<preview::PreviewAsset> asset, std::span<const Diagnostic> diagnostics);

  // Shows what `load` gives, and again whenever a file changes whose path it has added, until the
  // window closes.
  ExitStatus follow(
      const std::function<preview::PreviewAsset(std::vector<std::string>& paths)>& load);

  bool isClosed() const { return program_.end().has_value(); }
  // How the window's program ended. While the window is open, this is the status for Ctrl-C.
  ExitStatus status() const;

 private:
  EventLoop& loop_;
  std::string title_;
  preview::Viewpoint start_;
  Helper program_;
};

}  // namespace kiln::cli
