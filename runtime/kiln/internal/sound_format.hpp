// Where Kiln's .wav and .ogg files keep what viewSound needs. A game needs only sound.hpp.
#pragma once

#include "kiln/sound.hpp"

namespace kiln {

// It repeats what the file's own headers say, so that the runtime parses neither format.
struct SoundSeal {
  std::uint64_t checksum;
  std::uint32_t rate;
  std::uint32_t channelCount;
  std::uint32_t frameCount;
  std::uint32_t loopStart;
  std::uint32_t loopEnd;
  std::uint32_t dataOffset;  // Where the samples of a .wav start.
};
static_assert(sizeof(SoundSeal) == 32);

// The last chunk of a .wav has this header, and then the seal.
inline constexpr std::string_view wavSealMark{"KILN\x20\0\0\0", 8};

// The second page of a .ogg holds only its comments, and the first comment has the seal's bytes as
// hexadecimal digits. So all of these places are fixed.
inline constexpr std::size_t oggCommentsCrcAt = 80;
inline constexpr std::size_t oggSealAt = 114;
inline constexpr std::string_view oggSealMark = "KILN=";

// XXH3-64 of the bytes before the seal's checksum, exclusive-or that of those after it.
std::uint64_t wavChecksumOf(Bytes file);
// The same, but the bytes before it are two runs, on either side of its page's own CRC.
std::uint64_t oggChecksumOf(Bytes file);

// Whether the bytes have a seal in the place for one.
bool isSealedSound(Bytes file);

}  // namespace kiln
