#include "pipeline/builders/model/import/gltf/gltf_mesh.hpp"

#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/conversions.hpp"
#include "pipeline/builders/model/import/gltf/gltf_accessor.hpp"
#include "pipeline/builders/model/import/gltf/gltf_draco.hpp"
#include "pipeline/builders/model/import/polygon.hpp"

namespace kiln::pipeline {
namespace {

enum Mode : std::uint8_t { Points, Triangles = 4, Strip, Fan };

class PrimitiveReader {
 public:
  PrimitiveReader(GltfFile& file, Value primitive)
      : file_(file), primitive_(primitive), attributes_(requiredField(primitive, "attributes")) {
    if (const Value extension = extensionIn(primitive, "KHR_draco_mesh_compression"))
      draco_.emplace(file, extension);
  }

  Geometry readVertices(Scene& scene) {
    Geometry geometry;
    Mesh& mesh = geometry.mesh;
    read("POSITION", mesh.positions);
    // glTF voids the tangents of a primitive without normals, and makes its faces flat.
    if (read("NORMAL", mesh.normals)) {
      read("TANGENT", mesh.tangents);
    } else {
      mesh.smoothingGroups.assign(mesh.positions.size(), flatShaded);
    }
    for (std::vector<Vector2> uvs; read(fmt::format("TEXCOORD_{}", geometry.uvSets.size()), uvs);)
      geometry.uvSets.push_back(std::exchange(uvs, {}));
    std::vector<Vector4> colors;
    read("COLOR_0", colors);
    std::ranges::transform(colors, std::back_inserter(mesh.colors), colorOf);
    readInfluences(mesh, scene);
    readMorphs(geometry, scene);
    for (const Value attribute : attributes_.fields()) {
      if (!taken_.contains(attribute.key())) scene.leftOut.insert(attribute.key());
    }
    return geometry;
  }

  void appendTriangles(std::size_t mode, Mesh& mesh) {
    const Value number = fieldOf(primitive_, "indices");
    std::vector corners = draco_   ? draco_->triangles()
                          : number ? readAccessor<std::uint32_t>(file_, number)
                                   : std::vector<std::uint32_t>(mesh.positions.size());
    if (!number && !draco_) std::iota(corners.begin(), corners.end(), 0);
    if (corners.empty()) return;
    if (const std::uint32_t highest = std::ranges::max(corners); highest >= mesh.positions.size())
      (number ? number : primitive_)
          .reject(fmt::format("has the index {}, and there are {} vertices", highest,
                              mesh.positions.size()));
    if (draco_) mode = Triangles;
    if (mode == Triangles && corners.size() % 3 != 0)
      primitive_.reject(
          fmt::format("has {} corners, which is not a multiple of 3", corners.size()));

    if (mode == Fan) {
      appendFan(corners, mesh.indices);
    } else if (mode == Strip) {
      appendStrip(corners, mesh.indices);
    } else if (mesh.indices.empty()) {
      mesh.indices = std::move(corners);
    } else {
      mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
    }
  }

 private:
  // Returns false if there is no such attribute. The first that is read sets the count for all.
  template <typename Item>
  bool read(const std::string& name, std::vector<Item>& values) {
    const Value number = fieldOf(attributes_, name);
    if (!number) return false;
    values = draco_ && draco_->has(name)
                 ? draco_->values<Item>(name, file_.item("accessors", number))
                 : readAccessor<Item>(file_, number);
    if (taken_.empty()) vertexCount_ = values.size();
    requireCount(number, values.size());
    taken_.insert(name);
    return true;
  }

  void requireCount(Value number, std::size_t count) const {
    if (count != vertexCount_)
      number.reject(fmt::format("has {} elements, and POSITION has {}", count, vertexCount_));
  }

  void readInfluences(Mesh& mesh, Scene& scene) {
    std::vector<Vector4> joints;
    std::vector<Vector4> weights;
    for (int set = 0; read(fmt::format("JOINTS_{}", set), joints) &&
                      read(fmt::format("WEIGHTS_{}", set), weights);
         ++set) {
      for (std::size_t at = 0; at < 4 * joints.size(); ++at) {
        const auto joint =
            static_cast<std::uint16_t>(std::clamp(joints[at / 4][at % 4], 0.0F, 65535.0F));
        addInfluence(mesh, at / 4, joint, weights[at / 4][at % 4], scene);
      }
    }
  }

