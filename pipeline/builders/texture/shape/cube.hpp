// A cube's faces are in the order +x, -x, +y, -y, +z, -z. OpenGL, Direct3D and Vulkan all map a
// direction to a face's texel in one way, so one cube serves them all.
#pragma once

#include <optional>

#include "pipeline/builders/texture/shape/picture.hpp"

namespace kiln::pipeline {

using Direction = std::array<float, 3>;
using Faces = std::array<Picture, 6>;

// `across` and `down` run from -1 to 1 over the face. The direction has length 1.
Direction directionAt(std::size_t face, float across, float down);

// Returns faces whose texels are texelAt(direction), worked out as they are read.
Faces facesOf(std::uint32_t side, const std::function<Texel(Direction)>& texelAt);

// The middle of a panorama is towards +x, its top towards +y, and its right half around +z.
Faces facesOfPanorama(const Picture& panorama);
// Takes a cross of 4 x 3 or 3 x 4 squares, or a strip of six. Returns nothing for any other shape.
std::optional<Faces> facesOfCross(const Picture& cross);

// Holds a picture's texels, and blends the four around any place.
class BlendedTexels {
 public:
  explicit BlendedTexels(const Picture& picture);

  // `u` and `v` run from 0 to 1. Past the edges, a texel repeats unless `wrapsAcross`.
  Texel at(float u, float v, bool wrapsAcross = false) const;

 private:
  Extent size_;
  std::vector<Texel> texels_;
};

// Returns the face that a direction points at, and the place on it, from 0 to 1.
std::tuple<std::size_t, float, float> placeOnCube(Direction direction);

}  // namespace kiln::pipeline
