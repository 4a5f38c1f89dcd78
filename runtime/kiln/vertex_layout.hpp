#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace kiln {

// The values are stored in files, and are the locations of vertex inputs that do not give their
// own.
enum class Semantic : std::uint8_t { Position, Color, Normal, Uv, Tangent, Joints, Weights, Uv1 };
inline constexpr std::array allSemantics{Semantic::Position, Semantic::Color,   Semantic::Normal,
                                         Semantic::Uv,       Semantic::Tangent, Semantic::Joints,
                                         Semantic::Weights,  Semantic::Uv1};

constexpr const char* nameOf(Semantic semantic) {
  constexpr std::array names{"position", "color",  "normal",  "uv",
                             "tangent",  "joints", "weights", "uv1"};
  return semantic <= allSemantics.back() ? names[static_cast<std::size_t>(semantic)] : "unknown";
}

// Every target's GPU reads each of these as it is.
enum class AttributeFormat : std::uint8_t {
  Float2 = 1,
  Float3,
  Float4,
  Unorm8x4,
  Snorm8x4,
  Uint8x4,
  Unorm16x2,
  Unorm16x4,
  Uint16x4
};

// What a shader sees: an Unorm runs from 0 to 1, and an Snorm from -1 to 1.
enum class NumberKind : std::uint8_t { Float, Unorm, Snorm, Uint };

struct AttributeFormatInfo {
  const char* name;
  NumberKind kind;
  std::uint32_t count;
  std::uint32_t numberSize;  // The bytes in one number.
};

// A format that this runtime does not know has no numbers.
constexpr AttributeFormatInfo infoOf(AttributeFormat format) {
  switch (format) {
    case AttributeFormat::Float2: return {"float2", NumberKind::Float, 2, 4};
    case AttributeFormat::Float3: return {"float3", NumberKind::Float, 3, 4};
    case AttributeFormat::Float4: return {"float4", NumberKind::Float, 4, 4};
    case AttributeFormat::Unorm8x4: return {"unorm8x4", NumberKind::Unorm, 4, 1};
    case AttributeFormat::Snorm8x4: return {"snorm8x4", NumberKind::Snorm, 4, 1};
    case AttributeFormat::Uint8x4: return {"uint8x4", NumberKind::Uint, 4, 1};
    case AttributeFormat::Unorm16x2: return {"unorm16x2", NumberKind::Unorm, 2, 2};
    case AttributeFormat::Unorm16x4: return {"unorm16x4", NumberKind::Unorm, 4, 2};
    case AttributeFormat::Uint16x4: return {"uint16x4", NumberKind::Uint, 4, 2};
  }
  return {"unknown", NumberKind::Float, 0, 0};
}

constexpr std::uint32_t sizeOf(AttributeFormat format) {
  return infoOf(format).count * infoOf(format).numberSize;
}

// What a shader gets from these bytes, with zeros after the format's numbers.
std::array<float, 4> readAttribute(AttributeFormat format, const std::byte* bytes);

struct Attribute {
  Semantic semantic;
  AttributeFormat format;
  std::uint16_t offset;  // The attribute's offset in bytes from the start of a vertex.
};
static_assert(sizeof(Attribute) == 4);

// The attributes of a vertex; at most one for each semantic.
class VertexLayout {
 public:
  // The attributes one after another in their usual formats. Repeats are left out.
  static VertexLayout packed(std::span<const Semantic> semantics);

  // False, and nothing is added, if the attribute is unknown or its semantic is there already.
  bool add(Attribute attribute);

  std::span<const Attribute> attributes() const { return {attributes_.data(), count_}; }
  const Attribute* find(Semantic semantic) const;
  // Where the last attribute ends.
  std::uint32_t size() const;

 private:
  std::array<Attribute, allSemantics.size()> attributes_{};
  std::size_t count_ = 0;
};

}  // namespace kiln
