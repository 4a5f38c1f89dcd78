// Included once by each file that compiles the loops. Every function here and in lanes.hpp has
// internal linkage, and with AVX2 calls no other inline function, so that the linker cannot hand
// AVX2 code to a caller that did not ask for it.
#pragma once

#include "kiln/internal/lanes.hpp"
#include "kiln/internal/posing.hpp"

// A call that is left in one of the loops would pass its vectors through memory.
#ifdef __GNUC__
#define KILN_FLATTEN [[gnu::flatten]]
#else
#define KILN_FLATTEN
#endif

namespace kiln::posing {
inline namespace KILN_LANES {

// Where the parts of a LocalTransform start, in floats. Four floats from `lastFour` end with the
// scale.
constexpr std::size_t rotationAt = 3;
constexpr std::size_t lastFour = 6;

static inline float* floatsOf(LocalTransform* it) { return reinterpret_cast<float*>(it); }
static inline const float* floatsOf(const LocalTransform* it) {
  return reinterpret_cast<const float*>(it);
}

// Eight quaternions side by side, or any other four floats of eight transforms.
struct Rotations {
  Lanes x, y, z, w;
};

static inline Lanes dot(const Rotations& a, const Rotations& b) {
  return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

static inline Rotations productOf(const Rotations& a, const Rotations& b) {
  return {
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

// Turning the shorter way from `a` to `b`, which need not have unit length, takes three steps. Each
// waits long for a root or a division, so the sampler does one step for several groups before the
// next.
struct Turn {
  Rotations a, b;
  Lanes squareOfA, lengths, along, gap;
};

static inline void measure(Turn& it) {
  it.squareOfA = dot(it.a, it.a);
  it.lengths = rootOf(it.squareOfA * dot(it.b, it.b));
  it.along = dot(it.a, it.b);
  it.gap = splat(1) - withSignOf(it.along, it.along) / it.lengths;
}

// A straight line between two quaternions turns too slowly at its ends. A fitted polynomial
// corrects the share for that. The result is within 0.00012 radians of a slerp for rotations that
// are up to 90 degrees apart, and within 0.001 for any.
static inline Rotations partWay(const Turn& it, Lanes share) {
  const Lanes fromMiddle = share - splat(0.5F);
  const Lanes bend = share * fromMiddle * (share - splat(1));
  const Lanes linear = splat(0.081F) + splat(0.973F) * fromMiddle * fromMiddle;
  const Lanes even =
      share + (bend * it.gap) * (splat(2.0F / 3) + it.gap * (linear + splat(0.112F) * it.gap));
  const Lanes ofA = it.lengths * (splat(1) - even);
  const Lanes ofB = withSignOf(it.along, it.squareOfA) * even;
  const Rotations &a = it.a, &b = it.b;
  return {a.x * ofA + b.x * ofB, a.y * ofA + b.y * ofB, a.z * ofA + b.z * ofB,
          a.w * ofA + b.w * ofB};
}

static inline Rotations normalized(const Rotations& it) {
  const Lanes shrink = splat(1) / rootOf(dot(it, it));
  return {it.x * shrink, it.y * shrink, it.z * shrink, it.w * shrink};
}

static inline Rotations turnTowards(const Rotations& a, const Rotations& b, Lanes share) {
  Turn turn{a, b};
  measure(turn);
  return normalized(partWay(turn, share));
}

// Loads four floats from each of the transforms that transformOf(lane) gives, and turns them side
// by side.
template <typename Place>
static inline Rotations loadAcross(Place transformOf, std::size_t offset) {
  const auto quadIn = [&](std::size_t lane) {
    return loadQuad(floatsOf(transformOf(lane)) + offset);
  };
  const auto of = [&](std::size_t lane) { return joined(quadIn(lane), quadIn(lane + 4)); };
  Rotations all{of(0), of(1), of(2), of(3)};
  transpose(all.x, all.y, all.z, all.w);
  return all;
}

// Stores them in the order of their lanes, in the transforms that transformOf(lane) gives.
template <typename Place>
static inline void storeRotations(Rotations all, Place transformOf) {
  transpose(all.x, all.y, all.z, all.w);
  const Quad each[] = {lowOf(all.x),  lowOf(all.y),  lowOf(all.z),  lowOf(all.w),
                       highOf(all.x), highOf(all.y), highOf(all.z), highOf(all.w)};
  for (std::size_t lane = 0; lane < laneCount; ++lane)
    store(floatsOf(transformOf(lane)) + rotationAt, each[lane]);
}

// Both kinds of group start with their words.
static inline std::size_t placeIn(const std::byte* group, std::size_t lane) {
  return valueAt<std::uint32_t>(group + 4 * lane) & placeMask;
}

static inline void decodeKeys(FieldReader& reader, const std::byte* group, Turn& turn) {
  const Lanes step = loadSteps(group);
  const auto decode = [&](std::size_t number, Lanes& before, Lanes& after) {
    const Lanes base = loadShorts(group + offsetof(RotationGroup, bases) + 2 * laneCount * number);
    const FieldPair fields =
        readFields(reader, group + offsetof(RotationGroup, widths) + laneCount * number);
    before = base + step * fields.before;
    after = base + step * fields.after;
  };
  decode(0, turn.a.x, turn.b.x);
  decode(1, turn.a.y, turn.b.y);
  decode(2, turn.a.z, turn.b.z);
  decode(3, turn.a.w, turn.b.w);
}

static inline void sampleRotations(FieldReader& reader, Lanes share, Records groups,
                                   LocalTransform* pose) {
  constexpr std::size_t batch = 8;
  for (std::size_t first = 0; first < groups.count; first += batch) {
    const std::size_t count = groups.count - first < batch ? groups.count - first : batch;
    const auto groupAt = [&](std::size_t at) { return groups.first + (first + at) * groups.size; };
    Turn turns[batch];
    for (std::size_t at = 0; at < count; ++at) decodeKeys(reader, groupAt(at), turns[at]);
    for (std::size_t at = 0; at < count; ++at) measure(turns[at]);
    for (std::size_t at = 0; at < count; ++at) turns[at].a = partWay(turns[at], share);
    for (std::size_t at = 0; at < count; ++at) turns[at].a = normalized(turns[at].a);
    for (std::size_t at = 0; at < count; ++at)
      storeRotations(turns[at].a,
                     [&](std::size_t lane) { return pose + placeIn(groupAt(at), lane); });
  }
}

static inline void sampleScalars(FieldReader& reader, Lanes share, Records groups, float* floats) {
  for (const std::byte* group = groups.first; groups.count-- > 0; group += groups.size) {
    const auto [before, after] = readFields(reader, group + offsetof(ScalarGroup, widths));
    float values[laneCount];
    store(values, load(group + offsetof(ScalarGroup, bases)) +
                      loadSteps(group) * (before + (after - before) * share));
    for (std::size_t lane = 0; lane < laneCount; ++lane)
      floats[placeIn(group, lane)] = values[lane];
  }
}

KILN_FLATTEN static void sample(const Frames& frames, const Tracks& tracks, LocalTransform* pose,
                                float* weights) {
  FieldReader reader{frames.before, frames.after};
  const Lanes share = splat(frames.share);
  sampleRotations(reader, share, tracks.rotations, pose);
  sampleScalars(reader, share, tracks.scalars, floatsOf(pose));
  sampleScalars(reader, share, tracks.weights, weights);
}

// mixVectors(own, other, neutral, share) mixes four floats of two transforms. `neutral` has the
// same floats of the identity. The four are the translation or the scale, with one float of the
// rotation beside it, so the rotation is written last.
template <typename MixRotations, typename MixVectors>
static inline void mixPoses(Mix mix, MixRotations mixRotations, MixVectors mixVectors) {
  for (std::size_t first = 0; first < mix.count; first += laneCount) {
    // Past the last node, the spare lanes repeat it.
    const auto nodeIn = [&](std::size_t lane) {
      return first + lane < mix.count ? first + lane : mix.count - 1;
    };
    const auto own = [&](std::size_t lane) { return mix.pose + nodeIn(lane); };
    const auto other = [&](std::size_t lane) { return mix.other + nodeIn(lane); };
    float shares[laneCount];
    for (std::size_t lane = 0; lane < laneCount; ++lane)
      shares[lane] = mix.mask == nullptr ? mix.weight : mix.weight * mix.mask[nodeIn(lane)];
    const Rotations rotations =
        mixRotations(loadAcross(own, rotationAt), loadAcross(other, rotationAt), load(shares));
    for (std::size_t lane = 0; lane < laneCount && first + lane < mix.count; ++lane) {
      const auto mixAt = [&](std::size_t offset, float neutral) {
        float* floats = floatsOf(own(lane)) + offset;
        store(floats, mixVectors(loadQuad(floats), loadQuad(floatsOf(other(lane)) + offset),
                                 quadOf(neutral), quadOf(shares[lane])));
      };
      mixAt(0, 0);
      mixAt(lastFour, 1);
    }
    storeRotations(rotations, own);
  }
}

KILN_FLATTEN static void blend(const Mix& mix) {
  mixPoses(mix, turnTowards, [](Quad own, Quad other, Quad /*neutral*/, Quad share) {
    return own * (quadOf(1) - share) + other * share;
  });
}

KILN_FLATTEN static void add(const Mix& mix) {
  mixPoses(
      mix,
      [](const Rotations& own, const Rotations& other, Lanes share) {
        return productOf(own, turnTowards({splat(0), splat(0), splat(0), splat(1)}, other, share));
      },
      [](Quad own, Quad other, Quad neutral, Quad share) {
        return own + (other - neutral) * share;
      });
}

// The local matrices of four nodes, side by side, without their last row: cells[row][column][node].
struct FourMatrices {
  alignas(32) float cells[3][4][4];
};

template <typename Place>
static inline void makeLocalMatrices(Place eight, FourMatrices* two) {
  const Rotations move = loadAcross(eight, 0);  // The translation is in x, y and z.
  const auto [x, y, z, w] = loadAcross(eight, rotationAt);
  const Rotations size = loadAcross(eight, lastFour);  // The scale is in y, z and w.
  const auto storeRow = [&](int row, Lanes first, Lanes second, Lanes third, Lanes translation) {
    const Lanes columns[] = {first, second, third, translation};
    for (int at = 0; at < 4; ++at) {
      store(two[0].cells[row][at], lowOf(columns[at]));
      store(two[1].cells[row][at], highOf(columns[at]));
    }
  };
  const Lanes xx = x * x, yy = y * y, zz = z * z;
  // This is 2 over the squared length, which rounding leaves a little off 1. A plain 2 would
  // stretch each joint of a long chain by that much.
  const Lanes twice = splat(4) - splat(2) * ((yy + zz) + (xx + w * w));
  const Lanes ofX = twice * size.y, ofY = twice * size.z, ofZ = twice * size.w;
  storeRow(0, size.y - (yy + zz) * ofX, (x * y - w * z) * ofY, (x * z + w * y) * ofZ, move.x);
  storeRow(1, (x * y + w * z) * ofX, size.z - (xx + zz) * ofY, (y * z - w * x) * ofZ, move.y);
  storeRow(2, (x * z - w * y) * ofX, (y * z + w * x) * ofY, size.w - (xx + yy) * ofZ, move.z);
}

// Multiplies a parent's matrix by one of four local ones, two columns at a time.
template <int Which>
static inline void placeUnder(const float* parent, const FourMatrices& local, float* result) {
  const Lanes x = loadTwice(parent), y = loadTwice(parent + 4), z = loadTwice(parent + 8);
  const auto times = [&](Lanes axis, int row, int column) {
    return axis * spread<Which>(load(local.cells[row][column]));
  };
  const Lanes origin = joined(quadOf(0), loadQuad(parent + 12));
  store(result, (times(x, 0, 0) + times(y, 1, 0)) + times(z, 2, 0));
  store(result + 8, (times(x, 0, 2) + times(y, 1, 2)) + (times(z, 2, 2) + origin));
}

// The local matrices do not wait for each other, so a batch of them is made before any is placed.
KILN_FLATTEN static void makeNodeMatrices(const Records& order, const LocalTransform* pose,
                                          Matrix* matrices) {
  static_assert(orderMultiple == laneCount);
  static constexpr float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  constexpr std::size_t batch = 64;
  const auto matrixOf = [=](std::size_t node) { return reinterpret_cast<float*>(matrices + node); };
  for (std::size_t first = 0; first < order.count; first += batch) {
    const std::size_t count = order.count - first < batch ? order.count - first : batch;
    const auto recordAt = [records = order.first + first * sizeof(OrderRecord)](std::size_t at) {
      return valueAt<OrderRecord>(records + at * sizeof(OrderRecord));
    };
    const auto parentAt = [&](std::size_t at) {
      return recordAt(at).parent == noParent ? identity : matrixOf(recordAt(at).parent);
    };
    FourMatrices locals[batch / 4];
    for (std::size_t at = 0; at < count; at += laneCount)
      makeLocalMatrices([&](std::size_t lane) { return pose + recordAt(at + lane).node; },
                        locals + at / 4);
    for (std::size_t at = 0; at < count; at += 4) {
      placeUnder<0>(parentAt(at), locals[at / 4], matrixOf(recordAt(at).node));
      placeUnder<1>(parentAt(at + 1), locals[at / 4], matrixOf(recordAt(at + 1).node));
      placeUnder<2>(parentAt(at + 2), locals[at / 4], matrixOf(recordAt(at + 2).node));
      placeUnder<3>(parentAt(at + 3), locals[at / 4], matrixOf(recordAt(at + 3).node));
    }
  }
}

static void makeSkinMatrices(const Records& joints, const Matrix* nodeMatrices, Matrix* matrices) {
  for (std::size_t number = 0; number < joints.count; ++number) {
    const std::byte* joint = joints.first + number * joints.size;
    const auto* outer =
        reinterpret_cast<const float*>(nodeMatrices + valueAt<std::uint32_t>(joint));
    for (std::size_t at = 0; at < 16; at += laneCount) {
      const Lanes inner = load(joint + offsetof(SkinJoint, inverseBind) + at * sizeof(float));
      store(
          reinterpret_cast<float*>(matrices + number) + at,
          (loadTwice(outer) * spread<0>(inner) + loadTwice(outer + 4) * spread<1>(inner)) +
              (loadTwice(outer + 8) * spread<2>(inner) + loadTwice(outer + 12) * spread<3>(inner)));
    }
  }
}

static constexpr Loops compiledLoops{sample, blend, add, makeNodeMatrices, makeSkinMatrices};

}  // namespace KILN_LANES
}  // namespace kiln::posing
