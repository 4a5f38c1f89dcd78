#include "tests/support/fbx.hpp"

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "tests/support/kept_files.hpp"
#include "tests/support/meshes.hpp"

namespace kiln::pipeline {
namespace {

// Turns "Name=1,2,3;Other=4" into a list of properties.
std::string properties(std::string_view list) {
  std::string text = "Properties70: {";
  for (const std::string_view property : split(list, ';')) {
    const auto [name, values] = splitPair(property);
    text += fmt::format(R"( P: "{}", "", "", "",{})", name, values);
  }
  return text + " }";
}

// The model 3 has a triangle, and is a child of the model 2.
struct Fbx {
  std::string own;
  std::string parent;
  std::string settings;
  std::string objects;
  std::string connections;
  std::string layers;
  std::string creator = "FBX SDK";

  std::string text() const {
    return fmt::format(
        R"(FBXHeaderExtension: {{ FBXVersion: 7400 Creator: "{}" }} GlobalSettings: {{ {} }}
        Objects: {{ Geometry: 1, "Geometry::g", "Mesh" {{ Vertices: *9 {{ a: 0,0,0,1,0,0,0,1,0 }} PolygonVertexIndex: *3 {{ a: 0,1,-3 }} {} }}
          Model: 2, "Model::parent", "Null" {{ {} }} Model: 3, "Model::own", "Mesh" {{ {} }} {} }}
        Connections: {{ C: "OO",2,0 C: "OO",3,2 C: "OO",1,3 {} }})",
        creator, properties(settings), layers, properties(parent), properties(own), objects,
        connections);
  }
  Cooked cook(Words more = {}) const {
    more.emplace_back("optimize=false");
    return cookModel(".fbx", text(), more);
  }
  std::vector<Vector4> corners(const Words& more = {}) const {
    return CookedMesh(cook(more)).corners(Semantic::Position);
  }
};

ModelMaterial fbxMaterial(const std::string& numbers, const std::string& creator = "FBX SDK",
                          const std::string& texturedProperty = "") {
  const Fbx file{.objects = R"(Material: 4, "Material::m", "" { )" + properties(numbers) + R"( }
                               Texture: 5, "Texture::t", "" { RelativeFilename: "t.png" })",
                 .connections = R"(C: "OO",4,3 C: "OP",5,4,")" + texturedProperty + '"',
                 .creator = creator};
  return importModel(".fbx", file.text()).materials.at(0);
}

TEST(Fbx, TextAndBytesGiveTheSameMesh) {
  const std::string text = keptFiles("fuzz/seeds/fbx").at("all.fbx");
  const std::string expected = cookModel(".fbx", text).bytes;
  ASSERT_NE(expected, "");
  for (const bool isWide : {false, true})
    EXPECT_EQ(cookModel(".FBX", binaryFbxOf(text, isWide)).bytes, expected);
  for (const std::string& whole : {text.substr(0, text.size() - 1), binaryFbxOf(text, false)}) {
    for (std::size_t length = 1; length < whole.size(); length += 13)
      EXPECT_THAT(cookModel(".fbx", whole.substr(0, length)).messages, HasSubstr(": error: "))
          << length;
  }
}

TEST(Fbx, UnitsAndAxesGiveMetresWithYUpUnlessASettingReplacesThem) {
  const Fbx file{.own = "Lcl Translation=0,0,100",
                 .settings = "UnitScaleFactor=2;UpAxis=2;FrontAxis=1;FrontAxisSign=-1"};
  EXPECT_THAT(file.corners(), areAt({{0, 2, 0}, {0.02F, 2, 0}, {0, 2, -0.02F}}));
  EXPECT_THAT(file.corners({"scale=1"}), areAt({{0, 100, 0}, {1, 100, 0}, {0, 100, -1}}));
  EXPECT_THAT(file.corners({"scale=1", "up_axis=y"}),
              areAt({{0, 0, 100}, {1, 0, 100}, {0, 1, 100}}));
}

TEST(Fbx, ANodeTurnsAndScalesAboutItsPivots) {
  EXPECT_THAT(Fbx{"Lcl Rotation=0,0,90;RotationPivot=1,0,0;RotationOffset=0,0,5"}.corners(),
              areAt({{1, -1, 5}, {1, 0, 5}, {0, -1, 5}}));
  EXPECT_THAT(Fbx{"Lcl Scaling=3,3,3;ScalingPivot=1,0,0"}.corners(),
              areAt({{-2, 0, 0}, {1, 0, 0}, {-2, 3, 0}}));
  // By default x turns first, and with the order 5 z does.
  EXPECT_THAT(Fbx{"Lcl Rotation=90,0,90"}.corners(), areAt({{}, {0, 1, 0}, {0, 0, 1}}));
  EXPECT_THAT(Fbx{"Lcl Rotation=90,0,90;RotationActive=1;RotationOrder=5"}.corners(),
              areAt({{}, {0, 0, 1}, {-1, 0, 0}}));
  EXPECT_THAT(Fbx{"RotationActive=1;PreRotation=90,0,0;PostRotation=0,0,90"}.corners(),
              areAt({{}, {0, 0, -1}, {1, 0, 0}}));
}

