#include "tests/support/project.hpp"

namespace kiln::pipeline {
namespace {

const Files sources{{"M/A.mesh", triangleMesh},
                    {"M/b.mesh", triangleMesh},
                    {"M/b.txt", triangleMesh},
                    {"../engine/M/c.mesh", triangleMesh},
                    {"one.fx", "return { vertex_shader = 'v.sh', fragment_shader = 'f.sh' }"},
                    {"two.fx", "return { vertex_shader = 'v.sh', fragment_shader = 'f.sh' }"},
                    {"v.sh", anyShader + "#ifdef MARK\nfloat marked;\n#endif\n"},
                    {"f.sh", anyShader}};

TEST(Plan, OutputsAreNamedAfterTheirSourcesInLowerCase) {
  TestProject test(
      R"(settings = { roots = { "..\\engine" } }, Geometry = { "M/*.mesh", "M\\A.mesh" },
                      effects = { "one.fx", { path = "two.fx" } }, files = { "M/b.txt" }, audio = {})",
      sources);
  EXPECT_EQ(test.build(), "");
  EXPECT_THAT(
      test.outputPaths(),
      ElementsAre("opengl/data/f.sh.kshader", "opengl/data/m/a.kmesh", "opengl/data/m/b.kmesh",
                  "opengl/data/m/b.txt", "opengl/data/m/c.kmesh", "opengl/data/one.keffect",
                  "opengl/data/two.keffect", "opengl/data/v.sh.kshader"));
  EXPECT_EQ(test.report.built, 8U);
}

TEST(Plan, TwoWaysToAskForOneFileGiveOneVerdictWhicheverJobsRun) {
  TestProject test("steps = { 'uses', 'first' }, files = { 'a', 'b', 'c' }",
                   {{"a", ""},
                    {"b", ""},
                    {"c", ""},
                    {"t", ""},
                    {"uses", ""},
                    {"first", "second"},
                    {"second", ""},
                    {"AssetBuildFunctions.lua", R"(
    NewAssetTypeInfo('echoes', { Build = function(c) return c.arguments[1] or 'plain' end })
    NewAssetTypeInfo('steps', { Build = function(c)
      local text = c:read()
      if c.source == 'first' then return c:register(text, 'steps') end
      if c.source == 'second' then return c:register('t', 'echoes') end
      for _ = 1, 3 do c:built({ 'a', 'b', 'c' }, 'files') end
      return c:register('t', 'echoes', { 'rich' })
    end }))"}});
  for (const char* text : {"", "", "edited", "edited"}) {
    test.disk.put("game/uses", text);
    EXPECT_EQ(test.build(), "") << text;
    EXPECT_EQ(test.outputs().at("opengl/data/t"), "rich");
  }
  EXPECT_EQ(test.report.built, 0U);
}

TEST(Plan, ASettingComesFromTheEntryThenTheFlagThenTheManifest) {
  const auto isReversed = [](const std::string& manifest, const Words& flag,
                             const std::string& entry) {
    TestProject test("settings = { format = 'classic', meshes = {" + manifest +
                         "} }, meshes = { 'M/*.mesh', { 'M/b.mesh', " + entry + " } }",
                     sources);
    if (!flag.empty()) test.project.settings["meshes"].set("winding", flag);
    EXPECT_EQ(test.build(), "");
    return test.outputs().at("opengl/data/m/b.mesh")[4] == 2;
  };
  EXPECT_FALSE(isReversed("", {}, ""));
  EXPECT_TRUE(isReversed("winding = 'cw'", {}, ""));
  EXPECT_FALSE(isReversed("winding = 'cw'", {"ccw"}, ""));
  EXPECT_TRUE(isReversed("", {"ccw"}, "winding = 'cw'"));
  EXPECT_TRUE(isReversed("", {}, "winding = 'ccw', opengl = { winding = 'cw' }"));
  EXPECT_FALSE(isReversed("", {}, "d3d11 = { winding = 'cw' }"));
}

TEST(Plan, EntriesChooseTheirOutputAndTargets) {
  TestProject test(R"(settings = { targets = { "opengl", "d3d11" } }, meshes = {
      { path = "M/A.mesh", targets = { "d3d11" } },
      { path = "M/A.mesh", output = "X/Flat.kmesh", targets = "opengl", optimize = false } })",
                   sources);
  EXPECT_EQ(test.build(), "");
  EXPECT_THAT(test.outputPaths(), ElementsAre("d3d11/data/m/a.kmesh", "opengl/data/x/flat.kmesh"));
}

TEST(Plan, AListedShaderAndTheSameOneRegisteredAreOneJob) {
  TestProject test(R"(effects = { "one.fx" },
      shaders = { { path = "v.sh", defines = { MARK = 1 } }, { path = "f.sh", arguments = { "fragment" } } })",
                   sources);
  EXPECT_EQ(test.build(), "");
  EXPECT_EQ(test.report.built, 3U);
  EXPECT_THAT(test.outputs().at("opengl/data/v.sh.kshader"), HasSubstr("marked"));
}

TEST(Plan, TwoJobsForOneOutputAreAnErrorThatNamesBoth) {
  EXPECT_THAT(
      TestProject("meshes = { 'M/b.mesh',\n'M/b.txt' }", sources).build(),
      AllOf(StartsWith("AssetsToBuild.lua:2:1: error: 'M/b.mesh' (meshes) and 'M/b.txt' (meshes)"),
            HasSubstr("AssetsToBuild.lua:1:21")));
  EXPECT_THAT(
      TestProject("effects = { 'one.fx' }, shaders = { { 'v.sh', arguments = 'fragment' } }",
                  sources)
          .build(),
      HasSubstr("the shader 'v.sh' is used as both fragment and vertex"));
}

TEST(Plan, EveryFaultIsReportedAndAllElseBuilds) {
  TestProject test(R"(meshes = { "M/A.mesh", 7,
      { path = "M/b.mesh", windign = "cw" }, "gone", "../x", { path = "*", output = "o" } },
      audio = { "a.ogg" })",
                   sources);
  EXPECT_THAT(
      test.build(),
      AllOf(HasSubstr(":1:33: error: meshes[2] is 7"),
            HasSubstr(
                ":2:28: error: 'windign' is not a setting of meshes\n  did you mean 'winding'?"),
            HasSubstr(":2:46: error: cannot find 'gone'\n  searched these roots: 'game'"),
            HasSubstr("leaves the roots"), HasSubstr("a glob cannot have an output"),
            HasSubstr(":3:7: error: there is no asset type 'audio'")));
  EXPECT_THAT(test.outputPaths(), ElementsAre("opengl/data/m/a.kmesh"));
  EXPECT_EQ(test.report.failed, 6U);
}

TEST(Plan, ARootIsFoundInAnyLetterCase) {
  TestProject test("settings = { roots = '../Engine' }, meshes = { 'M/c.mesh' }", sources);
  EXPECT_THAT(test.build(), HasSubstr("warning: '../Engine' is spelt '../engine'"));
  EXPECT_EQ(test.report.built, 1U);
}

TEST(Plan, WrongProjectSettingsStopTheBuild) {
  const auto messages = [](const std::string& settings) {
    TestProject test("meshes = { 'M/A.mesh' }, settings = { " + settings + " }", sources);
    std::string text = test.build();
    EXPECT_THAT(test.outputs(), IsEmpty());
    return text;
  };
  EXPECT_THAT(messages("target = 'opengl'"), HasSubstr("did you mean 'targets'?"));
  EXPECT_THAT(messages("targets = { 'd3d' }"), HasSubstr("did you mean 'd3d11'?"));
  EXPECT_THAT(messages("roots = { 'nowhere' }"), HasSubstr("'game/nowhere' is not a folder"));
  EXPECT_THAT(messages("warnings = { insideot = 'off' }"), HasSubstr("did you mean 'inside_out'?"));
}

TEST(Plan, AWarningCanBeSilencedOrMadeAnError) {
  const auto project = [](const std::string& action) {
    return TestProject(
        "meshes = { 'm/a.mesh' }, settings = { warnings = { letter_case = " + action + " } }",
        sources);
  };
  EXPECT_THAT(project("'warn'").build(),
              StartsWith("AssetsToBuild.lua:1:21: warning: 'm/a.mesh' is spelt 'M/A.mesh'"));
  EXPECT_EQ(project("false").build(), "");
  TestProject strict = project("'error'");
  EXPECT_THAT(strict.build(), HasSubstr("error: 'm/a.mesh' is spelt"));
  EXPECT_THAT(strict.outputs(), IsEmpty());
}

}  // namespace
}  // namespace kiln::pipeline
