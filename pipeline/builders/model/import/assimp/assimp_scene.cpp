#include "pipeline/builders/model/import/assimp/assimp_scene.hpp"

#include <fmt/core.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/importers.hpp"

namespace kiln::pipeline {
namespace {

SharedLibrary loadAssimp(const SourceFile& file, Context& context) {
  const std::string name = libraryFileName("assimp", KILN_ASSIMP_VERSION);
  if (const auto library = context.lookUp({name, {}, Lookup::Place::Library}, true, {}))
    return SharedLibrary(library->projectPath);
  fail(file.start(),
       fmt::format("{} files need {}, which is not there", extensionOf(file.path), name),
       fmt::format(
           "searched these folders: '{}'\ninstall assimp, or export the model as glTF or OBJ",
           join(libraryFolders(), "', '")));
}

using OwnedScene = std::unique_ptr<const aiScene, decltype(&aiReleaseImport)>;

OwnedScene readScene(const SharedLibrary& assimp, const SourceFile& file) {
  const std::string format = lowerCase(extensionOf(file.path).substr(1));
  OwnedScene scene(
      assimp.function<decltype(aiImportFileFromMemory)>("aiImportFileFromMemory")(
          file.contents.data(), static_cast<unsigned>(file.contents.size()), 0, format.c_str()),
      assimp.function<decltype(aiReleaseImport)>("aiReleaseImport"));
  if (scene && scene->mRootNode != nullptr) return scene;
  std::string reason = assimp.function<decltype(aiGetErrorString)>("aiGetErrorString")();
  constexpr std::string_view standIn = "$$$___magic___$$$.";
  if (const std::size_t at = reason.find(standIn); at != std::string::npos)
    reason.replace(at, standIn.size() + format.size(), file.path);
  fail(file.start(), fmt::format("assimp cannot read the model: {}", reason),
       "export it again, or as glTF");
}

Wrap wrapOf(aiTextureMapMode mode) {
  return mode == aiTextureMapMode_Wrap     ? Wrap::Repeat
         : mode == aiTextureMapMode_Mirror ? Wrap::Mirror
                                           : Wrap::Clamp;
}

}  // namespace

// No binary file starts with a byte-order mark.
AssimpScene::AssimpScene(SourceFile file, Context& context)
    : start_(file.start()),
      assimp_(loadAssimp(file, context)),
      scene_(readScene(assimp_, asTextFile(std::move(file)))) {}

ModelImage AssimpScene::imageOf(const aiMaterial& material,
                                std::initializer_list<aiTextureType> types) const {
  for (const aiTextureType type : types) {
    aiString path;
    std::array<aiTextureMapMode, 3> modes{};
    if (assimp_.function<decltype(aiGetMaterialTexture)>("aiGetMaterialTexture")(
            &material, type, 0, &path, nullptr, nullptr, nullptr, nullptr, modes.data(), nullptr) !=
        aiReturn_SUCCESS) {
      continue;
    }
    const Sampling sampling{wrapOf(modes[0]), wrapOf(modes[1])};
    const aiTexture* embedded = scene_->GetEmbeddedTexture(path.C_Str());
    if (embedded == nullptr) return {{path.C_Str()}, start_, sampling};
    return {{{},
             std::find(scene_->mTextures, scene_->mTextures + scene_->mNumTextures, embedded) -
                 scene_->mTextures},
            {},
            sampling};
  }
  return {};
}

ModelMaterial AssimpScene::materialOf(const aiMaterial& material) const {
  const auto read = [&](const char* key, unsigned type, unsigned index, std::span<float> numbers) {
    auto count = static_cast<unsigned>(numbers.size());
    return assimp_.function<decltype(aiGetMaterialFloatArray)>("aiGetMaterialFloatArray")(
               &material, key, type, index, numbers.data(), &count) == aiReturn_SUCCESS;
  };
  aiString name;
  assimp_.function<decltype(aiGetMaterialString)>("aiGetMaterialString")(&material, AI_MATKEY_NAME,
                                                                         &name);
  ModelMaterial own{
      .name = name.C_Str() == std::string_view(AI_DEFAULT_MATERIAL_NAME) ? "" : name.C_Str(),
      .images = {imageOf(material, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}),
                 imageOf(material, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}),
                 imageOf(material, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}),
                 {},
                 imageOf(material, {aiTextureType_AMBIENT_OCCLUSION})}};
  // In these formats an image takes the place of its colour.
  if (!own.image(ImageRole::BaseColor).isThere())
    read(AI_MATKEY_COLOR_DIFFUSE, std::span(own.baseColor).first(3));
  read(AI_MATKEY_OPACITY, std::span(own.baseColor).last(1));
  read(AI_MATKEY_COLOR_EMISSIVE, own.emissive);
  if (own.image(ImageRole::Emissive).isThere()) own.emissive.fill(1);
  read(AI_MATKEY_METALLIC_FACTOR, {&own.metallic, 1});
  if (float shininess = 0; read(AI_MATKEY_SHININESS, {&shininess, 1}))
    own.roughness = roughnessOf(shininess);
  // Where a file has none, assimp makes one up that may be negative.
  if (float roughness = 0; read(AI_MATKEY_ROUGHNESS_FACTOR, {&roughness, 1}) && roughness >= 0)
    own.roughness = roughness;
  return own;
}

}  // namespace kiln::pipeline
