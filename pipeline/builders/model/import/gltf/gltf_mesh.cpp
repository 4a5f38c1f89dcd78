#include "pipeline/builders/model/import/gltf/gltf_mesh.hpp"

#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "pipeline/builders/model/import/gltf/gltf_accessor.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/model/import/polygon.hpp"

namespace kiln::pipeline {
namespace {

enum Mode : std::uint8_t { Points, Triangles = 4, Strip, Fan };

// A mesh has one set of uvs, so it gets those of the material's main texture, with their transform.
struct UvChoice {
  std::size_t set = 0;
  Vector2 offset{0, 0};
  Vector2 scale{1, 1};
  float rotation = 0;

  bool operator==(const UvChoice&) const = default;
};

UvChoice uvChoiceOf(Value material) {
  Value texture = fieldOf(fieldOf(material, "pbrMetallicRoughness"), "baseColorTexture");
  if (!texture) texture = fieldOf(material, "normalTexture");
  const Value transform = fieldOf(fieldOf(texture, "extensions"), "KHR_texture_transform");
  return {wholeNumber(fieldOf(transform, "texCoord"), wholeNumber(fieldOf(texture, "texCoord"))),
          numbersOr(fieldOf(transform, "offset"), Vector2{0, 0}),
          numbersOr(fieldOf(transform, "scale"), Vector2{1, 1}),
          floatOr(fieldOf(transform, "rotation"), 0)};
}

void transformUvs(std::vector<Vector2>& uvs, const UvChoice& choice, Value attributes) {
  if (choice == UvChoice{choice.set}) return;
  const float cosine = std::cos(choice.rotation);
  const float sine = std::sin(choice.rotation);
  for (Vector2& uv : uvs) {
    const float u = uv[0] * choice.scale[0];
    const float v = uv[1] * choice.scale[1];
    uv = {choice.offset[0] + cosine * u + sine * v, choice.offset[1] - sine * u + cosine * v};
    if (!std::isfinite(uv[0] + uv[1]))
      attributes.reject("has uvs that its material takes past what a float can hold");
  }
}

Mesh readVertices(GltfFile& file, Value attributes, const UvChoice& uvs, Scene& scene) {
  Mesh mesh;
  mesh.positions = readAccessor<Vector3>(file, fieldOf(attributes, "POSITION"));
  std::set<std::string> taken{"POSITION"};
  const auto read = [&]<typename Item>(const std::string& name, std::vector<Item>& values) {
    const Value number = fieldOf(attributes, name);
    if (!number) return false;
    values = readAccessor<Item>(file, number);
    if (values.size() != mesh.positions.size())
      number.reject(fmt::format("has {} elements, and POSITION has {}", values.size(),
                                mesh.positions.size()));
    taken.insert(name);
    return true;
  };
  if (read("NORMAL", mesh.normals)) read("TANGENT", mesh.tangents);  // glTF voids them otherwise.
  read(fmt::format("TEXCOORD_{}", uvs.set), mesh.uvs);
  transformUvs(mesh.uvs, uvs, attributes);
  std::vector<Vector4> numbers;
  read("COLOR_0", numbers);
  std::ranges::transform(numbers, std::back_inserter(mesh.colors), colorOf);

  std::vector<Vector4> weights;
  for (int set = 0; read(fmt::format("JOINTS_{}", set), numbers) &&
                    read(fmt::format("WEIGHTS_{}", set), weights);
       ++set) {
    for (std::size_t at = 0; at < 4 * numbers.size(); ++at) {
      const auto joint =
          static_cast<std::uint16_t>(std::clamp(numbers[at / 4][at % 4], 0.0F, 65535.0F));
      addInfluence(mesh, at / 4, joint, weights[at / 4][at % 4], scene);
    }
  }
  for (const Value attribute : attributes.fields()) {
    if (!taken.contains(attribute.key())) scene.leftOut.insert(attribute.key());
  }
  return mesh;
}

void appendTriangles(GltfFile& file, Value primitive, std::size_t mode, Mesh& mesh) {
  const Value number = fieldOf(primitive, "indices");
  std::vector corners = number ? readAccessor<std::uint32_t>(file, number)
                               : std::vector<std::uint32_t>(mesh.positions.size());
  if (!number) std::iota(corners.begin(), corners.end(), 0);
  if (corners.empty()) return;
  if (const std::uint32_t highest = std::ranges::max(corners); highest >= mesh.positions.size())
    number.reject(
        fmt::format("has the index {}, and there are {} vertices", highest, mesh.positions.size()));
  if (mode == Triangles && corners.size() % 3 != 0)
    primitive.reject(fmt::format("has {} corners, which is not a multiple of 3", corners.size()));

  if (mode == Fan) {
    appendFan(corners, mesh.indices);
  } else if (mode == Strip) {
    for (std::size_t at = 0; at + 2 < corners.size(); ++at)
      mesh.indices.insert(mesh.indices.end(),
                          {corners[at], corners[at + 1 + at % 2], corners[at + 2 - at % 2]});
  } else if (mesh.indices.empty()) {
    mesh.indices = std::move(corners);
  } else {
    mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
  }
}

// Equal for primitives that have the same vertices.
std::string keyOf(Value attributes, const UvChoice& uvs) {
  std::string key = fmt::format("{} {} {} {} {} {}", uvs.set, uvs.offset[0], uvs.offset[1],
                                uvs.scale[0], uvs.scale[1], uvs.rotation);
  for (const Value attribute : attributes.fields())
    key += fmt::format(" {}={}", attribute.key(), attribute.describe());
  return key;
}

}  // namespace

std::vector<std::size_t> readGltfMesh(GltfFile& file, Value mesh, Scene& scene) {
  std::vector<std::size_t> shapes;
  std::map<std::string, std::size_t> shapesByKey;
  std::size_t vertexCount = scene.vertexCount;
  std::size_t triangleCount = scene.triangleCount;
  for (const Value primitive : requiredField(mesh, "primitives").items()) {
    const Value attributes = requiredField(primitive, "attributes");
    const std::size_t mode = wholeNumber(fieldOf(primitive, "mode"), Triangles);
    if (mode > Fan)
      fieldOf(primitive, "mode").reject(fmt::format("is {}, and the highest is 6", mode));
    if (mode < Triangles) scene.leftOut.emplace(mode == Points ? "points" : "lines");
    if (!itemsOf(fieldOf(primitive, "targets")).empty()) scene.leftOut.emplace("morph targets");
    if (!fieldOf(attributes, "POSITION")) scene.leftOut.emplace("primitives without positions");
    if (mode < Triangles || !fieldOf(attributes, "POSITION")) continue;

    const Value material = fieldOf(primitive, "material");
    const UvChoice uvs = material ? uvChoiceOf(file.item("materials", material)) : UvChoice();
    const auto [known, isNew] =
        shapesByKey.emplace(keyOf(attributes, uvs), scene.geometries.size());
    if (isNew) {
      shapes.push_back(known->second);
      scene.geometries.push_back({readVertices(file, attributes, uvs, scene)});
    }
    Geometry& shape = scene.geometries[known->second];
    const std::size_t before = shape.mesh.indices.size();
    appendTriangles(file, primitive, mode, shape.mesh);
    requireWithinLimits(vertexCount += isNew ? shape.mesh.positions.size() : 0,
                        triangleCount += (shape.mesh.indices.size() - before) / 3, file.start());
    shape.endRange(wholeNumber(material, scene.materials.size() - 1));
  }
  return shapes;
}

}  // namespace kiln::pipeline
