// How a clip is stored, for both the builder and the sampler. docs/formats.md has the same as
// tables.
//
// All tracks have their keys at the same times, and the keys for one time are a frame: a row of
// unsigned fields of 0 to 24 bits, packed from the lowest bit up. Tracks are described eight at a
// time, side by side, so that vector instructions decode eight at once. A frame has the fields of
// the rotation groups, then those of the scalar groups, and then those of the weight groups. Where
// the tracks do not fill their last group, the spare lanes come first in it and have no bits, and
// the track that follows them overwrites what they write.
#pragma once

#include "kiln/model.hpp"

namespace kiln {

inline constexpr Tag clipHeaderTag{'C', 'L', 'I', 'P'};  // One ClipHeader.
inline constexpr Tag rotationsTag{'R', 'O', 'T', 'S'};   // RotationGroups.
inline constexpr Tag scalarsTag{'S', 'C', 'A', 'L'};  // ScalarGroups, of translations and scales.
inline constexpr Tag weightTracksTag{'W', 'G', 'H', 'T'};  // ScalarGroups, of morph weights.
inline constexpr Tag framesTag{'F', 'R', 'A', 'M'};  // The frames' bytes, and then framePadding.
// A float for each frame, unless they are evenly spaced. Two frames at one time make a jump.
inline constexpr Tag timesTag{'T', 'I', 'M', 'E'};
inline constexpr Tag motionTag{'M', 'O', 'T', 'N'};  // The RootMotion from time 0 to each frame.
inline constexpr Tag eventsTag{'E', 'V', 'N', 'T'};  // EventRecords.

inline constexpr std::size_t tracksInGroup = 8;
inline constexpr std::uint32_t maxFieldBits = 24;
inline constexpr std::size_t framePadding = 16;  // The sampler reads this much at a time.

struct ClipHeader {
  std::uint64_t rigHash;
  std::uint32_t nodeCount;
  std::uint32_t morphWeightCount;
  float duration;
  float error;
  std::uint32_t frameCount;
  std::uint32_t frameSize;  // In bytes.
  std::uint32_t name;       // This and the next are offsets in the section namesTag.
  std::uint32_t modelPath;
  std::uint32_t isLooping;
  std::uint32_t isAdditive;
};
static_assert(sizeof(ClipHeader) == 48);

// A track's word has its place in the low 24 bits, and the code of its step in the high 8.
inline constexpr int placeBits = 24;
inline constexpr std::uint32_t placeMask = (1U << placeBits) - 1;

// The code is the top of a float, so there are four steps to each power of two from 2^-40 up.
inline constexpr int stepCodeShift = 21;
inline constexpr std::uint32_t smallestStepBits = (127 - 40) << 23;
constexpr float stepOf(std::uint32_t code) {
  return std::bit_cast<float>(smallestStepBits + (code << stepCodeShift));
}

// Each of x, y, z and w is base + step * field. Only the direction of that vector counts, so most
// tracks keep one of the four constant, and spend no bits on it.
struct RotationGroup {
  std::uint32_t words[tracksInGroup];  // The place is a node.
  std::int16_t bases[4][tracksInGroup];
  std::uint8_t widths[4][tracksInGroup];  // In bits, in the order of the fields.
};
static_assert(sizeof(RotationGroup) == 128);

// A value is base + step * field.
struct ScalarGroup {
  // The place is the number of a morph weight, or of a float in the pose's transforms.
  std::uint32_t words[tracksInGroup];
  float bases[tracksInGroup];
  std::uint8_t widths[tracksInGroup];
};
static_assert(sizeof(ScalarGroup) == 72);

inline constexpr std::size_t floatsInTransform = sizeof(LocalTransform) / sizeof(float);

struct EventRecord {
  std::uint32_t name;
  float time;
};

}  // namespace kiln
