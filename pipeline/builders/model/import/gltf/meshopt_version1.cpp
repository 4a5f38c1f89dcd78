#include "pipeline/builders/model/import/gltf/meshopt_version1.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "kiln/internal/mesh_coding.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t deltasInGroup = 16;

// Gives zeros after its end, and remembers that it did.
struct CodedBytes {
  std::uint8_t take() {
    isOverrun |= rest.empty();
    if (rest.empty()) return 0;
    const auto byte = static_cast<std::uint8_t>(rest.front());
    rest.remove_prefix(1);
    return byte;
  }
  // Takes `count` numbers of 2 bits, which start at each byte's low end.
  std::vector<std::uint8_t> takePairs(std::size_t count) {
    std::vector<std::uint8_t> pairs;
    for (unsigned byte = 0; pairs.size() < count; byte >>= 2) {
      if (pairs.size() % 4 == 0) byte = take();
      pairs.push_back(byte & 3);
    }
    return pairs;
  }

  std::string_view rest;
  bool isOverrun = false;
};

// Where a delta does not fit its bits, they are all set, and the delta follows the group as a byte.
void readGroup(CodedBytes& coded, int bits, std::span<std::uint8_t> deltas) {
  const unsigned full = (1U << bits) - 1;
  unsigned byte = 0;
  for (int at = 0; at < std::ssize(deltas); ++at) {
    const int start = at * bits % 8;
    if (start == 0 && bits > 0) byte = coded.take();
    deltas[at] = static_cast<std::uint8_t>(byte >> (bits == 1 ? start : 8 - bits - start) & full);
  }
  for (std::uint8_t& delta : deltas) {
    if (bits > 0 && bits < 8 && delta == full) delta = coded.take();
  }
}

// Reads the deltas of one byte of every element of a block.
std::vector<std::uint8_t> readPlane(CodedBytes& coded, unsigned control, std::size_t count) {
  enum Control { Narrow, Wide, AllZero, Literal };
  const std::size_t groupCount = (count + deltasInGroup - 1) / deltasInGroup;
  std::vector<std::uint8_t> deltas(groupCount * deltasInGroup);
  if (control == Literal) std::generate_n(deltas.begin(), count, [&] { return coded.take(); });
  if (control >= AllZero) return deltas;
  constexpr std::array widths{0, 1, 2, 4, 8};
  std::span rest(deltas);
  for (const std::uint8_t choice : coded.takePairs(groupCount)) {
    readGroup(coded, widths[control + choice], rest.first(deltasInGroup));
    rest = rest.subspan(deltasInGroup);
  }
  return deltas;
}

template <typename Number>
std::uint32_t addEach(std::uint32_t previous, std::uint32_t deltas) {
  auto numbers = std::bit_cast<std::array<Number, 4 / sizeof(Number)>>(previous);
  const auto changes = std::bit_cast<decltype(numbers)>(deltas);
  for (std::size_t at = 0; at < numbers.size(); ++at)
    numbers[at] = static_cast<Number>(numbers[at] + fromZigzag(changes[at]));
  return std::bit_cast<std::uint32_t>(numbers);
}

// A channel is four bytes of an element. Its mode says what numbers those hold.
std::uint32_t applyDeltas(std::uint8_t mode, std::uint32_t previous, std::uint32_t deltas) {
  if (mode == 0) return addEach<std::uint8_t>(previous, deltas);
  if (mode == 1) return addEach<std::uint16_t>(previous, deltas);
  return previous ^ std::rotr(deltas, mode >> 4);
}

}  // namespace

// The data ends with the element from which the first deltas count, and then each channel's mode.
bool decodeMeshoptVersion1(std::string_view coded, std::size_t stride, std::string& elements) {
  const std::size_t channelCount = stride / 4;
  const std::size_t tailSize = std::max<std::size_t>(stride + channelCount, 24);
  if (coded.size() <= tailSize) return false;
  const std::string_view modes = coded.substr(coded.size() - channelCount);
  std::vector<std::uint32_t> last(channelCount);
  std::memcpy(last.data(), modes.data() - stride, stride);

  CodedBytes blocks{coded.substr(1, coded.size() - 1 - tailSize)};
  const std::size_t blockSize = std::min<std::size_t>(8192 / stride & ~(deltasInGroup - 1), 256);
  const std::size_t total = elements.size() / stride;
  for (std::size_t first = 0; first < total && !blocks.isOverrun; first += blockSize) {
    const std::size_t count = std::min(blockSize, total - first);
    const std::vector<std::uint8_t> controls = blocks.takePairs(stride);
    for (std::size_t channel = 0; channel < channelCount; ++channel) {
      std::array<std::vector<std::uint8_t>, 4> planes;
      for (std::size_t byte = 0; byte < 4; ++byte)
        planes[byte] = readPlane(blocks, controls[4 * channel + byte], count);
      for (std::size_t at = 0; at < count; ++at) {
        const std::array deltas{planes[0][at], planes[1][at], planes[2][at], planes[3][at]};
        last[channel] = applyDeltas(static_cast<std::uint8_t>(modes[channel]), last[channel],
                                    std::bit_cast<std::uint32_t>(deltas));
        std::memcpy(&elements[(first + at) * stride + 4 * channel], &last[channel], 4);
      }
    }
  }
  return !blocks.isOverrun && blocks.rest.empty();
}

}  // namespace kiln::pipeline
