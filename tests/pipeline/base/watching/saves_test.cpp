#include "pipeline/base/watching/saves.hpp"

#include <csignal>

#include <gtest/gtest.h>

#include "pipeline/base/system/process.hpp"

namespace kiln::pipeline {
namespace {

using namespace std::chrono_literals;
using enum FileEvent::Kind;

const Saves::Clock::time_point start;

TEST(Saves, AFileThatIsOpenOrGoneIsGivenTimeAndAClosedOneIsNot) {
  Saves saves;
  EXPECT_EQ(saves.timeLeft(start), std::nullopt);
  for (const auto kind : {Gone, Writing}) {
    saves.add({kind, "a"}, start);
    EXPECT_FALSE(saves.isDue(start + 50ms));
  }
  saves.add({Saved, "a"}, start + 50ms);
  EXPECT_TRUE(saves.isDue(start + 55ms));
  EXPECT_EQ(saves.take().size(), 1U);
}

TEST(Saves, AFloodOfFilesIsTakenWholeButCannotPutTheBuildOffForEver) {
  Saves saves;
  for (int number = 0; number < 100; ++number) saves.add({Saved, std::to_string(number)}, start);
  EXPECT_FALSE(saves.isDue(start + 50ms));
  saves.add({Writing, "a"}, start + 5s);
  EXPECT_TRUE(saves.isDue(start + 5s));
}

// On Windows, taking a watcher's events runs the loop, as `hear` does here.
void expectEndWithNoWait(EventLoop& loop, const std::function<void()>& hear,
                         const std::function<bool()>& isOver) {
  Saves saves;
  const auto hearOfASaveToo = [&] {
    hear();
    saves.add({Saved, "a"}, start);  // It is long due, so a missed end gives true and cannot hang.
  };
  EXPECT_FALSE(awaitSaves(loop, saves, hearOfASaveToo, isOver));
}

TEST(AwaitingSaves, AHelperThatEndsWhileEventsAreTakenIsNoticed) {
  EventLoop loop;
  const Helper window(loop, {{"true"}});
  const auto hear = [&] {
    while (!window.end()) loop.wait(1ms);
  };
  expectEndWithNoWait(loop, hear, [&] { return window.end().has_value(); });
}

TEST(AwaitingSaves, CtrlCWhileEventsAreTakenIsNoticed) {
  EventLoop loop;
  loop.catchInterrupts(true);
  const auto hear = [&] {
    std::raise(SIGINT);
    loop.wait(0ms);
  };
  expectEndWithNoWait(loop, hear, [] { return false; });
}

}  // namespace
}  // namespace kiln::pipeline
