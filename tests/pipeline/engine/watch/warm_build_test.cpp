#include "pipeline/engine/watch/warm_build.hpp"

#include <gmock/gmock.h>

#include "tests/support/memory_services.hpp"
#include "tests/support/random_project.hpp"

namespace kiln::pipeline {
namespace {

using testing::ElementsAre;

// Gives a WarmBuild the events that a watcher would.
class Watched {
 public:
  explicit Watched(TestProject& test) : test_(test), services_(test) {}

  // Returns whether any change mattered.
  bool buildIfNeeded() {
    const Files sources = sourcesNow();
    Files differing;
    std::ranges::set_symmetric_difference(sources, seen_,
                                          std::inserter(differing, differing.end()));
    std::vector<FileEvent> events;
    for (const auto& [path, bytes] : differing) {
      const FileEvent event{seen_.empty() ? FileEvent::Kind::Unknown : FileEvent::Kind::Saved,
                            '/' + path};
      if (build_.matters(event)) events.push_back(event);
    }
    seen_ = sources;
    if (events.empty()) return false;
    test_.ran.clear();
    looks = 0;
    test_.disk.before = [&](auto, auto&) { ++looks; };
    test_.report = build_.build(events);
    test_.disk.before = [](auto, auto&) {};
    build_.learn();
    return true;
  }

  int looks = 0;  // At the disk, in the last build.

 private:
  Files sourcesNow() const {
    Files files = test_.disk.filesIn("");
    std::erase_if(files, [](const auto& file) {
      return file.first.starts_with("out/") || file.first.ends_with('/');
    });
    return files;
  }

  TestProject& test_;
  MemoryServices services_;
  WarmBuild build_{test_.project, services_.all};
  Files seen_;
};

TEST(WarmBuild, AnEditCostsTheSameHoweverManyAssetsThereAre) {
  std::vector<int> looks;
  for (const int count : {2, 200}) {
    TestProject test("meshes = { 'm/*' }");
    for (int number = 0; number < count; ++number)
      test.disk.put("game/m/" + std::to_string(number), triangleMesh);
    Watched watched(test);
    watched.buildIfNeeded();
    test.disk.put("game/m/1", std::string(triangleMesh) + " -- edited");
    ASSERT_TRUE(watched.buildIfNeeded());
    EXPECT_THAT(test.ran, ElementsAre("m/1"));
    EXPECT_EQ(test.report.upToDate, count - 1U);
    looks.push_back(watched.looks);
  }
  EXPECT_EQ(looks[0], looks[1]);
}

TEST(WarmBuild, AFileThatNothingAskedForDoesNotMatter) {
  TestProject test("meshes = { '*.mesh' }", {{"a.mesh", triangleMesh}});
  Watched watched(test);
  watched.buildIfNeeded();
  for (const char* name : {"game/a.mesh~", "game/.a.mesh", "game/4913", "game/watch.log"})
    test.disk.put(name, "");
  EXPECT_FALSE(watched.buildIfNeeded());
}

TEST(WarmBuild, AfterAnyEditsAndOtherBuildsItEqualsACleanBuild) {
  int warmCount = 0;
  EXPECT_EQ(checkProperty(70, 500,
                          [&](Choices& choices) {
                            TestProject test = randomProject(choices);
                            Watched watched(test);
                            std::string story;
                            do {
                              const bool hasBuilt = watched.buildIfNeeded();
                              warmCount +=
                                  hasBuilt && test.report.failed == 0 && watched.looks < 60 ? 1 : 0;
                              if (const std::string fault = compareWithClean(test); !fault.empty())
                                return story + fault;
                              do {
                                const std::string edit = randomEdit(choices, test);
                                story += edit + "\n";
                                // Outputs are not watched, so only another build can mend one.
                                if (edit.starts_with("spoil") || choices.oneIn(10)) {
                                  story += "build\n";
                                  test.build();
                                }
                              } while (choices.oneIn(4));
                              story += "watch\n";
                            } while (!choices.usedUp());
                            return std::string();
                          }),
            "");
  EXPECT_GT(warmCount, 10);
}

}  // namespace
}  // namespace kiln::pipeline
