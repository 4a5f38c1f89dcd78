// Four floats that are worked on at once: with SSE2 or NEON where there is that, and otherwise in
// loops. Every operation is exact or correctly rounded, so all three give the same bits.
#pragma once

#include <cstring>

#include <math.h>

#if defined(__SSE2__) || defined(_M_X64)
#define KILN_HAS_SSE2
#include <immintrin.h>
#elif defined(__aarch64__) || defined(_M_ARM64)
#define KILN_HAS_NEON
#include <arm_neon.h>
#endif

namespace kiln::posing {

template <typename Value>
static inline Value valueAt(const void* bytes) {
  Value value;
  std::memcpy(&value, bytes, sizeof(value));
  return value;
}

// clang-format off
#ifdef KILN_HAS_SSE2

struct Quad { __m128 all; };

static inline Quad loadQuad(const void* floats) { return {_mm_loadu_ps(static_cast<const float*>(floats))}; }
static inline void store(void* floats, Quad a) { _mm_storeu_ps(static_cast<float*>(floats), a.all); }
static inline Quad quadOf(float a, float b, float c, float d) { return {_mm_setr_ps(a, b, c, d)}; }
static inline Quad operator+(Quad a, Quad b) { return {_mm_add_ps(a.all, b.all)}; }
static inline Quad operator-(Quad a, Quad b) { return {_mm_sub_ps(a.all, b.all)}; }
static inline Quad operator*(Quad a, Quad b) { return {_mm_mul_ps(a.all, b.all)}; }
static inline Quad operator/(Quad a, Quad b) { return {_mm_div_ps(a.all, b.all)}; }
static inline Quad rootOf(Quad a) { return {_mm_sqrt_ps(a.all)}; }
// Negates the floats of `a` for which `sign` is negative.
static inline Quad withSignOf(Quad sign, Quad a) { return {_mm_xor_ps(a.all, _mm_and_ps(sign.all, _mm_set1_ps(-0.0F)))}; }
static inline void transpose(Quad& a, Quad& b, Quad& c, Quad& d) { _MM_TRANSPOSE4_PS(a.all, b.all, c.all, d.all); }
// Repeats one of the floats.
template <int At> static inline Quad spread(Quad a) { return {_mm_shuffle_ps(a.all, a.all, At * 0x55)}; }

#elif defined(KILN_HAS_NEON)

struct Quad { float32x4_t all; };

static inline Quad loadQuad(const void* floats) { return valueAt<Quad>(floats); }
static inline void store(void* floats, Quad a) { std::memcpy(floats, &a, sizeof(a)); }
static inline Quad quadOf(float a, float b, float c, float d) { const float all[] = {a, b, c, d}; return {vld1q_f32(all)}; }
static inline Quad operator+(Quad a, Quad b) { return {vaddq_f32(a.all, b.all)}; }
static inline Quad operator-(Quad a, Quad b) { return {vsubq_f32(a.all, b.all)}; }
static inline Quad operator*(Quad a, Quad b) { return {vmulq_f32(a.all, b.all)}; }
static inline Quad operator/(Quad a, Quad b) { return {vdivq_f32(a.all, b.all)}; }
static inline Quad rootOf(Quad a) { return {vsqrtq_f32(a.all)}; }
static inline Quad withSignOf(Quad sign, Quad a) {
  const uint32x4_t signs = vandq_u32(vreinterpretq_u32_f32(sign.all), vdupq_n_u32(0x80000000));
  return {vreinterpretq_f32_u32(veorq_u32(vreinterpretq_u32_f32(a.all), signs))};
}
static inline void transpose(Quad& a, Quad& b, Quad& c, Quad& d) {
  const float32x4_t pairs[] = {vzip1q_f32(a.all, c.all), vzip1q_f32(b.all, d.all), vzip2q_f32(a.all, c.all), vzip2q_f32(b.all, d.all)};
  a.all = vzip1q_f32(pairs[0], pairs[1]);
  b.all = vzip2q_f32(pairs[0], pairs[1]);
  c.all = vzip1q_f32(pairs[2], pairs[3]);
  d.all = vzip2q_f32(pairs[2], pairs[3]);
}
template <int At> static inline Quad spread(Quad a) { return {vdupq_laneq_f32(a.all, At)}; }

#else

struct Quad { float all[4]; };

template <typename Make> static inline Quad eachFloat(Make make) { return {{make(0), make(1), make(2), make(3)}}; }

static inline Quad loadQuad(const void* floats) { return valueAt<Quad>(floats); }
static inline void store(void* floats, Quad a) { std::memcpy(floats, &a, sizeof(a)); }
static inline Quad quadOf(float a, float b, float c, float d) { return {{a, b, c, d}}; }
static inline Quad operator+(Quad a, Quad b) { return eachFloat([&](int at) { return a.all[at] + b.all[at]; }); }
static inline Quad operator-(Quad a, Quad b) { return eachFloat([&](int at) { return a.all[at] - b.all[at]; }); }
static inline Quad operator*(Quad a, Quad b) { return eachFloat([&](int at) { return a.all[at] * b.all[at]; }); }
static inline Quad operator/(Quad a, Quad b) { return eachFloat([&](int at) { return a.all[at] / b.all[at]; }); }
static inline Quad rootOf(Quad a) { return eachFloat([&](int at) { return sqrtf(a.all[at]); }); }
static inline Quad withSignOf(Quad sign, Quad a) { return eachFloat([&](int at) { return a.all[at] * copysignf(1, sign.all[at]); }); }
static inline void transpose(Quad& a, Quad& b, Quad& c, Quad& d) {
  const Quad rows[] = {a, b, c, d};
  const auto column = [&](int number) { return eachFloat([&](int at) { return rows[at].all[number]; }); };
  a = column(0), b = column(1), c = column(2), d = column(3);
}
template <int At> static inline Quad spread(Quad a) { return eachFloat([&](int) { return a.all[At]; }); }

#endif
// clang-format on

static inline Quad quadOf(float value) { return quadOf(value, value, value, value); }

}  // namespace kiln::posing
