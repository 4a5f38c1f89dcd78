#pragma once

#include "kiln/texture.hpp"
#include "preview/drawable.hpp"
#include "preview/preview_asset.hpp"

namespace kiln::preview {

// A point on a drawable's triangle, as a weight for each corner.
struct SurfacePoint {
  const Drawable& drawable;
  const std::array<std::uint32_t, 3>& corners;
  glm::vec3 weights;

  template <typename Value>
  Value blend(const std::vector<Value>& values) const {
    return weights.x * values[corners[0]] + weights.y * values[corners[1]] +
           weights.z * values[corners[2]];
  }
};

// Samples one mip level of a texture. Its colours come out linear, and where there is none it is
// white.
class Sampler {
 public:
  Sampler(const LookTexture& texture, double mostTexels);

  bool isThere() const { return level_.width > 0; }
  glm::vec4 at(const SurfacePoint& point) const;

 private:
  glm::vec4 texelAt(glm::vec2 place) const;

  Sampling sampling_;
  UvMapping mapping_;
  TextureFormat format_{};
  TextureLevel level_{};
};

// Says what a Look makes of a point, before any light falls on it. The look must outlive it.
class Paint {
 public:
  // It uses the largest mip levels that have at most `mostTexels` on a side.
  Paint(const Look& look, double mostTexels);

  const Surface& surface() const { return look_->surface; }
  glm::vec4 colorAt(const SurfacePoint& point) const;
  glm::vec3 glowAt(const SurfacePoint& point) const;
  float occlusionAt(const SurfacePoint& point) const { return occlusions_.at(point).r; }
  // Returns the normal, turned by the normal map.
  glm::vec3 normalAt(const SurfacePoint& point, glm::vec3 normal) const;

 private:
  const Look* look_;
  Sampler colors_;
  Sampler normals_;
  Sampler emissives_;
  Sampler occlusions_;
};

glm::vec3 unitOr(glm::vec3 direction, glm::vec3 fallback);

}  // namespace kiln::preview
