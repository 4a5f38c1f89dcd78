#include "preview/paint.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/srgb.hpp"
#include "pipeline/builders/texture/blocks/block_decoder.hpp"
#include "preview/texels.hpp"

namespace kiln::preview {
namespace {

std::uint32_t wrapped(float place, std::uint32_t size, Wrap wrap) {
  const auto side = static_cast<float>(size);
  if (wrap == Wrap::Repeat) place = glm::mod(place, side);
  if (wrap == Wrap::Mirror)
    place = side - 0.5F - std::abs(glm::mod(place, 2 * side) - (side - 0.5F));
  return place > 0 ? static_cast<std::uint32_t>(std::min(place, side - 1)) : 0;
}

// A triangle's own tangent serves a mesh that has none.
glm::vec4 tangentAt(const SurfacePoint& point, glm::vec3 normal) {
  const Drawable& drawable = point.drawable;
  if (!drawable.tangents.empty()) return point.blend(drawable.tangents);
  const auto edgeTo = [&](const auto& values, std::size_t corner) {
    return values[point.corners[corner]] - values[point.corners[0]];
  };
  const glm::vec2 a = edgeTo(drawable.uvs, 1);
  const glm::vec2 b = edgeTo(drawable.uvs, 2);
  const float sign = a.x * b.y < a.y * b.x ? -1 : 1;
  const glm::vec3 right =
      sign * (b.y * edgeTo(drawable.positions, 1) - a.y * edgeTo(drawable.positions, 2));
  const glm::vec3 down =
      sign * (a.x * edgeTo(drawable.positions, 2) - b.x * edgeTo(drawable.positions, 1));
  return {right, glm::dot(glm::cross(normal, right), down) > 0 ? -1 : 1};
}

}  // namespace

glm::vec3 unitOr(glm::vec3 direction, glm::vec3 fallback) {
  const float length = glm::length(direction);
  return length > 0 && std::isfinite(length) ? direction / length : fallback;
}

Sampler::Sampler(const LookTexture& texture, double mostTexels)
    : sampling_(texture.sampling), mapping_(texture.mapping) {
  const auto view = viewTexture(bytesOf(texture.file));
  for (std::uint32_t number = 0; view && number < view->levelCount; ++number) {
    format_ = view->format;
    level_ = view->level(number);
    if (std::max(level_.width, level_.height) <= mostTexels) break;
  }
}

glm::vec4 Sampler::texelAt(glm::vec2 place) const {
  const Color texel =
      preview::texelAt(format_, level_, wrapped(place.x, level_.width, sampling_.wrapU),
                       wrapped(place.y, level_.height, sampling_.wrapV));
  glm::vec4 value = glm::vec4(texel[0], texel[1], texel[2], texel[3]) / 255.0F;
  const bool hasCurve = infoOf(format_).isSrgb || pipeline::holdsFloats(format_);
  for (int channel = 0; channel < 3 && hasCurve; ++channel)
    value[channel] = pipeline::linearFromSrgbByte(texel[channel]);
  return value;
}

glm::vec4 Sampler::at(const SurfacePoint& point) const {
  if (!isThere()) return glm::vec4(1);
  const Drawable& drawable = point.drawable;
  const auto& uvs = mapping_.set == 1 && !drawable.uvs1.empty() ? drawable.uvs1 : drawable.uvs;
  const glm::vec2 uv = uvs.empty() ? glm::vec2(0) : point.blend(uvs);
  const glm::vec2 place = std::bit_cast<glm::vec2>(mapping_.apply({uv.x, uv.y})) *
                          glm::vec2(level_.width, level_.height);
  if (sampling_.filter == Filter::Nearest || level_.width * level_.height == 1)
    return texelAt(glm::floor(place));
  const glm::vec2 first = glm::floor(place - 0.5F);
  const glm::vec2 share = place - 0.5F - first;
  const auto rowAt = [&](float down) {
    return glm::mix(texelAt(first + glm::vec2(0, down)), texelAt(first + glm::vec2(1, down)),
                    share.x);
  };
  return glm::mix(rowAt(0), rowAt(1), share.y);
}

Paint::Paint(const Look& look, double mostTexels)
    : look_(&look),
      colors_(look.colors, mostTexels),
      normals_(look.normals, mostTexels),
      emissives_(look.emissives, mostTexels),
      occlusions_(look.occlusions, mostTexels) {}

// A mesh that has no colours of any kind is a light grey, which shows its shape better than white.
glm::vec4 Paint::colorAt(const SurfacePoint& point) const {
  const glm::vec4 color = std::bit_cast<glm::vec4>(look_->color) * colors_.at(point);
  if (!point.drawable.colors.empty()) return color * point.blend(point.drawable.colors);
  return look_->hasMaterial ? color : glm::vec4(0.7F, 0.7F, 0.7F, 1);
}

glm::vec3 Paint::glowAt(const SurfacePoint& point) const {
  const auto glow = std::bit_cast<glm::vec3>(look_->emissive);
  return glow == glm::vec3(0) ? glow : glow * glm::vec3(emissives_.at(point));
}

glm::vec3 Paint::normalAt(const SurfacePoint& point, glm::vec3 normal) const {
  if (!normals_.isThere() || point.drawable.uvs.empty()) return normal;
  const glm::vec4 given = tangentAt(point, normal);
  const glm::vec3 tangent =
      unitOr(glm::vec3(given) - normal * glm::dot(normal, glm::vec3(given)), {});
  const glm::vec2 slope = 2.0F * glm::vec2(normals_.at(point)) - 1.0F;
  const float height = std::sqrt(std::max(1 - glm::dot(slope, slope), 0.0F));
  return unitOr(
      look_->normalScale * (slope.x * tangent + slope.y * given.w * glm::cross(normal, tangent)) +
          height * normal,
      normal);
}

}  // namespace kiln::preview
