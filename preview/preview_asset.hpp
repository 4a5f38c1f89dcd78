#pragma once

#include <string>
#include <vector>

#include "kiln/material.hpp"
#include "kiln/model.hpp"
#include "kiln/texture.hpp"
#include "kiln/vertex_layout.hpp"
#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/text/text.hpp"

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

struct PreviewMesh {
  std::string bytes;                 // It is empty if the file is not there.
  std::vector<std::uint32_t> looks;  // Each submesh's place among the asset's.
};

// A built asset, with all of the files that its picture needs.
struct PreviewAsset {
  enum class Shape : std::uint8_t { Mesh, Texture, Material, Model, Font, Atlas, Sound };

  Shape shape = Shape::Mesh;
  std::string bytes;
  Target target = Target::OpenGl;
  std::vector<Semantic> classicAttributes;  // Empty unless it is a classic mesh.
  std::vector<Look> looks;  // A material has one look, and a mesh has one for each submesh.
  // A model has these too. A clip is its name and its file, in the model's order.
  std::vector<PreviewMesh> meshes;
  std::vector<std::pair<std::string, std::string>> clips;
  std::string firstClip;           // The clip to start with, if the asset is really that clip.
  std::vector<std::string> pages;  // A font or an atlas has these. One that is not there is empty.
};

template <typename Wire>
void fields(Wire& wire, Look& it) {
  for (LookTexture* texture : {&it.colors, &it.normals, &it.emissives, &it.occlusions})
    wire(texture->file, texture->sampling, texture->mapping.set, texture->mapping.transform);
  wire(it.color, it.emissive, it.normalScale, it.surface.alphaMode, it.surface.isTwoSided,
       it.surface.isUnlit, it.surface.alphaCutoff, it.hasMaterial);
}

template <typename Wire>
void fields(Wire& wire, PreviewMesh& it) {
  wire(it.bytes, it.looks);
}

template <typename Wire>
void fields(Wire& wire, PreviewAsset& it) {
  wire(it.shape, it.bytes, it.target, it.classicAttributes, it.looks, it.meshes, it.clips,
       it.firstClip, it.pages);
}

using pipeline::bytesOf;

// Returns the view of one of an asset's files, or fails with the runtime's reason.
template <typename View>
const View& checked(const Result<View>& view) {
  if (!view) pipeline::fail({}, "cannot show the file: " + describe(view.error()));
  return *view;
}

// Returns the pages of a font or an atlas. Fails unless each is there, at the size that it states.
std::vector<TextureView> viewPages(const PreviewAsset& asset);

// Returns nothing for a file that has no picture, such as a shader or the clip of no model. Files
// that it refers to are looked for above the data/ that holds it, and done without if they are not
// there. Their paths are added to `referred`.
std::optional<PreviewAsset> loadPreviewAsset(const std::string& path, pipeline::Disk& disk,
                                             std::vector<std::string>& referred);

// Returns the path on the disk of the clip that a user names for the built model at `modelPath`: by
// its name in the model, or by the path of its file. Fails unless that is there and fits the model.
std::string findClipFile(const ModelView& model, const std::string& modelPath,
                         const std::string& name, pipeline::Disk& disk);

}  // namespace kiln::preview
