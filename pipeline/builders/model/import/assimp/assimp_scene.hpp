#pragma once

// assimp is loaded only by the jobs that need it, and asked for nothing but the file's own data.

#include <assimp/cimport.h>
#include <assimp/scene.h>

#include "pipeline/base/system/shared_library.hpp"
#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/model_material.hpp"

namespace kiln::pipeline {

class AssimpScene {
 public:
  AssimpScene(SourceFile file, Context& context);

  const aiScene& operator*() const { return *scene_; }
  ModelMaterial materialOf(const aiMaterial& material) const;

 private:
  ModelImage imageOf(const aiMaterial& material, std::initializer_list<aiTextureType> types) const;

  Location start_;
  SharedLibrary assimp_;
  std::unique_ptr<const aiScene, decltype(&aiReleaseImport)> scene_;
};

}  // namespace kiln::pipeline
