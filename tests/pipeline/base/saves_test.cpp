#include "pipeline/base/saves.hpp"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace kiln::pipeline
