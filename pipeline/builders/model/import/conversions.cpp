#include "pipeline/builders/model/import/conversions.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {
namespace {

bool fitFloats(std::span<const double> numbers) {
  return std::ranges::all_of(
      numbers, [](double it) { return std::abs(it) <= std::numeric_limits<float>::max(); });
}

}  // namespace

Vector3 positionOf(std::span<const double> numbers, const Location& where) {
  if (!fitFloats(numbers.first(3)))
    fail(where,
         fmt::format("the position ({}, {}, {}) is not finite as a float", numbers[0], numbers[1],
                     numbers[2]),
         "mend the model or its exporter");
  return vectorOf({numbers[0], numbers[1], numbers[2]});
}

Vector3 finiteOrZero(std::span<const double> numbers) {
  return fitFloats(numbers.first(3)) ? vectorOf({numbers[0], numbers[1], numbers[2]}) : Vector3();
}

Vector2 uvOrZero(std::span<const double> numbers) {
  if (!fitFloats(numbers.first(2))) return {};
  return {static_cast<float>(numbers[0]), 1 - static_cast<float>(numbers[1])};
}

void setTangents(Mesh& mesh, std::span<const Vector3> tangents,
                 std::span<const Vector3> bitangents) {
  for (std::size_t at = 0; at < std::min({tangents.size(), bitangents.size(), mesh.normals.size()});
       ++at) {
    const double along = glm::dot(glm::cross(pointOf(mesh.normals[at]), pointOf(tangents[at])),
                                  pointOf(bitangents[at]));
    mesh.tangents.push_back(
        {tangents[at][0], tangents[at][1], tangents[at][2], along < 0 ? -1.0F : 1.0F});
  }
}

Rgba16 colorOfNumbers(std::span<const double> numbers) {
  Vector4 color{1, 1, 1, 1};
  for (std::size_t at = 0; at < std::min(numbers.size(), color.size()); ++at)
    color[at] = static_cast<float>(std::clamp(numbers[at], 0.0, 1.0));
  return colorOf(color);
}

void noteIfNoArea(std::size_t cornerCount, Scene& scene) {
  if (cornerCount == 1 || cornerCount == 2)
    scene.leftOut.emplace(cornerCount == 2 ? "lines" : "points");
}

void blendIfSeeThrough(ModelMaterial& material) {
  if (material.baseColor[3] < 1 || material.image(ImageRole::Opacity).isThere())
    material.surface.alphaMode = AlphaMode::Blend;
}

float roughnessOf(float shininess) {
  return std::sqrt(std::sqrt(2 / (std::max(shininess, 0.0F) + 2)));
}

Rgba16 colorOf(const Vector4& color) {
  Rgba16 whole;
  std::ranges::transform(color, whole.begin(), [](double channel) {
    return static_cast<std::uint16_t>(
        std::lround(channel > 0 ? std::min(channel, 1.0) * 0xFFFF : 0));
  });
  return whole;
}

double verticalAngleOf(double horizontal, double aspect) {
  return 2 * std::atan(std::tan(horizontal / 2) / aspect);
}

void addClip(Scene& scene, std::string name, const std::function<void(SceneClip&)>& read) {
  SceneClip& clip = scene.clips.emplace_back(SceneClip{std::move(name)});
  try {
    read(clip);
  } catch (Failure& failure) {
    clip.tracks.clear();
    clip.faults = {std::move(failure.diagnostic)};
  }
}

void noteUnbuiltTrack(SceneClip& clip, const Location& where, std::string_view what) {
  if (constexpr std::size_t mostNoted = 20; clip.faults.size() >= mostNoted) return;
  std::string cause =
      fmt::format("the clip '{}' animates {}, which a built clip cannot hold", clip.name, what);
  if (std::ranges::count(clip.faults, cause, &Diagnostic::cause) == 0)
    clip.faults.push_back(leftOutWarning.lossAt(
        where, std::move(cause), "take that out of the clip, or drop the clip with drop_clips"));
}

}  // namespace kiln::pipeline
