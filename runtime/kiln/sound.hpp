// A built sound is an ordinary .wav or .ogg, which any program plays, with a checksum of Kiln's in
// it. A frame is one sample for each channel.
#pragma once

#include "kiln/container.hpp"

namespace kiln {

enum class SoundEncoding : std::uint8_t { Pcm16, Vorbis };

// A checked sound. It points into the bytes that it was made from.
struct SoundView {
  SoundEncoding encoding = SoundEncoding::Pcm16;
  std::uint32_t rate = 0;  // The frames in one second.
  std::uint32_t channelCount = 0;
  std::uint32_t frameCount = 0;
  // After the frame before loopEnd comes the frame loopStart. Both are 0 if it does not loop.
  std::uint32_t loopStart = 0;
  std::uint32_t loopEnd = 0;
  // For Pcm16, the frames, as signed 16-bit numbers that a mixer takes as they are. For Vorbis, the
  // whole file, for a decoder such as stb_vorbis.
  Bytes data;

  double duration() const { return static_cast<double>(frameCount) / rate; }  // In seconds.
  // This is only for Pcm16.
  std::int16_t sample(std::size_t frame, std::size_t channel) const {
    return recordAt<std::int16_t>(data, 2 * (frame * channelCount + channel));
  }
};

// Takes only a file that Kiln has built, which is the same for every target. It reads all of the
// file once, for the checksum.
Result<SoundView> viewSound(Bytes file);

}  // namespace kiln
