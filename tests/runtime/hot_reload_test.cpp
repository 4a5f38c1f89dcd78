#include "kiln/hot_reload.hpp"

#include <gmock/gmock.h>

#include "pipeline/base/files/scratch_folder.hpp"
#include "pipeline/base/paths/path.hpp"
#include "tests/support/project.hpp"

namespace kiln::pipeline {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string shaderNaming(const std::string& comment) {
  return std::string(anyShader) + "\nconst int " + comment + " = 1;";
}

// The builds are in memory, and the game sees a copy of their notice.
class HotReloading : public testing::Test {
 public:
  HotReloading() {
    systemDisk().makeFolders(folder.path() + "/opengl/data");
    systemDisk().makeFolders(folder.path() + "/.kiln");
    build();
    game.emplace(folder.path() + "/opengl", Target::OpenGl);
  }

  void copyNotice() const {
    const std::string notice = noticePathOf(Target::OpenGl);
    const Files files = test.disk.filesIn("out");
    systemDisk().removeFile(joinPath(folder.path(), notice));
    if (files.contains(notice))
      systemDisk().write(joinPath(folder.path(), notice), files.at(notice));
  }

  void build(const Files& edits = {}) {
    for (const auto& [path, text] : edits) test.disk.put("game/" + path, text);
    test.build();
    copyNotice();
  }

  const std::string effect = "return { vertex_shader = 'v', fragment_shader = 'f' }";
  TestProject test{
      "effects = { 'e' }, files = { '*.txt' }",
      {{"e", effect}, {"v", anyShader}, {"f", anyShader}, {"a.txt", "1"}, {"c.txt", "1"}}};
  ScratchFolder folder;
  std::optional<HotReload> game;
};

TEST_F(HotReloading, AGameThatLooksLateHearsOfEachChangeOnce) {
  EXPECT_THAT(game->poll(), IsEmpty());
  build({{"c.txt", "2"}, {"e", effect + " -- the same bytes"}});
  build({{"b.txt", "new"}});
  EXPECT_THAT(game->poll(), ElementsAre("data/b.txt", "data/c.txt"));
  EXPECT_TRUE(game->confirm());
  EXPECT_THAT(game->poll(), IsEmpty());
}

TEST_F(HotReloading, NothingIsSaidWhileABuildChangesFilesOrAfterItDies) {
  build({{"a.txt", "2"}});
  int filesChanged = 0;
  test.disk.before = [&](std::string_view name, const std::string& path) {
    if (filesChanged == 2) fail({}, "killed");
    if (name != "rename" || path.find("/data/") == std::string::npos) return;
    copyNotice();
    EXPECT_THAT(game->poll(), IsEmpty());
    if (++filesChanged == 2) fail({}, "killed");
  };
  build({{"v", shaderNaming("a")}, {"f", shaderNaming("b")}});
  EXPECT_EQ(filesChanged, 2);
  EXPECT_THAT(game->poll(), IsEmpty());
  test.disk.before = [](auto, auto&) {};
  build();
  EXPECT_THAT(game->poll(), ElementsAre("data/a.txt", "data/f.kshader", "data/v.kshader"));
}

TEST_F(HotReloading, WhatWasLoadedDuringAnotherBuildIsNamedAgain) {
  build({{"a.txt", "2"}});
  EXPECT_THAT(game->poll(), ElementsAre("data/a.txt"));
  build({{"c.txt", "2"}});
  EXPECT_FALSE(game->confirm());
  EXPECT_THAT(game->poll(), ElementsAre("data/a.txt", "data/c.txt"));
}

TEST_F(HotReloading, AShaderWaitsForItsBrokenPartnerAndOtherAssetsDoNot) {
  build({{"v", shaderNaming("a")}, {"f", "broken"}, {"a.txt", "2"}});
  EXPECT_THAT(game->poll(), ElementsAre("data/a.txt"));
  build();
  EXPECT_THAT(game->poll(), IsEmpty());
  build({{"f", shaderNaming("b")}});
  EXPECT_THAT(game->poll(), ElementsAre("data/f.kshader", "data/v.kshader"));
}

TEST_F(HotReloading, AChangeThatTheGameHadMissedIsHeldBackToo) {
  build({{"v", shaderNaming("a")}});
  build({{"v", shaderNaming("b")}, {"f", "broken"}});
  EXPECT_THAT(game->poll(), IsEmpty());
  build({{"v", shaderNaming("a")}, {"f", anyShader}});
  EXPECT_THAT(game->poll(), testing::Contains("data/v.kshader"));
}

TEST_F(HotReloading, ShadersThatDoNotFitEachOtherAreHeldBack) {
  build({{"f", "#version 420\nin vec3 lost; out vec4 color; void main() { color = lost.xyzz; }"}});
  EXPECT_EQ(test.report.built, 1U);
  EXPECT_EQ(test.report.failed, 1U);
  EXPECT_THAT(game->poll(), IsEmpty());
}

TEST_F(HotReloading, AMendThatRestoresTheOldBytesNamesNothing) {
  for (const std::string broken : {"f", "e"}) {
    build({{"v", shaderNaming("a")}, {broken, "broken"}});
    EXPECT_THAT(game->poll(), IsEmpty());
    build({{"v", anyShader}, {"f", anyShader}, {"e", effect}});
    EXPECT_THAT(game->poll(), IsEmpty());
  }
}

TEST_F(HotReloading, AGameThatStartsDuringAFailureHasWhatIsOnTheDisk) {
  build({{"v", shaderNaming("a")}, {"f", "broken"}});
  HotReload late(folder.path() + "/opengl", Target::OpenGl);
  HotReload other(folder.path() + "/opengl", Target::OpenGl);
  build({{"f", anyShader}});
  EXPECT_THAT(late.poll(), IsEmpty());
  build({{"v", anyShader}});
  EXPECT_THAT(other.poll(), ElementsAre("data/v.kshader"));
}

TEST_F(HotReloading, ABrokenShaderDoesNotHoldBackAMeshThatItDraws) {
  test.setManifest("meshes = { { 'm', effects = { 'e' } } }");
  build({{"m", triangleMesh}});
  game->poll();
  build({{"v", "broken"}, {"m", "return { vertices = { {2,0,0} }, indices = {0,0,0} }"}});
  EXPECT_THAT(game->poll(), ElementsAre("data/m.kmesh"));
  build({{"v", anyShader}});
  EXPECT_THAT(game->poll(), IsEmpty());
}

}  // namespace
}  // namespace kiln::pipeline
