// The loops that touch every node of a pose. Like those of scan.hpp, they are compiled once for any
// processor and once for AVX2. Both give the same bits. They trust what a view has checked.
#pragma once

#include "kiln/internal/model_format.hpp"

namespace kiln::posing {

struct Records {
  const std::byte* first;
  std::size_t count;
  std::size_t size;
};

inline Records recordsOf(const Section& section) {
  return {section.data.data(), section.count, section.recordSize};
}

struct Frames {
  const std::byte* before;
  const std::byte* after;
  float share;  // How far the time is from one to the other.
};

struct Tracks {
  Records rotations;
  Records scalars;
  Records weights;
};

struct Mix {
  LocalTransform* pose;
  const LocalTransform* other;
  std::size_t count;
  float weight;
  const float* mask;  // This may be null.
};

struct Loops {
  void (*sample)(const Frames& frames, const Tracks& tracks, LocalTransform* pose, float* weights);
  void (*blend)(const Mix& mix);
  void (*add)(const Mix& mix);
  void (*makeNodeMatrices)(const Records& order, const LocalTransform* pose, Matrix* matrices);
  void (*makeSkinMatrices)(const Records& joints, const Matrix* nodeMatrices, Matrix* matrices);
};

extern const Loops portable;
const Loops& fastest();

}  // namespace kiln::posing
