#pragma once

#include "kiln/container.hpp"

namespace kiln {

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };
enum class Filter : std::uint8_t { Linear, Nearest };

struct Sampling {
  Wrap wrapU = Wrap::Repeat;
  Wrap wrapV = Wrap::Repeat;
  Filter filter = Filter::Linear;
  std::uint8_t zero = 0;

  bool operator==(const Sampling&) const = default;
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
};

Result<MaterialView> viewMaterial(Bytes file, Target target);

inline constexpr Tag effectPathTag{'E', 'F', 'C', 'T'};        // A path's bytes and a NUL.
inline constexpr Tag materialBlocksTag{'M', 'B', 'L', 'K'};    // MaterialBlockRecords.
inline constexpr Tag valuesTag{'V', 'A', 'L', 'S'};            // The blocks' bytes.
inline constexpr Tag materialTexturesTag{'M', 'T', 'E', 'X'};  // MaterialTextureRecords.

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
