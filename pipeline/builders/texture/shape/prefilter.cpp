#include "pipeline/builders/texture/shape/prefilter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <numbers>

#include <glm/glm.hpp>

#include "pipeline/builders/texture/shape/mips.hpp"

namespace kiln::pipeline {
namespace {

using Vector = glm::vec3;

// The faces with all their mips, to be sampled at any direction and blur.
class CubeMips {
 public:
  explicit CubeMips(const Faces& faces) {
    for (std::size_t face = 0; face < 6; ++face) {
      for (const Picture& level : mipsOf(faces[face], {})) levels_[face].emplace_back(level);
    }
  }

  glm::vec4 at(Vector direction, float level) const {
    const auto [face, u, v] = placeOnCube(std::bit_cast<Direction>(direction));
    const std::vector<BlendedTexels>& levels = levels_[face];
    const std::size_t finer = std::min(static_cast<std::size_t>(level), levels.size() - 1);
    return glm::mix(
        std::bit_cast<glm::vec4>(levels[finer].at(u, v)),
        std::bit_cast<glm::vec4>(levels[std::min(finer + 1, levels.size() - 1)].at(u, v)),
        level - std::floor(level));
  }

 private:
  std::array<std::vector<BlendedTexels>, 6> levels_;
};

// A direction of the light about a normal that is +z, and the mip that is as blurred as the gap to
// its neighbours, so that a small bright sun makes no spots.
struct LightSample {
  Vector direction;
  float level;
};

std::vector<LightSample> samplesOfGgx(float roughness, std::uint32_t side, int count) {
  constexpr float pi = std::numbers::pi_v<float>;
  const float squared = std::pow(roughness, 4.0F);
  const float angleOfTexel = 4 * pi / (6 * static_cast<float>(side) * static_cast<float>(side));
  std::vector<LightSample> samples;
  for (int number = 0; number < count; ++number) {
    const float share = (static_cast<float>(number) + 0.5F) / static_cast<float>(count);
    const float cosineSquared = (1 - share) / (1 + (squared - 1) * share);  // Of the half vector.
    const float height = 2 * cosineSquared - 1;
    if (height <= 0) continue;
    const float turn = static_cast<float>(number) * pi * (3 - std::sqrt(5.0F));
    const float reach = std::sqrt(1 - height * height);
    const float density = squared / (4 * pi * std::pow(cosineSquared * (squared - 1) + 1, 2.0F));
    const float level =
        0.5F * std::log2(1 / (static_cast<float>(count) * density * angleOfTexel)) + 0.5F;
    samples.push_back(
        {{reach * std::cos(turn), reach * std::sin(turn), height}, std::max(level, 0.0F)});
  }
  return samples;
}

Texel reflectedAround(Vector normal, std::span<const LightSample> samples, const CubeMips& light) {
  const Vector tangent = glm::normalize(
      glm::cross(std::abs(normal.y) < 0.999F ? Vector(0, 1, 0) : Vector(1, 0, 0), normal));
  const Vector bitangent = glm::cross(normal, tangent);
  glm::vec4 sum(0);
  float weight = 0;
  for (const auto& [direction, level] : samples) {
    sum += direction.z *
           light.at(direction.x * tangent + direction.y * bitangent + direction.z * normal, level);
    weight += direction.z;
  }
  return std::bit_cast<Texel>(sum / weight);
}

}  // namespace

std::uint32_t prefilteredLevelCount(std::uint32_t side) {
  return std::max<std::uint32_t>(std::bit_width(side / 8), side > 1 ? 2 : 1);
}

// A narrow lobe needs fewer samples, and its level has the most texels.
std::vector<Faces> prefilteredByRoughness(const Faces& faces) {
  const std::uint32_t side = faces[0].size.width;
  const std::uint32_t count = prefilteredLevelCount(side);
  const auto light = std::make_shared<CubeMips>(faces);
  std::vector levels{faces};
  for (std::uint32_t number = 1; number < count; ++number) {
    const float roughness = static_cast<float>(number) / static_cast<float>(count - 1);
    const int sampleCount = std::clamp(static_cast<int>(16384 / (side >> number)), 64, 1024);
    levels.push_back(
        facesOf(side >> number,
                [light, samples = samplesOfGgx(roughness, side, sampleCount)](Direction normal) {
                  return reflectedAround(std::bit_cast<Vector>(normal), samples, *light);
                }));
  }
  return levels;
}

Faces irradianceOf(const Faces& faces) {
  struct Patch {
    Vector direction;
    float solidAngle;
    glm::vec4 light;
  };
  const auto patches = std::make_shared<std::vector<Patch>>();
  const auto placeOf = [](std::size_t at) {
    return static_cast<float>(2 * at + 1) / irradianceSide - 1;
  };
  for (std::size_t face = 0; face < 6; ++face) {
    std::size_t at = 0;
    forEachTexel(
        resized(faces[face], {irradianceSide, irradianceSide}, {}), [&](const Texel& texel) {
          const Direction direction =
              directionAt(face, placeOf(at % irradianceSide), placeOf(at / irradianceSide));
          const float facing = std::abs(direction[face / 2]);
          patches->push_back({std::bit_cast<Vector>(direction), facing * facing * facing,
                              std::bit_cast<glm::vec4>(texel)});
          ++at;
        });
  }
  return facesOf(irradianceSide, [patches](Direction normal) {
    glm::vec4 sum(0);
    float total = 0;
    for (const auto& [direction, solidAngle, light] : *patches) {
      const float weight =
          solidAngle * std::max(glm::dot(direction, std::bit_cast<Vector>(normal)), 0.0F);
      sum += weight * light;
      total += weight;
    }
    return std::bit_cast<Texel>(sum / total);
  });
}

}  // namespace kiln::pipeline