  void readMorphs(Geometry& geometry, Scene& scene) {
    for (const Value target : itemsOf(fieldOf(primitive_, "targets"))) {
      const auto changesOf = [&](std::string_view name) {
        const Value number = fieldOf(target, name);
        if (!number) return std::vector<Vector3>(vertexCount_);
        std::vector changes = readAccessor<Vector3>(file_, number);
        requireCount(number, changes.size());
        return changes;
      };
      const std::vector positions = changesOf("POSITION");
      const std::vector normals = changesOf("NORMAL");
      Morph& morph = geometry.morphs.emplace_back(Morph{geometry.morphs.size()});
      morph.statesNormals = static_cast<bool>(fieldOf(target, "NORMAL"));
      for (const Value attribute : target.fields()) {
        if (!isOneOf(attribute.key(), "POSITION NORMAL TANGENT"))
          scene.leftOut.emplace("morphs of " + attribute.key());
      }
      for (std::uint32_t vertex = 0; vertex < vertexCount_; ++vertex) {
        if (positions[vertex] != Vector3{0, 0, 0} || normals[vertex] != Vector3{0, 0, 0})
          morph.changes.push_back({vertex, positions[vertex], normals[vertex]});
      }
      scene.countMorphChanges(morph.changes.size(), file_.start());
    }
  }

  GltfFile& file_;
  Value primitive_;
  Value attributes_;
  std::optional<DracoPrimitive> draco_;
  std::size_t vertexCount_ = 0;
  std::set<std::string> taken_;  // The attributes that have been read.
};

// Primitives that have the same vertices have the same key.
std::string keyOf(Value primitive) {
  std::vector<Value> tables = itemsOf(fieldOf(primitive, "targets"));
  tables.push_back(fieldOf(primitive, "attributes"));
  const Value draco = fieldOf(extensionIn(primitive, "KHR_draco_mesh_compression"), "bufferView");
  std::string key = draco ? draco.describe() : "";
  for (const Value table : tables) {
    key += ';';
    for (const Value attribute : table.fields())
      key += fmt::format(" {}={}", attribute.key(), attribute.describe());
  }
  return key;
}

}  // namespace

std::vector<std::size_t> readGltfMesh(GltfFile& file, Value mesh, Scene& scene) {
  std::vector<std::size_t> numbers;
  std::map<std::string, std::size_t> numbersByKey;
  std::size_t vertexCount = scene.vertexCount;
  std::size_t triangleCount = scene.triangleCount;
  for (const Value primitive : requiredField(mesh, "primitives").items()) {
    const Value positions = fieldOf(requiredField(primitive, "attributes"), "POSITION");
    const std::size_t mode = wholeNumber(fieldOf(primitive, "mode"), Triangles);
    if (mode > Fan)
      fieldOf(primitive, "mode").reject(fmt::format("is {}, and the highest is 6", mode));
    if (mode < Triangles) scene.leftOut.emplace(mode == Points ? "points" : "lines");
    if (!positions) scene.leftOut.emplace("primitives without positions");
    if (mode < Triangles || !positions) continue;

    const Value material = fieldOf(primitive, "material");
    if (material) file.item("materials", material);
    PrimitiveReader reader(file, primitive);
    const auto [known, isNew] = numbersByKey.emplace(keyOf(primitive), scene.geometries.size());
    if (isNew) {
      numbers.push_back(known->second);
      scene.geometries.push_back(reader.readVertices(scene));
    }
    Geometry& geometry = scene.geometries[known->second];
    const std::size_t before = geometry.mesh.indices.size();
    reader.appendTriangles(mode, geometry.mesh);
    requireWithinLimits(vertexCount += isNew ? geometry.mesh.positions.size() : 0,
                        triangleCount += (geometry.mesh.indices.size() - before) / 3, file.start());
    geometry.endRange(wholeNumber(material, scene.materials.size() - 1));
  }
  return numbers;
}

}  // namespace kiln::pipeline
