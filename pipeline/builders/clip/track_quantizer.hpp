// Turns the values of one track into the fields that runtime/kiln/internal/clip_format.hpp
// describes.
#pragma once

#include "kiln/internal/clip_format.hpp"
#include "pipeline/builders/model/decomposition.hpp"

namespace kiln::pipeline {

struct ScalarTrack {
  std::uint32_t place = 0;
  std::uint32_t stepCode = 0;
  float base = 0;
  std::uint8_t width = 0;
  std::vector<std::uint32_t> fields;  // One for each frame, or none if the width is 0.

  double at(std::size_t frame) const {
    return base + (width == 0 ? 0 : double{stepOf(stepCode)} * fields[frame]);
  }
};

// Uses the fewest bits that keep each value within `tolerance`, as far as 24 can. Returns nothing
// if `absent`, which is what the value is with no track, is near enough to all.
std::optional<ScalarTrack> quantizeScalars(std::span<const double> values, double absent,
                                           double tolerance);

struct RotationTrack {
  using Fields = std::array<std::uint32_t, 4>;

  std::uint32_t place = 0;
  std::uint32_t stepCode = 0;
  std::array<std::int16_t, 4> bases{};
  std::array<std::uint8_t, 4> widths{};
  std::vector<Fields> fields;  // One for each frame.

  glm::dquat rotationOf(const Fields& own) const;
};

// Says how good a rotation is for a frame. It is good enough if the result is 1 or less.
using RotationCost = std::function<double(std::size_t frame, const glm::dquat& rotation)>;

RotationTrack constantRotation(const glm::dquat& rotation, std::size_t frameCount);

// Finds the track with the fewest bits that is good enough in every frame, or else the finest.
RotationTrack quantizeRotations(std::span<const glm::dquat> wanted, const RotationCost& cost);

}  // namespace kiln::pipeline
