#pragma once

#include "pipeline/builders/model/import/collada/collada_file.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// One of a <mesh>'s lists of faces, such as <triangles>. It has one material.
struct ColladaPrimitive {
  Geometry geometry;                         // It has no range yet.
  std::string_view materialSymbol;           // Each instance says which material this stands for.
  std::vector<std::uint32_t> uvSetNumbers;   // The number that the file gives each set of uvs.
  std::vector<std::uint32_t> pointOfVertex;  // The row of the positions that each vertex came from.
};

// Returns the primitives of a <geometry>, and notes in the scene what is left out.
std::vector<ColladaPrimitive> readColladaGeometry(ColladaFile& file, XmlElement geometry,
                                                  Scene& scene);

// Returns the <input> of an element that has this semantic. It fails if there is none.
XmlElement requiredInput(const ColladaFile& file, XmlElement parent, const char* semantic);
const ColladaRows& positionsOf(ColladaFile& file, XmlElement geometry);

}  // namespace kiln::pipeline
