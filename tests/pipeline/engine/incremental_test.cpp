#include <utility>

#include "pipeline/engine/state/build_state.hpp"
#include "tests/support/memory_services.hpp"
#include "tests/support/project.hpp"

namespace kiln::pipeline {
namespace {

using testing::UnorderedElementsAre;

const std::string computed =
    "return { vertices = { { require 'Lib.size', 0, 0 } }, indices = { 0, 0, 0 } }";

class Incremental : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(test.build(), "");
    test.settle();
  }

  // Builds, checks the outputs against a clean build's, and returns why files were built.
  Words rebuild() {
    EXPECT_EQ(test.build(), "");
    TestProject clean = test.freshCopy();
    clean.build();
    EXPECT_EQ(test.outputs(), clean.outputs());
    return test.reasons;
  }

  const std::string manifest =
      "settings = { roots = { '../engine' } }, meshes = { 'M/*.mesh' }, effects = { 'e' }";
  TestProject test{manifest,
                   {{"M/plain.mesh", triangleMesh},
                    {"M/computed.mesh", computed},
                    {"../engine/Lib/size.lua", "return 1"},
                    {"e", "return { vertex_shader = 'v', fragment_shader = 'f' }"},
                    {"v", anyShader + "#include <outer>\n"},
                    {"f", anyShader},
                    {"outer", "#include \"inner\"\n"},
                    {"inner", "float a;"}}};
};

TEST_F(Incremental, WithNothingToDoNoFileIsReadOrWritten) {
  Words operations;
  test.disk.before = [&](std::string_view name, auto&) { operations.emplace_back(name); };
  test.build();
  EXPECT_EQ(test.report.upToDate, 5U);
  EXPECT_THAT(operations, testing::Each(testing::AnyOf("readState", "status", "list")));
}

TEST_F(Incremental, ManyLongPathsAreCheckedWithoutTheStateAndEachEditIsSeen) {
  const std::string folder = std::string(150, 'a') + '/' + std::string(150, 'b') + '/';
  for (int number = 0; number < 300; ++number)
    test.disk.put("game/" + folder + std::to_string(number), "1");
  test.setManifest("files = { 'a*/b*/*' }");
  for (const char* name : {"0", "150", "99"}) {
    test.settle();
    Words operations;
    test.disk.before = [&](std::string_view operation, auto&) {
      operations.emplace_back(operation);
    };
    test.build();
    test.disk.before = [](auto, auto&) {};
    EXPECT_EQ(test.report.upToDate, 300U);
    EXPECT_THAT(operations, testing::Not(testing::Contains("readAllState")));
    test.disk.put("game/" + folder + name, "2");
    rebuild();
    EXPECT_THAT(test.ran, ElementsAre(folder + name));
  }
}

TEST_F(Incremental, ATouchRunsNothing) {
  for (const auto& [path, bytes] : test.disk.filesIn("")) {
    if (!path.ends_with('/')) test.disk.put(path, bytes);
  }
  rebuild();
  EXPECT_THAT(test.ran, IsEmpty());
}

TEST_F(Incremental, AnEditThatKeepsSizeAndTimeIsSeen) {
  test.disk.editKeepingTime("engine/Lib/size.lua", "return 2");
  EXPECT_THAT(rebuild(), ElementsAre("'../engine/Lib/size.lua' changed"));
  EXPECT_THAT(test.ran, ElementsAre("M/computed.mesh"));
}

TEST_F(Incremental, TwoEditsInOneTickOfTheClockAreBothSeen) {
  for (const char* text : {"return 2", "return 3"}) {
    test.disk.put("engine/Lib/size.lua", text);
    EXPECT_EQ(rebuild().size(), 1U);
    EXPECT_THAT(rebuild(), IsEmpty());
  }
}

TEST_F(Incremental, ASourceThatChangesWhileItIsBuiltIsBuiltAgain) {
  test.disk.put("engine/Lib/size.lua", "return 2");
  test.disk.clock += 100'000'000;
  bool edited = false;
  test.disk.before = [&](std::string_view name, auto&) {
    if (name == "create" && !std::exchange(edited, true))
      test.disk.put("engine/Lib/size.lua", "return 3");
  };
  test.build();
  test.disk.clock += 100'000'000;
  EXPECT_EQ(rebuild().size(), 1U);
}

TEST_F(Incremental, ANestedIncludeRebuildsOnlyItsShader) {
  test.disk.put("game/inner", "float b;");
  EXPECT_THAT(rebuild(), ElementsAre("'inner' changed"));
  EXPECT_THAT(test.ran, ElementsAre("v"));
}

TEST_F(Incremental, ANewFileShadowsOneInALaterRootInAnyLetterCase) {
  test.disk.put("game/Lib/size.lua", "return 5");
  EXPECT_THAT(rebuild(), ElementsAre("'Lib/size.lua' took the place of '../engine/Lib/size.lua'"));
  test.disk.removeTree("game/Lib");
  test.settle();
  test.disk.put("game/LIB/Size.lua", "return 6");
  EXPECT_THAT(test.build(), HasSubstr("is spelt 'LIB/Size.lua'"));
  EXPECT_THAT(test.ran, ElementsAre("M/computed.mesh"));
}

