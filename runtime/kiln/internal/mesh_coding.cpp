#include "kiln/internal/mesh_coding.hpp"

#include <cmath>

namespace kiln {
namespace {

template <typename Code, typename Expand>
void expandEach(std::byte* numbers, std::size_t count, Expand expandOne) {
  for (std::byte* at = numbers; at < numbers + count * sizeof(Code); at += sizeof(Code)) {
    const auto value = expandOne(recordAt<Code>({at, sizeof(Code)}));
    std::memcpy(at, &value, sizeof(Code));
  }
}

}  // namespace

bool isValid(const AttributeCoding& coding, std::uint32_t vertexSize) {
  const AttributeFormatInfo info = infoOf(coding.attribute.format);
  const bool expands =
      coding.expansion == Expansion::None ||
      (coding.expansion == Expansion::Shift && info.numberSize == 2 && coding.exponent >= 0 &&
       coding.exponent < 16) ||
      (coding.expansion == Expansion::Grid && info.kind == NumberKind::Float) ||
      (coding.expansion == Expansion::Octahedral && info.kind == NumberKind::Snorm);
  return expands && info.count > 0 && coding.prediction <= Prediction::Parallelogram &&
         coding.attribute.offset + sizeOf(coding.attribute.format) <= vertexSize;
}

std::array<std::int8_t, 3> unfoldOctahedral(std::int8_t u, std::int8_t v) {
  const int z = 127 - std::abs(u) - std::abs(v);
  const int fold = std::min(z, 0);
  const int x = u >= 0 ? u + fold : u - fold;
  const int y = v >= 0 ? v + fold : v - fold;
  const double scale = 127 / std::sqrt(x * x + y * y + z * z);
  // Exact operations only, and none that a compiler could fuse, so every machine gets the same.
  const auto scaled = [&](int number) {
    const int twice = static_cast<int>(2 * number * scale);
    return static_cast<std::int8_t>((twice + (number < 0 ? -1 : 1)) / 2);
  };
  return {scaled(x), scaled(y), scaled(z)};
}

void expand(const AttributeCoding& coding, std::byte* vertex) {
  std::byte* const numbers = vertex + coding.attribute.offset;
  const std::size_t count = infoOf(coding.attribute.format).count;
  if (coding.expansion == Expansion::Shift) {
    expandEach<std::uint16_t>(numbers, count, [&](std::uint32_t code) {
      return static_cast<std::uint16_t>(std::min(code << coding.exponent, 0xFFFFU));
    });
  } else if (coding.expansion == Expansion::Grid) {
    expandEach<std::int32_t>(numbers, count, [&](std::int32_t code) {
      return std::ldexp(static_cast<float>(code), coding.exponent);
    });
  } else if (coding.expansion == Expansion::Octahedral) {
    const auto [u, v] = recordAt<std::array<std::int8_t, 2>>({numbers, 2});
    std::memcpy(numbers, unfoldOctahedral(u, v).data(), 3);
  }
}

}  // namespace kiln
