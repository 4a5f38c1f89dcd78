#include "kiln/vertex_layout.hpp"

#include <algorithm>

#include "kiln/container.hpp"

namespace kiln {
namespace {

constexpr AttributeFormat usualFormat(Semantic semantic) {
  switch (semantic) {
    case Semantic::Color: return AttributeFormat::Unorm8x4;
    case Semantic::Uv:
    case Semantic::Uv1: return AttributeFormat::Float2;
    case Semantic::Tangent:
    case Semantic::Weights: return AttributeFormat::Float4;
    case Semantic::Joints: return AttributeFormat::Uint16x4;
    default: return AttributeFormat::Float3;
  }
}

float readNumber(const AttributeFormatInfo& info, Bytes bytes) {
  if (info.kind == NumberKind::Float) return recordAt<float>(bytes);
  if (info.kind == NumberKind::Snorm)
    return std::max(static_cast<float>(recordAt<std::int8_t>(bytes)) / 127, -1.0F);
  const bool isByte = info.numberSize == 1;
  const auto whole =
      static_cast<float>(isByte ? recordAt<std::uint8_t>(bytes) : recordAt<std::uint16_t>(bytes));
  return info.kind == NumberKind::Uint ? whole : whole / (isByte ? 255.0F : 65535.0F);
}

}  // namespace

std::array<float, 4> readAttribute(AttributeFormat format, const std::byte* bytes) {
  const AttributeFormatInfo info = infoOf(format);
  std::array<float, 4> numbers{};
  for (std::size_t at = 0; at < info.count; ++at)
    numbers[at] = readNumber(info, {bytes + at * info.numberSize, info.numberSize});
  return numbers;
}

VertexLayout VertexLayout::packed(std::span<const Semantic> semantics) {
  VertexLayout layout;
  for (const Semantic semantic : semantics) {
    layout.add({semantic, usualFormat(semantic), static_cast<std::uint16_t>(layout.size())});
  }
  return layout;
}

bool VertexLayout::add(Attribute attribute) {
  const bool known = attribute.semantic <= allSemantics.back() && sizeOf(attribute.format) != 0;
  if (!known || find(attribute.semantic) != nullptr) return false;
  attributes_[count_++] = attribute;
  return true;
}

const Attribute* VertexLayout::find(Semantic semantic) const {
  for (const Attribute& attribute : attributes()) {
    if (attribute.semantic == semantic) return &attribute;
  }
  return nullptr;
}

std::uint32_t VertexLayout::size() const {
  std::uint32_t end = 0;
  for (const Attribute& attribute : attributes()) {
    end = std::max(end, attribute.offset + sizeOf(attribute.format));
  }
  return end;
}

}  // namespace kiln
