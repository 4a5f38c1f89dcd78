#include <fmt/format.h>

#include "pipeline/builders/model/vectors.hpp"
#include "tests/support/meshes.hpp"

namespace kiln::pipeline {
namespace {

// Accessor 0 is a square's positions and 1 its normals, interleaved. 2 has the indices 0 1 2.
const std::string buffer = packed<float>({0, 0, 0, 0.6F, 0, 0.8F, 1, 0, 0, 0.6F, 0, 0.8F,
                                          0, 1, 0, 0.6F, 0, 0.8F, 1, 1, 0, 0.6F, 0, 0.8F}) +
                           packed<std::uint8_t>({0, 1, 2, 0}) +
                           packed<std::int16_t>({32767, -32768, 0, 0}) +
                           packed<std::uint8_t>({0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});

struct Gltf {
  std::string primitives = R"({"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2})";
  std::string nodes = R"({"mesh": 0})";
  std::string accessors;
  std::string more;
  std::string uri = R"("uri": "my%20data+1.bin",)";

  std::string text() const {
    return R"({"asset": {"version": "2.0"}, "buffers": [{)" + uri + R"("byteLength": 124}],
      "bufferViews": [{"buffer": 0, "byteLength": 96, "byteStride": 24}, {"buffer": 0, "byteOffset": 96, "byteLength": 28}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC3"},
        {"bufferView": 1, "componentType": 5121, "count": 3, "type": "SCALAR"})" +
           accessors + R"(], "meshes": [{"primitives": [)" + primitives + R"(]}], "nodes": [)" +
           nodes + "]" + more + "}";
  }
  Cooked cook() const {
    return cookModel(".gltf", text(), {"optimize=false"}, {{"my data+1.bin", buffer + "spare"}});
  }
  std::vector<Vector4> corners(Semantic semantic = Semantic::Position) const {
    return CookedMesh(cook()).corners(semantic);
  }
};

TEST(Gltf, ABufferMayBeAFileADataUriOrAChunk) {
  const std::string expected = Gltf().cook().bytes;
  ASSERT_NE(expected, "");
  const std::string json = Gltf{.uri = ""}.text();
  const auto size = [](std::size_t bytes) { return packed({static_cast<std::uint32_t>(bytes)}); };
  const std::string glb = "glTF" + size(2) + size(28 + json.size() + buffer.size()) +
                          size(json.size()) + "JSON" + json + size(buffer.size()) +
                          std::string("BIN\0", 4) + buffer;
  EXPECT_EQ(cookModel(".GLB", glb, {"optimize=false"}).bytes, expected);
  for (std::size_t length = 1; length < glb.size(); length += 7)
    EXPECT_THAT(cookModel(".glb", glb.substr(0, length)).messages,
                HasSubstr(": error: the file is"));
  EXPECT_EQ(
      Gltf{
          .uri =
              R"("uri": "data:application/x-any;base64,AAAAAAAAAAAAAAAAmpkZPwAAAADNzEw/AACAPwAAAAAAAAAAmpkZPwAAAADNzEw/AAAAAAAAgD8AAAAAmpkZPwAAAADNzEw/AACAPwAAgD8AAAAAmpkZPwAAAADNzEw/AAECAP9/AIAAAAAAAAEAAAABAAAAAQAAAAEAAA==",)"}
          .cook()
          .bytes,
      expected);
}

TEST(Gltf, NodesMoveVerticesAndNormalsFollowTheInverseTranspose) {
  const Gltf file{
      .nodes =
          R"({"translation": [0, 0, 5], "rotation": [0, 0, 0.70710678, 0.70710678], "children": [1]},
                              {"scale": [0.5625, 1, 1], "mesh": 0})"};
  EXPECT_THAT(file.corners(),
              ElementsAre(isNear({0, 0, 5}), isNear({0, 0.5625, 5}), isNear({-1, 0, 5})));
  EXPECT_THAT(file.corners(Semantic::Normal)[0], isNear({0, 0.8F, 0.6F}));
}

TEST(Gltf, AFileThatNeedsALaterVersionIsRefused) {
  std::string text = Gltf().text();
  text.insert(text.find(R"("version")"), R"("minVersion": "2.1", )");
  EXPECT_THAT(cookModel(".gltf", text).messages, AllOf(HasSubstr("minVersion"), HasSubstr("2.1")));
}

TEST(Gltf, TangentsWithoutNormalsAreIgnored) {
  const Gltf file{
      .primitives = R"({"attributes": {"POSITION": 0, "TANGENT": 3}, "indices": 2})",
      .accessors = R"(, {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC4"})"};
  EXPECT_THAT(file.corners(Semantic::Tangent), IsEmpty());
}

