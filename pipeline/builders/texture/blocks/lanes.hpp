// The block encoders work on several blocks at once, one in each lane of a vector register. Their
// code is compiled once for each width, which KILN_LANE_COUNT gives.
//
// A lane's result never depends on its neighbours, and each operation is one that IEEE 754 rounds
// exactly. So every width gives the same bytes.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#ifndef KILN_LANE_COUNT
#define KILN_LANE_COUNT 1
#elif KILN_LANE_COUNT == 8
#include <immintrin.h>
#endif

// A loop over channels must be unrolled for its vectors to stay in registers.
#ifdef __GNUC__
#define KILN_UNROLL _Pragma("GCC unroll 16")
#else
#define KILN_UNROLL
#endif

// Each width has its own copy of everything, so that the linker cannot swap one for another.
namespace kiln::pipeline {
namespace {

inline constexpr std::size_t laneCount = KILN_LANE_COUNT;

#if KILN_LANE_COUNT == 1
using Floats = float;
using Ints = std::int32_t;

inline Floats floatsOf(Ints a) { return static_cast<float>(a); }
inline Ints intsOf(Floats a) { return static_cast<std::int32_t>(a); }
#else
using Floats = float __attribute__((vector_size(4 * laneCount)));
using Ints = std::int32_t __attribute__((vector_size(4 * laneCount)));

inline Floats floatsOf(Ints a) { return __builtin_convertvector(a, Floats); }
inline Ints intsOf(Floats a) { return __builtin_convertvector(a, Ints); }
#endif

// One number for each lane, as plain code reads and writes them.
template <typename Number>
using PerLane = std::array<Number, laneCount>;

inline PerLane<float> lanesOf(Floats a) { return std::bit_cast<PerLane<float>>(a); }
inline PerLane<std::uint32_t> lanesOf(Ints a) { return std::bit_cast<PerLane<std::uint32_t>>(a); }
inline Ints intsOf(const PerLane<std::uint32_t>& lanes) { return std::bit_cast<Ints>(lanes); }

inline Floats all(float number) { return number - Floats{}; }
inline Floats least(Floats a, Floats b) { return a < b ? a : b; }
inline Floats most(Floats a, Floats b) { return a > b ? a : b; }
inline Floats within(Floats a, float low, float high) {
  return least(most(a, all(low)), all(high));
}

// A float this large has no bits for a fraction, so the sum is rounded to a whole number.
inline Floats rounded(Floats a) { return a + 0x1.8p23F - 0x1.8p23F; }

inline Floats rootOf(Floats a) {
#if KILN_LANE_COUNT == 8
  return _mm256_sqrt_ps(a);
#else
  PerLane<float> lanes = lanesOf(a);
  for (float& lane : lanes) lane = sqrtf(lane);
  return std::bit_cast<Floats>(lanes);
#endif
}

// A colour with N channels, and a block of those, in each lane.
template <std::size_t N>
using Colors = std::array<Floats, N>;
template <std::size_t N>
using Texels = std::array<Colors<N>, 16>;

template <std::size_t N>
inline Floats dot(const Colors<N>& a, const Colors<N>& b) {
  Floats sum = a[0] * b[0];
  for (std::size_t channel = 1; channel < N; ++channel) sum += a[channel] * b[channel];
  return sum;
}

}  // namespace
}  // namespace kiln::pipeline
