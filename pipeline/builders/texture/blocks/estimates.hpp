// Fitting a line is too costly to do for each of a block's 150 ways to be split. But the error that
// a line leaves follows from the covariance of its texels, and covariances come from sums.
#pragma once

#include "pipeline/builders/texture/blocks/lanes.hpp"
#include "pipeline/builders/texture/blocks/partitions.hpp"

namespace kiln::pipeline {
namespace {

// For some texels, the sums of each channel and of each product of two channels.
template <std::size_t N>
struct Moments {
  static constexpr std::size_t size = N + N * (N + 1) / 2;
  static constexpr std::size_t placeOf(std::size_t row, std::size_t column) {
    return N + row * (row + 1) / 2 + column;
  }

  Floats sums[size];
};

// Moments are taken about one of the block's texels, since small numbers keep more of their digits.
// This calls visit(place, value) for each that a texel adds.
template <std::size_t N>
[[gnu::always_inline]] inline void visitMoments(const Texels<N>& texels, std::size_t texel,
                                                auto visit) {
  Colors<N> offset;
  KILN_UNROLL for (std::size_t row = 0; row < N; ++row) {
    offset[row] = texels[texel][row] - texels[5][row];
    visit(row, offset[row]);
    KILN_UNROLL for (std::size_t column = 0; column <= row; ++column)
        visit(Moments<N>::placeOf(row, column), offset[row] * offset[column]);
  }
}

template <std::size_t N>
inline Moments<N> momentsOf(const Texels<N>& texels) {
  Moments<N> whole;
  visitMoments(texels, 0, [&](std::size_t at, Floats own) { whole.sums[at] = own; });
  for (std::size_t texel = 1; texel < 16; ++texel)
    visitMoments(texels, texel, [&](std::size_t at, Floats own) { whole.sums[at] += own; });
  return whole;
}

// The sum of some texels' squared distances from their mean, and the part of it that lies along
// their best line.
struct Scatter {
  Floats whole;
  Floats along;

  friend Scatter operator+(Scatter a, Scatter b) { return {a.whole + b.whole, a.along + b.along}; }
  // `lostShare` is the share of the scatter along the line that rounding to an index leaves.
  Floats errorWith(float lostShare) const { return whole - along * (1 - lostShare); }
};

// The part along the line is the covariance's largest eigenvalue. The root of the sum of its
// squared entries is close to that wherever a line fits well, which is where it matters.
template <std::size_t N>
[[gnu::always_inline]] inline Scatter scatterOf(const Moments<N>& moments, float count,
                                                unsigned channels = (1U << N) - 1) {
  Floats whole{};
  Floats onDiagonal{};
  Floats offDiagonal{};
  KILN_UNROLL for (std::size_t row = 0; row < N; ++row) {
    const Floats mean = moments.sums[row] * (1 / count);
    KILN_UNROLL for (std::size_t column = 0; column <= row; ++column) {
      if ((channels >> row & channels >> column & 1) == 0) continue;
      const Floats entry =
          moments.sums[Moments<N>::placeOf(row, column)] - mean * moments.sums[column];
      if (column == row) {
        whole += entry;
        onDiagonal += entry * entry;
      } else {
        offDiagonal += entry * entry;
      }
    }
  }
  return {whole, rootOf(onDiagonal + 2 * offDiagonal)};
}

// Has the moments of any subset of a block, from a table of those of each subset of each row.
template <std::size_t N>
class SubsetMoments {
 public:
  explicit SubsetMoments(const Texels<N>& texels) {
    for (std::size_t row = 0; row < 16; row += 4) {
      KILN_UNROLL for (std::size_t column = 0; column < 4; ++column) visitMoments(
          texels, row + column,
          [&](std::size_t at, Floats own) { addToTable(rows_[row / 4], column, at, own); });
    }
    for (std::size_t at = 0; at < Moments<N>::size; ++at) whole_.sums[at] = sumOf(0xFFFF, at);
  }

  template <int SubsetCount>
  Scatter scatterOfPartition(std::size_t number) const {
    static constexpr auto masks = masksOf(SubsetCount);
    const std::array<Mask, 3>& own = masks[number];
    Moments<N> parts[SubsetCount];
    KILN_UNROLL for (std::size_t at = 0; at < Moments<N>::size; ++at) {
      parts[0].sums[at] = whole_.sums[at];
      KILN_UNROLL for (std::size_t subset = 1; subset < SubsetCount; ++subset) parts[0].sums[at] -=
          parts[subset].sums[at] = sumOf(own[subset].texels, at);
    }
    Scatter sum = scatterOf(parts[0], own[0].count);
    KILN_UNROLL for (std::size_t subset = 1; subset < SubsetCount; ++subset) sum =
        sum + scatterOf(parts[subset], own[subset].count);
    return sum;
  }

 private:
  struct Mask {
    unsigned texels;
    float count;
  };

  static constexpr auto masksOf(std::size_t subsetCount) {
    std::array<std::array<Mask, 3>, 64> masks{};
    for (std::size_t at = 0; at < std::size_t{64} * 16; ++at) {
      Mask& mask = masks[at / 16][partitionOf(subsetCount, at / 16).subsetOf(at % 16)];
      mask = {mask.texels | 1U << at % 16, mask.count + 1};
    }
    return masks;
  }

  // The subsets of a row that end at this column are the earlier ones, with it added.
  static void addToTable(Moments<N>* subsets, std::size_t column, std::size_t moment, Floats own) {
    const std::size_t bit = 1U << column;
    if (column == 0) subsets[0].sums[moment] = Floats{};
    for (std::size_t earlier = 0; earlier < bit; ++earlier)
      subsets[bit + earlier].sums[moment] = subsets[earlier].sums[moment] + own;
  }

  Floats sumOf(unsigned texels, std::size_t moment) const {
    return (rows_[0][texels & 15].sums[moment] + rows_[1][texels >> 4 & 15].sums[moment]) +
           (rows_[2][texels >> 8 & 15].sums[moment] + rows_[3][texels >> 12].sums[moment]);
  }

  Moments<N> rows_[4][16];
  Moments<N> whole_;
};

// Keeps the lowest estimates in each lane, in order. Each has a number below 64 in its lowest bits.
template <std::size_t Size>
struct Shortlist {
  Shortlist() { keys.fill(all(1e30F)); }

  void add(Floats estimate, int number) {
    Floats key =
        std::bit_cast<Floats>((std::bit_cast<Ints>(most(estimate, all(1e-3F))) & ~63) | number);
    for (Floats& kept : keys) {
      const Floats higher = most(kept, key);
      kept = least(kept, key);
      key = higher;
    }
  }

  static std::uint8_t numberIn(float key) { return std::bit_cast<std::uint32_t>(key) & 63; }

  std::array<Floats, Size> keys;
};

}  // namespace
}  // namespace kiln::pipeline
