#include "tests/support/cook.hpp"

namespace kiln::pipeline {
namespace {

const Files includes{
    {"engine/Shaders/platform.inc",
     "\xEF\xBB\xBF#pragma once\r\n#if defined( EAE6320_PLATFORM_GL )\r\n\t#version 420 // core\r\n"
     "\t#extension GL_ARB_separate_shader_objects : enable\r\n"
     "\t#define Block(name, slot) layout(std140, binding = slot) uniform name\r\n"
     "\t#define Done };\r\n#elif defined( EAE6320_PLATFORM_D3D )\r\n"
     "\t#define Block(name, slot) cbuffer name : register(b##slot)\r\n\t#define Done "
     "}\r\n#endif\r\n"
     "#include \"near.inc\""},
    {"engine/Shaders/near.inc", "static_or_not float fromEngine;"},
    {"Shaders/near.inc", "#error the game's file is not the one beside"},
    {"bad: é.inc", "// one\n\nfloat broken() { return 1.0 + nothing; }\n"},
    {"loop.inc", "#include \"loop.inc\"\n"}};

Cooked shader(const std::string& code, Words settings = {}) {
  settings.insert(settings.begin(), {"format=classic", "arguments=fragment", "code=source"});
  return cook("shader", "#define static_or_not\n#include <Shaders\\platform.inc>\n" + code,
              settings, includes);
}

TEST(ShaderBuilder, EachTargetGetsItsOwnBranch) {
  const std::string code =
      "#include <Shaders/platform.inc>\nBlock(frame, 2) { float time; Done\nvoid main() {}";
  const Cooked glsl = shader(code);
  EXPECT_EQ(glsl.messages, "");
  EXPECT_THAT(
      glsl.bytes,
      AllOf(StartsWith("#version 420\n#extension GL_ARB_separate_shader_objects : enable\n"),
            HasSubstr("binding = 2"), HasSubstr("fromEngine"), Not(HasSubstr("#line"))));
  const Cooked hlsl = shader(code, {"target=d3d11"});
  EXPECT_EQ(hlsl.messages, "");
  EXPECT_THAT(hlsl.bytes, AllOf(HasSubstr("register(b2)"), Not(HasSubstr("#"))));
}

TEST(ShaderBuilder, DefinesReachTheCodeAndStayOnTheirLine) {
  const std::string code = "#if FOG && !defined(OFF)\nvoid main() { float x = LEVEL; }\n#endif\n";
  EXPECT_THAT(shader(code, {"defines=FOG,OFF=false,LEVEL=2.5"}).bytes, HasSubstr("x = 2.5"));
  EXPECT_THAT(shader(code).messages, HasSubstr("no function main"));
  EXPECT_THROW(shader(code, {"defines=A=1\n#define B"}), Failure);
  EXPECT_THROW(shader(code, {"defines=A B=1"}), Failure);
}

TEST(ShaderBuilder, ErrorsPointAtTheUsersFileAndLine) {
  for (const char* target : {"target=opengl", "target=d3d11"}) {
    const auto messages = [&](const std::string& code) { return shader(code, {target}).messages; };
    EXPECT_THAT(messages("#include \"bad: é.inc\"\nvoid main() {}"),
                StartsWith("bad: é.inc:3:31: error: "));
    EXPECT_THAT(messages("/* two\nlines */\n#line 90\nvoid main() {\n  float x = y;\n}"),
                StartsWith("a:7:13: error: "));
    EXPECT_THAT(messages("void main() {\n  float x = ;\n}"), StartsWith("a:4:"));
    EXPECT_THAT(messages("\n  #include \"no.inc\"\n"),
                StartsWith("a:4:12: error: cannot find 'no.inc'\n  searched these roots"));
    EXPECT_EQ(messages("#error it isn't done\n"), "a:3:1: error: #error it isn't done\n");
    EXPECT_EQ(messages("#if 0\nit doesn't \"work\n#error isn't\n#endif\nvoid main() {}"), "");
    EXPECT_THAT(messages("void gone();\nvoid main() { gone(); }"), HasSubstr("found: gone"));
    EXPECT_THAT(messages("#include \"loop.inc\"\n"), HasSubstr("limit of 64 levels"));
    EXPECT_THAT(messages("#include \"../x\"\n"), HasSubstr("leaves the roots"));
    EXPECT_THAT(messages("// é\n\u00A0 void main() {}"),
                testing::AllOf(StartsWith("a:4:1: error: this line has a character"),
                               HasSubstr("no-break space")));
    EXPECT_THAT(messages("void mian() {}"), HasSubstr("error: the shader has no function main"));
  }
}

TEST(ShaderBuilder, WhatDriversAcceptIsOnlyAWarning) {
  const Cooked cooked = shader(
      "Block(frame, 0) { float time; Done;\nuniform sampler2D texture; out vec4 color;\n"
      "void main() { for (;;) break; color = texture2D(texture, vec2(time)); };");
  EXPECT_THAT(cooked.messages,
              AllOf(HasSubstr("a:3:29: warning: a stray ';'"),
                    HasSubstr("a:5:39: warning: texture2D"), Not(HasSubstr("error"))));
  EXPECT_THAT(cooked.bytes, AllOf(HasSubstr("(;;)"), HasSubstr("texture2D(texture")));
  EXPECT_THAT(shader("void main() { texture2D(1); }").messages, HasSubstr("error: 'texture2D'"));
}

TEST(ShaderBuilder, NeedsAStage) {
  EXPECT_THAT(cook("shader", anyShader).messages, HasSubstr("nothing says which stage"));
}

}  // namespace
}  // namespace kiln::pipeline
