#include <fmt/core.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "pipeline/builders/model/import/gltf/gltf_accessor.hpp"
#include "pipeline/builders/model/import/gltf/gltf_material.hpp"
#include "pipeline/builders/model/import/gltf/gltf_mesh.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {
namespace {

Transform localOf(Value node) {
  if (const Value matrix = fieldOf(node, "matrix")) return transformOf(numbersOr(matrix, Matrix()));
  const auto [x, y, z, w] = numbersOr(fieldOf(node, "rotation"), Vector4{0, 0, 0, 1});
  return glm::translate(Transform(1),
                        pointOf(numbersOr(fieldOf(node, "translation"), Vector3{0, 0, 0}))) *
         glm::mat4_cast(glm::normalize(glm::dquat(w, x, y, z))) *
         glm::scale(Transform(1), pointOf(numbersOr(fieldOf(node, "scale"), Vector3{1, 1, 1})));
}

class GltfReader {
 public:
  GltfReader(SourceFile file, Context& context)
      : file_(std::move(file), context), nodes_(file_.list("nodes")), places_(nodes_.size()) {}

  Scene read() && {
    for (const Value material : file_.list("materials"))
      scene_.materials.push_back(readGltfMaterial(file_, material));
    scene_.materials.push_back(readGltfMaterial(file_, {}));
    addImages();
    scene_.clipCount = file_.list("animations").size();
    addAllNodes();
    for (const std::size_t node : nodesInScene()) addInstances(node);
    if (!nodes_.empty()) return std::move(scene_);
    for (const Value mesh : file_.list("meshes")) {
      for (const std::size_t shape : readGltfMesh(file_, mesh, scene_))
        scene_.addInstance({shape}, file_.start());
    }
    return std::move(scene_);
  }

 private:
  void addImages() {
    for (const ModelMaterial& material : scene_.materials) {
      for (const ModelImage& image : material.images) {
        if (!image.embedded || !scene_.images.try_emplace(*image.embedded).second) continue;
        try {
          scene_.images[*image.embedded] =
              file_.embeddedImage(file_.list("images")[*image.embedded]);
        } catch (Failure& failure) {
          scene_.materialFaults.push_back(std::move(failure.diagnostic));
        }
      }
    }
  }

  std::size_t nodeNumber(Value number) {
    file_.item("nodes", number);
    return wholeNumber(number);
  }

  // Depth first, with each parent before its children.
  template <typename Visit>
  void walk(std::size_t top, Visit visit) {
    for (std::vector<std::pair<std::size_t, std::size_t>> left{{top, 0}}; !left.empty();) {
      const auto [node, parentPlace] = left.back();
      left.pop_back();
      visit(node, parentPlace);
      std::vector<Value> children = itemsOf(fieldOf(nodes_[node], "children"));
      std::ranges::reverse(children);
      for (const Value child : children) left.emplace_back(wholeNumber(child), places_[node]);
    }
  }

  // A joint need not be in the scene.
  void addAllNodes() {
    std::vector<bool> hasParent(nodes_.size());
    for (const Value node : nodes_) {
      for (const Value child : itemsOf(fieldOf(node, "children"))) {
        if (hasParent[nodeNumber(child)])
          child.reject(fmt::format("is {}, which already has a parent", child.describe()));
        hasParent[nodeNumber(child)] = true;
      }
    }
    for (std::size_t top = 0; top < nodes_.size(); ++top) {
      if (hasParent[top]) continue;
      walk(top, [&](std::size_t node, std::size_t parentPlace) {
        places_[node] = scene_.nodes.size();
        scene_.nodes.push_back(
            {textOr(fieldOf(nodes_[node], "name")), parentPlace, localOf(nodes_[node])});
      });
    }
    if (const auto unreached = std::ranges::find(places_, 0); unreached != places_.end())
      nodes_[unreached - places_.begin()].reject("is in or below a loop of children");
  }

  std::vector<std::size_t> nodesInScene() {
    std::vector<std::size_t> found;
    std::vector<bool> isFound(nodes_.size());
    const auto add = [&](std::size_t node, std::size_t /*parentPlace*/) {
      if (!isFound[node]) found.push_back(node);
      isFound[node] = true;
    };
    if (file_.list("scenes").empty()) {
      for (std::size_t node = 0; node < nodes_.size(); ++node) add(node, 0);
      return found;
    }
    if (file_.list("scenes").size() > 1)
      scene_.leftOut.emplace("scenes other than the default one");
    for (const Value top :
         itemsOf(fieldOf(file_.item("scenes", fieldOf(file_.root(), "scene")), "nodes")))
      walk(nodeNumber(top), add);
    return found;
  }

  std::vector<Bone> readSkin(Value skin) {
    const std::vector<Value> joints = itemsOf(requiredField(skin, "joints"));
    const Value number = fieldOf(skin, "inverseBindMatrices");
    const std::vector matrices = number ? readAccessor<Matrix>(file_, number)
                                        : std::vector(joints.size(), matrixOf(Transform(1)));
    if (matrices.size() < joints.size())
      number.reject(fmt::format("has {} matrices for {} joints", matrices.size(), joints.size()));
    std::vector<Bone> bones;
    bones.reserve(joints.size());
    for (const Value joint : joints)
      bones.push_back({places_[nodeNumber(joint)], transformOf(matrices[bones.size()])});
    return bones;
  }

  void addInstances(std::size_t node) {
    const Value mesh = fieldOf(nodes_[node], "mesh");
    if (!mesh) return;
    if (const Value copies =
            fieldOf(fieldOf(nodes_[node], "extensions"), "EXT_mesh_gpu_instancing")) {
      scene_.faults.push_back(leftOutWarning.lossAt(
          copies.location(), "the copies of EXT_mesh_gpu_instancing are left out",
          "export the model without GPU instances"));
    }
    const auto [shapes, isNew] = shapesOfMeshes_.try_emplace(wholeNumber(mesh));
    if (isNew) shapes->second = readGltfMesh(file_, file_.item("meshes", mesh), scene_);
    const Value skin = fieldOf(nodes_[node], "skin");
    for (const std::size_t shape : shapes->second) {
      // Only its joints place a skinned mesh.
      const bool isSkinned = skin && !scene_.geometries[shape].mesh.joints.empty();
      scene_.addInstance(isSkinned ? Instance{shape, 0, readSkin(file_.item("skins", skin))}
                                   : Instance{shape, places_[node]},
                         file_.start());
    }
  }

  GltfFile file_;
  const std::vector<Value>& nodes_;
  std::vector<std::size_t> places_;  // Of the file's nodes among the model's.
  std::map<std::size_t, std::vector<std::size_t>> shapesOfMeshes_;
  Scene scene_;
};

}  // namespace

Scene readGltf(SourceFile file, Context& context) {
  return GltfReader(std::move(file), context).read();
}

}  // namespace kiln::pipeline
