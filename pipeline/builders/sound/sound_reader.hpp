#pragma once

#include "pipeline/builders/sound/ogg_stream.hpp"
#include "pipeline/builders/sound/sound.hpp"

namespace kiln::pipeline {

struct DecodedSound {
  Sound sound;  // Its loop is as the file states it, and may lie outside it.
  // What else is wrong with the file's loop, as the end of a sentence about the file.
  std::string loopFault;
  std::optional<OggStream> vorbis;  // This is set if the file's pages can be kept as they are.
};

// Picks the decoder by the file's contents. Fails if the file is damaged or cut short, as far as
// its format can show that.
DecodedSound readSound(const SourceFile& file, const ReserveMemory& reserve);

// The rest is for the decoders.

// `bytes` are the part of the file that libsndfile is to see.
DecodedSound readWithSndfile(const SourceFile& file, std::string_view bytes,
                             const ReserveMemory& reserve);
DecodedSound readWavOrAiff(const SourceFile& file, const ReserveMemory& reserve);
// libsndfile would guess the length of an MP3, and decode it differently on each processor.
DecodedSound readMp3(const SourceFile& file, const ReserveMemory& reserve);

// Sets the loop from tags such as "LOOPSTART=44100", with LOOPLENGTH or LOOPEND.
void readLoopTags(std::span<const std::string> tags, DecodedSound& decoded);

inline constexpr std::string_view backwardsLoopFault =
    "has a loop that plays backwards, and a built loop plays only forwards";

[[noreturn]] void failToReadSound(const SourceFile& file, std::string_view reason);

}  // namespace kiln::pipeline
