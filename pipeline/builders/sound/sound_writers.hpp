#pragma once

#include "kiln/internal/sound_format.hpp"
#include "pipeline/builders/sound/ogg_stream.hpp"
#include "pipeline/builders/sound/sound.hpp"

namespace kiln::pipeline {

// Rounds each sample to 16 bits, so those of a source with no more stay exact.
std::string wavFileOf(const Sound& sound);

// Returns an Ogg file with no tags. `quality` is from 0 to 10.
std::string encodeVorbis(const Sound& sound, double quality);
// Returns the built file with the stream's audio. `sound` is what that decodes to.
std::string oggFileOf(const OggStream& vorbis, const Sound& sound);

// Its checksum and its offset are still to be set.
inline SoundSeal sealOf(const Sound& sound) {
  const auto narrow = [](std::size_t frames) { return static_cast<std::uint32_t>(frames); };
  const SoundLoop loop = sound.loop.value_or(SoundLoop());
  return {0,
          sound.rate,
          sound.channelCount,
          narrow(sound.frameCount()),
          narrow(loop.start),
          narrow(loop.end)};
}

}  // namespace kiln::pipeline
