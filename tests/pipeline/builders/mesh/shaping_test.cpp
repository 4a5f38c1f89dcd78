#include "pipeline/builders/mesh/shape/shaping.hpp"

#include "tests/support/meshes.hpp"

namespace kiln::pipeline {
namespace {

std::vector<Vector4> cornersOf(const std::string& text, Semantic semantic, Words settings) {
  settings.emplace_back("optimize=false");
  return CookedMesh(cook("mesh", text, settings)).corners(semantic);
}

TEST(Shaping, ScaleAndUpAxisTurnVerticesAndJoints) {
  const std::string text =
      R"(local function at(p) return { position = p, normal = {0,0,1}, uv = {0,0.25}, joints = {0}, weights = {1} } end
    return { vertices = { at{1,2,3}, at{1,0,0}, at{0,1,0} }, indices = {0,1,2},
             skeleton = { { inverse_bind = { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,-3,1 } } } })";
  const CookedMesh mesh(
      cook("mesh", text, {"scale=2", "up_axis=Z", "flip_v=true", "optimize=false"}));
  EXPECT_EQ(mesh.corners(Semantic::Position)[0], (Vector4{2, 6, -4}));
  EXPECT_EQ(mesh.corners(Semantic::Normal)[0], (Vector4{0, 1, 0}));
  EXPECT_EQ(mesh.corners(Semantic::Uv)[0], (Vector4{0, 0.75}));
  EXPECT_EQ(std::pair(mesh.joint(0).rest[13], mesh.joint(0).inverseBind[13]),
            std::pair(6.0F, -6.0F));
  EXPECT_EQ(cornersOf(text, Semantic::Position, {"up_axis=x"})[1], (Vector4{0, 1, 0}));
  EXPECT_THROW(cook("mesh", text, {"scale=0"}), Failure);
  EXPECT_THROW(cook("mesh", text, {"scale=big"}), Failure);
}

// Finding a place scans the whole source again, which takes three times as long as cooking it.
TEST(Shaping, AMeshWithNoFaultIsNeverLocatedInItsSource) {
  testing::MockFunction<Location()> locate;
  EXPECT_CALL(locate, Call()).Times(0);
  SourceMesh source{{}, locate.AsStdFunction(), locate.AsStdFunction()};
  source.mesh.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  source.mesh.indices = {0, 1, 2};
  MemoryDisk disk;
  SourceTree tree(disk, "", {""});
  Context context(tree, {});
  Settings settings;
  settings.set("scale", {"2"});
  shape(source, settings, context);
  EXPECT_EQ(source.mesh.positions[1], (Vector3{2, 0, 0}));
}

TEST(Shaping, NormalsAreSmoothUpToTheCreaseAngle) {
  // A floor and a wall. The wall is two triangles at the origin, which must not give it more
  // weight.
  const std::string fold =
      "return { vertices = { {0,0,0}, {1,0,0}, {0,0,1}, {1,1,0}, {0,1,0} }, indices = { 0,2,1, "
      "0,1,3, 0,3,4 } }";
  EXPECT_THAT(cornersOf(fold, Semantic::Normal, {"generate_normals=true", "crease_angle=90"})[0],
              isNear({0, 0.70710678F, 0.70710678F}));
  const auto sharp =
      cornersOf(fold, Semantic::Normal, {"generate_normals=true", "crease_angle=89"});
  EXPECT_EQ(std::pair(sharp[0], sharp[3]), std::pair(Vector4{0, 1, 0}, Vector4{0, 0, 1}));
  EXPECT_THAT(cook("mesh", fold, {"attributes=position,normal"}).messages,
              HasSubstr("generate_normals"));
  EXPECT_THAT(cook("mesh", fold, {"generate_tangents=true"}).messages,
              HasSubstr("tangents follow the uvs"));
}

TEST(Shaping, TangentsPointToTheImagesRightAndBitangentsToItsTop) {
  // An upright image, and its mirror image on the left.
  const std::string text = R"(return { positions = { {0,0,0}, {1,0,0}, {0,1,0}, {-1,0,0} },
    uvs = { {0,1}, {1,1}, {0,0}, {1,1} }, indices = { 0,1,2, 0,2,3 } })";
  const Vector4 right{1, 0, 0, 1};
  const Vector4 left{-1, 0, 0, -1};
  EXPECT_THAT(cornersOf(text, Semantic::Tangent, {"generate_tangents=true"}),
              ElementsAre(right, right, right, left, left, left));
}

