// Chooses the mode, the partition and the lines of BC7 blocks, for the least squared error.
//
// It first estimates the error of every way to store each block. A way that is worth fitting is a
// trial. Trials of one kind are gathered from many blocks and fitted together, so that no lane
// idles. Each block's likeliest trial comes first, and then only those whose estimate comes near
// the error that the block has by then.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "pipeline/builders/texture/blocks/bc7_fit.hpp"
#include "pipeline/builders/texture/blocks/estimates.hpp"

namespace kiln::pipeline {
namespace {

struct Trial {
  std::uint16_t block;
  Way way;
  std::uint8_t variant;  // The partition, or in modes 4 and 5 the rotation.
  float estimate;
};

template <Effort OwnEffort>
class Bc7Search {
 public:
  static constexpr std::size_t mostBlocks = 256;

  // Returns the sum of the squared errors.
  double encode(const Block* blocks, std::size_t count, std::uint8_t* out) {
    blocks_ = blocks;
    Numbers opaque;
    Numbers clear;
    for (std::uint16_t number = 0; number < static_cast<std::uint16_t>(count); ++number) {
      const auto texels = std::bit_cast<std::array<std::uint32_t, 16>>(blocks[number]);
      std::uint32_t inAll = ~0U;
      std::uint32_t inAny = 0;
      for (const std::uint32_t texel : texels) {
        inAll &= texel;
        inAny |= texel;
      }
      Best& best = best_[number];
      best.error = inAll == inAny ? 0 : INFINITY;
      best.trialCount = 0;
      if (inAll == inAny) {
        best.fields = bc7FieldsOfOneColor(blocks[number][0]);
      } else {
        (inAll >> 24 == 255 ? opaque : clear).add(number);
      }
    }
    estimate<3>(opaque);
    estimate<4>(clear);
    runTrials(count);
    double error = 0;
    for (std::size_t number = 0; number < count; ++number) {
      std::memcpy(out + sizeof(BlockBits) * number, packBc7(best_[number].fields).data(),
                  sizeof(BlockBits));
      error += best_[number].error;
    }
    return error;
  }

 private:
  static constexpr bool isHigh = OwnEffort == Effort::High;
  static constexpr std::size_t listSize = isHigh ? 8 : 1;
  static constexpr std::size_t mostTrials = 4 * listSize + 14;

  struct Best {
    float error;
    const Trial* winner;
    Bc7Fields fields;
    std::size_t trialCount;
    std::array<Trial, mostTrials>
        trials;  // After it is run, a trial has its error as its estimate.

    Trial& likeliest() {
      return *std::ranges::min_element(std::span(trials).first(trialCount), {}, &Trial::estimate);
    }
  };

  // The share of a line's scatter that its indices lose, and what the rounding of a block's ends
  // adds in each way. The factors are fitted to photographs and painted textures.
  static float lostShare(int indexBits) {
    return 0.5F / static_cast<float>(((1 << indexBits) - 1) * ((1 << indexBits) - 1));
  }
  static constexpr float noiseOfEnds[WayCount] = {70, 12, 60, 3, 40, 4, 5, 40, 30, 5};
  using Batch = std::span<const std::uint16_t>;

  // Some of the blocks, by their numbers.
  struct Numbers {
    std::array<std::uint16_t, mostBlocks> items;
    std::size_t count = 0;

    void add(std::uint16_t number) { items[count++] = number; }
    Batch batchAt(std::size_t first) const {
      return {&items[first], std::min(laneCount, count - first)};
    }
  };

  // A block that one line fits closely gains too little from a split to be worth its estimates.
  template <std::size_t N>
  void estimate(const Numbers& numbers) {
    for (std::size_t at = 0; at < numbers.count; at += laneCount)
      estimateWhole<N>(numbers.batchAt(at));
    Numbers rough;
    for (const std::uint16_t number : std::span(numbers.items).first(numbers.count)) {
      if (isHigh || best_[number].likeliest().estimate > 30) rough.add(number);
    }
    for (std::size_t at = 0; at < rough.count; at += laneCount)
      estimateSplits<N>(rough.batchAt(at));
  }

