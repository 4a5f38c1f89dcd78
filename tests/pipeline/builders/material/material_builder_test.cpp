#include "kiln/material.hpp"
#include "kiln/mesh.hpp"
#include "kiln/texture.hpp"
#include "tests/support/project.hpp"

namespace kiln::pipeline {
namespace {

// A TGA of one texel.
std::string texel(char blue) {
  return packed<std::uint8_t>({0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0}) + blue +
         "gr";
}

Files effectWith(const std::string& declarations, const std::string& value) {
  return {
      {"e.effect",
       "return { vertex_shader = 'e.vert', fragment_shader = 'e.frag', variants = { fog = { FOG = "
       "1 } } }"},
      {"e.vert", "uniform Frame { float time; }; void main() { gl_Position = vec4(time); }"},
      {"e.frag", declarations + " out vec4 result; void main() { result = vec4(" + value + "); }"},
      {"a.tga", texel('b')}};
}

const Files plainEffect = effectWith(
    "struct Layer { vec2 shift; int count; }; uniform sampler2D albedo;"
    "uniform Surface { float gloss; vec3 tint; mat2 turn; Layer layers[2]; bool isWet; };",
    "texture(albedo, tint.xy)");

Cooked material(const std::string& parameters, const std::string& textures = "albedo = 'a.tga'",
                const std::string& effect = "e.effect") {
  return cook("material",
              "return { effect = '" + effect + "',\nparameters = { " + parameters +
                  " },\ntextures = { " + textures + " } }",
              {}, plainEffect);
}

TEST(Material, HasItsBlocksExactBytesAndRegistersWhatItNames) {
  const Cooked cooked = material(
      "gloss = 0.5, tint = { 1, 2, 3 }, turn = { { 4, 5 }, { 6, 7 } }, isWet = true,"
      "layers = { { shift = { 8, 9 }, count = 0 }, { shift = { 10, 11 }, count = -2 } }",
      "albedo = { path = 'a.tga', usage = 'normal', wrap = 'clamp' }", "e@fog.effect");
  EXPECT_EQ(cooked.messages, "");
  const auto view = viewMaterial(cooked.view(), Target::OpenGl);
  ASSERT_TRUE(view);
  EXPECT_EQ(view->effect, "data/e@fog.keffect");
  ASSERT_EQ(std::pair(view->blockCount, view->textureCount), std::pair(1U, 1U));
  EXPECT_EQ(asText(view->block(0).bytes),
            packed<float>({0.5, 0, 0, 0, 1, 2, 3, 0, 4, 5, 0, 0, 6, 7, 0, 0, 8, 9, 0, 0, 10, 11}) +
                packed<std::int32_t>({-2, 0, 1, 0, 0, 0}));
  EXPECT_EQ(view->texture(0).path, "data/a@normal.dds");
  EXPECT_EQ(view->texture(0).sampling, (Sampling{Wrap::Clamp, Wrap::Clamp}));
  EXPECT_EQ(cooked.record.registrations.size(), 2U);
}

TEST(Material, IsCheckedAgainstItsEffect) {
  EXPECT_THAT(
      material("glos = 1").messages,
      StartsWith(
          "a:2:16: error: the effect 'e.effect' has no parameter 'glos'\n  did you mean 'gloss'"));
  EXPECT_THAT(material("tint = { 1, 2 }").messages,
              HasSubstr("is 2 numbers, and the shaders declare it as vec3"));
  EXPECT_THAT(material("gloss = 'high'").messages, HasSubstr("declare it as float"));
  EXPECT_THAT(material("layers = { {} }").messages, HasSubstr("an array of 2"));
  EXPECT_THAT(material("layers = { {}, { count = 0.5 } }").messages, HasSubstr("a whole number"));
  EXPECT_THAT(
      material("gloss = 1").messages,
      HasSubstr(
          "warning: the material fills the block Surface, and leaves these at zero: tint, turn"));
  EXPECT_THAT(
      material("", "").messages,
      HasSubstr("error: the effect 'e.effect' samples 'albedo', and the material has no texture"));
  EXPECT_THAT(material("", "albeod = 'a.tga'").messages, HasSubstr("did you mean 'albedo'"));
  EXPECT_THAT(material("", "albedo = 'gone.png'").messages,
              StartsWith("a:3:23: error: cannot find 'gone.png'"));
  EXPECT_THAT(material("", "", "e@mist.effect").messages, HasSubstr("has no variant 'mist'"));
  EXPECT_EQ(material("", "albedo = false").messages, "");
}

TEST(Material, FollowsItsShaderInABuild) {
  TestProject test("materials = { 'm' }", plainEffect);
  test.disk.put("game/m", "return { effect = 'e.effect', textures = { albedo = 'a.tga' } }");
  EXPECT_EQ(test.build(), "");
  test.disk.put("game/e.frag", "void main() {}");
  EXPECT_THAT(test.build(), HasSubstr("has no sampler 'albedo'"));
  test.disk.put("game/e.frag", "broken");
  EXPECT_THAT(test.build(), HasSubstr("1 asset waits for 'e.frag': 'data/m.kmat'"));
}

TEST(ModelMaterials, BecomeAssetsOfTheirOwnAndShareImages) {
  const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nmtllib lib/m.mtl\n";
  TestProject test("meshes = { { path = '*.obj', material_effect = 'e.effect' } }",
                   effectWith("uniform Look { vec4 u_baseColor; float roughness; }; uniform "
                              "sampler2D diffuseMap, normalMap;",
                              "texture(diffuseMap, texture(normalMap, u_baseColor.xy).xy)"));
  test.disk.put("game/one.obj", triangle + "usemtl Red Paint\nf 1 2 3\nusemtl bare\nf 1 3 2\n");
  test.disk.put("game/two.obj", triangle + "usemtl Red Paint\nf 1 2 3\n");
  test.disk.put("game/lib/m.mtl",
                "newmtl bare\nnewmtl Red Paint\nKd 1 0.5 0\nPr 3\nTr 0.75\nmap_Kd -s 1 1 1 "
                "..\\a.tga\nmap_Bump -bm 1 "
                "C:\\art\\my n.tga\n");
  test.disk.put("game/my n.tga", texel('n'));
  EXPECT_EQ(test.build(), "");
  EXPECT_THAT(test.outputPaths(),
              testing::IsSupersetOf({"opengl/data/a.dds", "opengl/data/my n@normal.dds",
                                     "opengl/data/e@white.dds", "opengl/data/e@flat+normal.dds",
                                     "opengl/data/two@red-paint+e.kmat"}));
  const Files outputs = test.outputs();
  const auto bytesOf = [&](std::string_view path) {
    return std::as_bytes(std::span(outputs.at("opengl/" + std::string(path))));
  };
  const auto red = viewMaterial(
      bytesOf(viewMesh(bytesOf("data/one.kmesh"), Target::OpenGl)->submesh(0).material),
      Target::OpenGl);
  ASSERT_EQ(red->blockCount, 1U);
  EXPECT_EQ(asText(red->block(0).bytes), packed<float>({1, 0.5, 0, 0.25, 1, 0, 0, 0}));
  EXPECT_EQ(red->texture(1).name, "normalMap");
  EXPECT_EQ(viewTexture(bytesOf(red->texture(0).path))->format, TextureFormat::Rgba8Srgb);
  EXPECT_EQ(viewTexture(bytesOf(red->texture(1).path))->format, TextureFormat::Rgba8);

  test.disk.put("game/a.tga", texel('c'));
  EXPECT_EQ(test.build(), "");
  EXPECT_THAT(test.ran, testing::Each("a.tga"));
  EXPECT_EQ(test.report.built, 1U);
  test.disk.removeFile("game/a.tga");
  EXPECT_THAT(test.build(), HasSubstr("error: cannot find the image"));
}

}  // namespace
}  // namespace kiln::pipeline
