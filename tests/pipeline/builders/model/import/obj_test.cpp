#include <fmt/format.h>

#include "pipeline/builders/model/vectors.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/property.hpp"

namespace kiln::pipeline {
namespace {

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

TEST(Obj, EveryWayToWriteItGivesTheSameMesh) {
  const std::string clean = cookModel(".obj", square + "f 1 2 3 4\n").bytes;
  ASSERT_NE(clean, "");
  const std::string untidy =
      "\xEF\xBB\xBF# é\r\n v\t0 0 0 1\r\nv +1 0 0\r\n\r\nv 1e0 1. .0\rv 0 1 0\r\ng a\r\ns off\r\nf "
      "1 2 \\\r\n3 4\r\n";
  for (const std::string& text :
       Words{square + "f -4 -3 -2 -1", square + "f 1 2 3\nf 1/ 3// 4 # last\n",
             "f 1 2 3 4\n" + square, "v 0,0 0 0\nv 1,0 0 0\nv 1, 1, 0\nv 0 0,1e1 0\nf 1 2 3 4",
             untidy}) {
    EXPECT_EQ(cookModel(".OBJ", text).bytes, clean) << text;
  }
}

TEST(Obj, CornersKeepTheirOwnValuesAndVRunsDown) {
  const CookedMesh mesh(cookModel(
      ".obj",
      "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0\nvt 0.5 0.25\nvt 1\nvn 0 0 2\nf 1/1/1 2/2/1 3/1\n",
      {"optimize=false"}));
  EXPECT_THAT(mesh.corners(Semantic::Uv),
              ElementsAre(Vector4{0.5, 0.75}, Vector4{1, 1}, Vector4{0.5, 0.75}));
  EXPECT_THAT(mesh.corners(Semantic::Normal),
              ElementsAre(Vector4{0, 0, 2}, Vector4{0, 0, 2}, Vector4{0, 0, 1}));
  EXPECT_THAT(mesh.corners(Semantic::Color),
              ElementsAre(Vector4{1, 0, 0, 1}, Vector4{0, 1, 0, 1}, Vector4{1, 1, 1, 1}));
}

TEST(Obj, ZBrushsPolypaintIsItsColours) {
  const std::string text = square + "#MRGB ffff000000000100\n#MRGB ff0000ff\n# MRGB\nf 1 3 4";
  EXPECT_THAT(CookedMesh(cookModel(".obj", text, {"optimize=false"})).corners(Semantic::Color),
              ElementsAre(Vector4{1, 0, 0, 1}, Vector4{0, 0, 1, 1}, Vector4{1, 1, 1, 1}));
}

TEST(Obj, AScanInMapCoordinatesIsRefused) {
  const std::string scan =
      "v 500000.1 5400000.1 0\nv 500000.7 5400000.1 0\nv 500000.7 5400000.7 0\nf 1 2 3";
  EXPECT_THAT(cookModel(".obj", scan).messages,
              AllOf(HasSubstr("error: "), HasSubstr("floats are 0.5 apart")));
  EXPECT_EQ(cookModel(".obj", "v 5000 0 0\nv 5001 0 0\nv 5000 1 0\nf 1 2 3").messages, "");
}

TEST(Obj, ALibraryIsFoundByTheLongestEndingOfItsPath) {
  const Scene scene =
      importModel(".obj", "mtllib C:\\art\\mtl\\my.mtl\n" + square + "usemtl a\nf 1 2 3",
                  {{"mtl/my.mtl", "newmtl a\nPr 0.25"}, {"my.mtl", "newmtl a\nPr 0.75"}});
  EXPECT_EQ(scene.materials.back().roughness, 0.25F);
}

TEST(Obj, EachMaterialIsOneSubmeshAndItsLibraryIsADependency) {
  const std::string text =
      "mtllib my things.mtl\n" + square +
      "usemtl red one\nf 1 2 3\nusemtl blue\nf 1 3 3\nusemtl red one\nf 1 3 4\nl 1 2\n";
  const CookedMesh mesh(cookModel(".obj", text, {}, {{"my things.mtl", "newmtl blue"}}));
  ASSERT_EQ(mesh.submeshCount, 2U);
  EXPECT_EQ(std::pair(mesh.submesh(0).name, mesh.range(0, 0).count),
            std::pair(std::string_view("red one"), 6U));
  EXPECT_EQ(mesh.submesh(1).bounds.max, (Vector3{1, 1, 0}));
  EXPECT_TRUE(mesh.cooked.record.lookups.at(1).contents);
  EXPECT_EQ(
      mesh.cooked.messages,
      "a.obj:1:1: warning: a mesh cannot hold these, so they are left out: lines [left_out]\n");
  EXPECT_THAT(cookModel(".obj", text).messages,
              HasSubstr("a.obj:1:8: warning: cannot find 'my things.mtl'"));
}

TEST(Obj, GeneratedNormalsFollowItsSmoothingGroups) {
  const auto firstNormal = [](const std::string& first, const std::string& second,
                              Words settings = {}) {
    settings.insert(settings.end(), {"generate_normals=true", "optimize=false"});
    const std::string fold =
        "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 1 0\n" + first + "\nf 1 3 2\n" + second + "\nf 1 2 4\n";
    return CookedMesh(cookModel(".obj", fold, settings)).corners(Semantic::Normal)[0];
  };
  const Vector4 smooth{0, 0.70710678F, 0.70710678F};
  EXPECT_THAT(firstNormal("s 1", ""), isNear(smooth));
  EXPECT_THAT(firstNormal("s 1", "s 2"), isNear({0, 1, 0}));
  EXPECT_THAT(firstNormal("s off", ""), isNear({0, 1, 0}));
  EXPECT_THAT(firstNormal("s 0", "", {"crease_angle=100"}), isNear(smooth));
  const std::string mixed =
      "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 1 0\nv 9 9 9\nvn 1 0 0\nf 1 3 2\nf 1 2 4\nf 5//1 5//1 5//1\n";
  EXPECT_THAT(
      CookedMesh(cookModel(".obj", mixed,
                           {"generate_normals=missing", "crease_angle=100", "optimize=false"}))
          .corners(Semantic::Normal)[0],
      isNear(smooth));
}

ModelMaterial mtlMaterial(const std::string& statements, const std::string& top = "") {
  const Scene scene =
      importModel(".obj", "mtllib \"my.mtl\"\n" + square + "usemtl \"PAINT\"\nf 1 2 3\n",
                  {{"my.mtl", top + "\nnewmtl Paint\n" + statements}});
  return scene.materials.at(scene.geometries[0].materials[0]);
}

TEST(Mtl, AnImageMakesABlackOrMissingColourWhite) {
  EXPECT_EQ(mtlMaterial("Kd 0 0 0\nmap_Kd a.png").baseColor, (Vector4{1, 1, 1, 1}));
  EXPECT_EQ(mtlMaterial("Kd 0,5 0 0\nmap_Kd a.png").baseColor, (Vector4{0.5, 0, 0, 1}));
  EXPECT_EQ(mtlMaterial("Kd 0.8 0.8 0.8\nmap_Kd a.png", "# Blender MTL File").baseColor,
            (Vector4{1, 1, 1, 1}));
  EXPECT_EQ(mtlMaterial("map_Ke a.png").emissive, (Vector3{1, 1, 1}));
}

TEST(Mtl, TheOrderOfItsStatementsDoesNotCount) {
  for (const char* statements :
       {"Pr 0.9\nNs 250\nnorm n.png\nbump h.png", "bump h.png\nnorm n.png\nNs 250\nPr 0.9"}) {
    EXPECT_EQ(mtlMaterial(statements).roughness, 0.9F);
    EXPECT_EQ(mtlMaterial(statements).image(ImageRole::Normal).name.path, "n.png");
  }
  EXPECT_EQ(mtlMaterial("Ns 250", "# Blender 3.4").roughness, 0.5F);
}

TEST(Mtl, OptionsMayStandBeforeOrAfterAName) {
  for (const char* line :
       {"bump -bm 0.5 -s 2 4 1 01 n.png", "map_Bump \"01 n.png\" -s 2 4 -bm 0,5"}) {
    const ModelMaterial material = mtlMaterial(line);
    EXPECT_EQ(material.image(ImageRole::Normal).name.path, "01 n.png");
    EXPECT_EQ(material.image(ImageRole::Normal).mapping.transform,
              (UvTransform{2, 0, 0, 4, 0, -3}));
    EXPECT_EQ(material.normalScale, 0.5F);
  }
}

TEST(Mtl, ACommentMayFollowANameThatHasAHashInIt) {
  const auto pathIn = [](const char* line) {
    return mtlMaterial(line).image(ImageRole::BaseColor).name.path;
  };
  EXPECT_EQ(pathIn("map_Kd a.png  # was b.png"), "a.png");
  EXPECT_EQ(pathIn("map_Kd Map.001 #3.png"), "Map.001 #3.png");
  EXPECT_EQ(pathIn("map_Kd Map #3.png # new"), "Map #3.png");
}

TEST(Mtl, WhatCannotBeHeldOrIsAmbiguousIsNamed) {
  EXPECT_THAT(rendered(mtlMaterial("disp h.png").faults), HasSubstr("has a displacement map"));
  EXPECT_THAT(rendered(mtlMaterial("newmtl paint").faults),
              HasSubstr("could be 'Paint' or 'paint'"));
  EXPECT_THAT(cookModel(".obj", "mtllib caf\xE9.mtl\n" + square + "usemtl \xE9\nf 1 2 3").messages,
              AllOf(HasSubstr("the name is not UTF-8"), HasSubstr("[name_encoding]")));
}

TEST(Obj, FaultsHaveTheirPlace) {
  for (const auto& [text, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"f 1 2 5", "a.obj:5:7: error: '5' is not one of the 4 positions"},
           {"f 0 1 2", "a.obj:5:3: error: '0' is not one"},
           {"f 1 2 -5", "a.obj:5:7: error: '-5' is not one"},
           {"f 1/1 2 3", "a.obj:5:5: error: '1' is not one of the 0 uvs"},
           {"f 1 2 3x", "a.obj:5:7: error: this is no corner"},
           {"v 0,5,1", "a.obj:5:3: error: '0,5,1' is not a finite"},
           {"v 1 nan 1", "a.obj:5:5: error: 'nan' is not a finite"},
           {"v\u00A01 1 1", "a.obj:5:1: error: this has a no-break space"},
           {"v 1\u00A01 1", "a.obj:5:3: error: this has a no-break space"},
           {"\u00A0 v 1 1 1", "a.obj:5:1: error: this has a no-break space"},
           {"v 1 1", "a.obj:5:6: error: a number is missing"},
           {"p 1", "a.obj:1:1: error: the model has no triangles"}}) {
    EXPECT_THAT(cookModel(".obj", square + text).messages, StartsWith(message));
  }
}

// A comb, whose area is known. Triangles that all face one way and add up to it cannot overlap.
TEST(Obj, AConcaveFaceFarFromTheOriginIsCoveredExactly) {
  EXPECT_EQ("", checkProperty(200, 40, [](Choices& choices) -> std::string {
              std::vector<std::pair<std::size_t, std::size_t>> outline{{0, 0}};
              std::size_t area = 0;
              const std::size_t width = 1 + choices.below(12);
              outline.emplace_back(width, 0);
              for (std::size_t x = width; x > 0; --x) {
                const std::size_t height = 1 + choices.below(5);
                if (outline.back().second != height) outline.emplace_back(x, height);
                outline.emplace_back(x - 1, height);
                area += height;
              }
              std::rotate(outline.begin(),
                          outline.begin() + static_cast<int>(choices.below(outline.size())),
                          outline.end());
              const int sign = choices.oneIn(2) ? -1 : 1;
              std::string text;
              std::string face = "f";
              for (std::size_t at = 0; at < outline.size(); ++at) {
                text += fmt::format("v 7 {} {}\n",
                                    4'000'000 + sign * static_cast<int>(outline[at].first),
                                    2'000'000 + outline[at].second);
                face += fmt::format(" {}", at + 1);
              }
              const Mesh mesh = importModel(".obj", text + face).geometries.at(0).mesh;
              std::vector<Vector3> corners;
              corners.reserve(mesh.indices.size());
              for (const std::uint32_t vertex : mesh.indices)
                corners.push_back(mesh.positions[vertex]);
              double sum = 0;
              for (std::size_t at = 0; at < corners.size(); at += 3)
                sum += std::max(sign *
                                    glm::cross(pointOf(corners[at + 1]) - pointOf(corners[at]),
                                               pointOf(corners[at + 2]) - pointOf(corners[at]))
                                        .x /
                                    2,
                                0.0);
              return sum == static_cast<double>(area) && corners.size() == 3 * (outline.size() - 2)
                         ? ""
                         : text;
            }));
}

}  // namespace
}  // namespace kiln::pipeline
