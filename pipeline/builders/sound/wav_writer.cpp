#include <algorithm>
#include <cmath>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/sound/sound_writers.hpp"

namespace kiln::pipeline {
namespace {

struct WaveFormat {
  std::uint16_t tag;
  std::uint16_t channelCount;
  std::uint32_t rate;
  std::uint32_t bytesInSecond;
  std::uint16_t bytesInFrame;
  std::uint16_t bitsInSample = 16;
};

// More than two channels need this after the format, to say which speaker each is for.
struct WaveExtension {
  std::uint16_t size = 22;
  std::uint16_t validBits = 16;
  std::uint32_t speakerMask;
  std::array<std::uint32_t, 4> guidOfPcm{1, 0x00100000, 0xAA000080, 0x719B3800};
};

// The chunk `smpl`, with one loop that plays forwards for ever.
struct WaveSampler {
  std::array<std::uint32_t, 2> product{};
  std::uint32_t nanosecondsInFrame;
  std::uint32_t midiNote = 60;
  std::array<std::uint32_t, 3> tuningAndTimecode{};
  std::uint32_t loopCount = 1;
  std::array<std::uint32_t, 3> extraSizeAndLoopKind{};
  std::uint32_t firstFrame;
  std::uint32_t lastFrame;
  std::array<std::uint32_t, 2> fractionAndRepeats{};
};

void appendChunkHeader(std::string& file, std::string_view name, std::size_t size) {
  appendRecord(file += name, static_cast<std::uint32_t>(size));
}

}  // namespace

// The samples come straight after the format, where even the simplest reader finds them.
std::string wavFileOf(const Sound& sound) {
  SoundSeal seal = sealOf(sound);
  const bool isExtended = sound.channelCount > 2;
  std::string file;
  file.reserve(2 * sound.samples.size() + 256);
  appendChunkHeader(file, "RIFF", 0);
  appendChunkHeader(file, "WAVEfmt ",
                    sizeof(WaveFormat) + (isExtended ? sizeof(WaveExtension) : 0));
  appendRecord(file, WaveFormat{static_cast<std::uint16_t>(isExtended ? 0xFFFE : 1),
                                static_cast<std::uint16_t>(sound.channelCount), sound.rate,
                                2 * sound.channelCount * sound.rate,
                                static_cast<std::uint16_t>(2 * sound.channelCount)});
  if (isExtended) appendRecord(file, WaveExtension{.speakerMask = sound.speakerMask});

  appendChunkHeader(file, "data", 2 * sound.samples.size());
  seal.dataOffset = static_cast<std::uint32_t>(file.size());
  char* next = appendRoom(file, 2 * sound.samples.size());
  for (const float sample : sound.samples) {
    const auto number = static_cast<std::int16_t>(
        std::clamp<long>(std::lrint(32768 * sample), INT16_MIN, INT16_MAX));
    std::memcpy(std::exchange(next, next + 2), &number, 2);
  }
  if (sound.loop) {
    appendChunkHeader(file, "smpl", sizeof(WaveSampler));
    appendRecord(file, WaveSampler{.nanosecondsInFrame = 1'000'000'000 / sound.rate,
                                   .firstFrame = seal.loopStart,
                                   .lastFrame = seal.loopEnd - 1});
  }
  appendRecord(file += wavSealMark, seal);

  const auto size = static_cast<std::uint32_t>(file.size() - 8);
  std::memcpy(&file[4], &size, sizeof(size));
  seal.checksum = wavChecksumOf(bytesOf(file));
  std::memcpy(&file[file.size() - sizeof(seal)], &seal, sizeof(seal));
  return file;
}

}  // namespace kiln::pipeline
