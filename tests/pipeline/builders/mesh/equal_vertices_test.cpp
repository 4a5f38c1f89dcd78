#include "pipeline/builders/mesh/shrink/equal_vertices.hpp"

#include <map>
#include <random>

#include <gtest/gtest.h>

namespace kiln::pipeline {
namespace {

TEST(EqualVertices, AreEqualInEveryBitOfEveryList) {
  Mesh mesh;
  mesh.positions = {{0, 1, 2}, {-0.0F, 1, 2}, {0, 1, 2}, {0, 1, 2}, {0, 1, 2}};
  mesh.uvs = {{0, 0}, {0, 0}, {0, 1}, {0, 0}, {0, 0}};
  mesh.morphRows = {0, 0, 0, 1, 0};
  EXPECT_EQ(firstEqualVertices(mesh), (std::vector<std::uint32_t>{0, 1, 2, 3, 0}));
}

// Among so many vertices, about ten pairs that differ have the same hash of 32 bits.
TEST(EqualVertices, AreThoseThatAMapFinds) {
  std::mt19937 random(1);
  const auto coordinate = [&] { return static_cast<float>(random() % 80) / 7; };
  Mesh mesh;
  std::map<Vector3, std::uint32_t> firsts;
  std::vector<std::uint32_t> expected;
  for (std::uint32_t vertex = 0; vertex < 400'000; ++vertex) {
    mesh.positions.push_back({coordinate(), coordinate(), coordinate()});
    expected.push_back(firsts.try_emplace(mesh.positions.back(), vertex).first->second);
  }
  EXPECT_TRUE(firstEqualVertices(mesh) == expected);
}

}  // namespace
}  // namespace kiln::pipeline
