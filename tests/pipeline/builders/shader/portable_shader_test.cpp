#include <fmt/format.h>

#include "kiln/shader.hpp"
#include "pipeline/builders/shader/reflect/attribute_names.hpp"
#include "tests/support/cook.hpp"

namespace kiln::pipeline {
namespace {

Cooked portable(const std::string& code, Words settings = {}) {
  settings.insert(settings.begin(), {"style=portable", "arguments=fragment", "code=source"});
  return cook(
      "shader", "#version 450\n" + code, settings,
      {{"outer.inc", "\n#include \"engine.inc\""}, {"engine/engine.inc", "\n\nfloat x = y;"}});
}

const std::string plain =
    "out vec4 result; float halved(float given) { return given / 2; }\n"
    "in float shade; void main() { float kept = halved(shade); result = vec4(kept); }";

TEST(PortableShader, EachTargetGetsItsLanguage) {
  const std::string code = "out vec4 result; void main() { result = vec4(1); }";
  const auto built = [&](const char* setting) {
    return portable(code, {"format=classic", setting}).bytes;
  };
  EXPECT_THAT(built("target=opengl"), StartsWith("#version 420\n"));
  EXPECT_THAT(built("glsl_version=330"), StartsWith("#version 330\n"));
  EXPECT_THAT(built("target=gles"), StartsWith("#version 300 es\n"));
  EXPECT_THAT(built("target=d3d11"), HasSubstr("SV_Target0"));
  EXPECT_THAT(built("target=vulkan"), StartsWith("\x03\x02\x23\x07"));
}

TEST(PortableShader, DebugKeepsNames) {
  for (const char* target : {"target=opengl", "target=d3d11", "target=vulkan"}) {
    EXPECT_THAT(portable(plain, {target}).bytes, AllOf(HasSubstr("shade"), Not(HasSubstr("kept"))));
    EXPECT_THAT(portable(plain, {target, "debug=true"}).bytes,
                AllOf(HasSubstr("kept"), HasSubstr("halved")));
  }
}

TEST(PortableShader, ErrorsPointThroughIncludes) {
  EXPECT_THAT(portable("#include \"outer.inc\"\n").messages,
              StartsWith("engine/engine.inc:3:11: error: 'y'"));
  EXPECT_THAT(portable("\nuniform float time;\nvoid main() { tme; }").messages,
              StartsWith("a:4:15: error: 'tme'"));
}

TEST(PortableShader, WhatATargetCannotExpressIsNamed) {
  struct Case {
    const char* target;
    const char* declarations;
    const char* value;
    const char* feature;
  };
  for (const auto& [target, declarations, value, feature] : std::initializer_list<Case>{
           {"gles", "buffer Items { float item; };", "item", "storage buffer Items"},
           {"opengl", "buffer Items { float item; };", "item", "storage buffer Items"},
           {"gles", "uniform sampler1D line;", "texture(line, 0.5)", "sampler1D"},
           {"gles", "uniform sampler2D map;", "textureGather(map, vec2(0))", "textureGather"},
           {"gles", "uniform Big { double big; };", "big * big", "double"},
           {"opengl", "uniform Grid { float cells[2][2]; };", "cells[1][1]", "arrays of arrays"},
           {"gles", "noperspective in float x;", "x", "noperspective"},
           {"gles", "flat in int x;", "bitCount(x)", "bitCount"},
           {"opengl", "in float x;", "dFdxFine(x)", "dFdxFine"},
           {"opengl", "uniform texture2D map; uniform sampler how;",
            "texture(sampler2D(map, how), vec2(0))", "separate sampler how"},
           {"d3d11", "layout(binding = 14) uniform Late { float x; };", "x", "the highest is 13"},
           {"d3d11", "", "gl_PointCoord.x", "gl_PointCoord"}}) {
    const std::string code = fmt::format(
        "{}\nout vec4 result; void main() {{ result = vec4({}); }}", declarations, value);
    EXPECT_THAT(portable(code, {fmt::format("target={}", target)}).messages,
                AllOf(HasSubstr(fmt::format("error: the target {} (", target)), HasSubstr(feature),
                      Not(StartsWith("a:1:"))));
    EXPECT_EQ(portable(code, {"target=vulkan"}).messages, "");
  }
}

TEST(PortableShader, TwoResourcesCannotHaveOneBinding) {
  const std::string code =
      "layout(binding = 0) uniform A { vec2 at; };\nlayout(binding = 0) uniform sampler2D map;\n"
      "out vec4 result; void main() { result = texture(map, at); }";
  EXPECT_EQ(portable(code).messages, "");
  EXPECT_THAT(portable(code, {"target=vulkan"}).messages,
              AllOf(StartsWith("a:3:39: error"), HasSubstr("both have binding 0")));
}

TEST(Reflection, GivesWhatARendererBinds) {
  for (const Target target : allTargets) {
    const Cooked cooked = portable(
        "struct Light { vec3 color; float reach[2]; };\n"
        "layout(binding = 3) uniform Scene { float time; mat3 turn; Light lights[2]; };\n"
        "uniform Unused { float never; }; layout(binding = 5) uniform samplerCube sky;\n"
        "layout(location = 2) in vec3 towards; out vec4 result;\n"
        "void main() { result = texture(sky, towards) * time; }",
        {fmt::format("target={}", nameOf(target))});
    const auto view = viewShader(cooked.view(), target);
    ASSERT_TRUE(view) << cooked.messages;
    const ShaderReflection& reflection = view->reflection;
    EXPECT_EQ(reflection.inputs.find("towards")->location, 2U);
    EXPECT_EQ(reflection.outputs[0].type, (DataType{Scalar::Float, 4}));
    EXPECT_EQ(reflection.textures.find("sky")->binding, 5U);
    EXPECT_EQ(reflection.textures[0].texture.dimension, Dimension::Cube);
    ASSERT_EQ(reflection.blocks.size(), 1U);
    const ShaderResource scene = reflection.blocks[0];
    EXPECT_EQ(std::pair(scene.binding, scene.size), std::pair(3U, 160U));
    Words members;
    for (const BlockMember member : scene.members) {
      members.push_back(fmt::format("{} {} {} {}", member.name, member.offset, member.arrayStride,
                                    member.matrixStride));
    }
    EXPECT_THAT(members, ElementsAre("time 0 0 0", "turn 16 0 16", "lights[0].color 64 0 0",
                                     "lights[0].reach 80 16 0", "lights[1].color 112 0 0",
                                     "lights[1].reach 128 16 0"));
  }
}

// The checksum is mended, so that only the checks of the records stand in the way.
TEST(Reflection, ARecordCannotReachOutsideItsFile) {
  const Cooked good =
      portable("uniform A { vec4 a; }; in vec4 b; out vec4 c; void main() { c = a + b; }");
  for (const auto& [tag, field] : {std::pair(inputsTag, offsetof(VariableRecord, name)),
                                   {outputsTag, offsetof(VariableRecord, codeName)},
                                   {blocksTag, offsetof(ResourceRecord, firstMember)},
                                   {blocksTag, offsetof(ResourceRecord, memberCount)},
                                   {membersTag, offsetof(MemberRecord, name)},
                                   {membersTag, offsetof(MemberRecord, offset)}}) {
    Cooked bad = good;
    const auto at = openContainer(good.view())->find(tag).data.data() - good.view().data();
    bad.bytes.replace(at + field, 4, packed<std::uint32_t>({0xFFFFFFF0}));
    bad.bytes.replace(offsetof(FileHeader, checksum), 8, packed({checksumOf(bad.view())}));
    const auto view = viewShader(bad.view(), Target::OpenGl);
    ASSERT_FALSE(view) << tag[0] << field;
    EXPECT_EQ(view.error().code, ErrorCode::Malformed);
  }
}

TEST(AttributeNames, InputsMeetAttributesByTheirLastKnownWord) {
  for (const auto& [name, attribute] :
       std::initializer_list<std::pair<const char*, std::optional<Semantic>>>{
           {"i_vertexPosition_local", Semantic::Position},
           {"aPos", Semantic::Position},
           {"COLOR0", Semantic::Color},
           {"a_TexCoord", Semantic::Uv},
           {"inUV", Semantic::Uv},
           {"vertexNormal", Semantic::Normal},
           {"inBitangent", {}},
           {"inBiTangent", {}},
           {"TEXCOORD1", Semantic::Uv1},
           {"inUv1", Semantic::Uv1},
           {"TEXCOORD2", {}},
           {"instanceColor", {}},
           {"purpose", {}}}) {
    EXPECT_EQ(attributeNamed(name), attribute) << name;
  }
}

}  // namespace
}  // namespace kiln::pipeline