  template <std::size_t N>
  Texels<N> texelsOf(Batch batch) const {
    PerLane<const Block*> blocks;
    for (std::size_t lane = 0; lane < laneCount; ++lane)
      blocks[lane] = &blocks_[batch[std::min(lane, batch.size() - 1)]];
    return unpacked<N>(gather(blocks));
  }

  template <std::size_t Size>
  void addTrials(Batch batch, Way way, const Shortlist<Size>& list) {
    for (const Floats& keys : list.keys) {
      const PerLane<float> lanes = lanesOf(keys);
      for (std::size_t lane = 0; lane < batch.size(); ++lane) {
        Best& best = best_[batch[lane]];
        best.trials[best.trialCount++] = {batch[lane], way, list.numberIn(lanes[lane]),
                                          lanes[lane] + noiseOfEnds[way]};
      }
    }
  }

  template <std::size_t N>
  void estimateWhole(Batch batch) {
    const Moments<N> moments = momentsOf(texelsOf<N>(batch));
    Shortlist<1> of6;
    of6.add(scatterOf(moments, 16).errorWith(lostShare(4)), 0);
    addTrials(batch, N == 3 ? Mode6Opaque : Mode6, of6);
    using Rotations = Shortlist<isHigh ? N : 1>;
    Rotations of4;
    Rotations of4Swapped;
    Rotations of5;
    KILN_UNROLL for (int channel = 0; channel < static_cast<int>(N); ++channel) {
      const Floats alone = scatterOf(moments, 16, 1U << channel).whole;
      const Scatter others = scatterOf(moments, 16, ~(1U << channel));
      const int rotation = (channel + 1) % 4;
      of4.add(others.errorWith(lostShare(2)) + alone * lostShare(3), rotation);
      of4Swapped.add(others.errorWith(lostShare(3)) + alone * lostShare(2), rotation);
      of5.add(others.errorWith(lostShare(2)) + alone * lostShare(2), rotation);
    }
    addTrials(batch, Mode4, of4);
    addTrials(batch, Mode4Swapped, of4Swapped);
    addTrials(batch, Mode5, of5);
  }

  // The first 32 partitions are the plain shapes, which serve nearly as well as all 64.
  template <std::size_t N>
  void estimateSplits(Batch batch) {
    const SubsetMoments<N> moments(texelsOf<N>(batch));
    Shortlist<listSize> fine;    // For indices of three bits.
    Shortlist<listSize> coarse;  // For indices of two.
    for (int partition = 0; partition < (isHigh ? 64 : 32); ++partition) {
      const Scatter scatter = moments.template scatterOfPartition<2>(partition);
      if constexpr (N == 3) fine.add(scatter.errorWith(lostShare(3)), partition);
      coarse.add(scatter.errorWith(lostShare(2)), partition);
    }
    addTrials(batch, N == 3 ? Mode3 : Mode7, coarse);
    if constexpr (N == 3) addTrials(batch, Mode1, fine);
    if constexpr (N == 3 && isHigh) {
      fine = coarse = {};
      for (int partition = 0; partition < 64; ++partition) {
        const Scatter scatter = moments.template scatterOfPartition<3>(partition);
        if (partition < 16) fine.add(scatter.errorWith(lostShare(3)), partition);
        coarse.add(scatter.errorWith(lostShare(2)), partition);
      }
      addTrials(batch, Mode0, fine);
      addTrials(batch, Mode2, coarse);
    }
  }

