#include "kiln/effect.hpp"
#include "tests/support/cook.hpp"

namespace kiln::pipeline {
namespace {

using namespace std::string_literals;

const std::string longName(250, 'n');

Cooked cookEffect(const std::string& fields, const Words& settings = {}) {
  return cook(
      "effect", "return { " + fields + " }", settings,
      {{"S/V.sh", ""}, {"engine/S/F.sh", ""}, {"L", ""}, {longName, ""}, {longName.substr(1), ""}});
}

const std::string shaders = "vertex_shader = 'S/V.sh', fragment_shader = 'S/F.sh', ";

TEST(EffectBuilder, EverySpellingGivesTheSameClassicBytes) {
  const std::string paths = "vs = 'S/V.sh', fs = 'S/F.sh', ";
  const std::string states = ", AlphaTransparency = true, DepthBuffering = true";
  for (const std::string& fields :
       {shaders + "render_state = { alpha_transparency = true }",
        R"(vertexShader = 'S\\V.sh', fragmentShader = './S/F.sh')" + states,
        "VertexShaderPath = 'S/V.sh', PixelShaderPath = 'S/F.sh'" + states,
        "path_vertexShader = 'S/V.sh', path_fragmentShader = 'S/F.sh'" + states,
        "shaders = { vertex = 'S/V.sh', pixel = { path = 'S/F.sh' } }" + states,
        "Effect = { VertexShaderLocation = 'S/V.sh', FragmentShaderLocation = 'S/F.sh'" + states +
            "}",
        "vfShaders = { 'S/V.sh', 'S/F.sh' }" + states,
        paths + "renderState = { IsAlphaTransparencyEnabled = 1, IsDepthBufferingEnabled = true,"
                "ShouldBothTriangleSidesBeDrawn = false }",
        paths + "render_states = { alpha_transparency = true, depth_testing = true,"
                "depth_writing = true, DrawBothTriangleSides = 0, wire_frame_mode = false }",
        paths + "RenderState = { 'AlphaTransparency', 'DepthBuffering' }"}) {
    const Cooked cooked = cookEffect(fields, {"format=classic"});
    EXPECT_EQ(cooked.messages + cooked.bytes,
              "\x03\x0C\x0C"
              "data/s/v.sh\0data/s/f.sh\0"s)
        << fields;
  }
}

TEST(EffectBuilder, NativePathsOpenAsTheyStand) {
  const Cooked cooked =
      cookEffect(shaders + "render_state = { depth_write = false, wireframe = true }");
  const auto view = viewEffect(cooked.view(), Target::OpenGl);
  EXPECT_STREQ(view->vertexShader.data(), "data/s/v.sh.kshader");
  EXPECT_EQ(view->state, (RenderState{Blend::Off, true, false, false, true}));
}

TEST(EffectBuilder, StatesInWordsTurnTheRestOff) {
  EXPECT_EQ(
      cookEffect(shaders + "RenderState = 'DrawBothTriangleSides'", {"format=classic"}).bytes[0],
      4);
}

TEST(EffectBuilder, OtherSpellingsMustSettleTheDepthStates) {
  const std::string other = "vs = 'S/V.sh', fs = 'S/F.sh'";
  EXPECT_THAT(cookEffect(other).messages, HasSubstr("leaves out depth_test and depth_write"));
  EXPECT_THAT(cookEffect(shaders + "render_state = { depth_testing = true }").messages,
              HasSubstr("leaves out depth_write:"));
  const Cooked settled =
      cookEffect(other, {"format=classic", "render_state=DepthBuffering=false,two_sided"});
  EXPECT_EQ(settled.messages, "");
  EXPECT_EQ(settled.bytes[0], 4);
}

TEST(EffectBuilder, RegistersItsShadersWithoutReadingThem) {
  const Cooked cooked = cookEffect(
      "vertex_shader = 's/v.SH', fragment_shader = 'S/F.sh', VertexInputLayoutShaderLocation = "
      "'L'");
  Words registered;
  for (const Registration& shader : cooked.record.registrations) {
    if (shader.job.type != "shaders") continue;
    registered.push_back(shader.job.source + ' ' +
                         shader.job.settings.find(argumentsName)->front());
  }
  EXPECT_THAT(registered, ElementsAre("S/V.sh vertex", "S/F.sh fragment", "L vertex"));
  EXPECT_THAT(cooked.messages, HasSubstr("a:1:26: warning: 's/v.SH' is spelt 'S/V.sh'"));
  EXPECT_FALSE(cooked.record.lookups.back().contents);
}

TEST(EffectBuilder, AMisspeltKeyGetsTheNearestOne) {
  EXPECT_THAT(cookEffect(shaders + "render_state = {\n two_sidded = true }").messages,
              AllOf(StartsWith("a:2:2: error: 'two_sidded'"), HasSubstr("'two_sided'")));
}

TEST(EffectBuilder, BadInputNamesThePlaceAndTheLimit) {
  const std::pair<std::string, const char*> cases[] = {
      {"vertex_shader = 'S/V.sh'",
       "a:1:8: error: a classic effect has no bit for an effect with no fragment shader"},
      {"vs = 'S/V.sh',\nfs = 'no'",
       "a:2:6: error: cannot find 'no'\n  searched these roots: '.', 'engine'"},
      {"vs = 'L', fs = 'L'", "used as two stages"},
      {"vs = 'L', fs = '../L'", "leaves the roots"},
      {"vs = 'L', fs = 'S\\fog'", "control character"},
      {shaders + "renderState = {1,0,0}", "name them: render_state = { alpha_transparency = true,"},
      {shaders + "RenderState = 'DepthBufering'", "did you mean 'DepthBuffering'?"},
      {shaders + "DepthBuffering = true, depth_write = false", "contradicts"},
      {shaders + "two_sided = 'maybe'", "must be true or false"},
      {shaders + "render_state = { depth_write = false }", "one bit for both"},
      {shaders + "render_state = { wireframe = true }", "no bit for wireframe"},
      {"vs = 'L', fs = '" + longName + "'",
       "has 255 bytes, and a classic effect holds at most 254"}};
  for (const auto& [fields, message] : cases) {
    const Cooked cooked = cookEffect(fields, {"format=classic"});
    EXPECT_THAT(cooked.messages, HasSubstr(message)) << fields;
    EXPECT_EQ(cooked.bytes, "");
  }
  EXPECT_EQ(cookEffect("vs = 'L', fs = '" + longName.substr(1) + "'", {"format=classic"}).bytes[2],
            '\xFF');
}

}  // namespace
}  // namespace kiln::pipeline
