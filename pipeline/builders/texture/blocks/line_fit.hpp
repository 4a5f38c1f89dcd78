// Every BC format stores some texels as points on a line between two colours. This file finds a
// good line: it starts along the texels' principal axis, and then takes turns at choosing each
// texel's index and at solving for the ends by least squares.
//
// A `Format` says what can be stored:
//
//   channelCount, lastIndex
//   parities              the pairs of parity bits to try for the two ends
//   nearestEnd(value, channel, parity)   the value that the nearest storable end decodes to
//   stepped(end, channel, steps)         the storable end that is so many steps away
//   weightOf(index)       how far along the line the index is, from 0 to 1
//   decoded(value)        what a decoder makes of a point on the line
#pragma once

#include "pipeline/builders/texture/blocks/lanes.hpp"

namespace kiln::pipeline {
namespace {

// 1 for each texel that the line is for, and 0 for the others.
using Members = std::array<Floats, 16>;

template <std::size_t N>
using Ends = std::array<Colors<N>, 2>;

template <std::size_t N>
struct Line {
  Ends<N> ends;
  // Each holds a row's indices, with four bits for each texel. A texel that is no member has 0.
  std::array<Floats, 4> rowsOfIndices;
  Floats error;  // The sum of the squared differences.
};

template <std::size_t N>
void takeWhere(auto isTaken, Ends<N>& ends, const Ends<N>& others) {
  for (std::size_t at = 0; at < 2 * N; ++at)
    ends[at / N][at % N] = isTaken ? others[at / N][at % N] : ends[at / N][at % N];
}

template <std::size_t N>
void keepBetter(Line<N>& best, const Line<N>& other) {
  const auto isBetter = other.error < best.error;
  takeWhere(isBetter, best.ends, other.ends);
  for (std::size_t row = 0; row < 4; ++row)
    best.rowsOfIndices[row] = isBetter ? other.rowsOfIndices[row] : best.rowsOfIndices[row];
  best.error = least(other.error, best.error);
}

// How hard to search.
struct Search {
  int starts = 1;  // How many ways to spread the texels over the indices are tried.
  bool triesFlat =
      false;             // One more start gives all texels index 1, for a colour between two ends.
  bool refines = false;  // Each start is solved again, with the indices of its stored ends.
  bool nudges = false;   // Each channel of each end is then tried one step up and one down.
};

template <typename Format>
class LineFitter {
 public:
  static constexpr std::size_t channels = Format::channelCount;

  LineFitter(const Texels<channels>& texels, const Members& members)
      : texels_(texels), members_(members) {
    Colors<channels> sum{};
    for (std::size_t texel = 0; texel < 16; ++texel) {
      count_ += members[texel];
      for (std::size_t at = 0; at < channels; ++at) sum[at] += texels[texel][at] * members[texel];
    }
    count_ = most(count_, all(1));
    const Floats share = 1 / count_;
    for (std::size_t at = 0; at < channels; ++at) mean_[at] = sum[at] * share;
    for (std::size_t texel = 0; texel < 16; ++texel) {
      for (std::size_t at = 0; at < channels; ++at)
        offsets_[texel][at] = (texels[texel][at] - mean_[at]) * members[texel];
    }
  }

  Line<channels> fit(Search search) const {
    const std::array<Floats, 16> places = placesAlong(principalAxis());
    Line<channels> best;
    std::array<Floats, 16> weights;
    for (int start = 0; start < search.starts + search.triesFlat; ++start) {
      for (std::size_t texel = 0; texel < 16; ++texel)
        weights[texel] =
            Format::weightOf(start < search.starts ? firstIndexOf(places[texel], start) : all(1));
      for (int round = 0; round < (search.refines && start < search.starts ? 2 : 1); ++round) {
        const Ends<channels> ends = solve(weights);
        const Line<channels> line =
            search.nudges ? assess<true>(ends, weights) : assess<false>(ends, weights);
        start + round == 0 ? void(best = line) : keepBetter(best, line);
      }
    }
    if (search.nudges) nudge(best);
    return best;
  }