TEST(TableMesh, ASecondSetOfUvsAndFineColoursSurviveADump) {
  const CookedMesh mesh(cook("mesh", R"(return { color_bits = 16, indices = { 0, 0, 0 },
    vertices = { { 0, 0, 0, color = { 0.001, 0, 1 }, uv = { 0, 1 }, uv1 = { u = 2, v = 3 } } } })"));
  EXPECT_EQ(mesh.corners(Semantic::Uv1)[0], (Vector4{2, 3}));
  EXPECT_THAT(mesh.corners(Semantic::Color)[0], isNear({66 / 65535.0F, 0, 1, 1}));
  EXPECT_EQ(cook("mesh", mesh.dump()).bytes, mesh.cooked.bytes);
}

TEST(TableMesh, AMaterialInAnotherLetterCaseIsReportedWhereItIsNamed) {
  const std::string text =
      "return { vertices = { { 0,0,0 } }, indices = { 0,0,0 }, submeshes = {\n"
      "{ index_count = 3, material = 'SKIN.material' } } }";
  EXPECT_THAT(cook("mesh", text, {}, {{"skin.material", ""}}).messages,
              HasSubstr(":2:31: warning: 'SKIN.material' is spelt 'skin.material'"));
}

TEST(TableMesh, SubmeshesAndSkeletonsAreChecked) {
  const auto messagesFor = [](const std::string& vertex, const std::string& more) {
    return cook("mesh", "return { vertices = { { 0,0,0, " + vertex +
                            " } }, indices = { 0,0,0, 0,0,0 }, " + more + " }")
        .messages;
  };
  EXPECT_THAT(messagesFor("", "submeshes = { { index_count = 3 } }"),
              HasSubstr("covers 3 of the 6 indices"));
  EXPECT_THAT(messagesFor("", "submeshes = { { index_count = 9 } }"),
              HasSubstr("of the 6 indices that are left"));
  EXPECT_THAT(messagesFor("", "submeshes = { { index_cuont = 6 } }"),
              HasSubstr("did you mean 'index_count'"));
  EXPECT_THAT(messagesFor("", "submeshes = {\n{ index_count = 6, material = 'gone.material' } }"),
              HasSubstr(":2:31: error: cannot find 'gone.material'"));
  EXPECT_THAT(messagesFor("", "skeleton = { { parent = 'b' }, { name = 'b' } }"),
              HasSubstr("no joint before this one"));
  EXPECT_THAT(messagesFor("joints = {1}, weights = {1}", "skeleton = { {} }"),
              HasSubstr("numbered 0 to 0"));
  EXPECT_THAT(messagesFor("joints = {0, 0}, weights = {1}", "skeleton = { {} }"),
              HasSubstr("one weight for each"));
  EXPECT_THAT(messagesFor("joints = {0}, weights = {1}", ""),
              HasSubstr("warning: the joints and weights are left out"));
  EXPECT_EQ(cook("mesh",
                 "return { vertices = { {0,0,0}, {1,0,0}, {0,1,0} }, submeshes = { { indices = "
                 "{0,1,2} } } }")
                .bytes,
            cook("mesh", triangleMesh).bytes);
  const CookedMesh ball(cook("mesh", ballMesh(5)));
  EXPECT_EQ(cook("mesh", ball.dump()).bytes, ball.cooked.bytes);
}

TEST(Shaping, AtTheTipOfAFineConeEachNormalLeansTowardsItsOwnFace) {
  const std::vector<Vector4> normals = cornersOf(R"(
    local n, v, i = 4000, { {0,0,9} }, {}
    for k = 1, n do
      v[k + 1], i[k] = { math.cos(2 * math.pi * k / n), math.sin(2 * math.pi * k / n), 0 }, { 0, k, k % n + 1 }
    end
    return { vertices = v, indices = i })",
                                                 Semantic::Normal, {"generate_normals=true"});
  ASSERT_EQ(normals.size(), 12000U);
  for (std::size_t tip = 0; tip < normals.size(); tip += 3) {
    EXPECT_NEAR(normals[tip][0], normals[tip + 1][0], 0.03);
    EXPECT_NEAR(normals[tip][1], normals[tip + 1][1], 0.03);
  }
}

}  // namespace
}  // namespace kiln::pipeline
