#include <algorithm>

#include "tests/support/random_project.hpp"

namespace kiln::pipeline {
namespace {

TEST(CleanBuildProperty, AfterAnyEditsABuildEqualsACleanOneAndTheNextDoesNothing) {
  std::size_t succeeded = 0;
  std::size_t failed = 0;
  EXPECT_EQ(checkProperty(200, 400,
                          [&](Choices& choices) {
                            TestProject test = randomProject(choices);
                            std::string story;
                            do {
                              if (const std::string fault = buildAndCompare(test); !fault.empty())
                                return story + fault;
                              ++(test.report.failed == 0 ? succeeded : failed);
                              if (choices.oneIn(2)) {
                                test.disk.clock += choices.oneIn(3) ? 0 : 100'000'000;
                                test.build();
                                if (test.report.built + test.report.removed > 0)
                                  return story + "work was done twice";
                              }
                              do {
                                story += randomEdit(choices, test) + "\n";
                              } while (choices.oneIn(3));
                            } while (!choices.usedUp());
                            return std::string();
                          }),
            "");
  EXPECT_GT(succeeded, 300U);
  EXPECT_GT(failed, 100U);
}

// Either one operation fails, or all do from then on, as when the process is killed.
class FailingDisk : public testing::TestWithParam<bool> {};

TEST_P(FailingDisk, CostsOnlyTimeWhicheverOperationFails) {
  const std::string effect = "return { vertex_shader = 'v', fragment_shader = 'f' }";
  TestProject start("meshes = { 'm/*', 'old/a' }, files = { { 'f', output = 'x' } }",
                    {{"m/a", triangleMesh},
                     {"m/b", triangleMesh},
                     {"old/a", triangleMesh},
                     {"e1", effect},
                     {"v", anyShader},
                     {"f", anyShader},
                     {"s1", "1"},
                     {"b1", "2"},
                     {"b2", "3"}});
  writeDefinitions(start, "a");
  start.settle();
  start.disk.put("game/m/a", "return { vertices = {{1,2,3}}, indices = {0,0,0} }");
  start.setManifest("meshes = { 'm/*' }, bundles = { 'b*' }, files = { { 'f', output = 'x/y' } }");
  const Files oldOutputs = start.outputs();
  TestProject whole = start;
  ASSERT_EQ(whole.build(), "");

  int failAt = 0;
  for (bool reached = true; reached; ++failAt) {
    TestProject test = start;
    int count = 0;
    test.disk.before = [&](std::string_view name, const std::string& path) {
      if (count++ == failAt || (GetParam() && count > failAt))
        fail({}, std::string(name) + ' ' + path + " failed");
    };
    const std::string messages = test.build();
    reached = count > failAt;
    test.disk.before = [](auto, auto&) {};
    const Files newOutputs = whole.outputs();
    for (const auto& file : test.outputs()) {
      const bool isWhole =
          std::ranges::count(oldOutputs, file) + std::ranges::count(newOutputs, file) > 0;
      ASSERT_TRUE(isWhole || file.first.ends_with('/')) << file.first << " after " << messages;
    }
    if (test.report.failed == 0) {
      ASSERT_EQ(test.outputs(), newOutputs) << failAt;
    }

    // Whatever it had begun must be known as Kiln's, whether or not it is still wanted.
    TestProject emptied = test;
    emptied.setManifest("");
    ASSERT_EQ(buildAndCompare(emptied), "") << messages;
    ASSERT_EQ(buildAndCompare(test), "") << messages;
  }
  EXPECT_GT(failAt, 100);
}

INSTANTIATE_TEST_SUITE_P(OnceOrForGood, FailingDisk, testing::Bool());

}  // namespace
}  // namespace kiln::pipeline