  // Gives the texels their indices on a line whose ends are chosen already.
  Line<channels> lineBetween(const Ends<channels>& ends) const {
    std::array<Floats, 16> weights;
    return assess<false>(ends, weights);
  }

 private:
  static constexpr float lastIndex = Format::lastIndex;

  // This is the power method, from the column of the channel that varies the most.
  Colors<channels> principalAxis() const {
    if constexpr (channels == 1) return {all(1)};
    std::array<Colors<channels>, channels> covariance{};
    for (const Colors<channels>& offset : offsets_) {
      for (std::size_t row = 0; row < channels; ++row) {
        for (std::size_t column = 0; column <= row; ++column)
          covariance[row][column] += offset[row] * offset[column];
      }
    }
    Floats largest = all(1e-6F);
    for (std::size_t row = 0; row < channels; ++row) largest = most(largest, covariance[row][row]);
    const Floats scale = 1 / largest;
    for (std::size_t row = 0; row < channels; ++row) {
      for (std::size_t column = 0; column <= row; ++column)
        covariance[column][row] = covariance[row][column] *= scale;
    }
    Colors<channels> axis = covariance[0];
    largest = axis[0];
    for (std::size_t row = 1; row < channels; ++row) {
      for (std::size_t at = 0; at < channels; ++at)
        axis[at] = covariance[row][row] > largest ? covariance[row][at] : axis[at];
      largest = most(largest, covariance[row][row]);
    }
    for (int round = 0; round < 2; ++round) {
      const Colors<channels> before = axis;
      for (std::size_t row = 0; row < channels; ++row) axis[row] = dot(covariance[row], before);
    }
    return axis;
  }

  // The places run from 0 to the last index.
  std::array<Floats, 16> placesAlong(const Colors<channels>& axis) const {
    std::array<Floats, 16> places;
    Floats low{};
    Floats high{};
    for (std::size_t texel = 0; texel < 16; ++texel) {
      places[texel] = dot(offsets_[texel], axis);
      low = least(low, places[texel]);
      high = most(high, places[texel]);
    }
    const Floats scale = lastIndex / most(high - low, all(1e-6F));
    for (Floats& place : places) place = (place - low) * scale;
    return places;
  }

  static Floats indexAt(Floats place) { return rounded(within(place, 0, lastIndex)); }

  // The later starts put the outermost texels a little past the line's ends, or short of them.
  static Floats firstIndexOf(Floats place, int start) {
    static constexpr float margins[][2] = {{-0.1F, -0.1F}, {0.6F, -0.2F}, {-0.2F, 0.6F}};
    const auto [below, above] = margins[start];
    return indexAt(place * ((lastIndex - below - above) / lastIndex) + below);
  }

  // Returns the storable ends that fit these weights best.
  Ends<channels> solve(const std::array<Floats, 16>& weights) const {
    Floats sum{};
    Floats sumOfSquares{};
    Colors<channels> slope{};
    for (std::size_t texel = 0; texel < 16; ++texel) {
      const Floats weight = weights[texel] * members_[texel];
      sum += weight;
      sumOfSquares += weight * weight;
      for (std::size_t at = 0; at < channels; ++at) slope[at] += weight * offsets_[texel][at];
    }
    const Floats middle = sum / count_;
    const Floats variance = sumOfSquares - sum * middle;
    const Floats scale = variance > 1e-3F ? 1 / most(variance, all(1e-3F)) : Floats{};
    Ends<channels> ideal;
    for (std::size_t at = 0; at < channels; ++at) {
      ideal[0][at] = mean_[at] - slope[at] * scale * middle;
      ideal[1][at] = ideal[0][at] + slope[at] * scale;
    }
    return nearestEnds(ideal, count_ - 2 * sum + sumOfSquares, sum - sumOfSquares, sumOfSquares);
  }

