#include <cmath>
#include <map>

#include <fmt/core.h>

#include "pipeline/builders/model/import/assimp/assimp_scene.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/model/import/polygon.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {
namespace {

Transform fromRows(const aiMatrix4x4& rows) {
  return glm::transpose(transformOf(std::bit_cast<Matrix>(rows)));
}

bool isFinite(const aiVector3D& vector) {
  return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

// assimp marks a missing value with NaN.
Vector3 orZero(const aiVector3D& vector) {
  return isFinite(vector) ? Vector3{vector.x, vector.y, vector.z} : Vector3();
}

class AssimpReader {
 public:
  AssimpReader(const AssimpScene& assimp, Location where)
      : assimp_(assimp), source_(*assimp), where_(std::move(where)) {}

  Scene read() && {
    for (const aiMaterial* material : std::span(source_.mMaterials, source_.mNumMaterials))
      scene_.materials.push_back(assimp_.materialOf(*material));
    scene_.materials.emplace_back();
    // These formats embed whole files, for which assimp gives no height.
    for (const aiTexture* image : std::span(source_.mTextures, source_.mNumTextures)) {
      scene_.images.emplace(scene_.images.size(),
                            EmbeddedImage{std::string(reinterpret_cast<const char*>(image->pcData),
                                                      image->mHeight == 0 ? image->mWidth : 0)});
    }
    scene_.clipCount = source_.mNumAnimations;
    // It makes up a mesh for a file that has only a skeleton.
    if ((source_.mFlags & AI_SCENE_FLAGS_INCOMPLETE) != 0) return std::move(scene_);
    for (const aiMesh* mesh : std::span(source_.mMeshes, source_.mNumMeshes))
      scene_.geometries.push_back(shapeOf(*mesh));
    addNode(*source_.mRootNode, 0);
    for (Instance& instance : scene_.instances)
      instance.skin = skinOf(*source_.mMeshes[instance.geometry]);
    return std::move(scene_);
  }

 private:
  void addVertex(const aiMesh& source, std::size_t at, Mesh& mesh) const {
    if (!isFinite(source.mVertices[at]))
      fail(where_, fmt::format("the position of vertex {} is not finite", at),
           "mend the model or its exporter");
    mesh.positions.push_back(orZero(source.mVertices[at]));
    if (source.HasNormals()) mesh.normals.push_back(orZero(source.mNormals[at]));
    if (source.HasVertexColors(0))
      mesh.colors.push_back(colorOf(std::bit_cast<Vector4>(source.mColors[0][at])));
    if (source.HasTextureCoords(0)) {
      const Vector3 uv = orZero(source.mTextureCoords[0][at]);
      mesh.uvs.push_back({uv[0], 1 - uv[1]});
    }
    if (source.HasNormals() && source.HasTangentsAndBitangents()) {
      const Vector3 tangent = orZero(source.mTangents[at]);
      const double along = glm::dot(glm::cross(pointOf(mesh.normals.back()), pointOf(tangent)),
                                    pointOf(orZero(source.mBitangents[at])));
      mesh.tangents.push_back({tangent[0], tangent[1], tangent[2], along < 0 ? -1.0F : 1.0F});
    }
  }

  void requireVertex(std::size_t vertex, const Mesh& mesh) const {
    if (vertex >= mesh.positions.size())
      fail(where_, fmt::format("the model uses the vertex {}, and has only {}", vertex,
                               mesh.positions.size()));
  }

  void addFace(std::span<const std::uint32_t> corners, Mesh& mesh) {
    if (corners.size() < 3) scene_.leftOut.emplace(corners.size() == 2 ? "lines" : "points");
    for (const std::uint32_t corner : corners) requireVertex(corner, mesh);
    const std::size_t first = mesh.indices.size();
    appendFan(corners, mesh.indices);
    if (corners.size() > 3)
      fitFanToFace(std::span(mesh.indices).subspan(first), mesh.positions, where_);
  }

  Geometry shapeOf(const aiMesh& source) {
    Geometry shape;
    for (std::size_t at = 0; source.HasPositions() && at < source.mNumVertices; ++at)
      addVertex(source, at, shape.mesh);
    for (std::size_t at = 0; source.HasFaces() && at < source.mNumFaces; ++at)
      addFace({source.mFaces[at].mIndices, source.mFaces[at].mNumIndices}, shape.mesh);
    if (!shape.mesh.uvs.empty()) shape.uvSets.push_back(std::exchange(shape.mesh.uvs, {}));
    shape.endRange(std::min<std::size_t>(source.mMaterialIndex, scene_.materials.size() - 1));
    for (std::size_t bone = 0; bone < source.mNumBones; ++bone) {
      for (const aiVertexWeight& it :
           std::span(source.mBones[bone]->mWeights, source.mBones[bone]->mNumWeights)) {
        requireVertex(it.mVertexId, shape.mesh);
        addInfluence(shape.mesh, it.mVertexId, static_cast<std::uint16_t>(bone), it.mWeight,
                     scene_);
      }
    }
    if (source.mNumAnimMeshes > 0) scene_.leftOut.emplace("morph targets");
    if (source.HasTextureCoords(1) || source.HasVertexColors(1))
      scene_.leftOut.emplace("second sets of uvs or colours");
    return shape;
  }

  void addNode(const aiNode& node, std::size_t parent) {
    const std::size_t place = scene_.nodes.size();
    scene_.nodes.push_back({node.mName.C_Str(), parent, fromRows(node.mTransformation)});
    nodesByName_.emplace(node.mName.C_Str(), place);
    for (const std::size_t shape : std::span(node.mMeshes, node.mNumMeshes)) {
      if (shape < scene_.geometries.size()) scene_.addInstance({shape, place}, where_);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) addNode(*child, place);
  }

  std::vector<Bone> skinOf(const aiMesh& mesh) {
    std::vector<Bone> skin;
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      const Transform inverseBind = fromRows(bone->mOffsetMatrix);
      const auto [node, isNew] = nodesByName_.emplace(bone->mName.C_Str(), scene_.nodes.size());
      if (isNew) scene_.nodes.push_back({node->first, 0, glm::inverse(inverseBind)});
      skin.push_back({node->second, inverseBind});
    }
    return skin;
  }

  const AssimpScene& assimp_;
  const aiScene& source_;
  Location where_;
  std::map<std::string, std::size_t> nodesByName_;
  Scene scene_;
};

}  // namespace

Scene readWithAssimp(SourceFile file, Context& context) {
  const Location start = file.start();
  return AssimpReader(AssimpScene(std::move(file), context), start).read();
}

}  // namespace kiln::pipeline
