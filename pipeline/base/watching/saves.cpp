#include "pipeline/base/watching/saves.hpp"

#include <algorithm>
#include <utility>

namespace kiln::pipeline {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t mostSavedByHand = 8;

// Long enough for the next file of a "save all".
constexpr auto afterSave = 2ms;
// For an editor that deletes the file first or is still writing it, and for a switch of branches.
constexpr auto afterAnythingElse = 80ms;
// However busy the files are.
constexpr auto longestWait = 2s;

}  // namespace

void Saves::add(const FileEvent& event, Clock::time_point now) {
  if (files_.empty()) first_ = now;
  last_ = now;
  FileEvent::Kind& kind = files_.try_emplace(event.path, event.kind).first->second;
  if (kind != FileEvent::Kind::Unknown) kind = event.kind;
}

std::optional<std::chrono::milliseconds> Saves::timeLeft(Clock::time_point now) const {
  if (files_.empty()) return std::nullopt;
  const bool areSaved =
      files_.size() <= mostSavedByHand && std::ranges::all_of(files_, [](const auto& file) {
        return file.second == FileEvent::Kind::Saved;
      });
  const auto due =
      std::min(last_ + (areSaved ? afterSave : afterAnythingElse), first_ + longestWait);
  return std::max(std::chrono::ceil<std::chrono::milliseconds>(due - now), 0ms);
}

std::vector<FileEvent> Saves::take() {
  std::vector<FileEvent> events;
  for (const auto& [path, kind] : std::exchange(files_, {})) events.push_back({kind, path});
  return events;
}

bool awaitSaves(EventLoop& loop, const Saves& saves, const std::function<void()>& hear,
                const std::function<bool()>& isOver) {
  for (;;) {
    hear();  // First, as it may run the loop, and what it lets happen will not end the next wait.
    if (loop.interrupted() || isOver()) return false;
    const auto now = Saves::Clock::now();
    if (saves.isDue(now)) return true;
    loop.wait(saves.timeLeft(now));
  }
}

}  // namespace kiln::pipeline