  // Moving the ends by x and y adds a x^2 + 2 b x y + c y^2 to the error. So the second end makes
  // up for some of the first one's rounding.
  static Ends<channels> nearestEnds(const Ends<channels>& ideal, Floats a, Floats b, Floats c) {
    const Floats follows = b / most(c, all(1e-3F));
    Ends<channels> best{};
    Floats leastCost = all(INFINITY);
    for (const auto [firstParity, secondParity] : Format::parities) {
      Ends<channels> ends;
      Floats cost{};
      for (std::size_t at = 0; at < channels; ++at) {
        ends[0][at] = Format::nearestEnd(ideal[0][at], at, all(firstParity));
        const Floats x = ends[0][at] - ideal[0][at];
        ends[1][at] = Format::nearestEnd(ideal[1][at] - follows * x, at, all(secondParity));
        const Floats y = ends[1][at] - ideal[1][at];
        cost += x * (a * x + 2 * b * y) + c * y * y;
      }
      takeWhere(cost < leastCost, best, ends);
      leastCost = least(cost, leastCost);
    }
    return best;
  }

  // Gives each texel its index, and puts the indices' weights in `weights`. Since a decoder rounds,
  // the nearest point on the line is not always the best. A thorough search tries the two around
  // it.
  template <bool IsThorough>
  Line<channels> assess(const Ends<channels>& ends, std::array<Floats, 16>& weights) const {
    Colors<channels> span;
    for (std::size_t at = 0; at < channels; ++at) span[at] = ends[1][at] - ends[0][at];
    const Floats scale = lastIndex / most(dot(span, span), all(1));
    const Floats origin = dot(ends[0], span);
    Line<channels> line{ends};
    for (std::size_t texel = 0; texel < 16; ++texel) {
      const auto errorAt = [&](Floats weight) {
        Colors<channels> gap;
        for (std::size_t at = 0; at < channels; ++at)
          gap[at] = Format::decoded(ends[0][at] + weight * span[at]) - texels_[texel][at];
        return dot(gap, gap);
      };
      const Floats place = (dot(texels_[texel], span) - origin) * scale;
      Floats index = IsThorough ? rounded(within(place - 0.5F, 0, lastIndex - 1)) : indexAt(place);
      Floats weight = Format::weightOf(index);
      Floats error = errorAt(weight);
      if constexpr (IsThorough) {
        const Floats nextWeight = Format::weightOf(index + 1);
        const Floats nextError = errorAt(nextWeight);
        index = nextError < error ? index + 1 : index;
        weight = nextError < error ? nextWeight : weight;
        error = least(nextError, error);
      }
      weights[texel] = weight;
      line.error += error * members_[texel];
      line.rowsOfIndices[texel / 4] +=
          index * members_[texel] * static_cast<float>(1 << texel % 4 * 4);
    }
    return line;
  }

  void nudge(Line<channels>& best) const {
    std::array<Floats, 16> weights;
    for (std::size_t at = 0; at < channels; ++at) {
      for (const auto [first, second] : {std::array{1.0F, 0.0F}, {-1, 0}, {0, 1}, {0, -1}}) {
        Ends<channels> ends = best.ends;
        ends[0][at] = Format::stepped(ends[0][at], at, first);
        ends[1][at] = Format::stepped(ends[1][at], at, second);
        keepBetter(best, assess<true>(ends, weights));
      }
    }
    assess<true>(best.ends, weights);
    keepBetter(best, assess<true>(solve(weights), weights));
  }

  const Texels<channels>& texels_;
  const Members& members_;
  Floats count_{};
  Colors<channels> mean_;
  Texels<channels> offsets_;  // From the mean. A texel that is no member has none.
};

// Returns each lane's indices, with four bits for each texel.
inline PerLane<std::uint64_t> indicesOf(const std::array<Floats, 4>& rows) {
  const auto low = lanesOf(intsOf(rows[0]) | intsOf(rows[1]) << 16);
  const auto high = lanesOf(intsOf(rows[2]) | intsOf(rows[3]) << 16);
  PerLane<std::uint64_t> indices;
  for (std::size_t lane = 0; lane < laneCount; ++lane)
    indices[lane] = low[lane] | std::uint64_t{high[lane]} << 32;
  return indices;
}

}  // namespace
}  // namespace kiln::pipeline