TEST(Gltf, FrontFacesStayInFrontUnderOneMirrorOrTwo) {
  const Gltf once{.nodes = R"({"scale": [-1, 1, 1], "mesh": 0})"};
  EXPECT_THAT(once.corners(), ElementsAre(Vector4{}, Vector4{0, 1}, Vector4{-1}));
  EXPECT_THAT(once.corners(Semantic::Normal)[0], isNear({-0.6F, 0, 0.8F}));
  EXPECT_THAT(
      Gltf{.nodes = R"({"scale": [1, -1, 1], "children": [1]}, {"scale": [-1, 1, 1], "mesh": 0})"}
          .corners(),
      ElementsAre(Vector4{}, Vector4{-1}, Vector4{0, -1}));
}

TEST(Gltf, StripsAndFansNeedNoIndices) {
  const Vector4 a{}, b{1}, c{0, 1}, d{1, 1};
  EXPECT_THAT(Gltf{R"({"attributes": {"POSITION": 0}, "mode": 5})"}.corners(),
              ElementsAre(a, b, c, b, d, c));
  EXPECT_THAT(Gltf{R"({"attributes": {"POSITION": 0}, "mode": 6})"}.corners(),
              ElementsAre(a, b, c, a, c, d));
}

TEST(Gltf, ASparseNormalizedAccessorNeedsNoView) {
  const Gltf file{
      .primitives = R"({"attributes": {"POSITION": 0, "TEXCOORD_0": 3}, "indices": 2})",
      .accessors =
          R"(, {"componentType": 5122, "normalized": true, "count": 4, "type": "VEC2", "sparse": {"count": 1,
                    "indices": {"bufferView": 1, "byteOffset": 1, "componentType": 5121}, "values": {"bufferView": 1, "byteOffset": 4}}})"};
  EXPECT_THAT(file.corners(Semantic::Uv), ElementsAre(Vector4{}, Vector4{1, -1}, Vector4{}));
}

TEST(Gltf, ASkinIgnoresItsNodeAndOtherPiecesFollowTheirs) {
  const CookedMesh mesh(Gltf{
      .primitives =
          R"({"attributes": {"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4}, "indices": 2})",
      .nodes =
          R"({"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {"name": "hip", "translation": [0, 1, 0], "children": [2]},
                  {"translation": [0, 2, 0], "children": [3]}, {"name": "hand", "translation": [0, 4, 0], "children": [4]},
                  {"name": "sword", "mesh": 0})",
      .accessors =
          R"(, {"bufferView": 1, "byteOffset": 12, "componentType": 5121, "count": 4, "type": "VEC4"},
                        {"bufferView": 1, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"})",
      .more = R"(, "skins": [{"joints": [3, 1]}], "animations": [{}, {}])"}
                            .cook());
  Words joints;
  for (std::size_t number = 0; number < mesh.jointCount; ++number) {
    const Joint joint = mesh.joint(number);
    joints.push_back(fmt::format("{} {} {} {}", joint.name, static_cast<int>(joint.parent),
                                 joint.rest[13], joint.inverseBind[13]));
  }
  EXPECT_THAT(joints, ElementsAre("hip -1 1 0", "hand 0 6 0", "sword 1 0 -7"));
  EXPECT_THAT(mesh.corners(Semantic::Position), testing::IsSupersetOf({Vector4{}, Vector4{0, 7}}));
  EXPECT_EQ(std::pair(mesh.corners(Semantic::Joints)[0], mesh.corners(Semantic::Joints)[3]),
            std::pair(Vector4{0}, Vector4{2}));
  EXPECT_THAT(mesh.corners(Semantic::Weights), testing::Each(Vector4{1}));
  EXPECT_EQ(
      mesh.cooked.messages,
      "a.gltf:1:1: warning: a mesh cannot hold animation clips, and the model has 2 [animation]\n"
      "  move it to the list models, or set drop_clips = { \"*\" }\n");
  EXPECT_EQ(cook("mesh", mesh.dump(), {"optimize=false"}).bytes, mesh.cooked.bytes);
}

// By the specification, the determinant of the mesh's node says which way round the fronts are.
TEST(Gltf, ASkinUnderAMirrorKeepsItsFronts) {
  Gltf file{
      .primitives =
          R"({"attributes": {"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4}, "indices": 2})",
      .nodes = R"({"mesh": 0, "skin": 0, "scale": [-1, 1, 1]}, {}, {"scale": [-1, 1, 1]})",
      .accessors =
          R"(, {"bufferView": 1, "byteOffset": 12, "componentType": 5121, "count": 4, "type": "VEC4"},
               {"bufferView": 1, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"})",
      .more = R"(, "skins": [{"joints": [1, 1]}])"};
  EXPECT_THAT(file.corners(), ElementsAre(Vector4{}, Vector4{0, 1}, Vector4{1}));
  file.more = R"(, "skins": [{"joints": [2, 2]}])";
  EXPECT_THAT(file.corners(), ElementsAre(Vector4{}, Vector4{0, 1}, Vector4{-1}));
}

