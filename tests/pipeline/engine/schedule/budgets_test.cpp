#include <gmock/gmock.h>

#include "tests/support/project.hpp"

namespace kiln::pipeline {
namespace {

using testing::HasSubstr;

std::string buildWith(const std::string& budgets) {
  TestProject test(
      "settings = { targets = { 'opengl', 'gles' }, budgets = " + budgets +
          " }, files = { '*.txt', { 'big', targets = { 'gles' } } }, meshes = { 'm' }, ",
      {{"a.txt", std::string(1000, 'a')},
       {"b.txt", std::string(24, 'b')},
       {"big", std::string(5000, 'c')},
       {"m", "return { vertices = {{0,0,0}}, indices = {0,0,0, 0,0,0} }"}});
  std::string messages = test.build();
  test.settle();
  EXPECT_EQ(test.build(), messages);
  EXPECT_EQ(test.report.failed > 0, !messages.empty());
  return messages;
}

TEST(Budgets, ALimitMayBeReachedButNotPassed) {
  EXPECT_EQ(
      buildWith("{ files = '1 KiB', gles = { files = 6024 }, triangles = 2, total = '0.1mb' }"),
      "");
  EXPECT_THAT(buildWith("{ files = '1kB', gles = { files = 6024 } }"),
              HasSubstr("the files for opengl take 1024 bytes, and the budget is 1000\n"
                        "  the largest is 'opengl/data/a.txt', with 1 kB"));
  EXPECT_THAT(buildWith("{ triangles = 1 }"),
              HasSubstr("'m' has 2 triangles, and the budget is 1"));
}

TEST(Budgets, ATargetsLimitCoversAllOfItsTypes) {
  EXPECT_EQ(buildWith("{ opengl = 6024 }"), "");
  EXPECT_THAT(buildWith("{ gles = 6024 }"), HasSubstr("the assets for gles take"));
}

TEST(Budgets, AWrongOneSaysWhatIsWanted) {
  EXPECT_THAT(buildWith("{ triangels = 1 }"), HasSubstr("did you mean 'triangles'?"));
  for (const char* limit : {"-1", "'lots'", "'5 parsecs'", "true", "'1e30'"})
    EXPECT_THAT(buildWith(std::string("{ total = ") + limit + " }"), HasSubstr("a size such as"))
        << limit;
  EXPECT_THAT(buildWith("5"), HasSubstr("must say what each limit is for"));
}

}  // namespace
}  // namespace kiln::pipeline
