// Two ways to find the point of a triangle that is nearest to another: an exact one, and a quick
// guess.
#pragma once

#include <algorithm>
#include <bit>

#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {

using Triangle = std::array<glm::vec3, 3>;

inline double squaredLength(Point vector) { return glm::dot(vector, vector); }

double squaredDistanceToTriangle(Point point, const Triangle& triangle);

// Eight triangles side by side, so that the compiler can work on several at once.
class TriangleLanes {
 public:
  static constexpr std::size_t count = 8;

  // A point of one of the triangles: its first corner, plus v and w times its two edges from there.
  struct Guess {
    std::size_t lane;
    float v;
    float w;
  };

  void load(const std::array<Triangle, count>& triangles) {
    for (std::size_t lane = 0; lane < count; ++lane) {
      const auto& [a, b, c] = triangles[lane];
      for (int axis = 0; axis < 3; ++axis) {
        corner_[axis][lane] = a[axis];
        first_[axis][lane] = b[axis] - a[axis];
        second_[axis][lane] = c[axis] - a[axis];
      }
    }
    for (std::size_t lane = 0; lane < count; ++lane) {
      const float firsts = dot(first_, first_, lane);
      const float both = dot(first_, second_, lane);
      const float seconds = dot(second_, second_, lane);
      const float inverse =
          1 / (firsts * seconds - both * both + std::numeric_limits<float>::min());
      for (int axis = 0; axis < 3; ++axis) {
        toV_[axis][lane] = (seconds * first_[axis][lane] - both * second_[axis][lane]) * inverse;
        toW_[axis][lane] = (firsts * second_[axis][lane] - both * first_[axis][lane]) * inverse;
      }
    }
  }

  // It drops the point onto each triangle's plane, and pushes it roughly inside. So the result is
  // always on a triangle, and nearly the nearest such point.
  Guess guessNearest(glm::vec3 point) const {
    Lanes vs;
    Lanes ws;
    Lanes distances;
    // This clamps with no comparison, which would keep the compiler from using vectors.
    const auto within = [](float number, float most) {
      return (std::abs(number) - std::abs(number - most) + most) / 2;
    };
    for (std::size_t lane = 0; lane < count; ++lane) {
      const float x = point.x - corner_[0][lane];
      const float y = point.y - corner_[1][lane];
      const float z = point.z - corner_[2][lane];
      const float v = vs[lane] =
          within(x * toV_[0][lane] + y * toV_[1][lane] + z * toV_[2][lane], 1);
      const float w = ws[lane] =
          within(x * toW_[0][lane] + y * toW_[1][lane] + z * toW_[2][lane], 1 - v);
      const auto gap = [&](float own, int axis) {
        return own - v * first_[axis][lane] - w * second_[axis][lane];
      };
      distances[lane] = gap(x, 0) * gap(x, 0) + gap(y, 1) * gap(y, 1) + gap(z, 2) * gap(z, 2);
    }
    // The bits of a distance sort as it does, and the lowest three can carry its lane.
    std::uint32_t least = UINT32_MAX;
    for (std::uint32_t lane = 0; lane < count; ++lane)
      least = std::min(least, (std::bit_cast<std::uint32_t>(distances[lane]) & ~7U) | lane);
    return {least & 7, vs[least & 7], ws[least & 7]};
  }

 private:
  using Lanes = std::array<float, count>;
  using Vectors = std::array<Lanes, 3>;

  static float dot(const Vectors& a, const Vectors& b, std::size_t lane) {
    return a[0][lane] * b[0][lane] + a[1][lane] * b[1][lane] + a[2][lane] * b[2][lane];
  }

  Vectors corner_;
  Vectors first_;
  Vectors second_;
  Vectors toV_;  // A dot product with this gives v, and one with toW_ gives w.
  Vectors toW_;
};

}  // namespace kiln::pipeline
