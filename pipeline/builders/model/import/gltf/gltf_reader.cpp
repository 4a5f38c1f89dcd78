#include <fmt/format.h>

#include "pipeline/builders/model/import/gltf/gltf_accessor.hpp"
#include "pipeline/builders/model/import/gltf/gltf_animation.hpp"
#include "pipeline/builders/model/import/gltf/gltf_attachments.hpp"
#include "pipeline/builders/model/import/gltf/gltf_material.hpp"
#include "pipeline/builders/model/import/gltf/gltf_mesh.hpp"
#include "pipeline/builders/model/import/importers.hpp"

namespace kiln::pipeline {
namespace {

SceneNode gltfNode(Value node, std::size_t parent, bool isParentHidden) {
  const Value visible = fieldOf(extensionIn(node, "KHR_node_visibility"), "visible");
  SceneNode made{textOr(fieldOf(node, "name")), parent, Transform(1),
                 isParentHidden || (visible && !visible.boolean())};
  if (const Value matrix = fieldOf(node, "matrix")) {
    made.local = transformOf(numbersOr(matrix, Matrix()));
    return made;
  }
  made.parts = {numbersOr(fieldOf(node, "translation"), Vector3{0, 0, 0}),
                numbersOr(fieldOf(node, "rotation"), Vector4{0, 0, 0, 1}),
                numbersOr(fieldOf(node, "scale"), Vector3{1, 1, 1})};
  made.local = transformOf(*made.parts);
  return made;
}

// Returns where a node's copies of its mesh are in its space. Without GPU instancing it has one.
std::vector<Transform> copiesOf(GltfFile& file, Value node) {
  const Value attributes = fieldOf(extensionIn(node, "EXT_mesh_gpu_instancing"), "attributes");
  if (!attributes || attributes.isEmptyTable()) return {Transform(1)};
  const Value count = requiredField(file.item("accessors", attributes.fields().at(0)), "count");
  if (wholeNumber(count) > maxInstances)
    count.reject(
        fmt::format("is {}, and the limit for instances is {}", count.describe(), maxInstances));
  const auto read = [&]<typename Item>(std::string_view name, Item fallback) {
    const Value number = fieldOf(attributes, name);
    std::vector items =
        number ? readAccessor<Item>(file, number) : std::vector(wholeNumber(count), fallback);
    if (items.size() != wholeNumber(count))
      number.reject(fmt::format("has {} elements, and another attribute has {}", items.size(),
                                wholeNumber(count)));
    return items;
  };
  const std::vector translations = read("TRANSLATION", Vector3{0, 0, 0});
  const std::vector rotations = read("ROTATION", Vector4{0, 0, 0, 1});
  const std::vector scales = read("SCALE", Vector3{1, 1, 1});
  std::vector<Transform> copies;
  copies.reserve(translations.size());
  for (std::size_t at = 0; at < translations.size(); ++at)
    copies.push_back(transformOf(LocalTransform{translations[at], rotations[at], scales[at]}));
  return copies;
}

// A node's weights replace its mesh's. glTF has no place for their names, so exporters put them in
// the mesh's extras.
std::vector<NamedWeight> morphWeightsOf(Value node, Value mesh) {
  std::vector<NamedWeight> weights;
  for (const Value primitive : requiredField(mesh, "primitives").items())
    weights.resize(std::max(weights.size(), itemsOf(fieldOf(primitive, "targets")).size()));
  if (weights.empty()) return weights;
  const Value own = fieldOf(node, "weights");
  const Value extras = fieldOf(mesh, "extras");
  const std::vector<Value> rests = itemsOf(own ? own : fieldOf(mesh, "weights"));
  const std::vector<Value> names =
      itemsOf(extras && extras.isTable() ? fieldOf(extras, "targetNames") : Value());
  for (std::size_t at = 0; at < weights.size(); ++at) {
    if (at < names.size() && names[at].isText()) weights[at].name = names[at].text();
    if (at < rests.size()) weights[at].rest = floatOr(rests[at], 0);
  }
  return weights;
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
    addAllNodes();
    for (const std::size_t node : nodesInScene()) {
      addInstances(node);
      addGltfAttachments(file_, nodes_[node], places_[node], scene_);
    }
    if (nodes_.empty()) addLooseMeshes();
    addGltfClips(file_, places_, scene_);
    return std::move(scene_);
  }

 private:
  void addLooseMeshes() {
    for (const Value mesh : file_.list("meshes")) {
      const std::size_t firstWeight = scene_.addMorphWeights(0, morphWeightsOf({}, mesh));
      for (const std::size_t geometry : readGltfMesh(file_, mesh, scene_))
        scene_.addInstance({.geometry = geometry, .firstWeight = firstWeight}, file_.start());
    }
  }
  void addImages() {
    for (ModelMaterial& material : scene_.materials) {
      for (ModelImage& image : material.images) {
        const std::optional<std::size_t> number = image.name.embedded;
        if (!number || scene_.images.contains(*number)) continue;
        try {
          scene_.images.emplace(*number, file_.embeddedImage(file_.list("images")[*number]));
        } catch (Failure& failure) {
          material.faults.push_back(std::move(failure.diagnostic));
          image.name = {};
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
            gltfNode(nodes_[node], parentPlace, scene_.nodes[parentPlace].isHidden));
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

  bool isMirrored(std::size_t place, const Transform& before = Transform(1)) const {
    bool isOdd = glm::determinant(before) < 0;
    for (; place != 0; place = scene_.nodes[place].parent)
      isOdd ^= glm::determinant(scene_.nodes[place].local) < 0;
    return isOdd;
  }

  // Only its joints place a skinned mesh, but a mirrored node still turns its fronts round. Where
  // the joints mirror it too, the node's own transform does both.
  void placeSkinned(Instance& instance) const {
    if (!instance.skin.empty() && isMirrored(instance.node)) {
      if (isMirrored(instance.skin[0].node, instance.skin[0].inverseBind)) return;
      instance.isClockwise = true;
    }
    instance.isPlacedBySkin = true;
  }

  void addInstances(std::size_t node) {
    const Value mesh = fieldOf(nodes_[node], "mesh");
    if (!mesh) return;
    const Value source = file_.item("meshes", mesh);
    const auto [geometries, isNew] = geometriesOfMeshes_.try_emplace(wholeNumber(mesh));
    if (isNew) geometries->second = readGltfMesh(file_, source, scene_);
    const Value skin = fieldOf(nodes_[node], "skin");
    const std::vector<Transform> copies = copiesOf(file_, nodes_[node]);
    scene_.addMorphWeights(places_[node], morphWeightsOf(nodes_[node], source));
    for (const std::size_t geometry : geometries->second) {
      Instance instance{geometry, places_[node]};
      if (skin && !scene_.geometries[geometry].mesh.joints.empty()) {
        instance.skin = readSkin(file_.item("skins", skin));
        placeSkinned(instance);
      }
      for (const Transform& copy : copies) {
        instance.offset = copy;
        scene_.addInstance(instance, file_.start());
      }
    }
  }

  GltfFile file_;
  const std::vector<Value>& nodes_;
  std::vector<std::size_t> places_;  // Of the file's nodes among the model's.
  std::map<std::size_t, std::vector<std::size_t>> geometriesOfMeshes_;
  Scene scene_;
};

}  // namespace

Scene readGltf(SourceFile&& file, Context& context) {
  return GltfReader(std::move(file), context).read();
}

}  // namespace kiln::pipeline
