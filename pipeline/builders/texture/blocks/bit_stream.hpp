#pragma once

#include <bit>

#include "pipeline/builders/texture/blocks/block.hpp"

namespace kiln::pipeline {

// Writes or reads the fields of a block in their order. A field has at most 64 bits.
class BitStream {
 public:
  BitStream() = default;
  explicit BitStream(const BlockBits& bits) : words_(std::bit_cast<decltype(words_)>(bits)) {}

  // `value` must fit in `count` bits.
  void write(std::uint64_t value, int count) {
    words_[at_ / 64 % 2] |= value << at_ % 64;
    if (at_ < 64 && at_ + count > 64) words_[1] |= value >> (64 - at_);
    at_ += count;
  }

  // It takes fewer than 32 bits.
  int read(int count) {
    const auto value = static_cast<int>(words_[0] & ((1U << count) - 1));
    if (count > 0) words_ = {words_[0] >> count | words_[1] << (64 - count), words_[1] >> count};
    return value;
  }

  BlockBits bits() const { return std::bit_cast<BlockBits>(words_); }

 private:
  std::array<std::uint64_t, 2> words_{};
  int at_ = 0;
};

}  // namespace kiln::pipeline