TEST(Gltf, InASkinnedModelAGpuInstanceRestsWhereItIsPlaced) {
  const CookedMesh mesh(Gltf{
      .primitives =
          R"({"attributes": {"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4}, "indices": 2})",
      .nodes = R"({"mesh": 0, "skin": 0},
          {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}})",
      .accessors =
          R"(, {"bufferView": 1, "byteOffset": 12, "componentType": 5121, "count": 4, "type": "VEC4"},
               {"bufferView": 1, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"})",
      .more = R"(, "skins": [{"joints": [0, 0]}])"}
                            .cook());
  ASSERT_EQ(mesh.jointCount, 2U);
  EXPECT_EQ(mesh.joint(1).inverseBind, matrixOf(Transform(1)));
}

TEST(Gltf, EachGpuInstanceIsPlacedInItsNodesSpace) {
  const std::vector corners =
      Gltf{
          .nodes =
              R"({"mesh": 0, "scale": [2, 2, 2], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}})"}
          .corners();
  ASSERT_EQ(corners.size(), 12U);
  EXPECT_EQ(corners[10], (Vector4{4, 2, 0}));
}

TEST(Gltf, ANodesMorphWeightsAreBakedIn) {
  const Gltf file{R"({"attributes": {"POSITION": 0}, "indices": 2, "targets": [{"POSITION": 1}]})",
                  R"({"mesh": 0, "weights": [0.5]}, {"mesh": 0})"};
  EXPECT_THAT(file.corners()[0], isNear({0.3F, 0, 0.4F}));
  EXPECT_THAT(file.corners()[3], isNear({}));
}

TEST(Gltf, WithoutNormalsItsFacesAreFlat) {
  // The first corner of the strip is moved up a little.
  const Gltf file{
      .primitives = R"({"attributes": {"POSITION": 0}, "mode": 5, "targets": [{"POSITION": 3}]})",
      .nodes = R"({"mesh": 0, "weights": [0.25]})",
      .accessors = R"(, {"componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 1,
                    "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 12}}})"};
  const auto normalsWith = [&](const char* angle) {
    return CookedMesh(cookModel(".gltf", file.text(),
                                {"generate_normals=missing", "optimize=false", angle},
                                {{"my data+1.bin", buffer}}))
        .corners(Semantic::Normal);
  };
  EXPECT_EQ(normalsWith("crease_angle=auto")[3], (Vector4{0, 0, 1}));
  EXPECT_NE(normalsWith("crease_angle=60")[3], (Vector4{0, 0, 1}));
}

TEST(Gltf, RequiredLightsAreNoObstacleAndAHiddenNodeIsNotDrawn) {
  const Gltf file{
      .nodes =
          R"({"mesh": 0}, {"extensions": {"KHR_node_visibility": {"visible": false}}, "children": [2]}, {"mesh": 0})",
      .more =
          R"(, "extensionsRequired": ["KHR_lights_punctual", "KHR_materials_sheen", "EXT_texture_webp"])"};
  EXPECT_EQ(file.cook().bytes, Gltf().cook().bytes);
}

TEST(Gltf, WhatIsLeftOutGetsAWarning) {
  EXPECT_THAT(
      Gltf{
          R"({"attributes": {"POSITION": 0}, "mode": 0}, {"attributes": {"POSITION": 0}, "mode": 3},
                      {"attributes": {"POSITION": 0}, "indices": 2, "targets": [{"POSITION": 1}]})"}
          .cook()
          .messages,
      HasSubstr(
          "warning: a mesh cannot hold these, so they are left out: lines; morph targets; points"));
}

TEST(Gltf, FaultsAreNamed) {
  const std::string third = R"({"attributes": {"POSITION": 3}, "indices": 2})";
  for (const auto& [file, message] : std::initializer_list<std::pair<Gltf, const char*>>{
           {{.more = R"(, "extensionsRequired": ["EXT_mesh_tessellation"])"},
            "requires the extension EXT_mesh_tessellation"},
           {{.uri = R"("uri": "gone.bin",)"}, "cannot find 'gone.bin' beside the model"},
           {{.uri = R"("uri": "../a.bin",)"}, "leaves the roots"},
           {{.uri = R"("uri": "data:;base64,AAAA",)"},
            "byteLength is 124, but from offset 0 there are only 3 bytes"},
           {{.nodes = R"({"mesh": 1})"}, "mesh is 1, but the list meshes has only 1"},
           {{.nodes = R"({"mesh": 0, "children": [0]})"}, "loop of children"},
           {{.primitives = R"({"attributes": {"POSITION": 0}})"},
            "has 4 corners, which is not a multiple of 3"},
           {{.primitives = third,
           .accessors =
                 R"(, {"bufferView": 0, "componentType": 5126, "count": 5, "type": "VEC3"})"},
            "needs 108 bytes"},
           {{.primitives = third,
           .accessors = R"(, {"componentType": 5126, "count": 2, "type": "VEC3"})"},
            "has the index 2, and there are 2 vertices"},
           {{.primitives = third,
           .accessors = R"(, {"componentType": 5126, "count": 4000000000, "type": "VEC3"})"},
            "the limit is 30000000"}}) {
    EXPECT_THAT(file.cook().messages, HasSubstr(message));
  }
}

}  // namespace
}  // namespace kiln::pipeline
