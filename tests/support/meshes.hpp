#pragma once

#include "kiln/compressed_mesh.hpp"
#include "pipeline/builders/model/scene.hpp"
#include "tests/support/cook.hpp"

namespace kiln::pipeline {

// A cooked mesh, decoded. Throws if the cook failed, or the file does not load.
struct CookedMesh : MeshView {
  explicit CookedMesh(Cooked from, Target target = Target::OpenGl);
  CookedMesh(const CookedMesh&) = delete;

  // Of level 0, in the order of the indices.
  std::vector<Vector4> corners(Semantic semantic) const;
  // Each as the bytes of its three vertices, starting at the least of its rotations; sorted.
  Words triangles(IndexRange range) const;
  Words triangles() const { return triangles({0, indexCount}); }
  std::string dump() const;

  Cooked cooked;
  std::vector<std::byte> memory;
};

inline auto isNear(const Vector4& expected) {
  return testing::Pointwise(testing::FloatNear(1e-6F), expected);
}

// Matches the positions of a mesh's corners, in order.
inline auto areAt(const std::vector<Vector4>& expected) {
  std::vector<testing::Matcher<Vector4>> each;
  std::ranges::transform(expected, std::back_inserter(each), isNear);
  return testing::ElementsAreArray(each);
}

// Imports the file "a" with this extension.
Scene importModel(const std::string& extension, const std::string& bytes, Files others = {});

// Cooks the file "a" with this extension.
Cooked cookModel(const std::string& extension, const std::string& bytes, const Words& settings = {},
                 Files others = {});

// Lua for a rough closed ball with uvs and two submeshes.
std::string ballMesh(int rings, double radius = 1, double offset = 0);

}  // namespace kiln::pipeline