TEST(Fbx, AGeometricTransformMovesOnlyItsOwnMesh) {
  EXPECT_THAT(
      (Fbx{"GeometricTranslation=0,0,1;Lcl Scaling=2,2,2", "GeometricScaling=9,9,9"}.corners()),
      areAt({{0, 0, 2}, {2, 0, 2}, {0, 2, 2}}));
}

TEST(Fbx, ScaleIsInheritedInThreeWays) {
  const auto cornersWith = [](const std::string& type) {
    return Fbx{"Lcl Translation=1,0,0;Lcl Rotation=0,0,90;InheritType=" + type, "Lcl Scaling=3,1,1"}
        .corners();
  };
  EXPECT_THAT(cornersWith("0"), areAt({{3, 0}, {3, 3}, {2, 0}}));
  EXPECT_THAT(cornersWith("1"), areAt({{3, 0}, {3, 1}, {0, 0}}));
  EXPECT_THAT(cornersWith("2"), areAt({{3, 0}, {3, 1}, {2, 0}}));
}

TEST(Fbx, ASkinTakesTheGeometricTransformOnce) {
  const CookedMesh mesh(Fbx{
      .own = "GeometricTranslation=0,0,1;Lcl Translation=5,0,0",
      .objects =
          R"(Deformer: 4, "", "Skin" {} Deformer: 5, "", "Cluster" { Indexes: *3 { a: 0,1,2 } Weights: *3 { a: 1,1,1 }
                    Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,5,0,0,1 } })",
      .connections = R"(C: "OO",4,1 C: "OO",5,4 C: "OO",2,5)"}
                            .cook());
  EXPECT_EQ(mesh.corners(Semantic::Position)[0], (Vector4{5, 0, 1}));
  EXPECT_EQ(mesh.joint(0).name, "parent");
  EXPECT_EQ(mesh.joint(0).inverseBind, matrixOf(Transform(1)));
}

TEST(Fbx, TheTargetOfACameraIsNotItsChild) {
  Fbx file{.objects = R"(Model: 4, "", "Camera" { )" + properties("Lcl Translation=9,0,0") + "}",
           .connections = R"(C: "OP",2,4,"LookAtProperty")"};
  EXPECT_EQ(file.corners(), Fbx().corners());
}

TEST(Fbx, FacesThatShareABitOfTheirSmoothingGroupsAreSmooth) {
  const auto firstNormal = [](const std::string& groups) {
    std::string text =
        Fbx{.layers =
                R"(LayerElementSmoothing: 0 { MappingInformationType: "ByPolygon" Smoothing: *2 { a: )" +
                groups + "} }"}
            .text();
    text.replace(text.find("0,1,0 }"), 5, "0,1,0,0,0,1");
    text.replace(text.find("0,1,-3"), 6, "0,1,-3,0,3,-2");
    return CookedMesh(cookModel(".fbx", text, {"generate_normals=true", "optimize=false"}))
        .corners(Semantic::Normal)[0];
  };
  EXPECT_THAT(firstNormal("1,3"), isNear({0, 0.70710678F, 0.70710678F}));
  EXPECT_THAT(firstNormal("1,2"), isNear({0, 0, 1}));
}

TEST(Fbx, WhatIsHiddenIsNotDrawn) {
  for (const Fbx& file : {Fbx{"Visibility=0"}, Fbx{"Show=0"}, Fbx{"", "Visibility=0"},
                          Fbx{.objects = R"(CollectionExclusive: 4, "", "DisplayLayer" { )" +
                                         properties("Show=0") + "}",
                          .connections = R"(C: "OO",3,4)"}})
    EXPECT_THAT(file.cook().messages, HasSubstr("no triangles that are not hidden"));
  EXPECT_EQ((Fbx{"Visibility Inheritance=0", "Visibility=0"}.corners().size()), 3U);
}

TEST(Fbx, ALodGroupGivesLevelsAndEachNodeItsOwnMaterial) {
  const Fbx file{
      .objects =
          R"(NodeAttribute: 4, "", "LodGroup" {} Material: 6, "Material::near", "" {} Material: 7, "Material::far", "" {}
                               Model: 5, "Model::far", "Mesh" { )" +
          properties("Visibility=0;Lcl Translation=0,0,2") + "}",
      .connections = R"(C: "OO",4,2 C: "OO",5,2 C: "OO",1,5 C: "OO",6,3 C: "OO",7,5)"};
  const CookedMesh mesh(file.cook());
  ASSERT_EQ(std::pair(mesh.levelCount, mesh.indexCount), std::pair(2U, 3U));
  EXPECT_EQ(mesh.levelError(1), 2);
  EXPECT_EQ(std::pair(mesh.submesh(1).name, mesh.range(1, 1).count),
            std::pair(std::string_view("far"), 3U));
  EXPECT_EQ(mesh.range(1, 0).count, 0U);
}

