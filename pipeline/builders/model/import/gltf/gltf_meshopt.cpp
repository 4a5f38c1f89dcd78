#include "pipeline/builders/model/import/gltf/gltf_meshopt.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/format.h>
#include <meshoptimizer.h>

#include "kiln/format.hpp"
#include "pipeline/builders/model/import/gltf/meshopt_version1.hpp"
#include "pipeline/script/fields.hpp"

namespace kiln::pipeline {
namespace {

// One coded byte never decodes to more bytes than this, so a larger size is refused before it takes
// memory.
constexpr std::size_t mostMeshoptRatio = 1024;

bool decodeElements(Value mode, std::string_view coded, std::size_t count, std::size_t stride,
                    std::string& bytes) {
  const auto* from = reinterpret_cast<const unsigned char*>(coded.data());
  if (mode.text() == "ATTRIBUTES") {
    if (stride == 0 || stride % 4 != 0 || stride > 256) return false;
    return isMeshoptVersion1(coded)
               ? decodeMeshoptVersion1(coded, stride, bytes)
               : meshopt_decodeVertexBuffer(bytes.data(), count, stride, from, coded.size()) == 0;
  }
  if (stride != 2 && stride != 4) return false;
  if (mode.text() == "INDICES")
    return meshopt_decodeIndexSequence(bytes.data(), count, stride, from, coded.size()) == 0;
  if (mode.text() != "TRIANGLES") mode.expected("ATTRIBUTES, TRIANGLES or INDICES");
  return count % 3 == 0 &&
         meshopt_decodeIndexBuffer(bytes.data(), count, stride, from, coded.size()) == 0;
}

// A colour is stored as YCoCg. The highest set bit of its alpha says how many bits the others have.
template <typename Stored>
void undoColorFilter(std::string& bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += 4 * sizeof(Stored)) {
    std::array<Stored, 4> color;
    std::memcpy(&color, &bytes[at], sizeof(color));
    const int largest = static_cast<int>(2 * std::bit_floor(color[3] | 1U) - 1);
    const int luma = color[0];
    const int orange = std::bit_cast<std::make_signed_t<Stored>>(color[1]) + 0;
    const int green = std::bit_cast<std::make_signed_t<Stored>>(color[2]) + 0;
    const int alpha = (color[3] << 1 & largest) | (color[3] & 1);
    std::ranges::transform(
        std::array{luma + orange - green, luma + green, luma - orange - green, alpha},
        color.begin(), [&](int channel) {
          return static_cast<Stored>(
              std::lround(std::clamp(channel, 0, largest) *
                          (1.0 * std::numeric_limits<Stored>::max() / largest)));
        });
    std::memcpy(&bytes[at], &color, sizeof(color));
  }
}

void undoFilter(Value filter, std::size_t count, std::size_t stride, std::string& bytes) {
  const std::string name = textOr(filter, "NONE");
  const bool hasFourNumbers = stride == 4 || stride == 8;
  if (name == "OCTAHEDRAL" && hasFourNumbers) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (name == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (name == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (name == "COLOR" && hasFourNumbers) {
    stride == 4 ? undoColorFilter<std::uint8_t>(bytes) : undoColorFilter<std::uint16_t>(bytes);
  } else if (name != "NONE") {
    filter.reject(fmt::format("is {}, which is no filter for elements of {} bytes",
                              filter.describe(), stride));
  }
}

}  // namespace

std::string decodeMeshoptView(Value extension, std::string_view coded) {
  const std::size_t count = wholeNumber(requiredField(extension, "count"));
  const std::size_t stride = wholeNumber(requiredField(extension, "byteStride"));
  const bool isPossible =
      count * stride <= std::min<std::uint64_t>(mostMeshoptRatio * coded.size(), maxAssetSize);
  std::string bytes(isPossible ? count * stride : 0, '\0');
  if (!isPossible || !decodeElements(requiredField(extension, "mode"), coded, count, stride, bytes))
    extension.reject("does not decode", "export or copy the model again");
  undoFilter(fieldOf(extension, "filter"), count, stride, bytes);
  return bytes;
}

}  // namespace kiln::pipeline
