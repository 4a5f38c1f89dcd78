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

std::pair<glm::dvec3, glm::dvec3> boxAround(std::span<const glm::vec3> points) {
  std::pair<glm::dvec3, glm::dvec3> box{points[0], points[0]};
  for (const glm::dvec3 point : points)
    box = {glm::min(box.first, point), glm::max(box.second, point)};
  return box;
}

}  // namespace

// Normals take the inverse transpose, up to its scale.
void moveVertex(Drawable& drawable, std::size_t vertex, const glm::mat4& matrix) {
  const glm::vec3 moved(matrix * glm::vec4(drawable.positions[vertex], 1));
  if (matrix[3][3] == 0 || !std::isfinite(moved.x + moved.y + moved.z)) return;
  drawable.positions[vertex] = moved;
  const glm::mat3 axes(matrix);
  const float sign = glm::determinant(axes) < 0 ? -1 : 1;
  if (!drawable.normals.empty()) {
    const glm::vec3 normal = glm::mat3(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                                       glm::cross(axes[0], axes[1])) *
                             drawable.normals[vertex];
    drawable.normals[vertex] = sign * normal / std::max(glm::length(normal), 1e-30F);
  }
  if (!drawable.tangents.empty())
    drawable.tangents[vertex] = {axes * glm::vec3(drawable.tangents[vertex]),
                                 drawable.tangents[vertex].w};
}

void applySkin(const MeshView& mesh, std::span<const Matrix> skin, Drawable& drawable) {
  const std::vector joints = valuesOf<glm::vec4>(mesh, Semantic::Joints);
  const std::vector weights = valuesOf<glm::vec4>(mesh, Semantic::Weights);
  for (std::size_t vertex = 0; vertex < std::min(joints.size(), weights.size()) && !skin.empty();
       ++vertex) {
    glm::mat4 sum(0);
    for (int at = 0; at < 4; ++at)
      sum += weights[vertex][at] *
             glm::make_mat4(skin[static_cast<std::size_t>(joints[vertex][at])].data());
    moveVertex(drawable, vertex, sum);
  }
}

// A skinned mesh's vertices are where they were bound, which may be far from where its joints put
// them.
void poseAtRest(const MeshView& mesh, Drawable& drawable) {
  std::vector<glm::mat4> placed;
  std::vector<Matrix> skin;
  for (std::size_t number = 0; number < mesh.jointCount; ++number) {
    const Joint joint = mesh.joint(number);
    placed.push_back((joint.parent == noParent ? glm::mat4(1) : placed[joint.parent]) *
                     glm::make_mat4(joint.rest.data()));
    skin.push_back(std::bit_cast<Matrix>(placed.back() * glm::make_mat4(joint.inverseBind.data())));
  }
  applySkin(mesh, skin, drawable);
}

void fitIntoSphere(Drawable& drawable, std::span<const glm::vec3> outline) {
  std::vector<glm::vec3> joints;
  for (const Drawable::Bone& bone : drawable.bones) joints.push_back(bone.to);
  const std::span<const glm::vec3> own = drawable.positions.empty() ? joints : drawable.positions;
  if (own.empty()) return;
  const auto [least, most] = boxAround(outline.empty() ? own : outline);
  const glm::dvec3 middle = (least + most) / 2.0;
  const auto radiusOf = [&](std::span<const glm::vec3> points) {
    double radius = 1e-30;
    for (const glm::dvec3 point : points) radius = std::max(radius, glm::distance(point, middle));
    return radius;
  };
  const double radius =
      outline.empty() ? radiusOf(own) : std::max(radiusOf(outline), radiusOf(own) / 1.25);
  drawable.size = boxAround(own).second - boxAround(own).first;
  const auto fit = [&](glm::vec3& point) { point = (glm::dvec3(point) - middle) / radius; };
  std::ranges::for_each(drawable.positions, fit);
  for (Drawable::Bone& bone : drawable.bones) {
    fit(bone.from);
    fit(bone.to);
  }
}

Drawable drawableOf(const MeshView& mesh, Target target) {
  Drawable drawable = unposedDrawableOf(mesh, target);
  poseAtRest(mesh, drawable);
  fitIntoSphere(drawable);
  return drawable;
}

Drawable unposedDrawableOf(const MeshView& mesh, Target target) {
  Drawable drawable{
      valuesOf<glm::vec3>(mesh, Semantic::Position), valuesOf<glm::vec3>(mesh, Semantic::Normal),
      valuesOf<glm::vec4>(mesh, Semantic::Tangent),  valuesOf<glm::vec4>(mesh, Semantic::Color),
      valuesOf<glm::vec2>(mesh, Semantic::Uv),       valuesOf<glm::vec2>(mesh, Semantic::Uv1)};
  drawable.positions.resize(mesh.vertexCount);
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
