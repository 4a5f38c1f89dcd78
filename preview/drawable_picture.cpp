#include "preview/drawable_picture.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "pipeline/base/system/parallel.hpp"
#include "pipeline/base/system/system.hpp"
#include "preview/rasterizer.hpp"
#include "preview/texels.hpp"

namespace kiln::preview {
namespace {

glm::vec3 fromColor(Color color) { return glm::vec3(color[0], color[1], color[2]) / 255.0F; }

Color toColor(glm::vec3 color) {
  return std::bit_cast<Color>(
      glm::vec<4, std::uint8_t>(glm::min(color, 1.0F) * 255.0F + 0.5F, 255));
}

glm::vec3 unitOr(glm::vec3 direction, glm::vec3 fallback) {
  const float length = glm::length(direction);
  return length > 0 && std::isfinite(length) ? direction / length : fallback;
}

// It repeats, and takes the nearest texel.
class Sampler {
 public:
  Sampler(std::string_view file, double mostTexels) {
    const auto texture = viewTexture(std::as_bytes(std::span(file)));
    for (std::uint32_t number = 0; texture && number < texture->levelCount; ++number) {
      format_ = texture->format;
      level_ = texture->level(number);
      if (std::max(level_.width, level_.height) <= mostTexels) break;
    }
  }

  bool isThere() const { return level_.width > 0; }

  glm::vec3 at(glm::vec2 uv) const {
    const glm::uvec2 size(level_.width, level_.height);
    const glm::uvec2 texel = glm::min(glm::uvec2(glm::fract(uv) * glm::vec2(size)), size - 1U);
    return fromColor(texelAt(format_, level_, texel.x, texel.y));
  }

 private:
  TextureFormat format_{};
  TextureLevel level_{};
};

struct Paint {
  glm::vec3 color;
  Sampler colors;
  Sampler normals;
};

class Painter {
 public:
  Painter(const Drawable& drawable, std::span<const Look> looks, const Viewpoint& viewpoint,
          Size size, int lineWidth)
      : drawable_(drawable),
        triangles_(drawable.levels.at(viewpoint.level)),
        viewpoint_(viewpoint),
        lineWidth_(lineWidth),
        camera_(viewpoint, size),
        points_(drawable.positions.size()),
        canvas_(size) {
    const double mostTexels = size.height * viewpoint.zoom / 2;
    for (const Look& look : looks)
      paints_.push_back({fromColor(look.color),
                         {look.colorTexture, mostTexels},
                         {look.normalTexture, mostTexels}});
    std::ranges::transform(drawable.positions, points_.begin(),
                           [&](glm::vec3 it) { return camera_.project(it); });
    hits_ = rasterize(points_, triangles_, size, viewpoint.marksBackFaces);
  }

  Canvas paint() && {
    constexpr std::size_t pixelsPerRun = 1 << 16;
    pipeline::inParallel(hits_.size(), pixelsPerRun,
                         hits_.size() > pixelsPerRun ? pipeline::coreCount() : 1,
                         [&](std::size_t begin, std::size_t end) {
                           for (std::size_t at = begin; at < end; ++at) {
                             if (hits_[at].nearness > 0) canvas_.pixels[at] = colorAt(at);
                           }
                         });
    if (viewpoint_.normals) drawNormals();
    return std::move(canvas_);
  }

 private:
  Color colorAt(std::size_t at) const {
    const std::size_t row = at / canvas_.size.width;
    const glm::dvec2 pixel = glm::dvec2(at % canvas_.size.width, row) + 0.5;
    const Drawable::Triangle& triangle = triangles_[hits_[at].triangle];
    glm::dvec3 weights;
    double area = 0;
    for (int corner = 0; corner < 3; ++corner) {
      const glm::dvec2 from = points_[triangle.corners[(corner + 1) % 3]];
      const glm::dvec2 to = points_[triangle.corners[(corner + 2) % 3]];
      const double share = facingArea(pixel, from, to);
      if (viewpoint_.wireframe && std::abs(share) < 0.6 * lineWidth_ * glm::distance(from, to))
        return wireColor;
      weights[corner] = share * points_[triangle.corners[corner]].z;
      area += share;
    }
    return shade(triangle, weights / (weights.x + weights.y + weights.z), area > 0);
  }

