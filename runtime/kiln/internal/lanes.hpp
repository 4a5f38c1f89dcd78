// Eight floats that are worked on at once: one register with AVX2, and otherwise two Quads. Each
// operation does to both halves what it does to a Quad.
#pragma once

#include "kiln/internal/clip_format.hpp"
#include "kiln/internal/quad.hpp"

// One program holds both forms of these types, so each form has a namespace of its own.
#ifdef __AVX2__
#define KILN_LANES of_avx2
#else
#define KILN_LANES of_quads
#endif

namespace kiln::posing {
inline namespace KILN_LANES {

constexpr std::size_t laneCount = 8;
static_assert(laneCount == tracksInGroup);

// clang-format off
#ifdef __AVX2__

struct Lanes { __m256 all; };

static inline Lanes load(const void* floats) { return {_mm256_loadu_ps(static_cast<const float*>(floats))}; }
static inline void store(void* floats, Lanes a) { _mm256_storeu_ps(static_cast<float*>(floats), a.all); }
static inline Lanes joined(Quad low, Quad high) { return {_mm256_set_m128(high.all, low.all)}; }
static inline Lanes loadTwice(const float* quad) { return {_mm256_broadcast_ps(reinterpret_cast<const __m128*>(quad))}; }
static inline Quad lowOf(Lanes a) { return {_mm256_castps256_ps128(a.all)}; }
static inline Quad highOf(Lanes a) { return {_mm256_extractf128_ps(a.all, 1)}; }
static inline Lanes splat(float value) { return {_mm256_set1_ps(value)}; }
static inline Lanes operator+(Lanes a, Lanes b) { return {_mm256_add_ps(a.all, b.all)}; }
static inline Lanes operator-(Lanes a, Lanes b) { return {_mm256_sub_ps(a.all, b.all)}; }
static inline Lanes operator*(Lanes a, Lanes b) { return {_mm256_mul_ps(a.all, b.all)}; }
static inline Lanes operator/(Lanes a, Lanes b) { return {_mm256_div_ps(a.all, b.all)}; }
static inline Lanes rootOf(Lanes a) { return {_mm256_sqrt_ps(a.all)}; }
static inline Lanes withSignOf(Lanes sign, Lanes a) { return {_mm256_xor_ps(a.all, _mm256_and_ps(sign.all, _mm256_set1_ps(-0.0F)))}; }
template <int At> static inline Lanes spread(Lanes a) { return {_mm256_shuffle_ps(a.all, a.all, At * 0x55)}; }
static inline void transpose(Lanes& a, Lanes& b, Lanes& c, Lanes& d) {
  const __m256 pairs[] = {_mm256_unpacklo_ps(a.all, b.all), _mm256_unpacklo_ps(c.all, d.all),
                          _mm256_unpackhi_ps(a.all, b.all), _mm256_unpackhi_ps(c.all, d.all)};
  a.all = _mm256_shuffle_ps(pairs[0], pairs[1], 0x44);
  b.all = _mm256_shuffle_ps(pairs[0], pairs[1], 0xEE);
  c.all = _mm256_shuffle_ps(pairs[2], pairs[3], 0x44);
  d.all = _mm256_shuffle_ps(pairs[2], pairs[3], 0xEE);
}

#else

struct Lanes { Quad low, high; };

static inline Lanes load(const void* floats) { return {loadQuad(floats), loadQuad(static_cast<const std::byte*>(floats) + 16)}; }
static inline void store(void* floats, Lanes a) { store(floats, a.low), store(static_cast<std::byte*>(floats) + 16, a.high); }
static inline Lanes joined(Quad low, Quad high) { return {low, high}; }
static inline Lanes loadTwice(const float* quad) { return {loadQuad(quad), loadQuad(quad)}; }
static inline Quad lowOf(Lanes a) { return a.low; }
static inline Quad highOf(Lanes a) { return a.high; }
static inline Lanes splat(float value) { return {quadOf(value), quadOf(value)}; }
static inline Lanes operator+(Lanes a, Lanes b) { return {a.low + b.low, a.high + b.high}; }
static inline Lanes operator-(Lanes a, Lanes b) { return {a.low - b.low, a.high - b.high}; }
static inline Lanes operator*(Lanes a, Lanes b) { return {a.low * b.low, a.high * b.high}; }
static inline Lanes operator/(Lanes a, Lanes b) { return {a.low / b.low, a.high / b.high}; }
static inline Lanes rootOf(Lanes a) { return {rootOf(a.low), rootOf(a.high)}; }
static inline Lanes withSignOf(Lanes sign, Lanes a) { return {withSignOf(sign.low, a.low), withSignOf(sign.high, a.high)}; }
template <int At> static inline Lanes spread(Lanes a) { return {spread<At>(a.low), spread<At>(a.high)}; }
static inline void transpose(Lanes& a, Lanes& b, Lanes& c, Lanes& d) {
  transpose(a.low, b.low, c.low, d.low);
  transpose(a.high, b.high, c.high, d.high);
}

#endif
// clang-format on

// The same eight fields in two frames.
struct FieldPair {
  Lanes before;
  Lanes after;
};

// Reads a clip's fields from two frames in step, eight at a time.
struct FieldReader {
  const std::byte* before;
  const std::byte* after;
  std::size_t bit = 0;
};

#ifdef __AVX2__

static inline Lanes loadShorts(const std::byte* shorts) {
  return {_mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(valueAt<__m128i>(shorts)))};
}

// Does what stepOf does, for the words of a group.
static inline Lanes loadSteps(const std::byte* words) {
  const __m256i codes = _mm256_srli_epi32(valueAt<__m256i>(words), placeBits);
  return {_mm256_castsi256_ps(_mm256_add_epi32(_mm256_slli_epi32(codes, stepCodeShift),
                                               _mm256_set1_epi32(smallestStepBits)))};
}

// `widths` points at a byte for each field. One multiplication adds up the widths before each. Each
// half of the register gets the 16 bytes that its four fields lie in, and a byte shuffle then gives
// each lane the four bytes of its own.
static inline FieldPair readFields(FieldReader& reader, const std::byte* widths) {
  const auto widened = [](std::uint64_t bytes) {
    return _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(bytes)));
  };
  const auto own = valueAt<std::uint64_t>(widths);
  const std::uint64_t starts = (own << 8 | reader.bit % 8) * 0x0101010101010101;
  const std::size_t low = reader.bit / 8;
  const std::uint64_t skipped = starts >> 32 & 0xF8;
  reader.bit = 8 * low + (starts >> 56) + (own >> 56);
  const __m256i start = widened(starts - skipped * 0x0101010100000000);
  const __m256i firstOfEach =
      _mm256_broadcastsi128_si256(_mm_setr_epi32(0, 0x04040404, 0x08080808, 0x0C0C0C0C));
  const __m256i bytes = _mm256_add_epi8(
      _mm256_shuffle_epi8(_mm256_srli_epi32(start, 3), firstOfEach), _mm256_set1_epi32(0x03020100));
  const __m256i shift = _mm256_and_si256(start, _mm256_set1_epi32(7));
  const __m256i others = _mm256_sllv_epi32(_mm256_set1_epi32(-1), widened(own));
  const auto fieldsIn = [&](const std::byte* frame) {
    const __m256i windows = _mm256_set_m128i(valueAt<__m128i>(frame + low + skipped / 8),
                                             valueAt<__m128i>(frame + low));
    return Lanes{_mm256_cvtepi32_ps(_mm256_andnot_si256(
        others, _mm256_srlv_epi32(_mm256_shuffle_epi8(windows, bytes), shift)))};
  };
  return {fieldsIn(reader.before), fieldsIn(reader.after)};
}

