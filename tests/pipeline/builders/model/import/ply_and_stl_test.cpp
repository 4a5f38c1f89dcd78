#include "pipeline/base/text/text.hpp"
#include "tests/support/kept_files.hpp"
#include "tests/support/meshes.hpp"

namespace kiln::pipeline {
namespace {

const std::string plyPoints =
    "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
const std::string plyFaces = "element face 1\nproperty list uchar uchar vertex_indices\n";

std::string withLineEnds(std::string_view text, std::string_view end) {
  return join(split(text, '\n'), end);
}

TEST(Ply, EveryWayToWriteItGivesTheSameMesh) {
  // The first byte of this x is a line feed.
  const float x = std::bit_cast<float>(0x3F80000AU);
  const std::string header =
      "ply\nformat binary_little_endian 1.0\n" + plyPoints + plyFaces + "end_header\n";
  const std::string data =
      packed<float>({x, 0, 0, 0, 1, 0, 0, 0, 0}) + packed<std::uint8_t>({3, 0, 1, 2});
  const std::string text = "ply\nformat ascii 1.0\n" + plyPoints + plyFaces +
                           "end_header\n1.0000012 0 0\n0 1 0\n0 0 0\n3 0 1 2\n";
  const CookedMesh clean(cookModel(".ply", text));
  EXPECT_EQ(clean.bounds.value().max[0], x);
  const std::string scanned =
      "PLY\nformat ascii 1.0\nobj_info scanned\nCreated by a scanner\nelement camera 1\nproperty "
      "float64 view\n" +
      plyFaces + plyPoints +
      "property float confidence\nend_header\n7\n3 0 1 2\n1,0000012 0 0 nan\n0 1 0 -1.#IND\n0 0 0 "
      "1";
  for (const std::string& file :
       Words{header + data, withLineEnds(header, "\r\n") + data, withLineEnds(header, "\r") + data,
             "\xEF\xBB\xBF" + withLineEnds(text, " \r\n\r\n"), scanned})
    EXPECT_EQ(cookModel(".PLY", file).bytes, clean.cooked.bytes) << file;
  for (std::size_t length = 4; length < header.size() + data.size(); ++length)
    EXPECT_THAT(cookModel(".ply", (header + data).substr(0, length)).messages,
                HasSubstr(": error: "))
        << length;
  EXPECT_THAT(cookModel(".ply", header + data.substr(0, 20)).messages, HasSubstr("cut short"));
}

TEST(Ply, AllOfAStripFacesOneWay) {
  const CookedMesh mesh(cookModel(".ply",
                                  "ply\nformat ascii 1.0\nelement vertex 5\nproperty int "
                                  "x\nproperty int y\nproperty int z\nelement tristrips 1\n"
                                  "property list int int vertex_indices\nend_header\n0 1 0\n0 0 "
                                  "0\n1 1 0\n1 0 0\n2 1 0\n9 0 1 2 3 3 -1 2 3 4\n",
                                  {"generate_normals=true"}));
  EXPECT_THAT(mesh.corners(Semantic::Normal),
              AllOf(testing::SizeIs(9), testing::Each(Vector4{0, 0, 1})));
}

TEST(Ply, AFaceMayHaveItsOwnUvsAndColour) {
  const std::string file = "ply\nformat ascii 1.0\ncomment TextureFile my scan.png\n" + plyPoints +
                           plyFaces +
                           "property list uchar float texcoord\nproperty uchar red\nproperty uchar "
                           "green\nproperty uchar blue\nproperty uchar alpha\n"
                           "end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0 0 1 0 0.5 1 255 0 255 0\n";
  const CookedMesh mesh(cookModel(".ply", file, {"optimize=false"}));
  EXPECT_THAT(mesh.corners(Semantic::Uv), areAt({{0, 1}, {1, 1}, {0.5, 0}}));
  EXPECT_THAT(mesh.corners(Semantic::Color), testing::Each(Vector4{1, 0, 1, 1}));
  EXPECT_EQ(importModel(".ply", file).materials[0].image(ImageRole::BaseColor).name.path,
            "my scan.png");
}

TEST(Ply, ShortColoursRunTo255UnlessOnePassesThat) {
  const auto redOf = [](const std::string& red) {
    const std::string ply = "ply\nformat ascii 1.0\n" + plyPoints +
                            "property ushort red\nproperty ushort green\nproperty ushort blue\n" +
                            plyFaces + "end_header\n0 0 0 " + red +
                            " 0 0\n1 0 0 0 0 0\n0 1 0 0 0 0\n3 0 1 2\n";
    return CookedMesh(cookModel(".ply", ply, {"color_space=linear"}))
        .corners(Semantic::Color)[0][0];
  };
  EXPECT_FLOAT_EQ(redOf("51"), 0.2F);
  EXPECT_FLOAT_EQ(redOf("13107"), 0.2F);
}

TEST(VertexColours, AreMadeLinearAndKeepTheirDarkShadesApart) {
  const std::string ply = "ply\nformat ascii 1.0\n" + plyPoints +
                          "property uchar red\nproperty uchar green\nproperty uchar blue\n" +
                          plyFaces +
                          "end_header\n0 0 0 128 1 2\n1 0 0 0 0 0\n0 1 0 0 0 0\n3 0 1 2\n";
  const std::string obj = "v 0 0 0 0.501961 0.003922 0.007843\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  const auto firstOf = [](const Cooked& cooked) {
    return CookedMesh(cooked).corners(Semantic::Color)[0];
  };
  const auto isLinear =
      testing::Pointwise(testing::FloatNear(1e-5F), Vector4{0.21586F, 0.000304F, 0.000607F, 1});
  EXPECT_THAT(firstOf(cookModel(".ply", ply)), isLinear);
  EXPECT_THAT(firstOf(cookModel(".obj", obj, {"quantize=true", "compress=true", "optimize=false"})),
              isLinear);
  EXPECT_THAT(firstOf(cookModel(".ply", ply, {"color_space=linear"})),
              isNear({128 / 255.0F, 1 / 255.0F, 2 / 255.0F, 1}));
}

TEST(Stl, TextAndBytesGiveTheSameMeshWhateverTheTitle) {
  const std::string text = keptFiles("fuzz/seeds/stl").at("text.stl");
  const std::string facet =
      packed<std::uint32_t>({1}) + packed<float>({0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0});
  const std::string binary = "solid" + std::string(75, ' ') + facet + packed<std::uint16_t>({0});
  const CookedMesh clean(cookModel(".stl", text));
  EXPECT_EQ(cookModel(".stl", binary).bytes, clean.cooked.bytes);
  EXPECT_EQ(cookModel(".stl", upperCase(withLineEnds(text, "\r\n"))).bytes, clean.cooked.bytes);
  EXPECT_THAT(cookModel(".stl", text.substr(0, 80)).messages, HasSubstr("cut short"));
  EXPECT_THAT(cookModel(".stl", std::string(80, 'x') + facet).messages, HasSubstr("cut short"));
  EXPECT_EQ(
      CookedMesh(cookModel(".stl", std::string(80, 'x') + facet + packed<std::uint16_t>({0x801F})))
          .corners(Semantic::Color)[0],
      (Vector4{0, 0, 1, 1}));
}

}  // namespace
}  // namespace kiln::pipeline
