#include "pipeline/builders/mesh/shrink/quantizer.hpp"

#include <cmath>

#include "kiln/internal/mesh_coding.hpp"
#include "pipeline/builders/model/geometry.hpp"
#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::uint32_t usualPositionBits = 14;
constexpr std::uint32_t mostPositionBits = 16;
constexpr int uvBits = 12;

// All three axes have one scale, so that a model matrix which includes it still serves for normals.
struct PositionGrid {
  PositionGrid(const Bounds& bounds, std::uint32_t bits)
      : largest(bits <= 8 ? 255 : 65535), quantization{bounds.min, 1, bits} {
    const double side = longestSideOf(bounds);
    const double scale = side * largest / ((1 << bits) - 1);
    isUsable = scale <= std::numeric_limits<float>::max() &&
               (side == 0 || scale >= std::numeric_limits<float>::min());
    if (isUsable && side > 0) quantization.scale = static_cast<float>(scale);
  }

  Vector3 stored(const Vector3& position) const {
    const Point steps =
        (pointOf(position) - pointOf(quantization.offset)) * (largest / double{quantization.scale});
    return std::bit_cast<Vector3>(glm::vec3(glm::ivec3(steps + 0.5)) / largest);
  }

  // Stops once it is past `limit`.
  double errorOver(std::span<const Vector3> positions, double limit) const {
    double error = 0;
    for (std::size_t at = 0; at < positions.size() && error <= limit; ++at)
      error = std::max(error, glm::distance(pointOf(positions[at]),
                                            pointOf(quantization.restore(stored(positions[at])))));
    return error;
  }

  float largest;
  Quantization quantization;
  bool isUsable;
};

AttributeFormat quantizePositions(Mesh& mesh, double maxError) {
  const Bounds bounds = boundsOf(mesh.positions);
  const double limit = maxError > 0 ? maxError : std::numeric_limits<double>::max();
  for (std::uint32_t bits = maxError > 0 ? 1 : usualPositionBits; bits <= mostPositionBits;
       ++bits) {
    PositionGrid grid(bounds, bits);
    if (!grid.isUsable) continue;
    const double error = grid.errorOver(mesh.positions, limit);
    if (error > limit) continue;
    for (Vector3& position : mesh.positions) position = grid.stored(position);
    grid.quantization.positionError = static_cast<float>(error);
    mesh.quantization = grid.quantization;
    return bits <= 8 ? AttributeFormat::Unorm8x4 : AttributeFormat::Unorm16x4;
  }
  return AttributeFormat::Float3;
}

// Only to directions that two bytes can stand for, which is what `compress` then stores. Returns
// the largest error in degrees.
template <typename Item>
float quantizeDirections(std::vector<Item>& directions) {
  double leastCosine = 1;
  for (Item& direction : directions) {
    const Point exact =
        pointOf(direction) == Point(0) ? Point(0, 0, 1) : directionOf(pointOf(direction));
    const auto [u, v] = foldOctahedral(exact.x, exact.y, exact.z);
    double best = -1;
    for (const double tryU : {std::floor(u), std::ceil(u)}) {
      for (const double tryV : {std::floor(v), std::ceil(v)}) {
        const auto [x, y, z] =
            unfoldOctahedral(static_cast<std::int8_t>(tryU), static_cast<std::int8_t>(tryV));
        const double cosine = glm::dot(exact, directionOf({x, y, z}));
        if (cosine <= best) continue;
        best = cosine;
        std::ranges::copy(vectorOf(Point(x, y, z) / 127.0), direction.begin());
      }
    }
    leastCosine = std::min(leastCosine, best);
  }
  return static_cast<float>(glm::degrees(std::acos(leastCosine)));
}

// A shader must get uvs as they are, so those outside 0 to 1 stay floats, on a grid as fine.
AttributeFormat quantizeUvs(std::vector<Vector2>& uvs, float& error) {
  const std::span numbers(uvs.front().data(), 2 * uvs.size());
  const auto [least, most] = std::ranges::minmax(numbers);
  const bool isUnorm = least >= 0 && most <= 1;
  int exponent = 0;
  std::frexp(std::clamp(double{most} - least, 1.0 / 16, 1.0), &exponent);
  const double step = std::ldexp(isUnorm ? 65536.0 / 65535 : 1, exponent - 1 - uvBits);
  for (float& number : numbers) {
    const double onGrid = std::round(number / step) * step + 0.0;
    const auto rounded = static_cast<float>(isUnorm ? std::min(onGrid, 1.0) : onGrid);
    error = std::max(error, std::abs(rounded - number));
    number = rounded;
  }
  return isUnorm ? AttributeFormat::Unorm16x2 : AttributeFormat::Float2;
}

// They add up to exactly 1, or a skin would drift from the origin.
void quantizeWeights(std::vector<Vector4>& allWeights) {
  for (Vector4& weights : allWeights) {
    const double total = double{weights[0]} + weights[1] + weights[2] + weights[3];
    double sum = 0;
    double given = 0;
    for (float& weight : weights) {
      sum += weight;
      const double upToHere = total > 0 ? std::round(255 * sum / total) : 0;
      weight = static_cast<float>((upToHere - given) / 255);
      given = upToHere;
    }
  }
}

AttributeFormat quantizeAttribute(Mesh& mesh, Attribute attribute, double maxError,
                                  Quantization& errors) {
  switch (attribute.semantic) {
    case Semantic::Position: return quantizePositions(mesh, maxError);
    case Semantic::Uv: return quantizeUvs(mesh.uvs, errors.uvError);
    case Semantic::Uv1: return quantizeUvs(mesh.uvs1, errors.uvError);
    case Semantic::Joints:
      return mesh.skeleton.size() <= 256 ? AttributeFormat::Uint8x4 : AttributeFormat::Uint16x4;
    case Semantic::Normal:
      errors.normalError = quantizeDirections(mesh.normals);
      return AttributeFormat::Snorm8x4;
    case Semantic::Tangent:
      quantizeDirections(mesh.tangents);
      for (Vector4& tangent : mesh.tangents) tangent[3] = tangent[3] < 0 ? -1 : 1;
      return AttributeFormat::Snorm8x4;
    case Semantic::Weights: quantizeWeights(mesh.weights); return AttributeFormat::Unorm8x4;
    case Semantic::Color: break;
  }
  return attribute.format;
}

}  // namespace

std::array<double, 2> foldOctahedral(double x, double y, double z) {
  const double scale = 127 / (std::abs(x) + std::abs(y) + std::abs(z));
  const double fold = z < 0 ? -z : 0;
  const auto folded = [&](double number) {
    return std::clamp((number < 0 ? number - fold : number + fold) * scale, -127.0, 127.0);
  };
  return {folded(x), folded(y)};
}

VertexLayout quantize(Mesh& mesh, const VertexLayout& layout, double maxError) {
  VertexLayout smaller;
  Quantization errors;
  for (const Attribute& attribute : layout.attributes()) {
    smaller.add({attribute.semantic, quantizeAttribute(mesh, attribute, maxError, errors),
                 static_cast<std::uint16_t>(smaller.size())});
  }
  Quantization& result = mesh.quantization ? *mesh.quantization : mesh.quantization.emplace();
  result.normalError = errors.normalError;
  result.uvError = errors.uvError;
  return smaller;
}

}  // namespace kiln::pipeline