  Color shade(const Drawable::Triangle& triangle, glm::vec3 weights, bool isFront) const {
    const auto& corners = triangle.corners;
    const auto blend = [&](const auto& values) {
      return weights.x * values[corners[0]] + weights.y * values[corners[1]] +
             weights.z * values[corners[2]];
    };
    const auto& positions = drawable_.positions;
    glm::vec3 normal = unitOr(glm::cross(positions[corners[1]] - positions[corners[0]],
                                         positions[corners[2]] - positions[corners[0]]),
                              {0, 1, 0});
    if (!isFront) return toColor(fromColor(backFaceColor) * (0.4F + 0.6F * lightOn(-normal)));
    if (!drawable_.normals.empty()) normal = unitOr(blend(drawable_.normals), normal);

    glm::vec3 color = drawable_.colors.empty() ? glm::vec3(0.85F) : blend(drawable_.colors);
    const Paint* paint = triangle.submesh < paints_.size() ? &paints_[triangle.submesh] : nullptr;
    if (paint != nullptr) color *= paint->color;
    if (paint != nullptr && !drawable_.uvs.empty()) {
      const glm::vec2 uv = blend(drawable_.uvs);
      if (paint->colors.isThere()) color *= paint->colors.at(uv);
      if (paint->normals.isThere() && !drawable_.tangents.empty())
        normal = bent(normal, blend(drawable_.tangents), paint->normals.at(uv));
    }
    return toColor(glm::max(color, 0.0F) * lightOn(normal));
  }

  static glm::vec3 bent(glm::vec3 normal, glm::vec4 tangent, glm::vec2 stored) {
    const glm::vec2 slope = 2.0F * stored - 1.0F;
    const float height = std::sqrt(std::max(1 - glm::dot(slope, slope), 0.0F));
    const glm::vec3 bitangent = glm::cross(normal, glm::vec3(tangent)) * tangent.w;
    return unitOr(slope.x * glm::vec3(tangent) + slope.y * bitangent + height * normal, normal);
  }

  float lightOn(glm::vec3 normal) const {
    return 0.3F + 0.75F * std::max(glm::dot(camera_.turn(normal), {-0.36F, 0.48F, 0.8F}), 0.0F);
  }

  // Of the vertices that the level uses.
  void drawNormals() {
    const auto length = static_cast<float>(0.07 / std::max(viewpoint_.zoom, 1.0));
    std::vector<bool> isUsed(drawable_.positions.size());
    for (const Drawable::Triangle& triangle : triangles_) {
      for (const std::uint32_t corner : triangle.corners) isUsed[corner] = true;
    }
    for (std::size_t vertex = 0; vertex < drawable_.normals.size(); ++vertex) {
      const glm::vec3 tip =
          drawable_.positions[vertex] + length * unitOr(drawable_.normals[vertex], {});
      if (isUsed[vertex]) drawLine(points_[vertex], camera_.project(tip));
    }
  }

  void drawLine(glm::vec3 from, glm::vec3 to) {
    const int steps = 1 + static_cast<int>(glm::distance(glm::vec2(from), glm::vec2(to)));
    for (int step = 0; step <= steps; ++step) {
      const glm::vec3 point =
          glm::mix(from, to, static_cast<float>(step) / static_cast<float>(steps));
      for (int dot = 0; dot < lineWidth_ * lineWidth_; ++dot) {
        const glm::ivec2 pixel = glm::ivec2(point) + glm::ivec2(dot % lineWidth_, dot / lineWidth_);
        if (canvas_.has(pixel.x, pixel.y) &&
            1.001F * point.z >=
                hits_[static_cast<std::size_t>(pixel.y) * canvas_.size.width + pixel.x].nearness)
          canvas_.at(pixel.x, pixel.y) = normalColor;
      }
    }
  }

  const Drawable& drawable_;
  std::span<const Drawable::Triangle> triangles_;
  const Viewpoint& viewpoint_;
  int lineWidth_;
  Camera camera_;
  std::vector<Paint> paints_;
  std::vector<glm::vec3> points_;
  std::vector<Hit> hits_;
  Canvas canvas_;
};

}  // namespace

Canvas drawDrawable(const Drawable& drawable, std::span<const Look> looks,
                    const Viewpoint& viewpoint, Size size, int lineWidth) {
  return Painter(drawable, looks, viewpoint, size, lineWidth).paint();
}

}  // namespace kiln::preview
