#include <fmt/format.h>

#include "kiln/effect.hpp"
#include "kiln/shader.hpp"
#include "tests/support/project.hpp"

namespace kiln::pipeline {
namespace {

const std::string everyTarget =
    "settings = { targets = { 'opengl', 'd3d11', 'gles', 'vulkan' }, shaders = { code = 'source' } "
    "}, ";
const std::string effect = "return { vertex_shader = 'a.vert', fragment_shader = 'a.frag', ";

TestProject pairProject(const std::string& vertex, const std::string& fragment,
                        const std::string& more = "") {
  return TestProject(everyTarget + "effects = { 'a.effect' }",
                     {{"a.effect", effect + more + "}"},
                      {"a.vert", vertex},
                      {"a.frag", "out vec4 result;\n" + fragment}});
}

std::string branching(const char* target, const std::string& vertex, const std::string& fragment) {
  return TestProject(fmt::format("settings = {{ targets = {{ '{}' }}, shaders = {{ code = 'source' "
                                 "}} }}, effects = {{ 'e' }}",
                                 target),
                     {{"e", "return { vertex_shader = 'v', fragment_shader = 'f' }"},
                      {"v", vertex},
                      {"f", fragment}})
      .build();
}

TEST(Link, AnUnwrittenInputCausesNoOtherError) {
  const std::string messages =
      pairProject("out float b; out float a; void main() { a = 1; }",
                  "in float a; in float b; void main() { result = vec4(a + b); }")
          .build();
  EXPECT_THAT(messages, testing::HasSubstr("reads 'b', which 'a.vert' does not write"));
  EXPECT_THAT(messages, testing::Not(testing::HasSubstr("overlapping")));
}

TEST(Link, EachFaultNamesBothFilesAndWhatDiffers) {
  const std::array<const char*, 3> cases[] = {
      {"void main() {}", "in vec4 tint; void main() { result = tint; }",
       "a.frag:2:9: error: 'a.frag' reads 'tint', which 'a.vert' does not write"},
      {"out vec4 tint; void main() {}", "in vec4 tint; void main() { result = tint; }",
       "a.vert:1:10, but never sets it"},
      {"out vec3 tint; void main() { tint = vec3(1); }",
       "in vec4 tint; void main() { result = tint; }",
       "'a.frag' reads 'tint' as vec4, but 'a.vert' writes 'tint' as vec3"},
      {"layout(location = 0) out vec4 tint; void main() { tint = vec4(1); }",
       "layout(location = 1) in vec4 tint; void main() { result = tint; }",
       "declares 'tint' (location 0)"},
      {"uniform B { vec4 a; vec4 b; }; void main() { gl_Position = b; }",
       "uniform B { vec4 b; vec4 a; }; void main() { result = b; }",
       "the member b of the block B is vec4 at offset 0 in 'a.frag', but vec4 at offset 16 in "
       "'a.vert'"},
      {"uniform B { ivec4 a; }; void main() { gl_Position = vec4(a); }",
       "uniform B { vec4 a; }; void main() { result = a; }",
       "vec4 at offset 0 in 'a.frag', but ivec4 at offset 0 in 'a.vert'"},
      {"layout(binding = 1) uniform B { vec4 a; }; void main() { gl_Position = a; }",
       "layout(binding = 2) uniform B { vec4 a; }; void main() { result = a; }",
       "binding 2 in 'a.frag', but binding 1 in 'a.vert'"},
      {"layout(binding = 1) uniform A { vec4 a; }; void main() { gl_Position = a; }",
       "layout(binding = 1) uniform B { vec4 b; }; void main() { result = b; }",
       "both have binding 1"}};
  for (const auto& [vertex, fragment, message] : cases) {
    TestProject test = pairProject(vertex, fragment);
    EXPECT_THAT(test.build(), AllOf(HasSubstr("error: "), HasSubstr(message)));
    EXPECT_THAT(test.build(), HasSubstr(message));
  }
}

TEST(Link, BranchingShadersAreCheckedToo) {
  EXPECT_THAT(branching("opengl", "#version 330\nout vec3 a; void main() { a = vec3(0); }",
                        "#version 330\nin vec3 b; out vec3 c; void main() { c = b; }"),
              HasSubstr("'f' reads 'b', which 'v' does not write"));
  EXPECT_THAT(
      branching("d3d11",
                "void main(out float4 p : SV_POSITION, out float4 a : COLOR) { p = a = 0; }",
                "float4 main(float4 p : SV_POSITION, float4 a : NORMAL) : SV_TARGET { return a; }"),
      HasSubstr("'f' reads 'a' (NORMAL0), which 'v' does not write"));
  EXPECT_THAT(
      branching("d3d11",
                "cbuffer B { float a; float b; }; float4 main() : SV_POSITION { return b; }",
                "cbuffer B { float2 a2; float b; }; float4 main() : SV_TARGET { return b; }"),
      HasSubstr("float at offset 8 in 'f', but float at offset 4 in 'v'"));
}

TEST(Link, OtherPaddingAndOtherNamesAreFine) {
  EXPECT_EQ(
      branching(
          "opengl",
          "#version 420\nlayout(std140, binding = 0) uniform B { float time; vec2 padding; };\n"
          "layout(location = 0) out vec4 o_color; void main() { o_color = vec4(time); }",
          "#version 420\nlayout(std140, binding = 0) uniform B { float time; vec3 padding; float "
          "more; };\n"
          "layout(location = 0) in vec4 i_color; out vec4 c; void main() { c = i_color * time; }"),
      "");
  EXPECT_EQ(branching("d3d11",
                      "cbuffer B : register(b0) { float time; float2 padding; };\n"
                      "void main(out float4 p : SV_POSITION, out float4 o_color : COLOR) { p = "
                      "o_color = time; }",
                      "cbuffer B : register(b0) { float time; float3 padding; float more; };\n"
                      "float4 main(float4 p : SV_POSITION, float4 i_color : color0) : SV_TARGET { "
                      "return i_color * time; }"),
            "");
}

TEST(Link, TheBuiltInsOfOldGlslAreNotVaryings) {
  EXPECT_EQ(
      branching("opengl", "void main() { gl_FrontColor = gl_Color; gl_Position = gl_Vertex; }",
                "void main() { gl_FragColor = gl_Color; }"),
      "");
}

TEST(Link, BothStagesAgreeOnEverySlot) {
  TestProject test = pairProject(
      "uniform A { vec4 a; }; uniform B { vec4 b; }; out vec4 x; out vec4 y; void main() { x = a; "
      "y = b; }",
      "uniform C { vec4 c; }; uniform A { vec4 a; }; in vec4 y; in vec4 x; void main() { result = "
      "a + c + x + y; }");
  ASSERT_EQ(test.build(), "");
  const Files files = test.outputs();
  for (const Target target : allTargets) {
    const auto open = [&](std::string_view path) {
      return bytesOf(files.at(fmt::format("{}/{}", nameOf(target), path)));
    };
    const EffectView view = *viewEffect(open("data/a.keffect"), target);
    const ShaderReflection vertex = viewShader(open(view.vertexShader), target)->reflection;
    const ShaderReflection fragment = viewShader(open(view.fragmentShader), target)->reflection;
    for (const char* name : {"x", "y"})
      EXPECT_EQ(vertex.outputs.find(name)->location, fragment.inputs.find(name)->location);
    EXPECT_EQ(vertex.blocks.find("A")->binding, fragment.blocks.find("A")->binding);
    for (const ShaderResource block : vertex.blocks)
      EXPECT_NE(block.binding, fragment.blocks.find("C")->binding);
  }
}

TEST(Variants, EachIsAFileAndEqualShadersAreShared) {
  TestProject test(
      "effects = { '*.effect' }",
      {{"a.effect",
        effect + "defines = { N = 2 }, variants = { Fog = { FOG = 1 }, none = { N = false } } }"},
       {"b.effect", effect + "defines = { FOG = true, N = 2 } }"},
       {"a.vert", "void main() {}"},
       {"a.frag", "out float c; void main() {\n#ifdef FOG\nc = N * 0.375;\n#endif\n}"}});
  ASSERT_EQ(test.build(), "");
  EXPECT_THAT(
      test.outputPaths(),
      testing::UnorderedElementsAre(
          "opengl/data/a.keffect", "opengl/data/a@fog.keffect", "opengl/data/a@none.keffect",
          "opengl/data/b.keffect", "opengl/data/a.vert.kshader", "opengl/data/a.frag.kshader",
          "opengl/data/a@n=2.vert.kshader", "opengl/data/a@n=2.frag.kshader",
          "opengl/data/a@fog+n=2.vert.kshader", "opengl/data/a@fog+n=2.frag.kshader"));
  const Files files = test.outputs();
  EXPECT_THAT(files.at("opengl/data/a@fog.keffect"), HasSubstr("data/a@fog+n=2.frag.kshader"));
  EXPECT_THAT(files.at("opengl/data/a@fog+n=2.frag.kshader"), HasSubstr("c = 0.75"));
}

TEST(Variants, AFaultSaysWhichDefinesBringItOut) {
  EXPECT_THAT(
      pairProject("void main() {}", "in vec4 fog; void main() {\n#if FOG\nresult = fog;\n#endif\n}",
                  "variants = { fog = { FOG = 1 } }")
          .build(),
      HasSubstr("the effect 'a.effect' joins the two with FOG=1"));
  EXPECT_THAT(pairProject("", "", "variants = { ['../x'] = {} }").build(),
              HasSubstr("cannot be the name of a variant"));
}

TestProject meshWith(const std::string& inputs,
                     const std::string& entry = "effects = { 'a.effect' }") {
  return TestProject("meshes = { { path = 'a.mesh', " + entry + " } }",
                     {{"a.mesh", triangleMesh},
                      {"a.effect", effect + "variants = { lit = { LIT = 1 } } }"},
                      {"a.vert", inputs},
                      {"a.frag", "void main() {}"}});
}

TEST(EffectCheck, AMeshMustHaveWhatItsEffectsRead) {
  EXPECT_THAT(meshWith("in vec3 inNormal; void main() { gl_Position.xyz = inNormal; }").build(),
              HasSubstr("a.vert:1:9: error: the mesh 'a.mesh' has no normal, which 'a.vert' in the "
                        "effect 'a.effect' reads"));
  EXPECT_THAT(meshWith("in float wind; void main() { gl_Position.x = wind; }").build(),
              HasSubstr("has nothing for 'wind'"));
  EXPECT_EQ(meshWith("in vec4 inPosition; in vec4 instanceShift; in vec3 inNormal;\n"
                     "void main() { gl_Position = inPosition + instanceShift; }")
                .build(),
            "");
}

TEST(EffectCheck, AShaderMustHaveRoomForAllOfAMeshsJoints) {
  const auto messagesWith = [](const std::string& size) {
    TestProject test =
        meshWith("in uvec4 joints; uniform Pose { mat4 lights[1]; mat4 u_boneMatrices[" + size +
                 "]; }; void main() { gl_Position = u_boneMatrices[joints.x][0]; }");
    test.disk.put("game/a.mesh",
                  "return { vertices = { { 0,0,0, joints = {2}, weights = {1} } }, indices = "
                  "{0,0,0}, skeleton = { {}, {}, {} } }");
    return test.build();
  };
  EXPECT_THAT(messagesWith("2"),
              HasSubstr("error: the mesh 'a.mesh' has 3 joints, and 'a.vert' in the effect "
                        "'a.effect' has room for 2 in 'u_boneMatrices'"));
  EXPECT_EQ(messagesWith("3"), "");
}

TEST(EffectCheck, AVariantCountsWhereItIsNamed) {
  const std::string code =
      "in vec3 inNormal; void main() {\n#if LIT\ngl_Position.xyz = inNormal;\n#endif\n}";
  EXPECT_THAT(meshWith(code).build(), AllOf(HasSubstr("[variant_unfit]"), Not(HasSubstr("error"))));
  EXPECT_THAT(meshWith(code, "effects = { 'a@lit.effect' }").build(),
              HasSubstr("error: the mesh 'a.mesh' has no normal"));
  EXPECT_THAT(meshWith(code, "effects = { 'a@no.effect' }").build(),
              HasSubstr("has no variant 'no'"));
}

TEST(EffectCheck, EditingAShaderCooksNoMeshOrEffectAgain) {
  TestProject test = meshWith("void main() {}");
  ASSERT_EQ(test.build(), "");
  test.disk.put("game/a.vert", "in vec2 inUv; void main() { gl_Position.xy = inUv; }");
  EXPECT_THAT(test.build(), HasSubstr("has no uv"));
  EXPECT_EQ(test.reasons.size(), 2U);  // The shader, with and without LIT.
  test.disk.put("game/a.vert", "void main() {}");
  EXPECT_EQ(test.build(), "");
}

}  // namespace
}  // namespace kiln::pipeline
