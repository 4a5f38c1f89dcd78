#pragma once

#include "kiln/container.hpp"

namespace kiln {

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };
enum class Filter : std::uint8_t { Linear, Nearest };

// The filter for a texture that is drawn smaller than it is. The first word is the filter within a
// level, and the second that between two levels. Nearest and Linear alone sample only level 0.
enum class MinFilter : std::uint8_t {
  AsFilter,  // Sampling::filter serves for both.
  Nearest,
  Linear,
  NearestMipNearest,
  LinearMipNearest,
  NearestMipLinear,
  LinearMipLinear
};

struct Sampling {
  Wrap wrapU = Wrap::Repeat;
  Wrap wrapV = Wrap::Repeat;
  Filter filter = Filter::Linear;
  MinFilter minFilter = MinFilter::AsFilter;

  // Returns minFilter, with AsFilter replaced by what it stands for.
  MinFilter minification() const {
    if (minFilter != MinFilter::AsFilter) return minFilter;
    return filter == Filter::Linear ? MinFilter::LinearMipLinear : MinFilter::NearestMipNearest;
  }

  bool operator==(const Sampling&) const = default;
};

// A matrix of three columns and two rows, stored by columns. It multiplies (u, v, 1).
using UvTransform = std::array<float, 6>;

// Where a texture is sampled. Only a model's material has any other mapping than the default.
struct UvMapping {
  std::uint32_t set = 0;  // 0 stands for the attribute `uv`, and 1 for `uv1`.
  UvTransform transform{1, 0, 0, 1, 0, 0};

  std::array<float, 2> apply(std::array<float, 2> uv) const {
    return {transform[0] * uv[0] + transform[2] * uv[1] + transform[4],
            transform[1] * uv[0] + transform[3] * uv[1] + transform[5]};
  }
  bool operator==(const UvMapping&) const = default;
};

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

// What a model says of a material beside its numbers and images. The material's effect already has
// the render state for it. A game may use it to draw the blended submeshes last.
struct Surface {
  AlphaMode alphaMode = AlphaMode::Opaque;
  std::uint8_t isTwoSided = 0;
  std::uint8_t isUnlit = 0;
  std::uint8_t zero = 0;
  float alphaCutoff =
      0;  // A fragment with less alpha is discarded. It is 0 unless the mode is Mask.

  bool operator==(const Surface&) const = default;
};

// A name is that of a resource in the reflection of the effect's shaders. A NUL follows each text.
struct MaterialBlock {
  std::string_view name;
  Bytes bytes;  // All of the block, as the shaders lay it out.
};

struct MaterialTexture {
  std::string_view name;
  std::string_view path;
  Sampling sampling;
};

// A checked material. It points into the bytes that it was made from.
struct MaterialView {
  std::string_view effect;  // A run-time path.
  std::uint32_t blockCount = 0;
  std::uint32_t textureCount = 0;
  Container container;

  MaterialBlock block(std::size_t number) const;
  MaterialTexture texture(std::size_t number) const;
  UvMapping mapping(std::size_t textureNumber) const;
  Surface surface() const;
};

Result<MaterialView> viewMaterial(Bytes file, Target target);

inline constexpr Tag effectPathTag{'E', 'F', 'C', 'T'};        // A path's bytes and a NUL.
inline constexpr Tag materialBlocksTag{'M', 'B', 'L', 'K'};    // MaterialBlockRecords.
inline constexpr Tag valuesTag{'V', 'A', 'L', 'S'};            // The blocks' bytes.
inline constexpr Tag materialTexturesTag{'M', 'T', 'E', 'X'};  // MaterialTextureRecords.
// These two are there only where they differ from the defaults.
inline constexpr Tag mappingsTag{'U', 'V', 'M', 'P'};  // A UvMapping for each texture.
inline constexpr Tag surfaceTag{'S', 'U', 'R', 'F'};   // One Surface.

// A text is its offset in the section namesTag.
struct MaterialBlockRecord {
  std::uint32_t name;
  std::uint32_t offset;
  std::uint32_t size;
};

struct MaterialTextureRecord {
  std::uint32_t name;
  std::uint32_t path;
  Sampling sampling;
};

}  // namespace kiln