#else

template <typename Make>
static inline Lanes eachLane(Make make) {
  return {quadOf(make(0), make(1), make(2), make(3)), quadOf(make(4), make(5), make(6), make(7))};
}

static inline Lanes loadShorts(const std::byte* shorts) {
  return eachLane(
      [&](int lane) { return static_cast<float>(valueAt<std::int16_t>(shorts + 2 * lane)); });
}

static inline Lanes loadSteps(const std::byte* words) {
  return eachLane(
      [&](int lane) { return stepOf(valueAt<std::uint32_t>(words + 4 * lane) >> placeBits); });
}

static inline FieldPair readFields(FieldReader& reader, const std::byte* widths) {
  std::int32_t fields[2][laneCount];
  for (std::size_t lane = 0; lane < laneCount; ++lane) {
    const auto width = static_cast<unsigned>(widths[lane]);
    const auto fieldIn = [&](const std::byte* frame) {
      return static_cast<std::int32_t>(
          valueAt<std::uint32_t>(frame + reader.bit / 8) >> reader.bit % 8 & ((1U << width) - 1));
    };
    fields[0][lane] = fieldIn(reader.before);
    fields[1][lane] = fieldIn(reader.after);
    reader.bit += width;
  }
  return {eachLane([&](int lane) { return static_cast<float>(fields[0][lane]); }),
          eachLane([&](int lane) { return static_cast<float>(fields[1][lane]); })};
}

#endif

}  // namespace KILN_LANES
}  // namespace kiln::posing
