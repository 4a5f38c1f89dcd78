#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace kiln::pipeline {

// In frames. `end` is the first that is not in the loop.
struct SoundLoop {
  std::size_t start;
  std::size_t end;
};

struct Sound {
  std::uint32_t rate = 0;
  std::uint32_t channelCount = 0;
  // Each frame has a sample for each channel, in the order of a .wav. Full scale is 1.
  std::vector<float> samples;
  std::optional<SoundLoop> loop;
  std::uint32_t speakerMask = 0;  // A bit for the speaker of each channel, as in a .wav, or else 0.

  std::size_t frameCount() const { return samples.size() / channelCount; }
};

// That is 100 minutes of stereo at 44.1 kHz.
inline constexpr std::size_t maxSamples = std::size_t{1} << 29;

using ReserveMemory = std::function<void(std::uint64_t bytes)>;
// Call it before making so many samples. It fails if they are more than maxSamples.
void admitSamples(std::uint64_t count, const ReserveMemory& reserve);

// Returns the speakers that FLAC and Vorbis give so many channels, or 0 if they give none.
std::uint32_t usualSpeakerMask(std::uint32_t channelCount);
// Whether each channel is for the speaker that FLAC and Vorbis would give it.
bool hasUsualSpeakers(const Sound& sound);
// Vorbis puts the centre second and the subwoofer last. Returns where it has a channel of a .wav.
std::uint32_t vorbisPlaceOf(std::uint32_t channel, std::uint32_t channelCount);

}  // namespace kiln::pipeline
