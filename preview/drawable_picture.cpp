#include "preview/drawable_picture.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "pipeline/base/system/parallel.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/builders/srgb.hpp"
#include "preview/paint.hpp"
#include "preview/rasterizer.hpp"

namespace kiln::preview {
namespace {

// Blended triangles are left out once they have covered the whole picture this many times.
constexpr std::size_t mostLayers = 16;

// Linear light, multiplied by its alpha.
using Light = glm::vec4;

Color toColor(Light light) {
  constexpr std::size_t steps = 1 << 14;
  static const std::array table = [] {
    std::array<std::uint8_t, steps + 1> bytes{};
    for (std::size_t at = 0; at <= steps; ++at)
      bytes[at] = static_cast<std::uint8_t>(
          std::lround(255 * pipeline::srgbFromLinear(static_cast<double>(at) / steps)));
    return bytes;
  }();
  const auto byteOf = [&](float channel) {
    const float share = channel / light.a;
    return table[share > 0 ? static_cast<std::size_t>(std::min(share, 1.0F) * steps) : 0];
  };
  return {byteOf(light.r), byteOf(light.g), byteOf(light.b),
          static_cast<std::uint8_t>(std::lround(255 * light.a))};
}

Light lightOf(Color color) {
  const auto linear = [&](std::size_t at) { return pipeline::linearFromSrgb(color[at] / 255.0); };
  return {linear(0), linear(1), linear(2), 1};
}

class Painter {
 public:
  Painter(const Drawable& drawable, std::span<const Look> looks, const Viewpoint& viewpoint,
          Size size, int lineWidth)
      : drawable_(drawable),
        triangles_(
            drawable.levels[std::min<std::size_t>(viewpoint.level, drawable.levels.size() - 1)]),
        viewpoint_(viewpoint),
        lineWidth_(lineWidth),
        camera_(viewpoint, size),
        points_(drawable.positions.size()),
        canvas_(size),
        hits_(canvas_.pixels.size()) {
    static const Look none;
    const double mostTexels = size.height * viewpoint.zoom;
    for (const Look& look : looks) paints_.emplace_back(look, mostTexels);
    paints_.emplace_back(none, mostTexels);
    std::ranges::transform(drawable.positions, points_.begin(),
                           [&](glm::vec3 it) { return camera_.project(it); });
  }

  Canvas paint() && {
    findHits(false);
    findHits(true);
    std::ranges::sort(layers_, {}, [](const Layer& it) {
      return std::tuple(it.pixel, it.hit.nearness, it.hit.triangle);
    });
    constexpr std::size_t pixelsPerRun = 1 << 16;
    pipeline::inParallel(hits_.size(), pixelsPerRun,
                         hits_.size() > pixelsPerRun ? pipeline::coreCount() : 1,
                         [&](std::size_t begin, std::size_t end) { paintRun(begin, end); });
    if (viewpoint_.normals) drawNormals();
    if (viewpoint_.skeleton || triangles_.empty()) drawSkeleton();
    return std::move(canvas_);
  }

 private:
  // A blended triangle that is in front of a pixel's nearest opaque one.
  struct Layer {
    std::size_t pixel;
    Hit hit;
  };

  const Paint& paintOf(const Drawable::Triangle& triangle) const {
    return paints_[std::min<std::size_t>(triangle.submesh, paints_.size() - 1)];
  }

  bool facesCamera(const Drawable::Triangle& triangle) const {
    const auto [a, b, c] = triangle.corners;
    return facingArea(points_[a], points_[b], points_[c]) > 0;
  }

  // Only an opaque surface has its back marked, since the back of glass is always in view.
  void findHits(bool ofBlended) {
    for (std::uint32_t number = 0; number < triangles_.size(); ++number) {
      const Drawable::Triangle& triangle = triangles_[number];
      const Paint& paint = paintOf(triangle);
      const Surface& surface = paint.surface();
      const bool showsBack = surface.isTwoSided != 0 ||
                             (viewpoint_.marksBackFaces && surface.alphaMode == AlphaMode::Opaque);
      if ((surface.alphaMode == AlphaMode::Blend) != ofBlended ||
          !(showsBack || facesCamera(triangle)))
        continue;
      const auto [a, b, c] = triangle.corners;
      rasterize(points_[a], points_[b], points_[c], canvas_.size,
                [&](std::size_t pixel, float nearness) {
                  if (nearness <= hits_[pixel].nearness) return;
                  if (surface.alphaCutoff > 0 &&
                      paint.colorAt(pointAt(pixel, triangle).first).a < surface.alphaCutoff)
                    return;
                  if (!ofBlended) hits_[pixel] = {nearness, number};
                  if (ofBlended && layers_.size() < mostLayers * hits_.size())
                    layers_.push_back({pixel, {nearness, number}});
                });
    }
  }

  void paintRun(std::size_t begin, std::size_t end) {
    auto layer = std::ranges::lower_bound(layers_, begin, {}, &Layer::pixel);
    for (std::size_t pixel = begin; pixel < end; ++pixel) {
      Light light = hits_[pixel].nearness > 0 ? lightAt(pixel, hits_[pixel]) : Light(0);
      for (; layer != layers_.end() && layer->pixel == pixel; ++layer) {
        const Light above = lightAt(pixel, layer->hit);
        light = above + (1 - above.a) * light;
      }
      if (light.a > 0) canvas_.pixels[pixel] = toColor(light);
    }
  }

