#pragma once

#include "pipeline/builders/model/import/fbx/fbx_document.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// Adds the file's materials to a scene as they are asked for, with the images that they embed.
class FbxMaterials {
 public:
  FbxMaterials(const FbxDocument& document, Scene& scene);

  // Returns the place in Scene::materials. A texture names its set of uvs, so a material is added
  // again for a mesh that has its sets in another order. With no material it gives a plain one.
  std::size_t placeOf(const FbxObject* material, std::span<const std::string_view> uvSetNames);

 private:
  struct KnownMaterial {
    ModelMaterial material;
    std::array<std::string_view, imageRoleCount> uvSetNames;
    std::map<std::array<std::uint32_t, imageRoleCount>, std::size_t>
        places;  // By the images' sets.
  };

  KnownMaterial read(const FbxObject& source);
  void readTexture(const FbxObject& texture, ImageRole role, KnownMaterial& result);
  ImageName nameOfImage(const FbxObject& texture);

  const FbxDocument& document_;
  Scene& scene_;
  // A file that several textures use is embedded in only one of them.
  std::map<std::string_view, const FbxRecord*> contentsByPath_;
  std::map<const FbxRecord*, std::size_t> imageNumbers_;
  std::map<const FbxObject*, KnownMaterial> known_;
};

}  // namespace kiln::pipeline