TEST_F(Incremental, AGlobFollowsNewAndDeletedSources) {
  test.disk.put("engine/M/new.mesh", triangleMesh);
  test.disk.removeFile("game/M/plain.mesh");
  EXPECT_THAT(rebuild(), ElementsAre("it had not been built"));
  EXPECT_THAT(test.ran, ElementsAre("M/new.mesh"));
  EXPECT_EQ(test.report.removed, 1U);
}

TEST_F(Incremental, ADeletedSourceThatIsStillListedLosesItsOutputs) {
  test.disk.removeFile("game/e");
  EXPECT_THAT(test.build(), HasSubstr("cannot find 'e'"));
  EXPECT_THAT(test.outputPaths(),
              ElementsAre("opengl/data/m/computed.kmesh", "opengl/data/m/plain.kmesh"));
}

TEST_F(Incremental, AnOutputThatWasAlteredOrDeletedComesBack) {
  std::string bytes = test.outputs().at("opengl/data/m/plain.kmesh");
  bytes[50] ^= 1;
  test.disk.editKeepingTime("out/opengl/data/m/plain.kmesh", bytes);
  test.disk.removeFile("out/opengl/data/e.keffect");
  EXPECT_THAT(rebuild(), UnorderedElementsAre("its output was altered", "its output was deleted"));
}

TEST_F(Incremental, AFailureKeepsTheLastGoodOutputsAndIsReportedAgain) {
  const Files good = test.outputs();
  const std::string effect(test.disk.read("game/e"));
  test.disk.put("game/e", "return {");
  const std::string messages = test.build();
  test.settle();
  EXPECT_THAT(messages, StartsWith("e:1:8: error"));
  EXPECT_EQ(test.build(), messages);
  EXPECT_EQ(test.outputs(), good);

  test.disk.put("game/e", effect);
  test.setManifest(manifest + ", files = { 7 }, effects = {}");
  EXPECT_THAT(test.build(), HasSubstr("files[1] is 7"));
  EXPECT_EQ(test.outputs(), good);
  test.setManifest(manifest);
  EXPECT_THAT(rebuild(), IsEmpty());
}

TEST_F(Incremental, AWarningIsReportedAgainWithoutRunningItsJob) {
  test.disk.put("game/M/plain.mesh",
                "return { vertices = {{0,0,0}}, indices = {0,0,0}, bones = {1} }");
  const std::string messages = test.build();
  test.settle();
  EXPECT_THAT(messages, HasSubstr("left out: bones"));
  EXPECT_EQ(test.build(), messages);
  test.setManifest(
      "settings = { roots = '../engine', warnings = { left_out = 'error' } }, meshes = { "
      "'M/*.mesh' }");
  EXPECT_THAT(test.build(), HasSubstr("error: these lists"));
  EXPECT_THAT(test.ran, ElementsAre("AssetsToBuild.lua"));
}

TEST_F(Incremental, OnlyASettingThatChangesRebuilds) {
  test.project.settings["meshes"].set("optimize", {"true"});
  EXPECT_THAT(rebuild(), IsEmpty());
  test.project.settings["meshes"].set("optimize", {"false"});
  EXPECT_THAT(rebuild(), ElementsAre("its settings changed", "its settings changed"));
}

TEST_F(Incremental, AnotherKilnBuildsAllAgainAndStillKnowsItsFiles) {
  test.identity = 2;
  test.disk.removeFile("game/M/plain.mesh");
  EXPECT_EQ(rebuild(), Words(4, "Kiln changed"));
}

TEST_F(Incremental, ABuildChangesOnlyItsOwnTargetsAndFiles) {
  test.disk.put("out/opengl/data/m/mine.txt", "mine");
  const Files before = test.outputs();
  test.project.targets = {Target::D3d11};
  test.setManifest("");
  test.build();
  EXPECT_EQ(test.outputs(), before);
  test.project.targets = {};
  test.build();
  EXPECT_THAT(test.outputPaths(), ElementsAre("opengl/data/m/mine.txt"));
}

TEST_F(Incremental, AfterLostStateUnclaimedFilesAreKeptAndNamedOnce) {
  test.rows.at("opengl/data/m/plain.kmesh").back() ^= 1;
  test.disk.removeFile("game/M/plain.mesh");
  EXPECT_THAT(test.build(), StartsWith("kiln: warning: Kiln has no record of making 1 file, and "
                                       "keeps: out/opengl/data/m/plain.kmesh"));
  EXPECT_EQ(test.build(), "");
  EXPECT_EQ(test.outputs().size(), 5U);
}

TEST_F(Incremental, AnOutputCanTurnFromAFileIntoAFolderAndBack) {
  for (const std::string output : {"x", "x/y/z", "x"}) {
    test.setManifest("files = { { 'f', output = '" + output + "' } }");
    EXPECT_EQ(rebuild().size(), 1U);
  }
}

TEST(Upgrade, TheFolderOfRelease1BelongsToTheManifestThatItLastRan) {
  TestProject test("files = { 'a' }", {{"a", "1"}, {"Dlc.lua", "return {}"}});
  test.build();
  {
    MemoryStore store(test);
    BuildState state(store, test.identity++);
    state.put("opengl", {});  // As release 1 wrote it.
    state.commit();
  }
  test.project.manifest = "Dlc.lua";
  EXPECT_THAT(test.build(), HasSubstr("another manifest, '/game/AssetsToBuild.lua'"));
  test.project.manifest = "AssetsToBuild.lua";
  EXPECT_EQ(test.build(), "");
  EXPECT_EQ(test.report.built, 1U);
}

}  // namespace
}  // namespace kiln::pipeline
