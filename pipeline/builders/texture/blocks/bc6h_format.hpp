// The fourteen modes of a BC6H block, and their bits.
#pragma once

#include <span>
#include <string_view>

#include "pipeline/builders/texture/blocks/bc6h.hpp"
#include "pipeline/builders/texture/blocks/partitions.hpp"

namespace kiln::pipeline {

struct Bc6hMode {
  int code;  // Its first two bits, or five if those are not 0 or 1.
  int subsetCount;
  int endBits;
  // With fewer than endBits, the later ends are stored as differences from the first.
  std::array<int, 3> deltaBits;
  // The fields after the code, in their order. "gy3:0" is bits 0 to 3 of the green of the end y,
  // and "rw10:11" starts with bit 11. The ends are w and x for one subset, and y and z for the
  // other.
  std::string_view layout;

  int indexBits() const { return subsetCount == 1 ? 4 : 3; }
  bool hasDeltas() const { return deltaBits[0] < endBits; }
  // Returns what an end is blended as, from 0 to 65535.
  int expanded(int end) const {
    if (endBits == 16 || end == 0) return end;
    return end == (1 << endBits) - 1 ? 0xFFFF : ((end << 16) + 0x8000) >> endBits;
  }
};

// Those with the most bits in an end come first.
std::span<const Bc6hMode> bc6hModes();

struct Bc6hFields {
  const Bc6hMode* mode = nullptr;
  int partition = 0;
  std::array<std::array<int, 3>, 4>
      ends{};  // Each has endBits bits, even where a difference is stored.
  std::array<int, 16> indices{};

  // Returns the bits of the half float at an index of a subset's line.
  int valueAt(std::size_t subset, int index, std::size_t channel) const {
    const int weight = weightOfIndex(index, mode->indexBits());
    const int blend = mode->expanded(ends[2 * subset][channel]) * (64 - weight) +
                      mode->expanded(ends[2 * subset + 1][channel]) * weight;
    return ((blend + 32) >> 6) * 31 >> 6;
  }
};

// Each difference must fit its bits, and no anchor may have the top bit in its index.
BlockBits packBc6h(const Bc6hFields& fields);

}  // namespace kiln::pipeline