  // Returns the point that a pixel shows, and whether it is on a wire.
  std::pair<SurfacePoint, bool> pointAt(std::size_t at, const Drawable::Triangle& triangle) const {
    const std::size_t row = at / canvas_.size.width;
    const glm::dvec2 pixel = glm::dvec2(at % canvas_.size.width, row) + 0.5;
    glm::dvec3 weights;
    bool isOnWire = false;
    for (int corner = 0; corner < 3; ++corner) {
      const glm::dvec2 from = points_[triangle.corners[(corner + 1) % 3]];
      const glm::dvec2 to = points_[triangle.corners[(corner + 2) % 3]];
      const double share = facingArea(pixel, from, to);
      isOnWire |=
          viewpoint_.wireframe && std::abs(share) < 0.6 * lineWidth_ * glm::distance(from, to);
      weights[corner] = share * points_[triangle.corners[corner]].z;
    }
    return {{drawable_, triangle.corners, weights / (weights.x + weights.y + weights.z)}, isOnWire};
  }

  Light lightAt(std::size_t pixel, Hit hit) const {
    static const Light wire = lightOf(wireColor);
    static const Light back = lightOf(backFaceColor);
    const Drawable::Triangle& triangle = triangles_[hit.triangle];
    const auto [point, isOnWire] = pointAt(pixel, triangle);
    if (isOnWire) return wire;
    const Paint& paint = paintOf(triangle);
    const auto edgeTo = [&](std::size_t corner) {
      return drawable_.positions[triangle.corners[corner]] -
             drawable_.positions[triangle.corners[0]];
    };
    glm::vec3 normal = unitOr(glm::cross(edgeTo(1), edgeTo(2)), {0, 1, 0});
    const float side = facesCamera(triangle) ? 1 : -1;
    if (side < 0 && paint.surface().isTwoSided == 0)
      return {glm::vec3(back) * (0.25F + 0.75F * lightOn(-normal)), 1};
    if (!drawable_.normals.empty()) normal = unitOr(point.blend(drawable_.normals), normal);

    const glm::vec4 color = paint.colorAt(point);
    glm::vec3 lit(color);
    if (paint.surface().isUnlit == 0)
      lit = lit * lightOn(side * paint.normalAt(point, normal)) * paint.occlusionAt(point) +
            paint.glowAt(point);
    const float alpha = paint.surface().alphaMode != AlphaMode::Blend ? 1
                        : color.a > 0                                 ? std::min(color.a, 1.0F)
                                                                      : 0;
    return {lit * alpha, alpha};
  }

  float lightOn(glm::vec3 normal) const {
    return 0.12F + 0.88F * std::max(glm::dot(camera_.turn(normal), {-0.36F, 0.48F, 0.8F}), 0.0F);
  }

  // Draws a short line along the normal of each vertex that the level uses.
  void drawNormals() {
    const auto length = static_cast<float>(0.07 / std::max(viewpoint_.zoom, 1.0));
    std::vector<bool> isUsed(drawable_.positions.size());
    for (const Drawable::Triangle& triangle : triangles_) {
      for (const std::uint32_t corner : triangle.corners) isUsed[corner] = true;
    }
    for (std::size_t vertex = 0; vertex < drawable_.normals.size(); ++vertex) {
      const glm::vec3 tip =
          drawable_.positions[vertex] + length * unitOr(drawable_.normals[vertex], {});
      if (isUsed[vertex]) drawLine(points_[vertex], camera_.project(tip), normalColor, lineWidth_);
    }
  }

  // The skeleton shows through the skin. A joint far outside the sphere may be behind the camera.
  void drawSkeleton() {
    const auto inFront = [&](glm::vec3 place) {
      return glm::vec3(glm::vec2(camera_.project(place)), 1e9F);
    };
    for (const auto& [from, to] : drawable_.bones) {
      if (std::max(glm::length(from), glm::length(to)) > 2) continue;
      drawLine(inFront(from), inFront(to), boneColor, 2 * lineWidth_);
      drawLine(inFront(to), inFront(to), boneColor, 6 * lineWidth_);
    }
  }

  void drawLine(glm::vec3 from, glm::vec3 to, Color color, int width) {
    const int steps = 1 + static_cast<int>(glm::distance(glm::vec2(from), glm::vec2(to)));
    for (int step = 0; step <= steps; ++step) {
      const glm::vec3 point =
          glm::mix(from, to, static_cast<float>(step) / static_cast<float>(steps));
      for (int dot = 0; dot < width * width; ++dot) {
        const glm::ivec2 pixel =
            glm::ivec2(point) + glm::ivec2(dot % width, dot / width) - (width - 1) / 2;
        if (canvas_.has(pixel.x, pixel.y) &&
            1.001F * point.z >=
                hits_[static_cast<std::size_t>(pixel.y) * canvas_.size.width + pixel.x].nearness)
          canvas_.at(pixel.x, pixel.y) = color;
      }
    }
  }

  const Drawable& drawable_;
  std::span<const Drawable::Triangle> triangles_;
  const Viewpoint& viewpoint_;
  int lineWidth_;
  Camera camera_;
  std::vector<Paint> paints_;  // One for each submesh that has a look, and then a plain one.
  std::vector<glm::vec3> points_;
  Canvas canvas_;
  std::vector<Hit> hits_;  // The nearest opaque triangle at each pixel.
  std::vector<Layer> layers_;
};

}  // namespace

Canvas drawDrawable(const Drawable& drawable, std::span<const Look> looks,
                    const Viewpoint& viewpoint, Size size, int lineWidth) {
  return Painter(drawable, looks, viewpoint, size, lineWidth).paint();
}

}  // namespace kiln::preview
