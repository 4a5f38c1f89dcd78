#pragma once

#include <string>
#include <vector>

#include "kiln/material.hpp"
#include "kiln/vertex_layout.hpp"
#include "pipeline/base/files/disk.hpp"

namespace kiln::preview {

struct LookTexture {
  std::string file;  // It is empty where the material has no such texture.
  Sampling sampling;
  UvMapping mapping;
};

// What a preview shows of a material. Its own effect cannot run without the game that feeds it.
struct Look {
  LookTexture colors;
  LookTexture normals;
  LookTexture emissives;
  LookTexture occlusions;
  std::array<float, 4> color{1, 1, 1, 1};  // It is linear, and so is `emissive`.
  std::array<float, 3> emissive{};
  float normalScale = 1;
  Surface surface;
  bool hasMaterial = false;
};

// A built asset, with all of the files that its picture needs.
struct PreviewAsset {
  enum class Shape : std::uint8_t { Mesh, Texture, Material };

  Shape shape = Shape::Mesh;
  std::string bytes;
  Target target = Target::OpenGl;
  std::vector<Semantic> classicAttributes;  // Empty unless it is a classic mesh.
  std::vector<Look> looks;  // A material has one look, and a mesh has one for each submesh.
};

template <typename Wire>
void fields(Wire& wire, Look& it) {
  for (LookTexture* texture : {&it.colors, &it.normals, &it.emissives, &it.occlusions})
    wire(texture->file, texture->sampling, texture->mapping.set, texture->mapping.transform);
  wire(it.color, it.emissive, it.normalScale, it.surface.alphaMode, it.surface.isTwoSided,
       it.surface.isUnlit, it.surface.alphaCutoff, it.hasMaterial);
}

template <typename Wire>
void fields(Wire& wire, PreviewAsset& it) {
  wire(it.shape, it.bytes, it.target, it.classicAttributes, it.looks);
}

// Nothing unless the file is a native mesh or material, or a texture. Files that it refers to are
// looked for above the data/ that holds it, and done without if they are not there. Their paths
// are added to `referred`.
std::optional<PreviewAsset> loadPreviewAsset(const std::string& path, pipeline::Disk& disk,
                                             std::vector<std::string>& referred);

}  // namespace kiln::preview