  void runTrials(std::size_t count) {
    constexpr Search search;
    for (Best& best : std::span(best_).first(count)) {
      if (best.trialCount == 0) continue;
      std::swap(best.trials[0], best.likeliest());
      queue(best.trials[0], search);
    }
    flush(search);
    const float slack = isHigh ? 1.1F : 0.8F;
    for (Best& best : std::span(best_).first(count)) {
      const float limit = best.error * slack;
      for (std::size_t at = 1; at < best.trialCount; ++at) {
        best.trials[at].estimate < limit ? queue(best.trials[at], search)
                                         : void(best.trials[at].estimate = INFINITY);
      }
    }
    flush(search);
    if constexpr (!isHigh) return;
    // The trials that came near the best are fitted again, with more care.
    constexpr Search deep{.starts = 3, .nudges = true};
    for (Best& best : std::span(best_).first(count)) {
      const float limit = best.error * 1.1F;
      for (Trial& trial : std::span(best.trials).first(best.trialCount)) {
        if (trial.estimate < limit) queue(trial, deep);
      }
    }
    flush(deep);
  }

  struct Queue {
    PerLane<Trial*> trials;
    std::size_t count = 0;
  };

  void queue(Trial& trial, Search search) {
    Queue& own = queues_[trial.way];
    own.trials[own.count++] = &trial;
    if (own.count == laneCount) run(trial.way, search);
  }

  void flush(Search search) {
    for (std::uint8_t way = 0; way < WayCount; ++way) {
      if (queues_[way].count > 0) run(static_cast<Way>(way), search);
    }
  }

  void run(Way way, Search search) {
    static constexpr std::array runners{
        &Bc7Search::run<Mode0>,      &Bc7Search::run<Mode1>, &Bc7Search::run<Mode2>,
        &Bc7Search::run<Mode3>,      &Bc7Search::run<Mode4>, &Bc7Search::run<Mode5>,
        &Bc7Search::run<Mode6>,      &Bc7Search::run<Mode7>, &Bc7Search::run<Mode4Swapped>,
        &Bc7Search::run<Mode6Opaque>};
    (this->*runners[way])(search);
  }

  template <Way OwnWay>
  void run(Search search) {
    const PerLane<Trial*>& trials = queues_[OwnWay].trials;
    const std::size_t count = std::exchange(queues_[OwnWay].count, 0);
    PerLane<const Block*> blocks;
    PerLane<std::uint32_t> variants;
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
      const Trial& trial = *trials[std::min(lane, count - 1)];
      blocks[lane] = &blocks_[trial.block];
      variants[lane] = trial.variant;
    }
    const Bc7Fit fitted = fitInWay<OwnWay>(gather(blocks), variants, search);
    const PerLane<float> errors = lanesOf(fitted.error);
    const PerLane<std::uint64_t> indices = indicesOf(fitted.indices);
    const PerLane<std::uint64_t> alphaIndices = indicesOf(fitted.alphaIndices);
    const auto ends = std::bit_cast<std::array<PerLane<std::uint32_t>, 6>>(fitted.ends);
    for (std::size_t lane = 0; lane < count; ++lane) {
      Trial& trial = *trials[lane];
      Best& best = best_[trial.block];
      trial.estimate = errors[lane];
      // The order in which trials run depends on the width, so it must not decide a tie.
      if (errors[lane] > best.error || (errors[lane] == best.error && &trial >= best.winner))
        continue;
      best.error = errors[lane];
      best.winner = &trial;
      constexpr bool rotates = bc7Modes[modeOf(OwnWay)].secondIndexBits > 0;
      best.fields = {modeOf(OwnWay),
                     rotates ? std::uint8_t{} : trial.variant,
                     rotates ? trial.variant : std::uint8_t{},
                     OwnWay == Mode4Swapped,
                     {},
                     indices[lane],
                     alphaIndices[lane]};
      for (std::size_t end = 0; end < 6; ++end)
        best.fields.ends[end / 2][end % 2] = ends[end][lane];
    }
  }

  const Block* blocks_ = nullptr;
  std::array<Best, mostBlocks> best_;
  std::array<Queue, WayCount> queues_;
};

}  // namespace
}  // namespace kiln::pipeline
