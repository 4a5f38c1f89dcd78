#include <fmt/format.h>

#include "kiln/internal/mesh_coding.hpp"
#include "pipeline/builders/mesh/shrink/triangle_bvh.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/property.hpp"

namespace kiln::pipeline {
namespace {

std::string randomSkin(Choices& choices) {
  const std::size_t count = 1 + choices.below(40);
  const auto number = [&] {
    return choices.oneIn(9) ? choices.among({"-0.0", "1e-40", "1e30", "1/3"})
                            : fmt::format("{}/64", choices.below(65));
  };
  std::string text = "return { skeleton = { {}, { parent = 0 } }, vertices = {";
  for (std::size_t at = 0; at < count; ++at) {
    for (const char* key : {"{ position", ", normal", ", tangent", ", uv"}) {
      for (const std::string& before :
           {key + std::string("={"), std::string(","), std::string(",-")})
        text += before + ' ' + number();
      text += '}';
    }
    text += fmt::format(", joints = {{ {}, 1 }}, weights = {{ 0.3, 0.7 }} }},", choices.below(2));
  }
  text += "}, indices = {";
  for (std::size_t left = 3 + 3 * choices.below(60); left > 0; --left)
    text += fmt::format("{},", choices.below(count));
  return text + "} }";
}

TEST(Compress, KeepsEveryTriangleWithItsWindingAndItsBytes) {
  EXPECT_EQ(
      "", checkProperty(60, 900, [](Choices& choices) -> std::string {
        const Target target = choices.oneIn(2) ? Target::D3d11 : Target::OpenGl;
        Words settings{fmt::format("target={}", nameOf(target)),
                       choices.among({"quantize=false", "quantize=true", "max_error=0.1"}),
                       choices.among({"lods=0", "lods=2"}),
                       choices.among({"optimize=true", "optimize=false"})};
        std::string text = choices.oneIn(3) ? ballMesh(3 + static_cast<int>(choices.below(20)), 2.5)
                                            : randomSkin(choices);
        const CookedMesh plain(cook("mesh", text, settings), target);
        settings.emplace_back("compress=true");
        const CookedMesh small(cook("mesh", text, settings), target);
        if (settings[3] == "optimize=false" && small.dump() != plain.dump())
          return "reordered: " + text;
        for (std::size_t part = 0; part < plain.levelCount * plain.submeshCount; ++part) {
          const auto trianglesIn = [&](const CookedMesh& mesh) {
            return mesh.triangles(mesh.range(part / mesh.submeshCount, part % mesh.submeshCount));
          };
          if (trianglesIn(small) != trianglesIn(plain)) return text;
        }
        return "";
      }));
}

TEST(Compress, NoChangedByteGetsPastTheDecoderOrMakesItAskForMuch) {
  const Cooked good = cook("mesh", ballMesh(4), {"quantize=true", "compress=true", "lods=1"});
  EXPECT_EQ(viewMesh(good.view(), Target::OpenGl).error().code, ErrorCode::Compressed);
  std::size_t refused = 0;
  for (std::size_t at = sizeof(FileHeader); at < good.bytes.size(); ++at) {
    for (const int change : {1, 0x10, 0x80, 0xFF}) {
      Cooked bad = good;
      bad.bytes[at] = static_cast<char>(bad.bytes[at] ^ change);
      bad.bytes.replace(offsetof(FileHeader, checksum), 8, packed({checksumOf(bad.view())}));
      const auto sizes = decodingSizesOf(bad.view(), Target::OpenGl);
      ASSERT_LT(sizes ? sizes->memory + sizes->scratch : 0, 1U << 20) << at;
      try {
        EXPECT_NE(CookedMesh(bad).dump(), "");
      } catch (const std::runtime_error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, good.bytes.size());
}

double largestGap(const CookedMesh& a, const CookedMesh& b, Semantic semantic,
                  double (*gap)(Point, Point)) {
  const auto own = a.corners(semantic);
  const auto others = b.corners(semantic);
  double largest = 0;
  for (std::size_t at = 0; at < own.size(); ++at)
    largest = std::max(largest, gap(pointOf(own[at]), pointOf(others[at])));
  return largest;
}

double distanceOf(Point a, Point b) { return glm::distance(a, b); }

TEST(Quantize, TheStatedErrorsAreTheRealOnesAndAsSmallAsAsked) {
  for (const auto& [radius, offset] : {std::pair(1.0, 0.0), {0.01, 0}, {300, -4000}, {1, 1e6}}) {
    const std::string text = ballMesh(16, radius, offset);
    const CookedMesh exact(cook("mesh", text, {"optimize=false"}));
    for (const double asked : {0.0, radius / 10, radius / 900, radius / 1e7}) {
      const CookedMesh mesh(cook(
          "mesh", text, {"optimize=false", "quantize=true", fmt::format("max_error={}", asked)}));
      const Quantization stated = mesh.quantization.value_or(Quantization());
      EXPECT_FLOAT_EQ(stated.positionError,
                      static_cast<float>(largestGap(mesh, exact, Semantic::Position, distanceOf)));
      EXPECT_LE(stated.positionError, asked > 0 ? asked : 2.2 * radius / 16383 * 0.87);
      EXPECT_NEAR(stated.normalError,
                  glm::degrees(largestGap(mesh, exact, Semantic::Normal, angleBetween)), 1e-3);
      EXPECT_LT(stated.normalError, 1);
      EXPECT_LE(largestGap(mesh, exact, Semantic::Uv, distanceOf), 1.42 * stated.uvError);
      EXPECT_LT(stated.uvError, 0.5 / 4095);
    }
  }
}

TEST(Quantize, MaxErrorPicksTheFewestBits) {
  // 0.4 is 1/15 from a grid of thirds, and 1/35 from one of sevenths.
  const std::string text =
      "return { vertices = { {0,0,0}, {1,0,0}, {0,0.4,0} }, indices = {0,1,2} }";
  for (const auto& [setting, bits] :
       {std::pair("quantize=true", 14U), {"max_error=0.07", 2}, {"max_error=0.06", 3}}) {
    const CookedMesh mesh(cook("mesh", text, {setting}));
    EXPECT_EQ(mesh.quantization.value_or(Quantization()).positionBits, bits);
    EXPECT_EQ(mesh.vertexSize, bits > 8 ? 8U : 4U);
  }
  EXPECT_THAT(cook("mesh", text, {"quantize=true", "format=classic"}).messages,
              HasSubstr("cannot hold a mesh with quantize"));
}

TEST(Levels, JoinNoVerticesAcrossASeamAndStateRisingErrors) {
  // A flat floor of tiles of 2 x 2 squares. Each tile has a whole number of its own in its uvs.
  const CookedMesh mesh(cook("mesh", R"(local v, i = {}, {}
    for tile = 0, 63 do for square = 0, 3 do
      for _, corner in ipairs { 0, 1, 3, 0, 3, 2 } do
        local x, y = square % 2 + corner % 2, square // 2 + corner // 2
        v[#v + 1], i[#i + 1] = { position = { tile % 8 * 2 + x, tile // 8 * 2 + y, 0 }, uv = { tile + x / 4, y / 4 } }, #i
      end
    end end
    return { vertices = v, indices = i })",
                             {"lods=4"}));
  ASSERT_GT(mesh.levelCount, 2U);
  const auto tileAt = [&](std::size_t at) {
    return std::floor(mesh.value(mesh.index(at), *mesh.layout.find(Semantic::Uv))[0]);
  };
  for (std::size_t level = 1; level < mesh.levelCount; ++level) {
    EXPECT_GT(mesh.levelError(level), mesh.levelError(level - 1));
    const auto [first, count] = mesh.range(level, 0);
    for (std::size_t at = first; at < first + count; ++at)
      EXPECT_EQ(tileAt(at), tileAt(at - at % 3));
  }
}

TEST(TriangleBvh, FindsWhatTryingEveryTriangleFinds) {
  EXPECT_EQ(
      "", checkProperty(60, 400, [](Choices& choices) -> std::string {
        std::vector<Vector3> positions(3 + choices.below(30));
        for (Vector3& position : positions)
          std::ranges::generate(position, [&] { return static_cast<float>(choices.below(20)); });
        std::array<std::vector<std::uint32_t>, 2> surfaces;
        for (auto& indices : surfaces) {
          indices.resize(3 + 3 * choices.below(40));
          std::ranges::generate(
              indices, [&] { return static_cast<std::uint32_t>(choices.below(positions.size())); });
        }
        const auto triangleOf = [&](const auto& indices, std::size_t at) {
          return Triangle{pointOf(positions[indices[at]]), pointOf(positions[indices[at + 1]]),
                          pointOf(positions[indices[at + 2]])};
        };
        double farthest = 0;
        for (std::size_t at = 0; at < surfaces[0].size(); at += 3) {
          const Triangle own = triangleOf(surfaces[0], at);
          const std::array<Point, 3> corners{own[0], own[1], own[2]};
          const auto [a, b, c] = corners;
          for (const Point point :
               {a, b, c, (a + b) / 2.0, (b + c) / 2.0, (c + a) / 2.0, (a + b + c) / 3.0}) {
            double nearest = HUGE_VAL;
            for (std::size_t other = 0; other < surfaces[1].size(); other += 3)
              nearest = std::min(nearest,
                                 squaredDistanceToTriangle(point, triangleOf(surfaces[1], other)));
            farthest = std::max(farthest, std::sqrt(nearest));
          }
        }
        const double found =
            TriangleBvh(positions, surfaces[0]).farthestFrom({positions, surfaces[1]}, 0, 1);
        return std::abs(found - farthest) < 1e-9
                   ? ""
                   : std::to_string(found) + " for " + std::to_string(farthest);
      }));
}

TEST(Levels, AreSimplerAndStayWithinTheirStatedError) {
  const auto distanceToTriangle = [](Point point, const Triangle& triangle) {
    return std::sqrt(squaredDistanceToTriangle(point, triangle));
  };
  EXPECT_DOUBLE_EQ(distanceToTriangle({1, 1, 3}, {{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}}), 3);
  EXPECT_DOUBLE_EQ(distanceToTriangle({2, -4, 3}, {{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}}), 5);
  EXPECT_DOUBLE_EQ(distanceToTriangle({7, -4, 0}, {{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}}), 5);
  EXPECT_DOUBLE_EQ(distanceToTriangle({9, 0, 0}, {{{0, 0, 0}, {4, 0, 0}, {2, 0, 0}}}), 5);
  for (const char* setting : {"quantize=false", "quantize=true", "crease_angle=0"}) {
    const CookedMesh mesh(
        cook("mesh", ballMesh(18, 5), {"lods=3", "generate_normals=true", setting}));
    ASSERT_EQ(mesh.levelCount, 4U) << setting;
    const auto pointAt = [&](std::size_t at) {
      return pointOf(mesh.value(mesh.index(at), mesh.layout.attributes()[0]));
    };
    for (std::size_t level = 1; level < 4; ++level) {
      EXPECT_LT(mesh.range(level, 1).count, 0.95 * mesh.range(level - 1, 1).count);
      double farthest = 0;
      for (std::size_t corner = 0; corner < mesh.indexCount; corner += 5) {
        double nearest = 1e9;
        for (std::size_t at = mesh.range(level, 0).first;
             at < mesh.range(level, 1).first + mesh.range(level, 1).count; at += 3)
          nearest = std::min(
              nearest,
              distanceToTriangle(pointAt(corner), {pointAt(at), pointAt(at + 1), pointAt(at + 2)}));
        farthest = std::max(farthest, nearest);
      }
      EXPECT_THAT(mesh.levelError(level),
                  AllOf(testing::Ge(farthest - 1e-5), testing::Le(2 * farthest)))
          << setting;
    }
  }
  const auto errorWith = [](const char* angle) {
    return CookedMesh(cook("mesh", ballMesh(18), {"lods=1", "generate_normals=true", angle}))
        .levelError(1);
  };
  EXPECT_LT(errorWith("crease_angle=0"), 1.2 * errorWith("crease_angle=180"));
  EXPECT_THAT(cook("mesh", triangleMesh, {"lods=2"}).messages, HasSubstr("only 0 of the 2 levels"));
  EXPECT_THROW(cook("mesh", triangleMesh, {"lods=0.2,0.5"}), Failure);
}

}  // namespace
}  // namespace kiln::pipeline
