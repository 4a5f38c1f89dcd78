#include "pipeline/builders/sound/sound.hpp"

#include <fmt/format.h>

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {
namespace {

struct SpeakerLayout {
  std::uint32_t mask;
  std::uint8_t vorbisPlaces[8];
};

// These are for 1 to 8 channels.
constexpr SpeakerLayout speakerLayouts[] = {{0x4, {0}},
                                            {0x3, {0, 1}},
                                            {0x7, {0, 2, 1}},
                                            {0x33, {0, 1, 2, 3}},
                                            {0x37, {0, 2, 1, 3, 4}},
                                            {0x3F, {0, 2, 1, 5, 3, 4}},
                                            {0x70F, {0, 2, 1, 6, 5, 3, 4}},
                                            {0x63F, {0, 2, 1, 7, 5, 6, 3, 4}}};

}  // namespace

void admitSamples(std::uint64_t count, const ReserveMemory& reserve) {
  if (count > maxSamples)
    fail({}, fmt::format("the sound needs {} samples, and the limit is {}", count, maxSamples),
         "split it, or list it under files to copy it as it is");
  reserve(2 * count * sizeof(float));
}

std::uint32_t usualSpeakerMask(std::uint32_t channelCount) {
  return channelCount <= std::size(speakerLayouts) ? speakerLayouts[channelCount - 1].mask : 0;
}

// Where there is only one pair of surround speakers, programs call it either the back or the side.
bool hasUsualSpeakers(const Sound& sound) {
  if (sound.channelCount <= 2 || sound.speakerMask == 0) return true;
  constexpr std::uint32_t backPair = 0x30;
  constexpr std::uint32_t sidePair = 0x600;
  const std::uint32_t difference = sound.speakerMask ^ usualSpeakerMask(sound.channelCount);
  return difference == 0 || (difference == (backPair | sidePair) && sound.channelCount <= 6);
}

std::uint32_t vorbisPlaceOf(std::uint32_t channel, std::uint32_t channelCount) {
  return channelCount <= std::size(speakerLayouts)
             ? speakerLayouts[channelCount - 1].vorbisPlaces[channel]
             : channel;
}

}  // namespace kiln::pipeline
