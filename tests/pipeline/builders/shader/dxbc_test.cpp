#include <map>

#include "kiln/container.hpp"
#include "kiln/shader.hpp"
#include "tests/support/cook.hpp"

namespace kiln::pipeline {
namespace {

// The compiler is a dependency, so a job looks for it on the same disk as for its source.
Cooked forD3d(const std::string& code, const Words& more) {
  Words settings{"target=d3d11"};
  settings.insert(settings.end(), more.begin(), more.end());
  return cook("shader", code, settings, hlslCompiler());
}

// The register of each semantic in a signature chunk.
std::map<std::string, std::uint32_t> registersIn(const Cooked& shader, std::string_view tag) {
  const Bytes chunk = shader.view().subspan(shader.bytes.find(tag) + 8);
  const auto number = [&](std::size_t at) { return recordAt<std::uint32_t>(chunk, at); };
  std::map<std::string, std::uint32_t> registers;
  for (std::size_t at = 8; at < 8 + 24 * number(0); at += 24) {
    const std::string name = reinterpret_cast<const char*>(&chunk[number(at)]);
    registers[name + std::to_string(number(at + 4))] = number(at + 16);
  }
  return registers;
}

// Direct3D pairs the stages by register. Wine goes by semantic, and would not notice.
TEST(Dxbc, VaryingsHaveOneRegisterInBothStages) {
  const Cooked vertex = forD3d(
      "layout(location = 0) out float a; layout(location = 1) out vec2 b; layout(location = 3) out "
      "float c;"
      "void main() { a = 1; b = vec2(2); c = 3; gl_Position = vec4(0); }",
      {"style=portable", "arguments=vertex"});
  const Cooked fragment =
      forD3d("layout(location = 3) in float c; out vec4 result; void main() { result = vec4(c); }",
             {"style=portable", "arguments=fragment"});
  ASSERT_EQ(vertex.messages + fragment.messages, "");
  EXPECT_EQ(registersIn(vertex, "OSGN").at("TEXCOORD3"), 4U);
  EXPECT_EQ(registersIn(fragment, "ISGN").at("TEXCOORD3"), 4U);
}

TEST(Dxbc, ReflectionHasTheRegistersThatTheCompilerChose) {
  const Cooked cooked = forD3d(
      "cbuffer Dead { float4 dead; }; cbuffer Live { float4 live; };"
      "float4 main() : SV_TARGET { float4 unused = dead; return live; }",
      {"arguments=fragment"});
  const auto view = viewShader(cooked.view(), Target::D3d11);
  ASSERT_TRUE(view) << cooked.messages;
  EXPECT_EQ(view->language, Language::Dxbc);
  EXPECT_THAT(asText(view->code), StartsWith("DXBC"));
  ASSERT_EQ(view->reflection.blocks.size(), 1U);
  EXPECT_EQ(view->reflection.blocks.find("Live")->binding, 0U);
}

TEST(Dxbc, WhatTheCompilerRefusesIsPlacedInTheUsersSource) {
  EXPECT_THAT(forD3d("\n\nfloat4 main() : SV_TARGET {\n  float e;\n  return frexp(2.5, e);\n}",
                     {"arguments=fragment"})
                  .messages,
              AllOf(StartsWith("a:5:10: error: vkd3d-shader cannot"), HasSubstr("frexp"),
                    HasSubstr(R"(code = "source")")));
  EXPECT_THAT(forD3d("#version 450\nout vec4 result;\nuniform sampler2D map;\n"
                     "void main() { result = textureQueryLod(map, vec2(0)).xyxy; }",
                     {"style=portable", "arguments=fragment"})
                  .messages,
              StartsWith("a:3:19: error: vkd3d-shader cannot"));
}

TEST(Dxbc, HasEightRenderTargets) {
  const auto writingTo = [](const std::string& location) {
    return forD3d("#version 450\nlayout(location = " + location +
                      ") out vec4 result;\nvoid main() { result = vec4(1); }",
                  {"style=portable", "arguments=fragment"})
        .messages;
  };
  EXPECT_EQ(writingTo("7"), "");
  EXPECT_THAT(writingTo("8"), AllOf(StartsWith("a:2:"), HasSubstr("7")));
}

TEST(Dxbc, TheCompilerIsADependencyAndItsAbsenceIsExplained) {
  const std::string code = "float4 main() : SV_TARGET { return 1; }";
  const Lookup compiler = forD3d(code, {"arguments=fragment"}).record.lookups.back();
  EXPECT_EQ(compiler.contents, hashOf(hlslCompiler().begin()->second));
  EXPECT_THAT(cook("shader", code, {"target=d3d11", "arguments=fragment"}).messages,
              AllOf(HasSubstr("there is no HLSL compiler"), HasSubstr("scripts/demo")));
}

}  // namespace
}  // namespace kiln::pipeline
