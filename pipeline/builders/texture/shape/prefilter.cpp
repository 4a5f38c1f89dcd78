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

// Returns the direction and the solid angle of a face's texel, whose number counts along the rows.
std::pair<Vector, float> patchOf(std::size_t face, std::size_t texel, std::size_t side) {
  const float step = 2 / static_cast<float>(side);
  const auto placeOf = [&](std::size_t at) { return step * (static_cast<float>(at) + 0.5F) - 1; };
  const Direction direction = directionAt(face, placeOf(texel % side), placeOf(texel / side));
  const float facing = std::abs(direction[face / 2]);
  return {std::bit_cast<Vector>(direction), step * step * facing * facing * facing};
}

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

// Light from one direction. Its power is its colour times the solid angle that it fills.
struct Spot {
  Vector direction{0};
  Vector power{0};
};

// A sun is so much brighter than its sky that no count of samples blurs it smoothly. So the
// brightest parts of the cube are cut down, and what they lose becomes a few spots, which are
// summed exactly.
class BrightSpots {
 public:
  explicit BrightSpots(const Faces& faces)
      : side_(faces[0].size.width), cells_(6 * cellsAcross * cellsAcross) {
    for (const Picture& face : faces)
      forEachTexel(resized(face, {1, 1}, {}),
                   [&](const Texel& mean) { limit_ += brightnessOf(mean) * timesTheMean / 6; });
    for (std::size_t face = 0; face < 6; ++face) {
      std::size_t at = 0;
      forEachTexel(faces[face], [&](const Texel& texel) { addExcess(texel, face, at++); });
    }
    std::vector<float> powers(cells_.size());
    std::ranges::transform(cells_, powers.begin(), powerOf);
    std::ranges::nth_element(powers, powers.begin() + mostSpots, std::greater());
    leastPower_ = powers[mostSpots];
    for (const Spot& cell : cells_) {
      if (powerOf(cell) > leastPower_)
        spots.push_back({glm::normalize(cell.direction), cell.power});
    }
  }

  // Returns the faces without the light of the spots. They refer to this object.
  Faces restOf(Faces faces) const {
    for (std::size_t face = 0; face < 6; ++face) {
      faces[face] = changed(faces[face], [this, face](std::span<Texel> row, std::size_t y) {
        for (std::size_t x = 0; x < row.size(); ++x) {
          if (brightnessOf(row[x]) <= limit_ || powerOf(cells_[cellOf(face, x, y)]) <= leastPower_)
            continue;
          const float share = limit_ / brightnessOf(row[x]);
          for (float& color : std::span(row[x]).first<3>()) color *= share;
        }
      });
    }
    return faces;
  }

  std::vector<Spot> spots;

 private:
  static constexpr std::size_t cellsAcross = 64;
  static constexpr std::ptrdiff_t mostSpots = 64;
  static constexpr float timesTheMean = 8;

  static float brightnessOf(const Texel& texel) {
    return std::max(texel[0] + texel[1] + texel[2], 0.0F);
  }
  static float powerOf(const Spot& spot) { return spot.power.x + spot.power.y + spot.power.z; }
  std::size_t cellOf(std::size_t face, std::size_t x, std::size_t y) const {
    return (face * cellsAcross + y * cellsAcross / side_) * cellsAcross + x * cellsAcross / side_;
  }

  void addExcess(const Texel& texel, std::size_t face, std::size_t at) {
    if (brightnessOf(texel) <= limit_) return;
    const auto [direction, solidAngle] = patchOf(face, at, side_);
    const Spot excess{direction, Vector(texel[0], texel[1], texel[2]) *
                                     (1 - limit_ / brightnessOf(texel)) * solidAngle};
    Spot& cell = cells_[cellOf(face, at % side_, at / side_)];
    cell = {cell.direction + direction * powerOf(excess), cell.power + excess.power};
  }

  std::size_t side_;
  std::vector<Spot> cells_;
  float limit_ = 0;
  float leastPower_ = 0;
};

// Returns how likely GGX is to reflect a viewer above the surface into a direction, for each unit
// of solid angle. `cosineSquared` is that of the half vector, and `squared` is the roughness to the
// fourth.
float densityOfGgx(float cosineSquared, float squared) {
  const float spread = cosineSquared * (squared - 1) + 1;
  return squared / (4 * std::numbers::pi_v<float> * spread * spread);
}

// A direction of the light about a normal that is +z, and the mip that is as blurred as the gap to
// its neighbours, so that it stands for all the light around it.
struct LightSample {
  Vector direction;
  float level;
};

struct Lobe {
  float squared;  // The roughness to the fourth.
  int count;      // It includes the samples that fall below the surface, which are left out.
  std::vector<LightSample> samples;
};

Lobe lobeOfGgx(float roughness, std::uint32_t side, int count) {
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
    const float density = densityOfGgx(cosineSquared, squared);
    const float level =
        0.5F * std::log2(1 / (static_cast<float>(count) * density * angleOfTexel)) + 0.5F;
    samples.push_back(
        {{reach * std::cos(turn), reach * std::sin(turn), height}, std::max(level, 0.0F)});
  }
  return {squared, count, std::move(samples)};
}

Texel reflectedAround(Vector normal, const Lobe& lobe, const CubeMips& light,
                      std::span<const Spot> spots) {
  const Vector tangent = glm::normalize(
      glm::cross(std::abs(normal.y) < 0.999F ? Vector(0, 1, 0) : Vector(1, 0, 0), normal));
  const Vector bitangent = glm::cross(normal, tangent);
  glm::vec4 sum(0);
  float weight = 0;
  for (const auto& [direction, level] : lobe.samples) {
    sum += direction.z *
           light.at(direction.x * tangent + direction.y * bitangent + direction.z * normal, level);
    weight += direction.z;
  }
  for (const auto& [direction, power] : spots) {
    const float cosine = std::max(glm::dot(direction, normal), 0.0F);
    sum += glm::vec4(power * (static_cast<float>(lobe.count) * cosine *
                              densityOfGgx((1 + cosine) / 2, lobe.squared)),
                     0);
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
  const BrightSpots bright(faces);
  const auto light = std::make_shared<CubeMips>(bright.restOf(faces));
  std::vector levels{faces};
  for (std::uint32_t number = 1; number < count; ++number) {
    const float roughness = static_cast<float>(number) / static_cast<float>(count - 1);
    const int sampleCount = std::clamp(static_cast<int>(16384 / (side >> number)), 64, 1024);
    levels.push_back(
        facesOf(side >> number, [light, spots = bright.spots,
                                 lobe = lobeOfGgx(roughness, side, sampleCount)](Direction normal) {
          return reflectedAround(std::bit_cast<Vector>(normal), lobe, *light, spots);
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
  for (std::size_t face = 0; face < 6; ++face) {
    std::size_t at = 0;
    forEachTexel(resized(faces[face], {irradianceSide, irradianceSide}, {}),
                 [&](const Texel& texel) {
                   const auto [direction, solidAngle] = patchOf(face, at++, irradianceSide);
                   patches->push_back({direction, solidAngle, std::bit_cast<glm::vec4>(texel)});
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
