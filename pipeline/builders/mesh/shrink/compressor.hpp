#pragma once

#include <string>
#include <vector>

#include "kiln/internal/mesh_coding.hpp"

namespace kiln::pipeline {

// A mesh in the codings that measured smallest, ready for zstd.
struct CodedMesh {
  Compression compression;
  std::vector<AttributeCoding> codings;
  std::vector<std::string> pieces;
  std::size_t estimatedSize;
};

// `mayRotate` allows a triangle to start at another of its corners.
CodedMesh codeMesh(const MeshView& mesh, bool mayRotate);
std::string encodeCompressedMesh(const CodedMesh& mesh, Target target);

}  // namespace kiln::pipeline
