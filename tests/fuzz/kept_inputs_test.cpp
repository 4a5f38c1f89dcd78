#include <gtest/gtest.h>

#include "tests/fuzz/target.hpp"
#include "tests/support/kept_files.hpp"

namespace kiln::pipeline {
namespace {

TEST(Fuzzing, EverySeedIsTaken) {
  for (const FuzzTarget* target : fuzzTargets) {
    const Files seeds = target->seeds();
    EXPECT_FALSE(seeds.empty()) << target->name;
    for (const auto& [name, bytes] : seeds)
      EXPECT_TRUE(target->run(bytes)) << target->name << ' ' << name;
  }
}

TEST(Fuzzing, NoInputThatFoundAFaultFindsOneAgain) {
  Files found = keptFiles("fuzz/found");
  for (const FuzzTarget* target : fuzzTargets) {
    std::erase_if(found, [&](const auto& file) {
      if (!file.first.starts_with(std::string(target->name) + '/')) return false;
      EXPECT_NO_THROW(target->run(file.second)) << file.first;
      return true;
    });
  }
  EXPECT_EQ(found, Files()) << "these belong to no target";
}

}  // namespace
}  // namespace kiln::pipeline
