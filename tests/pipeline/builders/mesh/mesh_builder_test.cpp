#include <algorithm>

#include "kiln/container.hpp"
#include "pipeline/builders/mesh/format/mesh_inspector.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/property.hpp"

namespace kiln::pipeline {
namespace {

std::string randomMesh(Choices& choices) {
  const std::size_t vertexCount = 1 + choices.below(12);
  std::string text = "return { vertices = {";
  for (std::size_t i = 0; i < vertexCount; ++i) {
    text +=
        "{ position = { 0, " + choices.among({"0", "-0.0", "1/3", "7.038531e-26", "3.4028235e38"});
    text += ", 1 }, color = { " + std::to_string(choices.below(2) * choices.below(256)) +
            "/255, 0, 1 } },";
  }
  text += "}, indices = {";
  for (std::size_t left = 3 + 3 * choices.below(20); left > 0; --left) {
    text += std::to_string(choices.below(vertexCount)) + ",";
  }
  return text + "} }";
}

// Every vertex differs, and every one is used.
std::string strip(std::size_t vertexCount) {
  return "local v, i = {}, {} for n = 1, " + std::to_string(vertexCount) +
         " do v[n] = {n,0,0} end for n = 0, #v + (-#v % 3) - 1 do i[n + 1] = n % #v end\n"
         "return { vertices = v, indices = i }";
}

TEST(MeshBuilder, Direct3dGetsEachTriangleReversed) {
  const auto indices = [](const Words& settings) {
    return cook("mesh", triangleMesh, settings).bytes.substr(2, 6);
  };
  EXPECT_EQ(indices({"format=classic", "target=d3d11"}), packed<std::uint16_t>({0, 2, 1}));
  EXPECT_EQ(indices({"format=classic", "winding=cw"}), packed<std::uint16_t>({0, 2, 1}));
  EXPECT_EQ(indices({"format=classic", "winding=cw", "target=d3d11"}),
            packed<std::uint16_t>({0, 1, 2}));
}

TEST(MeshBuilder, WeldsEqualVerticesOnly) {
  const std::string quad =
      "return { vertices = { {0,0,0,1,1,1,1}, {1,0,0,1,1,1,1}, {1,1,0,1,1,1,1}, {0,0,0,1,1,1,1},"
      "{1,1,0,1,0,0,1}, {0,1,0,1,1,1,1} }, indices = {0,1,2,3,4,5} }";
  const auto vertexCount = [&](const Words& settings) {
    return viewMesh(cook("mesh", quad, settings).view(), Target::OpenGl)->vertexCount;
  };
  EXPECT_EQ(vertexCount({}), 5U);
  EXPECT_EQ(vertexCount({"attributes=position"}), 4U);
  EXPECT_EQ(vertexCount({"optimize=false"}), 6U);
}

TEST(MeshBuilder, OptimisingKeepsEveryTriangleAndItsWinding) {
  EXPECT_EQ(
      checkProperty(300, 150,
                    [](Choices& choices) {
                      const std::string text = randomMesh(choices);
                      const Cooked plain = cook("mesh", text, {"optimize=false", "winding=cw"});
                      const Cooked optimized = cook("mesh", text, {"target=d3d11"});
                      const bool same = CookedMesh(plain).triangles() ==
                                        CookedMesh(optimized, Target::D3d11).triangles();
                      return same ? "" : text;
                    }),
      "");
}

TEST(MeshBuilder, ADumpCooksToTheSameBytes) {
  EXPECT_EQ(checkProperty(300, 150,
                          [](Choices& choices) {
                            const std::string target = choices.among({"opengl", "d3d11"});
                            const Words settings{"target=" + target, "attributes=position,color",
                                                 choices.among({"optimize=true", "optimize=false",
                                                                "format=classic"})};
                            const Cooked cooked = cook("mesh", randomMesh(choices), settings);
                            BuiltFile file{"", cooked.view(), {}, targetNamed(target)};
                            if (const auto container = openContainer(file.bytes))
                              file.container = *container;
                            file.settings.set(attributesSetting.name, {"position", "color"});
                            const std::string text = meshInspector.dump(file);
                            return cook("mesh", text, settings).bytes == cooked.bytes ? "" : text;
                          }),
            "");
}

TEST(MeshBuilder, IndicesWidenBeforeOneWouldBeFFFF) {
  EXPECT_EQ(viewMesh(cook("mesh", strip(65535)).view(), Target::OpenGl)->indexSize, 2U);
  EXPECT_EQ(viewMesh(cook("mesh", strip(65536)).view(), Target::OpenGl)->indexSize, 4U);
}

TEST(MeshBuilder, ClassicRefusesWhatItCannotCount) {
  EXPECT_EQ(cook("mesh", strip(65535), {"format=classic"}).bytes.size(), 4 + 65535U * 14);
  EXPECT_THAT(
      cook("mesh", strip(65536), {"format=classic"}).messages,
      StartsWith(
          "a:2:10: error: the mesh has 65536 vertices, and a classic file holds at most 65535"));
  EXPECT_THAT(cook("mesh",
                   "local i = {} for n = 1, 65538 do i[n] = 0 end return { vertices = {{0,0,0}}, "
                   "indices = i }",
                   {"format=classic"})
                  .messages,
              HasSubstr("65538 indices"));
}

TEST(MeshBuilder, ClassicWarnsOfAttributesThatOnlyTheDefaultLeavesOut) {
  const std::string text =
      "return { vertices = {{0,0,0, uv={0,0}, normal={0,0,1}}}, indices = {0,0,0} }";
  EXPECT_THAT(cook("mesh", text, {"format=classic"}).messages, HasSubstr("left out: normal, uv"));
  EXPECT_EQ(cook("mesh", text, {"format=classic", "attributes=position"}).messages, "");
  EXPECT_THAT(cook("mesh", text, {"attributes=position,tangent"}).messages,
              HasSubstr("error: the setting attributes asks for tangent"));
}

TEST(MeshBuilder, WarnsOnlyOfAClosedMeshThatIsInsideOut) {
  const auto messages = [](const std::string& indices, const Words& settings = {}) {
    // The last vertex is the first again, as at a computed seam.
    return cook("mesh",
                "return { vertices = {{0,0,0},{1,0,0},{0,1,0},{0,0,1},{-1e-9,0,0}}, indices = {" +
                    indices + "} }",
                settings)
        .messages;
  };
  const std::string inward = "0,1,2, 4,3,1, 0,2,3, 1,3,2";
  EXPECT_THAT(messages(inward), AllOf(HasSubstr("inside out"), HasSubstr("winding = \"cw\"")));
  EXPECT_EQ(messages(inward, {"winding=cw"}), "");
  EXPECT_EQ(messages("0,2,1, 0,1,3, 0,3,2, 1,2,3", {"target=d3d11"}), "");
  EXPECT_EQ(messages("0,1,2, 0,2,3, 1,3,2"), "");
}

}  // namespace
}  // namespace kiln::pipeline
