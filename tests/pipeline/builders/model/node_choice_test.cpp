#include "tests/support/meshes.hpp"

namespace kiln::pipeline {
namespace {

// Each node has a triangle, and its x tells which node that is: the body's is 1 and the cape's 5.
Cooked cookKnight(Words settings) {
  const std::string text =
      R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", "byteLength": 36}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "nodes": [{"name": "Body", "mesh": 0, "translation": [1, 0, 0], "children": [1]},
              {"name": "Hand", "mesh": 0, "translation": [1, 0, 0], "children": [2, 3]},
              {"name": "Sword.001", "mesh": 0, "translation": [1, 0, 0]},
              {"name": "Sword.002", "mesh": 0, "translation": [2, 0, 0]},
              {"name": "Cape", "mesh": 0, "translation": [5, 0, 0]}]})";
  settings.emplace_back("optimize=false");
  return cookModel(".gltf", text, settings,
                   {{"a.bin", packed<float>({0, 0, 0, 0, 1, 0, 0, 0, 1})}});
}

std::string piecesOfKnight(const Words& settings) {
  const std::vector corners = CookedMesh(cookKnight(settings)).corners(Semantic::Position);
  std::string pieces;
  for (std::size_t at = 0; at < corners.size(); at += 3)
    pieces += std::to_string(static_cast<int>(corners[at][0]));
  return pieces;
}

TEST(NodeChoice, ANodeSharesItsParentsFateUnlessItIsNamed) {
  EXPECT_EQ(piecesOfKnight({}), "12345");
  EXPECT_EQ(piecesOfKnight({"drop_nodes=hand"}), "15");
  EXPECT_EQ(piecesOfKnight({"drop_nodes=Sword*,UCX_*"}), "125");
  EXPECT_EQ(piecesOfKnight({"keep_nodes=Hand"}), "234");
  EXPECT_EQ(piecesOfKnight({"keep_nodes=Body,Sword.002", "drop_nodes=Hand"}), "14");
  EXPECT_EQ(piecesOfKnight({"keep_nodes=Sword*", "drop_nodes=*2"}), "3");
}

TEST(NodeChoice, ANameThatFitsNothingIsAnError) {
  EXPECT_THAT(cookKnight({"drop_nodes=Capee"}).messages,
              AllOf(HasSubstr("error: 'a.gltf' has no node 'Capee'"), HasSubstr("mean 'Cape'")));
  EXPECT_THAT(cookKnight({"keep_nodes=Body,Shield*"}).messages, HasSubstr("no node 'Shield*'"));
  EXPECT_THAT(cookKnight({"drop_nodes=*"}).messages, HasSubstr("leave no triangles"));
}

TEST(NodeChoice, AnObjHasANodeForEachObjectOrElseEachGroup) {
  const auto trianglesWithout = [](const std::string& faces, const std::string& name) {
    return CookedMesh(
               cookModel(".obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + faces, {"drop_nodes=" + name}))
               .indexCount /
           3;
  };
  EXPECT_EQ(trianglesWithout("o a\ng b\nf 1 2 3\no b\nf 1 2 3\no a\nf 3 2 1", "b"), 2);
  EXPECT_EQ(trianglesWithout("g a\nf 1 2 3\ng b\nf 1 2 3\ng a\nf 3 2 1", "a"), 1);
}

}  // namespace
}  // namespace kiln::pipeline
