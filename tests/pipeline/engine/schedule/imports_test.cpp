#include <algorithm>

#include <gmock/gmock.h>

#include "pipeline/base/paths/path.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/project.hpp"

namespace kiln::pipeline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TestProject projectWithModels(const std::string& settings = "") {
  return TestProject(
      "meshes = { { '*.glb', material_effect = 'lit.effect', " + settings + " } }",
      {{"a.glb", smallGlb({})},
       {"lit.effect", "return { vertex_shader = 'lit.vert', fragment_shader = 'lit.frag' }"},
       {"lit.vert",
        "#version 450\nin vec3 position; void main() { gl_Position = vec4(position, 1); }"},
       {"lit.frag",
        "#version 450\nuniform Material { vec4 baseColor; }; out vec4 c; void main() { c = "
        "baseColor; }"}});
}

Words changedBy(TestProject& test, GlbParts parts) {
  const Files before = test.outputs();
  test.disk.put("game/a.glb", smallGlb(parts));
  EXPECT_EQ(test.build(), "");
  Words changed;
  for (const auto& [path, bytes] : test.outputs()) {
    if (before.at(path) != bytes) changed.emplace_back(fileNameOf(path));
  }
  return changed;
}

TEST(Imports, AnEditBuildsOnlyWhatReadTheChangedPart) {
  TestProject test = projectWithModels();
  ASSERT_EQ(test.build(), "");
  EXPECT_THAT(changedBy(test, {.red = 2}), ElementsAre("a@plain+lit.kmat"));
  EXPECT_EQ(test.report.built, 1U);
  EXPECT_THAT(changedBy(test, {.width = 2, .red = 2}), ElementsAre("a.kmesh"));
  EXPECT_THAT(test.reasons, ElementsAre("its part of 'a.glb' changed"));
  EXPECT_THAT(changedBy(test, {.width = 2, .red = 2, .texel = 2}),
              ElementsAre(testing::EndsWith(".dds")));
}

TEST(Imports, ACacheServesWhatReadOnlyUnchangedParts) {
  Files cache;
  for (const int red : {1, 2}) {
    TestProject test = projectWithModels();
    test.cache = &cache;
    test.disk.put("game/a.glb", smallGlb({.red = red}));
    ASSERT_EQ(test.build(), "");
    EXPECT_EQ(test.report.built, red == 1 ? test.outputs().size() : 1U);
  }
}

TEST(Imports, ABrokenModelIsOneErrorAndOneFailureForEachTarget) {
  TestProject test("settings = { targets = { 'opengl', 'vulkan' } }, meshes = { 'a.glb' }",
                   {{"a.glb", smallGlb({}).substr(0, 99)}});
  EXPECT_THAT(test.build(), HasSubstr("a.glb"));
  EXPECT_EQ(test.report.diagnostics.size(), 1U);
  EXPECT_EQ(test.report.failed, 2U);
}

TEST(Imports, ThePartsGoWithTheirLastUser) {
  TestProject test = projectWithModels();
  const auto partsFiles = [&] {
    return test.disk.filesBelow("out/.kiln/kiln-imported-files").size();
  };
  test.build();
  EXPECT_EQ(partsFiles(), 1U);
  test.setManifest("");
  test.build();
  EXPECT_EQ(partsFiles(), 0U);
}

TEST(SharedRuns, TargetsThatAreBuiltTogetherGetTheBytesThatEachGetsAlone) {
  const std::vector targets{Target::OpenGl, Target::Gles, Target::Vulkan};
  for (const std::string settings : {"", "compress = true"}) {
    TestProject together = projectWithModels(settings);
    together.disk.put("game/b.glb", smallGlb({.width = 2}));
    Files alone;
    for (const Target target : targets) {
      TestProject test = together;
      test.project.targets = {target};
      ASSERT_EQ(test.build(), "");
      alone.merge(test.outputs());
    }
    together.project.targets = targets;
    ASSERT_EQ(together.build(), "");
    EXPECT_TRUE(together.outputs() == alone) << settings;
  }
}

TEST(SharedRuns, ATargetWithTheSameAnswersDoesNotReadTheSourceAgain) {
  TestProject test("settings = { targets = { 'opengl', 'vulkan', 'd3d11' } }, meshes = { 'a' }",
                   {{"a", triangleMesh}});
  int readCount = 0;
  test.disk.before = [&](std::string_view operation, const std::string& path) {
    readCount += operation == "read" && path == "game/a" ? 1 : 0;
  };
  ASSERT_EQ(test.build(), "");
  EXPECT_EQ(test.report.built, 3U);
  EXPECT_EQ(readCount, 2);  // Direct3D's front faces run the other way.
}

TEST(OwnTypes, HideABuiltInTypeFromTheManifestButNotFromOtherAssets) {
  TestProject test = projectWithModels();
  test.disk.put("game/AssetBuildFunctions.lua", "NewAssetTypeInfo('materials', {})");
  test.disk.put("game/stone.mat", "not Lua");
  test.setManifest(
      "materials = { 'stone.mat' }, meshes = { { 'a.glb', material_effect = 'lit.effect' } }");
  ASSERT_EQ(test.build(), "");
  EXPECT_EQ(test.outputs().at("opengl/data/stone.mat"), "not Lua");
  EXPECT_TRUE(test.outputs().contains("opengl/data/a@plain+lit.kmat"));
}

}  // namespace
}  // namespace kiln::pipeline