TEST(Fbx, AChannelBlendsThroughItsInBetweenShape) {
  const Fbx file{
      .objects =
          R"(Deformer: 4, "", "BlendShape" {} Deformer: 5, "", "BlendShapeChannel" { DeformPercent: 75 FullWeights: *2 { a: 50,100 } }
                    Geometry: 6, "", "Shape" { Indexes: *1 { a: 0 } Vertices: *3 { a: 0,0,2 } } Geometry: 7, "", "Shape" { Indexes: *1 { a: 0 } Vertices: *3 { a: 0,0,8 } })",
      .connections = R"(C: "OO",4,1 C: "OO",5,4 C: "OO",6,5 C: "OO",7,5)"};
  EXPECT_EQ(file.corners()[0], (Vector4{0, 0, 5}));
}

TEST(Fbx, TilingIsBakedIntoTheSetOfUvsThatTheTextureNames) {
  const std::string layer =
      R"(LayerElementUV: 0 {{ Name: "{}" MappingInformationType: "AllSame" UV: *2 {{ a: {} }} }})";
  Fbx file{.objects = R"(Material: 4, "", "" {} Texture: 5, "", "" { RelativeFilename: "t.png" )" +
                      properties(R"(Scaling=4,2,1;Translation=1,0,0;UVSet="b")") + "}",
           .connections = R"(C: "OO",4,3 C: "OP",5,4,"DiffuseColor")",
           .layers = fmt::format(fmt::runtime(layer), "a", "0,0") +
                     fmt::format(fmt::runtime(layer), "b", "1,0.25")};
  const CookedMesh mesh(file.cook());
  EXPECT_EQ(mesh.corners(Semantic::Uv)[0], (Vector4{5, 0.5}));
  EXPECT_EQ(mesh.corners(Semantic::Uv1)[0], (Vector4{0, 1}));
  file.creator = "Blender (stable FBX IO)";
  EXPECT_EQ(CookedMesh(file.cook()).corners(Semantic::Uv)[0], (Vector4{1.25, 0.875}));
}

TEST(Fbx, EachProgramsNumbersAreRead) {
  const auto surfaceOf = [](const ModelMaterial& it) {
    return Vector4{it.baseColor[0], it.baseColor[3], it.metallic, it.roughness};
  };
  EXPECT_THAT(
      surfaceOf(fbxMaterial("DiffuseColor=0.2,0,0;ReflectionFactor=0.7;Shininess=49;Opacity=0.25",
                            "Blender (stable FBX IO)")),
      isNear({0.2F, 0.25F, 0.7F, 0.3F}));
  EXPECT_THAT(surfaceOf(fbxMaterial("DiffuseColor=0.5,0,0;DiffuseFactor=0.8;ReflectionFactor=0.5;"
                                    "Shininess=30;TransparencyFactor=1")),
              isNear({0.4F, 1, 0, 0.5F}));
  EXPECT_THAT(
      surfaceOf(fbxMaterial("Maya|base_color=0.1,0,0;Maya|metallic=0.2;Maya|roughness=0.3")),
      isNear({0.1F, 1, 0.2F, 0.3F}));
  EXPECT_THAT(
      surfaceOf(fbxMaterial(
          "Maya|baseColor=1,0,0;Maya|base=0.5;Maya|metalness=0.2;Maya|specularRoughness=0.3")),
      isNear({0.5F, 1, 0.2F, 0.3F}));
  EXPECT_THAT(surfaceOf(fbxMaterial("3dsMax|Parameters|base_color=0.1,0,0,1;3dsMax|Parameters|"
                                    "roughness=0.3;3dsMax|Parameters|roughness_inv=1")),
              isNear({0.1F, 1, 0, 0.7F}));
  EXPECT_EQ(fbxMaterial("", "Blender", "ShininessExponent").image(ImageRole::Roughness).source,
            NumberSource());
  EXPECT_EQ(
      fbxMaterial("", "FBX SDK", "ShininessExponent").image(ImageRole::Roughness).source.scale, -1);
  EXPECT_EQ(fbxMaterial("", "FBX SDK", "TransparentColor").surface.alphaMode, AlphaMode::Blend);
  EXPECT_THAT(rendered(fbxMaterial("Maya|baseColor=1,1,1;Maya|transmission=1").faults),
              HasSubstr("has the layer 'transmission'"));
}

TEST(Fbx, FaultsAreNamed) {
  EXPECT_THAT(cookModel(".fbx", "FBXHeaderExtension: { FBXVersion: 6100 }").messages,
              HasSubstr("is FBX 6.1"));
  EXPECT_THAT(
      Fbx{.layers =
              R"(LayerElementNormal: 0 { MappingInformationType: "ByVertice" Normals: *3 { a: 0,0,1 } })"}
          .cook()
          .messages,
      HasSubstr("the mesh 'g' has too few Normals"));
  EXPECT_THAT(
      (Fbx{.objects = R"(Geometry: 4, "", "NurbsSurface" {})", .connections = R"(C: "OO",4,2)"}
           .cook()
           .messages),
      HasSubstr("error: the curved surface 'parent' is left out"));
}

}  // namespace
}  // namespace kiln::pipeline
