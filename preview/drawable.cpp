#include "preview/drawable.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/vector_relational.hpp>

namespace kiln::preview {
namespace {

template <typename Vector>
std::vector<Vector> valuesOf(const MeshView& mesh, Semantic semantic) {
  const Attribute* attribute = mesh.layout.find(semantic);
  std::vector<Vector> values(attribute != nullptr ? mesh.vertexCount : 0);
  for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
    const auto value = std::bit_cast<glm::vec4>(mesh.value(vertex, *attribute));
    // A classic file that is read with the wrong attributes may hold anything.
    const bool isFinite = !glm::any(glm::isnan(value)) && !glm::any(glm::isinf(value));
    values[vertex] = Vector(isFinite ? value : glm::vec4(0));
  }
  return values;
}

// A skinned mesh's vertices are where they were bound, which may be far from where its joints put
// them.
void poseAtRest(const MeshView& mesh, Drawable& drawable) {
  const std::vector joints = valuesOf<glm::vec4>(mesh, Semantic::Joints);
  const std::vector weights = valuesOf<glm::vec4>(mesh, Semantic::Weights);
  std::vector<glm::mat4> placed;
  std::vector<glm::mat4> skinning;
  for (std::size_t number = 0; number < mesh.jointCount; ++number) {
    const Joint joint = mesh.joint(number);
    placed.push_back((joint.parent == noParent ? glm::mat4(1) : placed[joint.parent]) *
                     glm::make_mat4(joint.rest.data()));
    skinning.push_back(placed.back() * glm::make_mat4(joint.inverseBind.data()));
  }
  for (std::size_t vertex = 0;
       vertex < std::min(joints.size(), weights.size()) && !skinning.empty(); ++vertex) {
    glm::mat4 sum(0);
    for (int at = 0; at < 4; ++at)
      sum += weights[vertex][at] * skinning[static_cast<std::size_t>(joints[vertex][at])];
    const glm::vec3 moved(sum * glm::vec4(drawable.positions[vertex], 1));
    if (sum[3][3] == 0 || !std::isfinite(moved.x + moved.y + moved.z)) continue;
    drawable.positions[vertex] = moved;
    if (!drawable.normals.empty())
      drawable.normals[vertex] = glm::mat3(sum) * drawable.normals[vertex];
    if (!drawable.tangents.empty())
      drawable.tangents[vertex] = {glm::mat3(sum) * glm::vec3(drawable.tangents[vertex]),
                                   drawable.tangents[vertex].w};
  }
}

void fitIntoSphere(Drawable& drawable) {
  if (drawable.positions.empty()) return;
  glm::dvec3 least = drawable.positions[0];
  glm::dvec3 most = least;
  for (const glm::dvec3 position : drawable.positions) {
    least = glm::min(least, position);
    most = glm::max(most, position);
  }
  const glm::dvec3 middle = (least + most) / 2.0;
  double radius = std::numeric_limits<double>::min();
  for (const glm::dvec3 position : drawable.positions)
    radius = std::max(radius, glm::distance(position, middle));
  for (glm::vec3& position : drawable.positions)
    position = (glm::dvec3(position) - middle) / radius;
  drawable.size = most - least;
}

}  // namespace

Drawable drawableOf(const MeshView& mesh, Target target) {
  Drawable drawable{
      valuesOf<glm::vec3>(mesh, Semantic::Position), valuesOf<glm::vec3>(mesh, Semantic::Normal),
      valuesOf<glm::vec4>(mesh, Semantic::Tangent),  valuesOf<glm::vec4>(mesh, Semantic::Color),
      valuesOf<glm::vec2>(mesh, Semantic::Uv),       valuesOf<glm::vec2>(mesh, Semantic::Uv1)};
  drawable.positions.resize(mesh.vertexCount);
  poseAtRest(mesh, drawable);
  fitIntoSphere(drawable);
  const std::size_t second = hasClockwiseFrontFaces(target) ? 2 : 1;
  for (std::size_t level = 0; level < mesh.levelCount; ++level) {
    auto& triangles = drawable.levels.emplace_back();
    for (std::uint32_t submesh = 0; submesh < mesh.submeshCount; ++submesh) {
      const auto [first, count] = mesh.range(level, submesh);
      for (std::size_t at = first; at + 3 <= std::size_t{first} + count; at += 3)
        triangles.push_back(
            {{mesh.index(at), mesh.index(at + second), mesh.index(at + 3 - second)}, submesh});
    }
  }
  return drawable;
}

Drawable sphere() {
  constexpr std::uint32_t rings = 32;
  constexpr std::uint32_t columns = 2 * rings + 1;
  Drawable drawable{.levels = {{}}};
  for (std::uint32_t vertex = 0; vertex < (rings + 1) * columns; ++vertex) {
    const glm::vec2 uv = glm::vec2(glm::uvec2(vertex % columns, vertex / columns)) / float{rings};
    const glm::vec2 angle = (uv - glm::vec2(0.5F, 0)) * std::numbers::pi_v<float>;
    drawable.positions.emplace_back(std::sin(angle.x) * std::sin(angle.y), std::cos(angle.y),
                                    std::cos(angle.x) * std::sin(angle.y));
    drawable.tangents.emplace_back(std::cos(angle.x), 0, -std::sin(angle.x), 1);
    drawable.uvs.push_back(uv);
    if (vertex < columns || vertex % columns == 0) continue;
    drawable.levels[0].push_back({{vertex, vertex - columns, vertex - columns - 1}});
    drawable.levels[0].push_back({{vertex, vertex - columns - 1, vertex - 1}});
  }
  drawable.normals = drawable.positions;
  return drawable;
}

}  // namespace kiln::preview
