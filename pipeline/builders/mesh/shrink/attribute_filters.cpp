#include "pipeline/builders/mesh/shrink/attribute_filters.hpp"

#include <bit>
#include <cmath>

#include "pipeline/builders/mesh/shrink/quantizer.hpp"

namespace kiln::pipeline {
namespace {

// One attribute of every vertex.
struct Values {
  template <typename Number, typename Visit>
  void forEach(Visit visit) {
    for (std::size_t start = attribute.offset; start < vertices.size(); start += vertexSize) {
      for (std::size_t at = start; at < start + sizeOf(attribute.format); at += sizeof(Number)) {
        Number number;
        std::memcpy(&number, &vertices[at], sizeof(number));
        visit(number);
        std::memcpy(&vertices[at], &number, sizeof(number));
      }
    }
  }

  Attribute attribute;
  std::size_t vertexSize;
  std::string vertices;
};

AttributeCoding toShifted(Values& values) {
  unsigned bits = 0x8000;
  values.forEach<std::uint16_t>([&](unsigned number) { bits |= number == 0xFFFF ? 0 : number; });
  const int shift = std::countr_zero(bits);
  if (shift == 0) return {values.attribute};
  values.forEach<std::uint16_t>(
      [&](std::uint16_t& number) { number = static_cast<std::uint16_t>((number + 1) >> shift); });
  return {values.attribute, Expansion::Shift, static_cast<std::int8_t>(shift)};
}

AttributeCoding toGrid(Values& values) {
  constexpr int mostBits = 24;
  int lowest = 100;  // Of the bits that any number has.
  int highest = -100;
  values.forEach<float>([&](float number) {
    if (number == 0) return;
    int exponent = 0;
    const auto digits =
        static_cast<unsigned>(std::ldexp(std::frexp(std::abs(number), &exponent), mostBits));
    lowest = std::min(lowest, exponent - mostBits + std::countr_zero(digits));
    highest = std::max(highest, exponent);
  });
  if (highest - lowest > mostBits || lowest < -100) return {values.attribute};
  values.forEach<std::int32_t>([&](std::int32_t& bits) {
    bits = static_cast<std::int32_t>(std::ldexp(std::bit_cast<float>(bits), -lowest));
  });
  return {values.attribute, Expansion::Grid, static_cast<std::int8_t>(lowest)};
}

AttributeCoding toOctahedral(Values& values) {
  using Bytes4 = std::array<std::int8_t, 4>;
  values.forEach<Bytes4>([](Bytes4& value) {
    const std::array exact{value[0], value[1], value[2]};
    const auto [u, v] = foldOctahedral(exact[0], exact[1], exact[2]);
    const auto near = [](double number, int step) {
      return static_cast<std::int8_t>(std::clamp<long>(std::lround(number) + step, -127, 127));
    };
    for (const int stepU : {0, -1, 1, -2, 2}) {
      for (const int stepV : {0, -1, 1, -2, 2}) {
        value = {near(u, stepU), near(v, stepV), 0, value[3]};
        if (unfoldOctahedral(value[0], value[1]) == exact) return;
      }
    }
  });
  return {values.attribute, Expansion::Octahedral};
}

}  // namespace

AttributeCoding encodeWithFilter(const Attribute& attribute, std::size_t vertexSize,
                                 std::string& vertices) {
  const AttributeFormatInfo info = infoOf(attribute.format);
  Values values{attribute, vertexSize, vertices};
  const AttributeCoding coding = info.kind == NumberKind::Float   ? toGrid(values)
                                 : info.kind == NumberKind::Snorm ? toOctahedral(values)
                                 : info.numberSize == 2           ? toShifted(values)
                                                                  : AttributeCoding{attribute};
  std::string expanded = values.vertices;
  for (std::size_t at = 0; at < expanded.size(); at += vertexSize)
    expand(coding, reinterpret_cast<std::byte*>(&expanded[at]));
  if (expanded != vertices) return {attribute};
  vertices = std::move(values.vertices);
  return coding;
}

}  // namespace kiln::pipeline
