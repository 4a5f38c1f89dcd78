#include "pipeline/engine/workers/ready_queue.hpp"

#include <gmock/gmock.h>

namespace kiln::pipeline {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::size_t> indicesOf(const Assignment& assignment) {
  std::vector<std::size_t> indices(assignment.items.size());
  std::ranges::transform(assignment.items, indices.begin(), &Assignment::Item::index);
  return indices;
}

TEST(ReadyQueue, TheLongestChainStartsFirstAndTakesItsAffinityAlong) {
  ReadyQueue queue({3, 1200});
  for (const Demand demand : {Demand{1}, {5, 77}, {9}, {2, 77}}) queue.add(demand);
  EXPECT_THAT(indicesOf(queue.take(1)), ElementsAre(2));
  EXPECT_THAT(indicesOf(queue.take(1)), ElementsAre(1, 3));
  EXPECT_THAT(indicesOf(queue.take(1)), ElementsAre(0));
}

TEST(ReadyQueue, AllJobsTogetherKeepWithinTheThreads) {
  ReadyQueue queue({4, 1200});
  queue.add({.chain = 3000, .usesThreads = true});
  queue.add({.chain = 500, .usesThreads = true});
  queue.add({.chain = 500});
  const Assignment first = queue.take(1);
  EXPECT_EQ(first.threadCount, 3U);
  EXPECT_EQ(queue.take(1).threadCount, 1U);
  EXPECT_THAT(queue.take(1).items, IsEmpty());
  queue.release(first);
  EXPECT_THAT(indicesOf(queue.take(1)), ElementsAre(2));
}

TEST(ReadyQueue, JobsWithNoEstimateShareTheThreadsEqually) {
  ReadyQueue queue({4, 1200});
  for (int job = 0; job < 100; ++job) queue.add({.usesThreads = true});
  for (int worker = 0; worker < 4; ++worker) {
    const Assignment next = queue.take(1);
    EXPECT_THAT(indicesOf(next), ElementsAre(worker));
    EXPECT_EQ(next.threadCount, 1U);
  }
}

TEST(ReadyQueue, LargeJobsRunApartAndOneOverTheBudgetStillRuns) {
  ReadyQueue queue({3, 1200});
  for (int job = 0; job < 2; ++job) {
    queue.add({});
    const Assignment small = queue.take(1);
    EXPECT_EQ(small.memory, 100U);
    queue.release(small);
  }
  queue.putBack(0, 500);
  queue.putBack(1, 5000);
  queue.add({});
  const Assignment first = queue.take(1);
  EXPECT_EQ(first.memory, 500U);
  EXPECT_THAT(indicesOf(queue.take(1)), ElementsAre(2));
  EXPECT_THAT(queue.take(1).items, IsEmpty());
  queue.release(first);
  EXPECT_EQ(queue.take(1).memory, 5000U);
}

}  // namespace
}  // namespace kiln::pipeline
