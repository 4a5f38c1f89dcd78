#include <algorithm>

#include <gmock/gmock.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/engine/cache/cache_entry.hpp"
#include "tests/support/random_project.hpp"

namespace kiln::pipeline {
namespace {

using testing::HasSubstr;

TestProject withCache(TestProject test, Files& cache) {
  test.cache = &cache;
  return test;
}

TEST(CacheProperty, TwoCheckoutsWithDifferentEditsEachEqualTheirOwnCleanBuild) {
  std::size_t hitCount = 0;
  EXPECT_EQ(checkProperty(70, 500,
                          [&](Choices& choices) {
                            Files cache;
                            const TestProject origin = withCache(randomProject(choices), cache);
                            std::array checkouts{origin, origin};
                            std::string story;
                            for (std::size_t turn = 0; turn < 2 || !choices.usedUp(); ++turn) {
                              TestProject& test = checkouts[turn % 2];
                              if (choices.oneIn(4)) test = withCache(test.freshCopy(), cache);
                              while (choices.below(3) > 0)
                                story += randomEdit(choices, test) + "\n";
                              story += "build " + std::to_string(turn % 2) + "\n";
                              if (const std::string fault = buildAndCompare(test); !fault.empty())
                                return story + fault;
                              hitCount += test.report.fromCache;
                            }
                            return std::string();
                          }),
            "");
  EXPECT_GT(hitCount, 500U);
}

TEST(CacheProperty, AfterAllShardsABuildIsAllHits) {
  std::size_t hitCount = 0;
  EXPECT_EQ(checkProperty(60, 200,
                          [&](Choices& choices) {
                            Files cache;
                            const auto count = static_cast<unsigned>(2 + choices.below(3));
                            TestProject test = withCache(randomProject(choices), cache);
                            std::size_t failed = 0;
                            for (unsigned number = 0; number < count; ++number) {
                              TestProject shard = test;
                              shard.project.shard = Shard{number, count};
                              shard.build();
                              failed += shard.report.failed;
                            }
                            std::string fault = buildAndCompare(test);
                            hitCount += test.report.fromCache;
                            if (test.report.failed == 0 && failed + test.report.built > 0)
                              fault += "a shard failed, or left work";
                            return fault;
                          }),
            "");
  EXPECT_GT(hitCount, 200U);
}

TEST(Shards, ShareTheSourcesEvenlyAndAShaderGetsItsStageFromAnotherShard) {
  Files cache;
  TestProject test("files = { 'd/*' }, shaders = { 'v', 'f' }, effects = { 'e' }",
                   {{"e", "return { vertex_shader = 'v', fragment_shader = 'f' }"},
                    {"v", anyShader},
                    {"f", anyShader}});
  for (int number = 0; number < 30; ++number) test.disk.put("game/d/" + std::to_string(number), "");
  for (unsigned number = 0; number < 3; ++number) {
    TestProject shard = withCache(test, cache);
    shard.project.shard = Shard{number, 3};
    EXPECT_EQ(shard.build(), "");
    EXPECT_EQ(shard.report.built, number == 0 ? 13U : 10U);
  }
}

TEST(Cache, ARootAtAnotherPlaceHitsUnlessAMessageNamesIt) {
  Files cache;
  const std::string warns = "return { vertices = {{0,0,0, odd = 1}}, indices = {0,0,0} }";
  for (const std::string root : {"here", "far/away"}) {
    TestProject test("settings = { roots = { '../" + root + "' } }, meshes = { 'a', 'b' }");
    test.disk.put(root + "/a", triangleMesh);
    test.disk.put(root + "/b", warns);
    test.cache = &cache;
    EXPECT_THAT(test.build(), HasSubstr(root + "/b:1"));
    EXPECT_EQ(test.report.fromCache, root == "here" ? 0U : 1U);
  }
}

TEST(Cache, BranchesKeepTheirOwnRunsAndAnotherKilnSharesNone) {
  Files cache;
  TestProject test = withCache(TestProject("files = { 'a' }"), cache);
  Words counts;
  for (const char* text : {"1", "2", "1", "2"}) {
    test.disk.put("game/a", text);
    test.build();
    counts.push_back(std::to_string(test.report.fromCache));
  }
  EXPECT_EQ(counts, (Words{"0", "0", "1", "1"}));
  ++test.identity;
  test.build();
  EXPECT_EQ(test.report.built, 1U);
}

TEST(Cache, EveryDamagedByteIsAMissThatTheUploadRepairs) {
  Files sound;
  const TestProject origin("files = { 'a' }", {{"a", "contents"}});
  withCache(origin, sound).build();
  ASSERT_EQ(sound.size(), 2U);
  for (const auto& [name, bytes] : sound) {
    for (std::size_t at = 0; at < 2 * bytes.size(); ++at) {
      Files cache = sound;
      at < bytes.size() ? cache[name].resize(at) : void(cache[name][at - bytes.size()] ^= 1);
      for (const std::size_t hitCount : {0, 1}) {
        TestProject test = withCache(origin, cache);
        EXPECT_EQ(test.build().empty(), hitCount == 1);
        ASSERT_EQ(test.report.fromCache, hitCount) << name << at;
        ASSERT_EQ(test.outputs().at("opengl/data/a"), "contents");
      }
    }
  }
}

TEST(Cache, AnEntryWithASoundHashStillCannotLeaveTheOutputFolderOrStartAProgram) {
  const auto takes = [](const Job& job) {
    CachedRun registers;
    registers.record.registrations.push_back({job});
    CachedRun uses;
    uses.record.uses.push_back({{job}});
    return decodeEntry({}, encodeEntry({}, registers, {})) ||
           decodeEntry({}, encodeEntry({}, uses, {}));
  };
  const auto withOutput = [](Words output) {
    return Job{"files", "a", {{{"output", std::move(output)}}}};
  };
  EXPECT_TRUE(takes(withOutput({"b/c"})));
  for (const char* path : {"../../x", "/x", "a/../../x", "..\\x", "c:/x"}) {
    EXPECT_FALSE(takes(withOutput({path}))) << path;
    EXPECT_FALSE(takes({"files", path})) << path;
    EXPECT_FALSE(takes({"textures", "a", {}, Target::OpenGl, path})) << path;
  }
  EXPECT_FALSE(takes(withOutput({})));
  EXPECT_FALSE(takes({"files", "a", {}, Target{9}}));
  EXPECT_FALSE(takes({"levels", "a", {}, Target::OpenGl, "program rm"}));
  EXPECT_FALSE(decodeEntry({1}, encodeEntry({2}, {}, {})));
}

}  // namespace
}  // namespace kiln::pipeline
