// Encodes the two kinds of half that BC1 to BC5 are made of: a line of colours with 5, 6 and 5 bits
// and four indices, and a line of one channel with eight.
#pragma once

#include <algorithm>

#include "pipeline/builders/texture/blocks/block_lanes.hpp"

namespace kiln::pipeline {
namespace {

// Formats for line_fit.hpp. Decoders round these lines in different ways.
template <std::size_t N, int LastIndex>
struct PlainLine {
  static constexpr std::size_t channelCount = N;
  static constexpr int lastIndex = LastIndex;
  static constexpr std::array<std::array<float, 2>, 1> parities{};

  static constexpr int bitsOf(std::size_t channel) { return N == 1 ? 8 : channel == 1 ? 6 : 5; }
  static Floats nearestEnd(Floats value, std::size_t channel, Floats /*parity*/) {
    return nearestByteOfBits(value, bitsOf(channel));
  }
  static Floats stepped(Floats end, std::size_t channel, float steps) {
    return nearestByteOfBits(end + steps * static_cast<float>(256 >> bitsOf(channel)),
                             bitsOf(channel));
  }
  static Floats weightOf(Floats index) { return index * (1.0F / LastIndex); }
  static Floats decoded(Floats value) { return value; }
};

inline PackedTexels gatherRun(const Block* blocks, std::size_t count) {
  PerLane<const Block*> own;
  for (std::size_t lane = 0; lane < laneCount; ++lane)
    own[lane] = blocks + std::min(lane, count - 1);
  return gather(own);
}

// The formats number a line's two ends first. This returns two rows of codes, each of `Bits` bits.
template <int Bits>
inline Ints codesOf(Floats firstRow, Floats secondRow, Ints lastIndex, Ints isTurned) {
  const Ints indices = intsOf(firstRow) | intsOf(secondRow) << 16;
  Ints codes{};
  KILN_UNROLL for (int texel = 0; texel < 8; ++texel) {
    const Ints own = indices >> 4 * texel & 15;
    const Ints index = isTurned != 0 ? lastIndex - own : own;
    // An index past the line's end stands for one of the two fixed values, whose code it is.
    codes |= (own > lastIndex      ? own
              : index == lastIndex ? Ints{} + 1
              : index == 0         ? index
                                   : index + 1)
             << Bits * texel;
  }
  return codes;
}

inline Ints maskOf(auto condition) { return condition ? Ints{} - 1 : Ints{}; }

inline void encodeColorHalves(const Block* blocks, std::size_t count, Effort effort,
                              std::uint8_t* out, std::size_t stride) {
  const Search search =
      effort == Effort::High ? Search{3, true, true, true} : Search{1, true, true};
  for (std::size_t first = 0; first < count; first += laneCount) {
    const Line<3> line =
        LineFitter<PlainLine<3, 3>>(unpacked<3>(gatherRun(blocks + first, count - first)),
                                    membersOf(Ints{}, 0))
            .fit(search);
    const auto codeOf = [](const Colors<3>& end) {
      return intsOf(end[0]) >> 3 << 11 | intsOf(end[1]) >> 2 << 5 | intsOf(end[2]) >> 3;
    };
    const Ints a = codeOf(line.ends[0]);
    const Ints b = codeOf(line.ends[1]);
    // The greater end must come first. With equal ends, code 3 would be clear.
    const Ints isTurned = maskOf(a < b);
    const auto& rows = line.rowsOfIndices;
    const Ints codes = codesOf<2>(rows[0], rows[1], Ints{} + 3, isTurned) |
                       codesOf<2>(rows[2], rows[3], Ints{} + 3, isTurned) << 16;
    const auto ends = lanesOf(a < b ? b | a << 16 : a | b << 16);
    const auto allCodes = lanesOf(codes & maskOf(a != b));
    for (std::size_t lane = 0; lane < laneCount && first + lane < count; ++lane) {
      const std::array half{ends[lane], allCodes[lane]};
      std::memcpy(out + (first + lane) * stride, &half, sizeof(half));
    }
  }
}

// With its lesser end first, a line has six indices, and two more codes stand for 0 and 255.
inline Line<1> lineBesideExtremes(const Texels<1>& values, Search search) {
  Members inner;
  for (std::size_t texel = 0; texel < 16; ++texel)
    inner[texel] = values[texel][0] * (255 - values[texel][0]) > 0 ? all(1) : all(0);
  Line<1> line = LineFitter<PlainLine<1, 5>>(values, inner).fit(search);
  for (std::size_t texel = 0; texel < 16; ++texel)
    line.rowsOfIndices[texel / 4] += (1 - inner[texel]) * (values[texel][0] > 0 ? all(7) : all(6)) *
                                     static_cast<float>(1 << texel % 4 * 4);
  return line;
}

// A value of 0 or 255 stays exact, so that what is clear or opaque remains so.
inline void encodeChannelHalves(const Block* blocks, std::size_t count, int channel, Effort effort,
                                std::uint8_t* out, std::size_t stride) {
  const Search search = effort == Effort::High ? Search{3, false, true, true} : Search();
  const Members everyTexel = membersOf(Ints{}, 0);
  for (std::size_t first = 0; first < count; first += laneCount) {
    const Texels<1> values = unpacked<1>(gatherRun(blocks + first, count - first), channel);
    Ends<1> range{values[0], values[0]};
    for (const Colors<1>& value : values)
      range = {Colors<1>{least(range[0][0], value[0])}, Colors<1>{most(range[1][0], value[0])}};
    const LineFitter<PlainLine<1, 7>> fitter(values, everyTexel);
    Line<1> line = fitter.lineBetween(range);
    const auto hasExtreme = range[0][0] * (255 - range[1][0]) == 0;
    Line<1> other = fitter.fit(search);
    other.error = hasExtreme ? all(INFINITY) : other.error;
    keepBetter(line, other);
    Ints lastIndex = Ints{} + 7;
    if (lanesOf(maskOf(hasExtreme) & maskOf(line.error > 0)) != PerLane<std::uint32_t>{}) {
      other = lineBesideExtremes(values, search);
      other.error = hasExtreme ? other.error : all(INFINITY);
      lastIndex = other.error < line.error ? Ints{} + 5 : lastIndex;
      keepBetter(line, other);
    }
    const Ints a = intsOf(line.ends[0][0]);
    const Ints b = intsOf(line.ends[1][0]);
    const Ints isTurned = lastIndex == 7 ? maskOf(a < b) : maskOf(a > b);
    // Equal ends make a line of six, where the codes of the others would be 0 and 255.
    const Ints keepsCodes = maskOf(a != b) | maskOf(lastIndex == 5);
    const auto& rows = line.rowsOfIndices;
    const auto ends = lanesOf(isTurned != 0 ? b | a << 8 : a | b << 8);
    const auto low = lanesOf(codesOf<3>(rows[0], rows[1], lastIndex, isTurned) & keepsCodes);
    const auto high = lanesOf(codesOf<3>(rows[2], rows[3], lastIndex, isTurned) & keepsCodes);
    for (std::size_t lane = 0; lane < laneCount && first + lane < count; ++lane) {
      const std::uint64_t half =
          ends[lane] | std::uint64_t{low[lane]} << 16 | std::uint64_t{high[lane]} << 40;
      std::memcpy(out + (first + lane) * stride, &half, sizeof(half));
    }
  }
}

}  // namespace
}  // namespace kiln::pipeline
