#include "pipeline/base/system/event_loop.hpp"

#include <csignal>

#include <gtest/gtest.h>

namespace kiln::pipeline {
namespace {

TEST(EventLoop, CtrlCAfterTheLastWaitIsNotLostWhenTheCatchingStops) {
  EventLoop loop;
  loop.catchInterrupts(true);
  std::raise(SIGINT);
  loop.catchInterrupts(false);
  EXPECT_TRUE(loop.interrupted());
}

}  // namespace
}  // namespace kiln::pipeline
