#include <gtest/gtest.h>

#include "tests/fuzz/target.hpp"
#include "tests/support/kept_files.hpp"

namespace kiln::pipeline {
namespace {

TEST(Fuzzing, EverySeedIsTakenAndNoKeptInputFindsAFault) {
  const Files kept = keptFiles("fuzz");
  for (const FuzzTarget* target : fuzzTargets) {
    const Files seeds = target->seeds();
    EXPECT_FALSE(seeds.empty()) << target->name;
    for (const auto& [name, bytes] : seeds)
      EXPECT_TRUE(target->run(bytes)) << target->name << ' ' << name;
    for (const auto& [path, bytes] : kept) {
      if (!path.starts_with("found/" + std::string(target->name) + '/')) continue;
      EXPECT_NO_THROW(target->run(bytes)) << path;
    }
  }
}

}  // namespace
}  // namespace kiln::pipeline
