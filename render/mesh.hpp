#pragma once

#include <string>
#include <vector>

#include "kiln/mesh.hpp"

namespace kiln::render {

// A mesh on the GPU, with what a game needs to choose its draws.
class Mesh {
 public:
  struct Level {
    float error;
    IndexRange whole;
    std::vector<IndexRange> submeshes;
  };

  explicit Mesh(const MeshView& view);
  virtual ~Mesh() = default;

  const Level& coarsestLevelWithin(float error) const;

  std::vector<Level> levels;
  std::vector<std::string> materials;  // The path of each submesh's material.
  Bounds bounds;
  Quantization quantization;  // The caller puts this offset and scale into the model matrix.
};

}  // namespace kiln::render
