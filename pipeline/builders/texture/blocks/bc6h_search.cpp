// Fits one line, and two for each of the likeliest partitions, with ends of any value. It then
// rounds them to the most exact modes that can hold them, and keeps the result with the least
// error.

#include <algorithm>

#include "pipeline/builders/texture/blocks/bc6h_format.hpp"
#include "pipeline/builders/texture/blocks/block_lanes.hpp"
#include "pipeline/builders/texture/blocks/estimates.hpp"

namespace kiln::pipeline {
namespace {

constexpr float largestHalfBits = 0x7BFF;

// A Format for line_fit.hpp.
template <int LastIndex>
struct FreeLine {
  static constexpr std::size_t channelCount = 3;
  static constexpr int lastIndex = LastIndex;
  static constexpr std::array<std::array<float, 2>, 1> parities{};

  static float nearestEnd(float value, std::size_t /*channel*/, float /*parity*/) {
    return within(value, 0, largestHalfBits);
  }
  static float stepped(float end, std::size_t /*channel*/, float /*steps*/) { return end; }
  static float weightOf(float index) { return rounded(index * (64.0F / LastIndex)) / 64; }
  static float decoded(float value) { return value; }
};

using FreeEnds = std::array<Colors<3>, 4>;

// Each line is turned so that its anchor is in its first half.
template <int SubsetCount>
FreeEnds fitFreely(const Texels<3>& texels, Partition partition) {
  constexpr int lastIndex = SubsetCount == 1 ? 15 : 7;
  FreeEnds ends{};
  for (std::size_t subset = 0; subset < SubsetCount; ++subset) {
    const Members members =
        membersOf(static_cast<Ints>(partition.subsets), static_cast<int>(subset));
    const Line<3> line = LineFitter<FreeLine<lastIndex>>(texels, members).fit({});
    const std::size_t isTurned =
        (indicesOf(line.rowsOfIndices)[0] >> 4 * partition.anchorOf(subset) & 15) > lastIndex / 2;
    ends[2 * subset] = line.ends[isTurned];
    ends[2 * subset + 1] = line.ends[1 - isTurned];
  }
  return ends;
}

// Returns whether each difference fits the mode. One that does not is cut short.
bool roundEnds(const FreeEnds& free, Bc6hFields& fields) {
  const Bc6hMode& mode = *fields.mode;
  bool fits = true;
  for (std::size_t at = 0; at < std::size_t{6} * mode.subsetCount; ++at) {
    const float blended = (free[at / 3][at % 3] + 0.5F) * (64.0F / 31);
    const int exact = std::min(static_cast<int>(blended), 0xFFFF) >> (16 - mode.endBits);
    const int first = fields.ends[0][at % 3];
    const int reach = 1 << (mode.deltaBits[at % 3] - 1);
    fields.ends[at / 3][at % 3] =
        at < 3 || !mode.hasDeltas() ? exact : std::clamp(exact, first - reach, first + reach - 1);
    fits &= fields.ends[at / 3][at % 3] == exact;
  }
  return fits;
}

// Returns the sum of the squared errors.
float chooseIndices(const Texels<3>& texels, Bc6hFields& fields) {
  const Partition partition = partitionOf(fields.mode->subsetCount, fields.partition);
  const int indexCount = 1 << fields.mode->indexBits();
  // The colours of both lines, or of the only one, by channel.
  std::array<std::array<float, 16>, 3> palette;
  for (int at = 0; at < 16; ++at) {
    for (std::size_t channel = 0; channel < 3; ++channel)
      palette[channel][at] =
          static_cast<float>(fields.valueAt(at / indexCount, at % indexCount, channel));
  }
  float total = 0;
  for (std::size_t texel = 0; texel < 16; ++texel) {
    std::array<float, 16> errors{};
    for (std::size_t channel = 0; channel < 3; ++channel) {
      for (std::size_t at = 0; at < 16; ++at)
        errors[at] += (palette[channel][at] - texels[texel][channel]) *
                      (palette[channel][at] - texels[texel][channel]);
    }
    const float* first = &errors[partition.subsetOf(texel) * indexCount];
    const float* best =
        std::min_element(first, first + (partition.isAnchor(texel) ? indexCount / 2 : indexCount));
    fields.indices[texel] = static_cast<int>(best - first);
    total += *best;
  }
  return total;
}

struct Bc6hSearch {
  // The last mode that is too exact to hold the ends is tried too, since a short line may do.
  void tryModes(int subsetCount, int partition, const FreeEnds& ends) {
    Bc6hFields tooExact;
    for (const Bc6hMode& mode : bc6hModes()) {
      Bc6hFields fields{&mode, partition};
      if (mode.subsetCount != subsetCount) continue;
      if (!roundEnds(ends, fields)) {
        tooExact = fields;
        continue;
      }
      if (tooExact.mode != nullptr) keepIfBetter(tooExact);
      return keepIfBetter(fields);
    }
  }

  void keepIfBetter(Bc6hFields fields) {
    const float error = chooseIndices(texels, fields);
    if (error < leastError) best = fields;
    leastError = std::min(error, leastError);
  }

  Texels<3> texels;
  Bc6hFields best;
  float leastError = INFINITY;
};

}  // namespace

BlockBits encodeBc6h(const HalfBlock& block, Effort effort) {
  Bc6hSearch search;
  for (std::size_t at = 0; at < 48; ++at) search.texels[at / 3][at % 3] = block[at / 3][at % 3];
  search.tryModes(1, 0, fitFreely<1>(search.texels, {}));
  // A step of 1 in a half float's bits is at most a thousandth of its value.
  const float goodEnough = effort == Effort::High ? 48 : 48 * 9;
  if (search.leastError <= goodEnough) return packBc6h(search.best);

  const SubsetMoments<3> moments(search.texels);
  Shortlist<6> likeliest;
  for (int number = 0; number < 32; ++number)
    likeliest.add(moments.scatterOfPartition<2>(number).errorWith(0.01F), number);
  for (const float key : std::span(likeliest.keys).first(effort == Effort::High ? 6 : 1)) {
    const int number = likeliest.numberIn(key);
    if (key < search.leastError)
      search.tryModes(2, number, fitFreely<2>(search.texels, partitionsInTwo[number]));
  }
  return packBc6h(search.best);
}

}  // namespace kiln::pipeline
